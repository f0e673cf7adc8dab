#!/usr/bin/env bash
# Presses a key at known times in the real window, and compares the intervals with the replay's.
#
#     benches/presses.sh PROGRAM [WIDTHxHEIGHT [HZ]]
#
# It needs xrandr, and the tools that tests/window.sh installs.
set -euo pipefail
program=$1 size=${2:-1280x720} rate=${3:-60}

source "$(dirname "$0")/screen.sh" "$size"
# A mode of 2,000 by 2,000 dots has one refresh a second for each 4 MHz.
xrandr --newmode paced $((4 * rate)) "${size%x*}" 1990 1995 2000 "${size#*x}" 1990 1995 2000
xrandr --addmode screen paced
xrandr --output screen --mode paced

VK_INSTANCE_LAYERS=VK_LAYER_MESA_overlay \
    VK_LAYER_MESA_OVERLAY_CONFIG="output_file=$scratch/frames.csv,no_display,fps_sampling_period=500" \
    "$program" starter &
xdotool search --sync --onlyvisible --name Pinball windowfocus
sleep 6
for _ in {1..40}; do
    for change in keydown keyup; do
        sleep "0.$((110 + RANDOM % 90))"
        echo "$EPOCHREALTIME" >>"$scratch/sent"
        echo "$change --delay 0 z"
    done
done | xdotool -
sleep 1
printf '%.0f frames a second: ' "$(tail -n 10 "$scratch/frames.csv" | cut -d , -f 3 | sort -n | sed -n 5p)"
# A new game saves the replay of this one.
xdotool key n sleep 1
kill $!
wait $! || true

# Each input of a replay starts with the ms since the one before it. The first is the start of the game.
grep -h '^"inputs"' "$scratch"/pinball/replays/*.replay | grep -oE '\[[0-9]+,' | tr -d '[,' | tail -n +2 |
    paste "$scratch/sent" - | awk '
        NR > 1 { error = $2 - 1000 * ($1 - last); sum += error * error }
        { last = $1 }
        END { printf "%d intervals were out by %.1f ms RMS\n", NR - 1, sqrt(sum / (NR - 1)) }'
