@story-atn2mvxe
Feature: Approval that an agent cannot renew
  As a product owner
  I want only an approver's signature to make an approval count
  So that a coding agent cannot approve its own change

  Background:
    Given a locked story about renewing a loan
    And the owner has made a key, and all of it is on the main branch

  @scn-d6arnraz
  Scenario: Someone without a key cannot approve
    Given a developer has replaced "15 March" with "22 March" in the feature file
    When someone without a key tries to approve that change
    Then the command fails with "approver"
    And the gate reports "changed"

  @scn-q193t21x
  Scenario: A branch that deletes the approvers and approves itself is caught
    Given a developer has replaced "15 March" with "22 March" in the feature file
    When someone without a key deletes the approvers and approves that change
    Then against the main branch, the gate reports "unsigned"

  @scn-dk833fze
  Scenario: A branch that deletes story, lock and feature together is caught
    When a developer deletes the story, its locks and its feature file
    Then against the main branch, the gate reports "rolled-back"
