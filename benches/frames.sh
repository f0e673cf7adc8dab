#!/usr/bin/env bash
# Counts the frames of a replay in the real window, at 1280 x 720 on a virtual screen.
#
#     benches/frames.sh PROGRAM REPLAY [SECONDS_TO_SKIP [player|whole|camera]]
#
# It needs the tools that tests/window.sh installs. Mesa's overlay layer does the counting.
set -euo pipefail
program=$1 replay=$2 from=${3:-0} view=${4:-player}

source "$(dirname "$0")/screen.sh" 1280x720

mkdir "$scratch/pinball"
case $view in
    player) settings= ;;
    whole) settings=', "follows_ball": false' ;;
    camera) settings=', "follows_ball": true' ;;
    *) echo "error: unknown view \`$view\`: use player, whole or camera" >&2 && exit 2 ;;
esac
echo "{ \"pinball_settings\": 2$settings }" >"$scratch/pinball/settings.json"

VK_INSTANCE_LAYERS=VK_LAYER_MESA_overlay \
    VK_LAYER_MESA_OVERLAY_CONFIG="output_file=$scratch/frames.csv,no_display,fps_sampling_period=500" \
    "$program" replay "$replay" --from "$from" &
sleep 15
# The last 10 s are 20 rows, and the rate is in the third column.
rate=$(tail -n 20 "$scratch/frames.csv" | cut -d , -f 3 | sort -n | sed -n 10p)
printf '%.1f frames a second, and %d MB at most\n' "$rate" "$(awk '/VmHWM/ { print int($2 * 1024 / 1e6) }' "/proc/$!/status")"
kill $!
wait $! || true
