program=$(git config {{setting}})
if [ -f "$program" ]; then set -- node "$program"; else set -- amigos; fi
git merge-file -p %A %O %B > /dev/null 2>&1 || { command -v "$1" > /dev/null && "$@" merge-driver -- %O %A %B %P && exit; }
git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1
