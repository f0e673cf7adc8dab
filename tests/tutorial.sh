# Follows the editor's steps of docs/tutorial.md with the mouse, as a part of tests/window.sh.

# With no desktop to ask, the file picker is zenity. This one stands in for it, and picks a picture.
mkdir "$scratch/bin"
printf '#!/bin/sh\necho "%s"\n' "$PWD/tests/media/green.jpg" >"$scratch/bin/zenity"
chmod +x "$scratch/bin/zenity"
export PATH=$scratch/bin:$PATH DBUS_SESSION_BUS_ADDRESS=disabled:

level=$scratch/mine.toml
(cd "$scratch" && exec "$program" edit "$level") >"$shots/tutorial.log" 2>&1 &
game=$!

# A question is answered in a frame, so each waits until the program has seen what came before it.
frames() { for _ in 1 2 3; do place 0 0; done; }
press_here() { xdotool mousemove "$x" "$y" && frames && xdotool click 1 && frames; }
choose() { for name; do expect "there is \"$name\"" words "$name" && press_here; done; }
tap() { place "$1" "$2" && press_here; }
beside() { expect "there is \"$1\"" words "$1" && x=$((x + $2)); }
slide() {
    local from=$x level=$y
    xdotool mousemove "$from" "$level" && frames && xdotool mousedown 1
    for step in 10 "$1"; do frames && xdotool mousemove $((from + step)) "$level"; done
    frames && xdotool mouseup 1 && frames
}

expect "a new table offers its layouts" reads "Start from a layout"
focus
choose Open Start

choose ramp
for point in "330 520" "350 400" "390 320" "440 380" "435 560" "410 700" "410 760" "410 760"; do tap $point; done
expect "the ramp can be shot" words "Shots at ramp"

choose "Add an assembly" scoop rule "+ action" "start …" "A new mode"
choose mode "Go to it"
beside blink 100 && press_here
choose "Pick on the table"
tap 435 560
beside blink 0 && xdotool mousemove "$x" "$y" click --repeat 10 5 sleep 1
choose "+ rule"
xdotool click --repeat 10 5 sleep 1
snap
keep tutorial-mode

choose target
tap 240 440
beside "Scale to" 58 && slide 400
beside count 105 && slide 40
choose bank rule "+ action" "add … more balls"

choose picture
expect "the picture is on the table" green_at 310 580

choose Rules "Record a test"
tap 123 497
tap 435 560
snap
keep tutorial-debugger
choose "Keep the test"
expect "both tests pass" words "Tests: 2 of 2 pass"
choose Save
expect "the table is saved" test -s "$level"
choose "Play  F4"
expect "it plays" reads "Plunger (hold)"
stop

cp "$level" "$shots"
cat >>"$level" <<'END'

[[test]]
name = "Real shots start the mode and the multiball"
steps = [
    { shoot = ["scoop", "ramp"], window_ms = 15 },
    { expect.during = "mode" },
    { shoot = ["target-1", "target-2", "target-3"] },
    { expect.multiball = true },
]
END
expect "it is sound" "$program" check "$level"
expect "it is a whole machine" "$program" test "$level"
