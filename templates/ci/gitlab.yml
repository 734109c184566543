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
    - if: {{rule}}
  script:
    - |
      BASE=refs/amigos/base
      LABELS="${CI_MERGE_REQUEST_LABELS:-}"
      source=origin
      if [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then
        source="$CI_MERGE_REQUEST_PROJECT_URL.git"
      fi
      git fetch --no-tags "$source" "+refs/heads/${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}:$BASE"
      {{run}}
