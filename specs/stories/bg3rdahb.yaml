format: 1
id: bg3rdahb
title: Approving and exporting
created: 2026-12-25T06:18:17.377Z
language: en
adopted:
  file: features/approving.feature
frame:
  description: |-
    As a product owner
    I want only what I have decided to reach the repository
    So that developers can take every exported line as meant
  background: |-
    Background:
      Given a story about renewing a loan, with an open question
  rules: []
draft: |-
  As a product owner
  I want only what I have decided to reach the repository
  So that developers can take every exported line as meant
scenarios:
  - id: nes85ed2
    state: accepted
    origin:
      kind: cited
      file: features/approving.feature
      line: 9
      quote: "Scenario: An open question keeps a story from approval"
    gherkin: |-
      Scenario: An open question keeps a story from approval
        When the owner tries to approve it
        Then the command fails and names the open question
        And there is no feature file
  - id: a9z5rrd3
    state: accepted
    origin:
      kind: cited
      file: features/approving.feature
      line: 14
      quote: "Scenario: A deferred question shows in the export"
    gherkin: |-
      Scenario: A deferred question shows in the export
        Given the owner has approved it, deferring what is open because "the board meets in May"
        When the owner exports it
        Then the feature file holds "the board meets in May"
        And the gate passes
  - id: ata4v32b
    state: accepted
    origin:
      kind: cited
      file: features/approving.feature
      line: 20
      quote: "Scenario: The exported file runs under Cucumber"
    gherkin: |-
      Scenario: The exported file runs under Cucumber
        Given the owner has approved it, deferring what is open because "it can wait"
        When the owner exports it
        Then Cucumber finds the scenario "A first renewal" in it
