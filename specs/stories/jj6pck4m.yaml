format: 1
id: jj6pck4m
title: Locked scenarios
created: 2026-12-25T06:18:17.464Z
language: en
adopted:
  file: features/locking.feature
frame:
  description: |-
    As a product owner
    I want an approved scenario to stay as I approved it
    So that a green build means what I asked for
  background: |-
    Background:
      Given a locked story about renewing a loan
  rules: []
draft: |-
  As a product owner
  I want an approved scenario to stay as I approved it
  So that a green build means what I asked for
scenarios:
  - id: hgzvbxc8
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 9
      quote: "Scenario Outline: A change of meaning fails the gate"
    gherkin: |-
      Scenario Outline: A change of meaning fails the gate
        When a developer replaces "<approved>" with "<bent>" in the feature file
        Then the gate reports "<problem>"

        Examples:
          | approved          | bent                     | problem    |
          | 15 March          | 22 March                 | changed    |
          | Then the loan     | # Then the loan          | changed    |
          | Scenario: A first | @skip\nScenario: A first | changed    |
          | When the member   | Whan the member          | unparsable |
  - id: gcneqvrm
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 20
      quote: "Scenario: Deleting the feature file fails the gate"
    gherkin: |-
      Scenario: Deleting the feature file fails the gate
        When a developer deletes the feature file
        Then the gate reports "removed"
  - id: mc1cxh3m
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 24
      quote: "Scenario: Reformatting never trips the gate"
    gherkin: |-
      Scenario: Reformatting never trips the gate
        When a developer saves the feature file with tabs, comments and Windows line endings
        Then the gate passes
  - id: hg93m8zz
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 28
      quote: "Scenario: Restoring puts the approved text back"
    gherkin: |-
      Scenario: Restoring puts the approved text back
        Given a developer has replaced "15 March" with "22 March" in the feature file
        When the owner restores the story
        Then the feature file holds "15 March"
        And the gate passes
  - id: aezzt9ey
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 34
      quote: "Scenario: An amendment needs a reason"
    gherkin: |-
      Scenario: An amendment needs a reason
        Given a developer has replaced "15 March" with "22 March" in the feature file
        When the owner takes the change in as an amendment
        Then approving it is refused with "reason"
        And the gate reports "changed"
  - id: zzc7a4rj
    state: accepted
    origin:
      kind: cited
      file: features/locking.feature
      line: 40
      quote: "Scenario: An approved amendment passes the gate"
    gherkin: |-
      Scenario: An approved amendment passes the gate
        Given a developer has replaced "15 March" with "22 March" in the feature file
        And the owner has taken the change in as an amendment
        When the owner approves it because "loans last three weeks now"
        Then the feature file holds "22 March"
        And the gate passes
