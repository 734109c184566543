@story-frfr4hqp
Feature: Working with a coding agent
  As a developer who hands work to a coding agent
  I want it stopped at a locked scenario and told how to ask
  So that it raises a question where it would have bent the specification

  Background:
    Given a locked story about renewing a loan
    And the hooks are installed

  @scn-vtqtmv6j
  Scenario: An edit of an expected outcome is refused
    When the agent asks to replace "15 March" with "22 March" in the feature file
    Then the hook refuses and tells it how to raise a brief

  @scn-dww5nths
  Scenario: An edit that keeps the meaning is let through
    When the agent asks to replace "When the member" with "    When the member" in the feature file
    Then the hook is silent

  @scn-chwb84qs
  Scenario: A commit that bends a scenario is refused
    Given a developer has replaced "15 March" with "22 March" in the feature file
    When the developer tries to commit
    Then the command fails with "Changed without approval"

  @scn-pyjt13x8
  Scenario: A brief reaches the owner and turns no build red
    Given the agent has raised the brief "Is a renewal 14 or 21 days?" with the gate script
    When the owner answers it with the first option
    Then the brief has these sections, in order:
      | Context              |
      | Source artifacts     |
      | Ambiguity statement  |
      | Why it blocks        |
      | Options considered   |
      | Recommendation       |
      | Question to reviewer |
      | Out of scope         |
    And the brief is listed as "answered"
    And the gate passes
