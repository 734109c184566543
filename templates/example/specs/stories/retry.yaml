format: 1
id: retry
title: Retry a failed webhook delivery
created: 2026-12-02T09:00:00.000Z
language: en
draft: |
  As an integrator, I want failed webhook deliveries to be retried, so that a short outage of my server does not cost me any events.

  - A delivery that fails for a transient reason is retried if the endpoint is idempotent.
  - A delivery that fails for a permanent reason is never retried.
  - We give up after 5 attempts.

  | Failure   | Idempotent | Then           |
  | --------- | ---------- | -------------- |
  | transient | yes        | retried        |
  | permanent | any        | marked as dead |

  Replaying a delivery by hand is out of scope.
claims:
  - id: transient
    state: accepted
    origin:
      kind: stated
      quote: A delivery that fails for a transient reason is retried if the endpoint is idempotent.
    text: A delivery that fails for a transient reason is retried if the endpoint is idempotent
  - id: permanent
    state: accepted
    origin:
      kind: stated
      quote: A delivery that fails for a permanent reason is never retried.
    text: A delivery that fails for a permanent reason is never retried
  - id: giveup
    state: accepted
    origin:
      kind: stated
      quote: We give up after 5 attempts.
    text: We give up after 5 attempts
scenarios:
  - id: outage
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-02T09:20:00.000Z
    claim: transient
    gherkin: |-
      Scenario: A short outage
        Given the endpoint is idempotent
        When a delivery fails for a transient reason
        Then the delivery is retried
    covers:
      table: policy
      rules:
        - again
  - id: refused
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-02T09:22:00.000Z
    claim: permanent
    gherkin: |-
      Scenario: The address is gone
        Given the endpoint is idempotent
        When a delivery fails for a permanent reason
        Then the delivery is marked as dead
    covers:
      table: policy
      rules:
        - dead
  - id: lasttry
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-02T09:25:00.000Z
    claim: giveup
    gherkin: |-
      Scenario: The fifth attempt fails too
        Given a delivery that has failed 4 times
        When it fails once more
        Then the delivery is marked as dead
tables:
  - id: policy
    state: accepted
    origin:
      kind: stated
      quote: "| Failure   | Idempotent | Then           |"
    name: Retry policy
    hitPolicy: unique
    conditions:
      - name: Failure
        type: enum
        domain: transient, permanent
        step: When a delivery fails for a <value> reason
      - name: Idempotent
        type: boolean
        step: the endpoint <is|is not> idempotent
    outcomes:
      - name: Delivery
        step: the delivery is <value>
    rules:
      - id: again
        when:
          - transient
          - yes
        then:
          - retried
      - id: dead
        when:
          - permanent
          - any
        then:
          - marked as dead
questions:
  - id: waiting
    state: accepted
    origin:
      kind: answered
      by: developer
      at: 2026-12-02T10:05:00.000Z
    text: How long do we wait between two attempts?
    why: Five quick attempts all fall inside the same outage.
    options:
      - text: One minute each time
        consequence: Simple, but an outage of five minutes loses the event.
      - text: One minute, then five times longer each time
        consequence: Rides out an outage of two and a half hours; events may arrive late.
    countsAsAnswer: A length of time for each attempt.
outOfScope:
  - id: replay
    state: accepted
    origin:
      kind: stated
      quote: Replaying a delivery by hand is out of scope.
    text: Replaying a delivery by hand is out of scope
invariants:
  - id: restart
    state: accepted
    origin:
      kind: answered
      by: developer
      at: 2026-12-02T10:07:00.000Z
    text: A restart of the service loses no delivery that waits for a retry
setupNotes:
  - id: clock
    state: accepted
    origin:
      kind: answered
      by: developer
      at: 2026-12-02T10:08:00.000Z
    text: Tests move a fake clock forward, and never wait for a real retry
