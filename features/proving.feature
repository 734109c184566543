@story-hpra9efm
Feature: Proving that scenarios test something
  As a developer
  I want to see a locked scenario fail on a broken product
  So that I know its steps check what its text says

  Background:
    Given a locked story about renewing a loan
    And a product that moves the due date, and a fault that stops it

  @scn-q2bynbs6
  Scenario Outline: The verdict follows from what the steps check
    Given step code that <checks> the due date
    When the developer proves the story against the fault
    Then the verdict is "<verdict>"

    Examples:
      | checks  | verdict |
      | checks  | detects |
      | ignores | vacuous |
