format: 1
id: hpra9efm
title: Proving that scenarios test something
created: 2026-12-25T06:18:17.552Z
language: en
adopted:
  file: features/proving.feature
frame:
  description: |-
    As a developer
    I want to see a locked scenario fail on a broken product
    So that I know its steps check what its text says
  background: |-
    Background:
      Given a locked story about renewing a loan
      And a product that moves the due date, and a fault that stops it
  rules: []
draft: |-
  As a developer
  I want to see a locked scenario fail on a broken product
  So that I know its steps check what its text says
scenarios:
  - id: q2bynbs6
    state: accepted
    origin:
      kind: cited
      file: features/proving.feature
      line: 10
      quote: "Scenario Outline: The verdict follows from what the steps check"
    gherkin: |-
      Scenario Outline: The verdict follows from what the steps check
        Given step code that <checks> the due date
        When the developer proves the story against the fault
        Then the verdict is "<verdict>"

        Examples:
          | checks  | verdict |
          | checks  | detects |
          | ignores | vacuous |
