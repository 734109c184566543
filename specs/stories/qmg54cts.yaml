format: 1
id: qmg54cts
title: Adopting an existing suite
created: 2026-12-25T06:18:17.157Z
language: en
adopted:
  file: features/adopting.feature
frame:
  description: |-
    As a developer with feature files of my own
    I want to lock them as they are
    So that they are protected without being rewritten
  background: |-
    Background:
      Given a new workspace
      And the team's own feature file:
        """
        # language: de
        Funktionalität: Ausleihe

            # Seit 2019 unverändert
            Szenario: Verlängern
                Angenommen ein Buch ist ausgeliehen
                Wenn das Mitglied verlängert
                Dann läuft die Frist 14 Tage länger
        """
  rules: []
draft: |-
  As a developer with feature files of my own
  I want to lock them as they are
  So that they are protected without being rewritten
scenarios:
  - id: mqztgb8n
    state: accepted
    origin:
      kind: cited
      file: features/adopting.feature
      line: 20
      quote: "Scenario: Only id tags are added"
    gherkin: |-
      Scenario: Only id tags are added
        When the owner locks the features folder
        Then the feature file differs from the team's only by id tags
        And the gate passes
  - id: tpds8k3n
    state: accepted
    origin:
      kind: cited
      file: features/adopting.feature
      line: 25
      quote: "Scenario: Locking again never blesses drift"
    gherkin: |-
      Scenario: Locking again never blesses drift
        Given the owner has locked the features folder
        And a developer has replaced "14 Tage" with "21 Tage" in the feature file
        When the owner tries to lock the features folder again
        Then the gate reports "changed"
