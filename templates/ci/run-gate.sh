script={{script}}
set --
for kind in implement refactor coverage dsl; do
  case ",$LABELS," in *",amigos:$kind,"*) set -- "$@" --kind "$kind" ;; esac
done
if [ "$#" -gt 2 ]; then
  echo "Keep one amigos: label, since a change is of one kind." >&2
  exit 2
fi
git rev-parse --verify "$BASE^{commit}" > /dev/null
# The base branch's copy is the judge, so that a change cannot bring its own.
gate="$(mktemp -d)/gate.cjs"
if git cat-file -e "$BASE:./$script" 2> /dev/null; then
  git show "$BASE:./$script" > "$gate"
  if ! git diff --quiet "$BASE...HEAD" -- "$script"; then
    echo "{{warning}}This change alters $script, which judges every change after it. An owner must review that."
  fi
else
  echo "The base branch has no gate yet, so this run uses the one in the change."
  cp "$script" "$gate"
fi
node "$gate" verify --base "$BASE" "$@" --format {{format}}
