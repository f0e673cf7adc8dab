# Starts a virtual screen and a `scratch` folder, for the benchmark that sources it.
#
#     source screen.sh WIDTHxHEIGHT
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 "${1}x24" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
DISPLAY=:$(head -n 1 "$scratch/display")
export DISPLAY XDG_RUNTIME_DIR=$scratch XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch
unset WAYLAND_DISPLAY
