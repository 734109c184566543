format: 2
id: credit
title: Credit a late delivery
created: 2026-12-04T09:00:00.000Z
language: en
draft: |
  As an integrator, I want a credit when my webhooks arrive late, so that I do not pay in full for a month in which the service let me down.

  In March, support made up each credit as they went along. A delay of more than 60 minutes earns a 10% credit on the Standard plan. On the Business plan, a delay of more than 60 minutes earns 25%. A delay of less than 60 minutes earns no credit.

  A credit must be claimed within 14 days.
claims:
  - id: vek7nzp0
    state: accepted
    origin:
      kind: stated
      quote: A delay of more than 60 minutes earns a 10% credit on the Standard plan.
    basis:
      - on: draft
        text: A delay of more than 60 minutes earns a 10% credit on the Standard plan.
    follows: true
    text: A delay of more than 60 minutes earns a 10% credit on the Standard plan.
  - id: qbzqg79w
    state: accepted
    origin:
      kind: stated
      quote: On the Business plan, a delay of more than 60 minutes earns 25%.
    basis:
      - on: draft
        text: On the Business plan, a delay of more than 60 minutes earns 25%.
    follows: true
    text: On the Business plan, a delay of more than 60 minutes earns 25%.
  - id: fvptzv3x
    state: accepted
    origin:
      kind: stated
      quote: A delay of less than 60 minutes earns no credit.
    basis:
      - on: draft
        text: A delay of less than 60 minutes earns no credit.
    follows: true
    text: A delay of less than 60 minutes earns no credit.
  - id: c7mnth3k
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-05T10:02:11.000Z
    basis:
      - on: decision
        id: q5mnth3c
        text: An integrator gets at most 3 credits a month.
    text: An integrator gets at most 3 credits a month.
scenarios:
  - id: w0304275
    state: proposed
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: vek7nzp0
        text: A delay of more than 60 minutes earns a 10% credit on the Standard plan.
    follows: true
    claim: vek7nzp0
    gherkin: |-
      Scenario: A long delay on Standard
        Given a delivery was 61 minutes late
        And the integrator is on the Standard plan
        When the integrator claims a credit
        Then the credit is 10%
    doingNothing:
      passes: false
      why: No claim would be settled, so no credit would be shown.
      reviewer: a model, prepared beforehand
  - id: pnmcdzw5
    state: proposed
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: qbzqg79w
        text: On the Business plan, a delay of more than 60 minutes earns 25%.
    follows: true
    claim: qbzqg79w
    gherkin: |-
      Scenario: A long delay on Business
        Given a delivery was 61 minutes late
        And the integrator is on the Business plan
        When the integrator claims a credit
        Then the credit is 25%
    doingNothing:
      passes: false
      why: No claim would be settled, so no credit would be shown.
      reviewer: a model, prepared beforehand
  - id: vh5q1ztb
    state: proposed
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: fvptzv3x
        text: A delay of less than 60 minutes earns no credit.
    follows: true
    claim: fvptzv3x
    gherkin: |-
      Scenario: A short delay
        Given a delivery was 59 minutes late
        And the integrator is on the Business plan
        When the integrator claims a credit
        Then the credit is 0%
    doingNothing:
      passes: false
      why: No claim would be settled, so no credit would be shown.
      reviewer: a model, prepared beforehand
  - id: s2mnth3w
    state: accepted
    origin:
      kind: answered
      by: owner
      at: 2026-12-05T10:03:40.000Z
    basis:
      - on: claim
        id: c7mnth3k
        text: An integrator gets at most 3 credits a month.
    claim: c7mnth3k
    gherkin: |-
      Scenario: One claim too many
        Given the integrator has had 3 credits this month
        When the integrator claims a credit
        Then the claim is refused
tables:
  - id: hpepqx3h
    state: accepted
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: vek7nzp0
        text: A delay of more than 60 minutes earns a 10% credit on the Standard plan.
      - on: claim
        id: qbzqg79w
        text: On the Business plan, a delay of more than 60 minutes earns 25%.
      - on: claim
        id: fvptzv3x
        text: A delay of less than 60 minutes earns no credit.
    decided:
      by: owner
      at: 2026-12-05T10:00:29.266Z
    name: Credit
    hitPolicy: any
    conditions:
      - name: Delay
        type: duration
        step: a delivery was <value> late
      - name: Plan
        type: enum
        domain: Standard, Business
        step: the integrator is on the <value> plan
    outcomes:
      - name: Credit
        step: the credit is <value>
    rules:
      - id: cav35nwy
        when:
          - over 60 minutes
          - Standard
        then:
          - 10%
        claim: vek7nzp0
      - id: n6rtdrqg
        when:
          - over 60 minutes
          - Business
        then:
          - 25%
        claim: qbzqg79w
      - id: p150ppe5
        when:
          - under 60 minutes
          - –
        then:
          - 0%
        claim: fvptzv3x
    action: the integrator claims a credit
    ofClaims: true
questions:
  - id: yxhwtzej
    state: accepted
    origin:
      kind: proposed
      persona: ba
      reviewer: a model, prepared beforehand
    follows: true
    text: How does the integrator get the credit?
    options:
      - text: A credit is taken off the next invoice, and is never paid out.
    topic: paying-a-credit
    resolution:
      kind: answered
      text: A credit is taken off the next invoice, and is never paid out.
      by: a model, prepared beforehand
      at: 2026-12-05T10:00:26.522Z
      source:
        kind: cited
        file: docs/service-terms.md
        line: 11
        quote: A credit is taken off the next invoice, and is never paid out.
      byPersona: true
  - id: yde64qt7
    state: proposed
    origin:
      kind: proposed
      persona: ba
      reviewer: a model, prepared beforehand
    basis:
      - on: draft
        text: A credit must be claimed within 14 days.
        partly: true
    follows: true
    text: "How long does an integrator have to claim a credit: 14 days, as the draft says, or 30, as the service terms say?"
    why: A claim on day 20 would be refused, although the terms allow it.
    options:
      - text: A credit must be claimed within 30 days of the delay.
        consequence: The published terms stay true.
      - text: A credit must be claimed within 14 days of the delay.
        consequence: The terms must change first.
        keeps: true
    countsAsAnswer: A number of days.
    topic: time-to-claim
    recommended:
      option: 0
      why: Customers have already agreed to the terms.
    cost: high
    contradicts:
      - file: docs/service-terms.md
        line: 9
        quote: A credit must be claimed within 30 days of the delay.
    says: A credit must be claimed within 14 days.
  - id: q5mnth3c
    state: accepted
    origin:
      kind: proposed
      persona: ba
      reviewer: a model, prepared beforehand
    text: How many credits can an integrator get in one month?
    why: Without a limit, one bad day could cancel the whole invoice.
    options:
      - text: An integrator gets at most 3 credits a month.
      - text: An integrator gets at most 5 credits a month.
    topic: credits-a-month
    resolution:
      kind: answered
      text: An integrator gets at most 3 credits a month.
      by: owner
      at: 2026-12-05T10:01:45.000Z
conversation:
  - id: t4q869q7
    persona: ba
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:26.567Z
    says: The draft gives 14 days to claim a credit, and the service terms give 30. The terms already say how a credit is paid.
    items:
      - yxhwtzej
      - vek7nzp0
      - qbzqg79w
      - fvptzv3x
      - yde64qt7
      - q5mnth3c
    offered: ltwy5i 4wv026 yilbyp yokafk 1wp8g1p
    saw:
      draft: 1mteyw8
      decisions: ztntfp
      own: ztntfp
    pasted: 2200704161fa
  - id: w6vmaxj9
    persona: tester
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:26.614Z
    says: The credit depends on the delay and the plan, so I have restated the three rules for a table.
    items:
      - w0304275
      - pnmcdzw5
      - vh5q1ztb
      - hpepqx3h
    offered: l1vbkv hd76q a8tpli 189urq4
    saw:
      draft: 1mteyw8
      decisions: sjfxtc
      own: f5udih
    pasted: 2200704161fa
  - id: m07t5ze3
    persona: technician
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:26.626Z
    says: I have nothing to add.
    items: []
    saw:
      draft: 1mteyw8
      decisions: c91r5a
      own: ztntfp
    pasted: 2200704161fa
