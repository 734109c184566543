format: 1
id: atn2mvxe
title: Approval that an agent cannot renew
created: 2026-12-25T06:18:17.722Z
language: en
adopted:
  file: features/signing.feature
frame:
  description: |-
    As a product owner
    I want only an approver's signature to make an approval count
    So that a coding agent cannot approve its own change
  background: |-
    Background:
      Given a locked story about renewing a loan
      And the owner has made a key, and all of it is on the main branch
  rules: []
draft: |-
  As a product owner
  I want only an approver's signature to make an approval count
  So that a coding agent cannot approve its own change
scenarios:
  - id: d6arnraz
    state: accepted
    origin:
      kind: cited
      file: features/signing.feature
      line: 10
      quote: "Scenario: Someone without a key cannot approve"
    gherkin: |-
      Scenario: Someone without a key cannot approve
        Given a developer has replaced "15 March" with "22 March" in the feature file
        When someone without a key tries to approve that change
        Then the command fails with "approver"
        And the gate reports "changed"
  - id: q193t21x
    state: accepted
    origin:
      kind: cited
      file: features/signing.feature
      line: 16
      quote: "Scenario: A branch that deletes the approvers and approves itself is caught"
    gherkin: |-
      Scenario: A branch that deletes the approvers and approves itself is caught
        Given a developer has replaced "15 March" with "22 March" in the feature file
        When someone without a key deletes the approvers and approves that change
        Then against the main branch, the gate reports "unsigned"
  - id: dk833fze
    state: accepted
    origin:
      kind: cited
      file: features/signing.feature
      line: 21
      quote: "Scenario: A branch that deletes story, lock and feature together is caught"
    gherkin: |-
      Scenario: A branch that deletes story, lock and feature together is caught
        When a developer deletes the story, its locks and its feature file
        Then against the main branch, the gate reports "rolled-back"
