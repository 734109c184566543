@story-jj6pck4m
Feature: Locked scenarios
  As a product owner
  I want an approved scenario to stay as I approved it
  So that a green build means what I asked for

  Background:
    Given a locked story about renewing a loan

  @scn-hgzvbxc8
  Scenario Outline: A change of meaning fails the gate
    When a developer replaces "<approved>" with "<bent>" in the feature file
    Then the gate reports "<problem>"

    Examples:
      | approved          | bent                     | problem    |
      | 15 March          | 22 March                 | changed    |
      | Then the loan     | # Then the loan          | changed    |
      | Scenario: A first | @skip\nScenario: A first | changed    |
      | When the member   | Whan the member          | unparsable |

  @scn-gcneqvrm
  Scenario: Deleting the feature file fails the gate
    When a developer deletes the feature file
    Then the gate reports "removed"

  @scn-mc1cxh3m
  Scenario: Reformatting never trips the gate
    When a developer saves the feature file with tabs, comments and Windows line endings
    Then the gate passes

  @scn-hg93m8zz
  Scenario: Restoring puts the approved text back
    Given a developer has replaced "15 March" with "22 March" in the feature file
    When the owner restores the story
    Then the feature file holds "15 March"
    And the gate passes

  @scn-aezzt9ey
  Scenario: An amendment needs a reason
    Given a developer has replaced "15 March" with "22 March" in the feature file
    When the owner takes the change in as an amendment
    Then approving it is refused with "reason"
    And the gate reports "changed"

  @scn-zzc7a4rj
  Scenario: An approved amendment passes the gate
    Given a developer has replaced "15 March" with "22 March" in the feature file
    And the owner has taken the change in as an amendment
    When the owner approves it because "loans last three weeks now"
    Then the feature file holds "22 March"
    And the gate passes
