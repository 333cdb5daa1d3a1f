#!/usr/bin/env bash
# end-campaign.sh SIGNAL COMMAND...: signals a campaign once it has found a fault, and waits for it
# and its workers to end. The pipe closes only when all of them have.
set -m
signal=$1
shift
rm -f errors && mkfifo errors
"$@" --time 60s --verbose 2>errors &
campaign=$!
exec 3<errors
while read -r line <&3 && [[ $line != found*FloorDivideAsDivide ]]; do :; done
kill -s "$signal" "$campaign"
timeout 60 cat <&3 >/dev/null || exit 1
wait "$campaign"
echo "status $?"
