format: 1
id: disable
title: Disable an endpoint that keeps failing
created: 2026-12-01T09:00:00.000Z
language: en
draft: |
  As an integrator, I want an endpoint that keeps failing to be disabled, so that my server gets time to recover while new events wait for it.

  - An endpoint is disabled after 5 failed deliveries in a row.
  - A successful delivery starts the count again.
  - Events that occur while it is disabled are sent, oldest first, once it is enabled again.
  - The integrator is told which endpoint was disabled.

  Enabling an endpoint automatically is out of scope.
claims:
  - id: limit
    state: accepted
    origin:
      kind: stated
      quote: An endpoint is disabled after 5 failed deliveries in a row.
    text: An endpoint is disabled after 5 failed deliveries in a row
  - id: reset
    state: accepted
    origin:
      kind: stated
      quote: A successful delivery starts the count again.
    text: A successful delivery starts the count again
  - id: held
    state: accepted
    origin:
      kind: stated
      quote: Events that occur while it is disabled are sent, oldest first, once it is enabled again.
    text: Events that occur while it is disabled are sent, oldest first, once it is enabled again
  - id: told
    state: accepted
    origin:
      kind: stated
      quote: The integrator is told which endpoint was disabled.
    text: The integrator is told which endpoint was disabled
scenarios:
  - id: fifth
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-01T09:20:00.000Z
    claim: limit
    gherkin: |-
      Scenario Outline: The fifth failure disables the endpoint
        Given a working endpoint named "Orders"
        When <failures> deliveries fail in a row
        Then the endpoint is "<state>"

        Examples:
          | failures | state    |
          | 4        | enabled  |
          | 5        | disabled |
  - id: recovered
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-01T09:25:00.000Z
    claim: reset
    gherkin: |-
      Scenario: A success between failures keeps the endpoint enabled
        Given an endpoint whose last 4 deliveries failed
        When one delivery succeeds and the next one fails
        Then the endpoint is "enabled"
  - id: backlog
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-01T09:30:00.000Z
    claim: held
    gherkin: |-
      Scenario: Waiting events are sent oldest first
        Given an endpoint whose last 5 deliveries failed
        And the events "order.paid" and "order.shipped" have occurred since
        When the integrator enables the endpoint again
        Then their server receives, in this order:
          | event         |
          | order.paid    |
          | order.shipped |
  - id: notice
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-01T09:35:00.000Z
    claim: told
    gherkin: |-
      Scenario: The notice names the endpoint
        Given a working endpoint named "Invoices"
        When 5 deliveries fail in a row
        Then the integrator is told "Invoices was disabled after too many failed deliveries"
outOfScope:
  - id: automatic
    state: accepted
    origin:
      kind: stated
      quote: Enabling an endpoint automatically is out of scope.
    text: Enabling an endpoint automatically
