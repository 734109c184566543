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
gates="$(mktemp -d)"
if git cat-file -e "$BASE:./$script" 2> /dev/null; then
  git show "$BASE:./$script" > "$gates/gate.cjs"
else
  # The workspace has moved. Every script that the base has beside a workspace's settings must agree.
  git -c core.quotePath=false ls-tree -r --name-only --full-tree "$BASE" | sed -n 's/gate\.cjs$//p' |
    while IFS= read -r folder; do
      if git cat-file -e "$BASE:${folder}amigos.json" 2> /dev/null; then
        git show "$BASE:${folder}gate.cjs" > "$gates/$(git rev-parse "$BASE:${folder}gate.cjs").cjs"
      fi
    done
fi
if [ -z "$(ls "$gates")" ]; then
  echo "The base branch has no gate yet, so this run uses the one in the change."
  cp "$script" "$gates/gate.cjs"
else
  git diff --name-only --no-renames "$BASE...HEAD" -- ':(top,glob)**/gate.cjs' | while IFS= read -r file; do
    echo "{{warning}}This change alters $file, which judges every change after it. An owner must review that."
  done
fi
for gate in "$gates"/*.cjs; do
  node "$gate" verify --base "$BASE" "$@" --format {{format}} || exit
done
