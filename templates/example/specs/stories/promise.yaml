format: 2
id: promise
title: Promise more on the Business plan
created: 2026-12-05T09:00:00.000Z
language: en
draft: |
  As the head of sales, I want a tighter promise on the Business plan, so that large customers choose it over Standard.

  On the Business plan, a delay of at least 30 minutes earns a 25% credit. On the Standard plan, a delay of more than 60 minutes earns 10%. Any other delay earns no credit.
claims:
  - id: kcw00yz5
    state: accepted
    origin:
      kind: stated
      quote: On the Business plan, a delay of at least 30 minutes earns a 25% credit.
    basis:
      - on: draft
        text: On the Business plan, a delay of at least 30 minutes earns a 25% credit.
    follows: true
    text: On the Business plan, a delay of at least 30 minutes earns a 25% credit.
  - id: fbmfe19j
    state: accepted
    origin:
      kind: stated
      quote: On the Standard plan, a delay of more than 60 minutes earns 10%.
    basis:
      - on: draft
        text: On the Standard plan, a delay of more than 60 minutes earns 10%.
    follows: true
    text: On the Standard plan, a delay of more than 60 minutes earns 10%.
  - id: b7pd2qea
    state: accepted
    origin:
      kind: stated
      quote: Any other delay earns no credit.
    basis:
      - on: draft
        text: Any other delay earns no credit.
    follows: true
    text: Any other delay earns no credit.
scenarios:
  - id: p41s42kt
    state: proposed
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: kcw00yz5
        text: On the Business plan, a delay of at least 30 minutes earns a 25% credit.
    follows: true
    claim: kcw00yz5
    gherkin: |-
      Scenario: Half an hour late on Business
        Given a delivery was 30 minutes late
        And the integrator is on the Business plan
        When the integrator claims a credit
        Then the credit is 25%
    doingNothing:
      passes: false
      why: No claim would be settled, so no credit would be shown.
      reviewer: a model, prepared beforehand
tables:
  - id: nsbxathj
    state: proposed
    origin:
      kind: proposed
      persona: tester
      reviewer: a model, prepared beforehand
    basis:
      - on: claim
        id: kcw00yz5
        text: On the Business plan, a delay of at least 30 minutes earns a 25% credit.
      - on: claim
        id: fbmfe19j
        text: On the Standard plan, a delay of more than 60 minutes earns 10%.
      - on: claim
        id: b7pd2qea
        text: Any other delay earns no credit.
    follows: true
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
      - id: nz00kmth
        when:
          - at least 30 minutes
          - Business
        then:
          - 25%
        claim: kcw00yz5
      - id: e62eams6
        when:
          - over 60 minutes
          - Standard
        then:
          - 10%
        claim: fbmfe19j
      - id: a9w56ms0
        when:
          - otherwise
          - –
        then:
          - 0%
        claim: b7pd2qea
    action: the integrator claims a credit
    ofClaims: true
conversation:
  - id: xn4swv5x
    persona: ba
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:31.721Z
    says: The three rules are clear, and I found nothing to ask.
    items:
      - kcw00yz5
      - fbmfe19j
      - b7pd2qea
    offered: 1r4ijmi fqbsy6 xgrmfv
    saw:
      draft: 4u1yu0
      decisions: ztntfp
      own: ztntfp
    pasted: d2ab70d10314
  - id: pnkbavzh
    persona: tester
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:31.754Z
    says: Another story decides the credit too, so I have used its names.
    items:
      - p41s42kt
      - nsbxathj
    offered: 154gfhs 110xahc
    saw:
      draft: 4u1yu0
      decisions: 13z1yzg
      own: 1ndbu2g
    pasted: d2ab70d10314
  - id: s86zwvjc
    persona: technician
    reviewer: a model, prepared beforehand
    at: 2026-12-05T10:00:31.755Z
    says: I have nothing to add.
    items: []
    saw:
      draft: 4u1yu0
      decisions: fvwy4d
      own: ztntfp
    pasted: d2ab70d10314
