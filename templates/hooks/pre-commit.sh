# Branches from before the gate have no script, and nothing to check.
if [ -f {{script}} ]; then
  node {{script}} verify --staged || exit
fi
