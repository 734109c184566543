if [ -x "$(dirname "$0")/{{earlier}}" ]; then
  exec "$(dirname "$0")/{{earlier}}" "$@"
fi
