format: 1
id: pause
title: Pause an endpoint
created: 2026-12-03T09:00:00.000Z
language: en
dependsOn:
  - retry
draft: |
  As an integrator, I want to pause an endpoint during maintenance, so that I do not lose events while my server is down.

  - Events that arrive during a pause are held.
  - A pause lasts at most 72 hours.
  - Held events are sent quickly when the pause ends.

  Given a paused endpoint with 3 held events, when I resume it, then the 3 events are delivered oldest first.

  Given an active endpoint, when I pause it, then no error is raised.
