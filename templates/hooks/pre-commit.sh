# A branch from before the gate has no script, and nothing to check.
if [ -f {{script}} ]; then
  node {{script}} verify --staged || exit
elif git cat-file -e HEAD:{{script}} 2> /dev/null; then
  echo "amigos: the gate's script is missing. To get it back, run: git checkout HEAD --" {{script}} >&2
  exit 1
fi
