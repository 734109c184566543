{{name}}:
  stage: {{stage}}
  image: node:24
  needs: []
  services: []
  cache: []
  before_script: []
  variables:
    GIT_DEPTH: "0"
  rules:
    {{rules}}
  script:
    - |
      BASE=refs/amigos/base
      LABELS="${CI_MERGE_REQUEST_LABELS:-}"
      target="${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-${CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME:-}}"
      source=origin
      if [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then
        source="$CI_MERGE_REQUEST_PROJECT_URL.git"
      fi
      if [ -z "$target" ] && [ "${CI_COMMIT_BRANCH:-$CI_DEFAULT_BRANCH}" = "$CI_DEFAULT_BRANCH" ]; then
        # A tag or the default branch is merged into nothing, so it is held to its own approvals.
        BASE=HEAD
      else
        git fetch --no-tags "$source" "+refs/heads/${target:-$CI_DEFAULT_BRANCH}:$BASE"
      fi
      {{run}}
