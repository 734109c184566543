if ! command -v node > /dev/null; then
  echo "amigos: Node was not found, so the approved scenarios were not checked." >&2
elif [ -f {{script}} ]; then
  node {{script}} verify --staged || exit
elif git cat-file -e HEAD:{{script}} 2> /dev/null; then
  echo "amigos: the gate's script is missing. To get it back, run: git checkout HEAD --" {{script}} >&2
  echo "amigos: if its folder was renamed, name the new one in .amigos.json and run: amigos key move (without approvers: amigos install-hooks)" >&2
  exit 1
fi # A branch from before the gate has no script, and nothing to check.
