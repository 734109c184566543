@story-disable
Feature: Disable an endpoint that keeps failing
  As an integrator
  I want an endpoint that keeps failing to be disabled
  So that my server gets time to recover while new events wait for it

  Rule: An endpoint is disabled after 5 failed deliveries in a row

    @scn-fifth
    Scenario Outline: The fifth failure disables the endpoint
      Given a working endpoint named "Orders"
      When <failures> deliveries fail in a row
      Then the endpoint is "<state>"

      Examples:
        | failures | state    |
        | 4        | enabled  |
        | 5        | disabled |

  Rule: A successful delivery starts the count again

    @scn-recovered
    Scenario: A success between failures keeps the endpoint enabled
      Given an endpoint whose last 4 deliveries failed
      When one delivery succeeds and the next one fails
      Then the endpoint is "enabled"

  Rule: Events that occur while it is disabled are sent, oldest first, once it is enabled again

    @scn-backlog
    Scenario: Waiting events are sent oldest first
      Given an endpoint whose last 5 deliveries failed
      And the events "order.paid" and "order.shipped" have occurred since
      When the integrator enables the endpoint again
      Then their server receives, in this order:
        | event         |
        | order.paid    |
        | order.shipped |

  Rule: The integrator is told which endpoint was disabled

    @scn-notice
    Scenario: The notice names the endpoint
      Given a working endpoint named "Invoices"
      When 5 deliveries fail in a row
      Then the integrator is told "Invoices was disabled after too many failed deliveries"
