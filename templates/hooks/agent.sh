node "{{top}}"/{{script}} hook;
case $? in 0) ;; 2) exit 2 ;; *) cat > /dev/null; echo '{{warning}}' ;; esac;
exit 0
