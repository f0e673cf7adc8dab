#!/usr/bin/env bash
# Times the editor, from a click on a flipper or a part until its shots are shown.
#
#     benches/editor.sh PROGRAM LEVEL X Y
#
# X and Y are the place to click, in mm. It needs the tools that tests/window.sh installs.
set -euo pipefail
program=$1 level=$2

source "$(dirname "$0")/screen.sh" 1280x720
export PINBALL_LOCATE=$scratch/locate
mkdir "$PINBALL_LOCATE"
source "$(dirname "$0")/../tests/locate.sh"

"$program" edit "$level" &
# The first picture and the first check are over by then.
sleep 6
xdotool search --onlyvisible --name '^Pinball$' windowfocus --sync
place "$3" "$4"
xdotool mousemove "$x" "$y" sleep 0.5 click 1
start=$(date +%s%3N)
until words "Shots of" || words "Shots at" || words "No shot was found"; do
    ((SECONDS < 60)) || { echo "There is no flipper or scoring part there" >&2 && exit 1; }
done
echo "$(($(date +%s%3N) - start)) ms"
kill $!
wait $! || true
