#!/usr/bin/env bash
# Times the editor, from a click on a flipper or a part until its shots are shown.
#
#     benches/editor.sh PROGRAM LEVEL X Y
#
# X and Y are the place to click, in mm. It needs the tools that tests/window.sh installs.
set -euo pipefail
program=$1 level=$2

source "$(dirname "$0")/screen.sh"
export PINBALL_LOCATE=$scratch/locate
mkdir "$PINBALL_LOCATE"

# Asks the program where something is, and sets x and y. It fails if that is not shown.
locate() {
    rm -f "$PINBALL_LOCATE/answer"
    echo "$1" >"$scratch/question" && mv "$scratch/question" "$PINBALL_LOCATE"
    timeout 10 sh -c 'until [ -e "$PINBALL_LOCATE/answer" ]; do sleep 0.02; done' || exit
    read -r x y <"$PINBALL_LOCATE/answer"
}
shows() { locate "{ \"words\": \"$1\" }"; }

"$program" edit "$level" &
# The first picture and the first check are over by then.
sleep 6
xdotool search --onlyvisible --name '^Pinball$' windowfocus --sync
locate "{ \"place\": [$3, $4] }"
xdotool mousemove "$x" "$y" sleep 0.5 click 1
start=$(date +%s%3N)
until shows "Shots of" || shows "Shots at" || shows "No shot was found"; do
    ((SECONDS < 60)) || { echo "There is no flipper or scoring part there" >&2 && exit 1; }
done
echo "$(($(date +%s%3N) - start)) ms"
kill $!
wait $! || true
