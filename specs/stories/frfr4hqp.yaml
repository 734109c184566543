format: 1
id: frfr4hqp
title: Working with a coding agent
created: 2026-12-25T06:18:17.789Z
language: en
adopted:
  file: features/working-with-agents.feature
frame:
  description: |-
    As a developer who hands work to a coding agent
    I want it stopped at a locked scenario and told how to ask
    So that it raises a question where it would have bent the specification
  background: |-
    Background:
      Given a locked story about renewing a loan
      And the hooks are installed
  rules: []
draft: |-
  As a developer who hands work to a coding agent
  I want it stopped at a locked scenario and told how to ask
  So that it raises a question where it would have bent the specification
scenarios:
  - id: vtqtmv6j
    state: accepted
    origin:
      kind: cited
      file: features/working-with-agents.feature
      line: 10
      quote: "Scenario: An edit of an expected outcome is refused"
    gherkin: |-
      Scenario: An edit of an expected outcome is refused
        When the agent asks to replace "15 March" with "22 March" in the feature file
        Then the hook refuses and tells it how to raise a brief
  - id: dww5nths
    state: accepted
    origin:
      kind: cited
      file: features/working-with-agents.feature
      line: 14
      quote: "Scenario: An edit that keeps the meaning is let through"
    gherkin: |-
      Scenario: An edit that keeps the meaning is let through
        When the agent asks to replace "When the member" with "    When the member" in the feature file
        Then the hook is silent
  - id: chwb84qs
    state: accepted
    origin:
      kind: cited
      file: features/working-with-agents.feature
      line: 18
      quote: "Scenario: A commit that bends a scenario is refused"
    gherkin: |-
      Scenario: A commit that bends a scenario is refused
        Given a developer has replaced "15 March" with "22 March" in the feature file
        When the developer tries to commit
        Then the command fails with "Changed without approval"
  - id: pyjt13x8
    state: accepted
    origin:
      kind: cited
      file: features/working-with-agents.feature
      line: 23
      quote: "Scenario: A brief reaches the owner and turns no build red"
    gherkin: |-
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
