format: 1
id: xwax6jwd
title: Refining a draft
created: 2026-12-25T06:18:17.595Z
language: en
adopted:
  file: features/refining.feature
frame:
  description: |-
    As a product owner
    I want my draft questioned before anyone builds it
    So that I decide the gaps, and no coding agent fills them silently
  background: |-
    Background:
      Given a new workspace
  rules: []
draft: |-
  As a product owner
  I want my draft questioned before anyone builds it
  So that I decide the gaps, and no coding agent fills them silently
scenarios:
  - id: jpfj6wre
    state: accepted
    origin:
      kind: cited
      file: features/refining.feature
      line: 9
      quote: "Scenario: Without a model, the built-in rules do the review and say so"
    gherkin: |-
      Scenario: Without a model, the built-in rules do the review and say so
        When the owner refines this draft:
          """
          As a library member, I want to renew a loan online, so that I avoid a late fee.

          Scenario: A first renewal
          Given a loan that is due on 1 March
          When the member renews the loan
          Then the loan is due on 15 March
          """
        Then the reviewer is "built-in"
        And the actor is "library member"
        And the scenario "A first renewal" has the origin "stated"
  - id: wa7rdarv
    state: accepted
    origin:
      kind: cited
      file: features/refining.feature
      line: 23
      quote: "Scenario: A missing benefit is not made up"
    gherkin: |-
      Scenario: A missing benefit is not made up
        When the owner refines this draft:
          """
          As a library member, I want to renew a loan online.
          """
        Then the story has no benefit
        And approving it is refused with "why it matters"
  - id: jfktf63h
    state: accepted
    origin:
      kind: cited
      file: features/refining.feature
      line: 31
      quote: "Scenario: A combination that no rule decides is found"
    gherkin: |-
      Scenario: A combination that no rule decides is found
        When the owner analyses this table:
          | Failure   | Idempotent | Retry |
          | transient | yes        | yes   |
          | permanent | -          | no    |
        Then the only unspecified combination is:
          | Failure   | Idempotent |
          | transient | false      |
  - id: q1zrdaqe
    state: accepted
    origin:
      kind: cited
      file: features/refining.feature
      line: 40
      quote: "Scenario: Two rules that disagree are found"
    gherkin: |-
      Scenario: Two rules that disagree are found
        When the owner analyses this table:
          | Age  | Fare |
          | <=18 | half |
          | >=18 | full |
        Then rules 1 and 2 conflict where "Age" is 18
