@story-bg3rdahb
Feature: Approving and exporting
  As a product owner
  I want only what I have decided to reach the repository
  So that developers can take every exported line as meant

  Background:
    Given a story about renewing a loan, with an open question

  @scn-nes85ed2
  Scenario: An open question keeps a story from approval
    When the owner tries to approve it
    Then the command fails and names the open question
    And there is no feature file

  @scn-a9z5rrd3
  Scenario: A deferred question shows in the export
    Given the owner has approved it, deferring what is open because "the board meets in May"
    When the owner exports it
    Then the feature file holds "the board meets in May"
    And the gate passes

  @scn-ata4v32b
  Scenario: The exported file runs under Cucumber
    Given the owner has approved it, deferring what is open because "it can wait"
    When the owner exports it
    Then Cucumber finds the scenario "A first renewal" in it
