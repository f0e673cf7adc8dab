#!/usr/bin/env bash
# Plays the real game and uses its editor on a virtual screen, and checks what they show.
#
#     tests/window.sh [PROGRAM]
#
# PROGRAM is a `pinball` to try in place of a debug build of this checkout. The pictures are left
# in target/window. On Debian and Ubuntu the tools that are missing get installed.
set -euo pipefail
program=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
shots=$target/window

install_tools() {
    local wanted=(xvfb xdotool imagemagick mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0
        x11-xkb-utils libxcursor1 libxi6 libx11-xcb1) missing=() sudo=()
    command -v dpkg-query >/dev/null || return 0
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed" ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${missing[@]}"
}

install_tools
if [[ -z $program ]]; then
    cargo build --locked
    program=$target/debug/pinball
fi

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
rm -rf "$shots"
mkdir -p "$shots"

# Tries a condition until it holds, since a software renderer keeps no timetable.
expect() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        if ((SECONDS > deadline)); then
            snap || true
            echo "FAILED: $what (see $shots/last.png)"
            cat "$shots"/*.log
            exit 1
        fi
        sleep 0.05
    done
    echo "ok: $what"
}

snap() { import -window root -define png:compression-level=1 "$shots/last.png"; }
keep() { convert "$shots/last.png" -strip "$shots/$1.png"; }

source tests/locate.sh

# Whether a fresh picture passes a test of r, g and b, from 0 to 1, at a place on the table in mm.
# Black passes none, so that a window which draws nothing fails every check.
shows() {
    place "$1" "$2" && snap || return
    [[ $(convert -quiet "$shots/last.png" -crop "3x3+$((x - 1))+$((y - 1))" -scale 1x1 -format "%[fx:($3)&&r+g+b>0.1]" info:) == 1 ]]
}
# Steel and the flippers are pale, and the playfield is dark.
pale_at() { shows "$1" "$2" 'min(r,min(g,b))>0.55'; }
dark_at() { shows "$1" "$2" 'g<0.35'; }
green_at() { shows "$1" "$2" 'g>0.6&&r<0.4&&b<0.4'; }
# Whether some words are laid out, and there are letters, light against dark, at their place.
reads() {
    words "$1" && snap || return
    [[ $(convert -quiet "$shots/last.png" -crop "40x12+$((x - 20))+$((y - 6))" -format "%[fx:maxima-minima>0.4]" info:) == 1 ]]
}
# The pixels between two places across the table.
scale() { place 0 500 && local left=$x && place 500 500 && echo $((x - left)); }
narrows() { place 0 0 && local far=$x && place 0 1080 && ((far > x + 100)); }
is_twice() { (($(scale) >= 2 * $1)); }
takes_focus() { xdotool search --onlyvisible --name '^Pinball$' windowfocus --sync; }
focus() { expect "the window takes the focus" takes_focus; }
# It waits, so that the next program's checks cannot be answered by this one.
stop() { kill "-${1:-TERM}" "$game" && { wait "$game" 2>/dev/null || true; }; }
hold() { xdotool keydown "$1" sleep 1.5 keyup "$1"; }
has_quit() { ! kill -0 "$game" 2>/dev/null; }
point_at() { place "$1" "$2" && xdotool mousemove "$x" "$y"; }
click_on() { words "$1" && xdotool mousemove "$x" "$y" sleep 0.3 click 1; }

exec {number}>"$scratch/display"
# Without -noreset it restarts whenever its last client leaves, and may refuse the next one.
Xvfb -displayfd "$number" -noreset -screen 0 1280x720x24 -nolisten tcp 2>"$shots/screen.log" &
expect "the virtual screen starts" test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY XDG_RUNTIME_DIR=$scratch XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch
export PINBALL_LOCATE=$scratch/locate
unset WAYLAND_DISPLAY

# These checks need the whole table in view, from above.
mkdir "$scratch/pinball" "$PINBALL_LOCATE"
echo '{ "pinball_settings": 2, "follows_ball": false }' >"$scratch/pinball/settings.json"

level="$scratch/My table #1.toml"
cp assets/levels/starter.toml "$level"
(cd "$scratch" && exec "$program" "$level") >"$shots/game.log" 2>&1 &
game=$!

expect "a ball waits on the plunger" pale_at 489 982
focus

xdotool keydown z keydown slash
expect "the left flipper rises" pale_at 197 933
expect "the right flipper rises" pale_at 283 933
xdotool keyup z keyup slash
expect "the flippers fall" dark_at 197 933

point_at 491 985
xdotool mousedown 1
point_at 240 480
expect "the ball follows the pointer" pale_at 238 477
xdotool keydown z
point_at 158 905
expect "the ball is dragged over a flipper" pale_at 156 902
sleep 0.4
xdotool mouseup 1
point_at 700 500
expect "the ball drops into the cradle" pale_at 143 920
keep cradle

xdotool keyup z
hold n
expect "a new game serves a ball" pale_at 489 982
xdotool keydown space sleep 0.75 keyup space
expect "the plunger shoots the ball" dark_at 489 982
sleep 2
snap
keep playing

whole=$(scale)
hold n
xdotool key c
expect "the camera shows the table twice as large" is_twice "$whole"
expect "it looks at the plunger" pale_at 489 982
keep following

xdotool key c
expect "the player's view is in perspective" narrows
expect "it shows the ball on the plunger" pale_at 489 982
xdotool keydown z
expect "it shows the left flipper rise" pale_at 197 926
xdotool keyup z
point_at 491 985
xdotool mousedown 1
point_at 240 480
expect "it shows the ball under the pointer" pale_at 238 477
keep perspective
xdotool mouseup 1
hold n
xdotool key c

xdotool key F1
expect "the colliders are shown" shows 6 600 'g>r+0.15&&g>b+0.1'
keep colliders
xdotool key F1

expect "nothing has been logged" test ! -s "$shots/game.log"

# Saved by renaming, as many editors do.
printf '[[wall]]\npoints = [[240, 470]]\nthickness = 30\ncolor = "#00e000"\n' | cat "$level" - >"$scratch/draft"
mv "$scratch/draft" "$level"
expect "saving the level changes the table" green_at 243 473
echo 'thicknes = 3' >>"$level"
expect "a broken save shows its error" reads "unknown key"
keep error
expect "the last good table stays" green_at 243 473

for _ in starter pachinko classic; do hold l; done
expect "the next levels come" reads "Drag a ball"
sleep 1
snap
keep next-level

xdotool key Escape
expect "the menu opens" reads "Paused"
keep menu
expect "it has a way out" click_on Quit
expect "a click there quits" has_quit
wait "$game"

replay=$(find "$scratch/pinball/replays" -name '*.replay' | sort | head -n 1)
expect "the game with the drag was recorded, and plays out the same" "$program" replay "$replay" --verify

"$program" >"$shots/chooser.log" 2>&1 &
game=$!
expect "the chooser opens" reads "Choose a table"
focus
xdotool key Down key Down
expect "it shows the table under its cursor" shows 310 95 'b>0.55&&r<0.45'
expect "it shows that table's goals" reads "Goals: 0 of"
sleep 2
snap
keep chooser
expect "nothing has been logged" test ! -s "$shots/chooser.log"
stop

# The help names a key as its keyboard does, before it has been pressed.
setxkbmap fr
"$program" starter >"$shots/left.log" 2>&1 &
game=$!
expect "a French keyboard's right flipper is its ! key" words "!"
setxkbmap us
focus
# A slow frame can swallow a plunge, so each try has its own.
has_left_game() {
    hold space
    xdotool sleep 1 key p sleep 0.3 key p sleep 0.3
    compgen -G "$scratch/pinball/games/*.replay" >/dev/null
}
expect "a pause keeps the game" has_left_game
stop KILL
"$program" >>"$shots/left.log" 2>&1 &
game=$!
expect "after a kill the next start offers the game" reads "Go on with your game?"
keep go-on
expect "it can be given up" click_on "Give it up"
expect "the chooser opens" reads "Up and Down select"
stop

count_replays() { find "$scratch/pinball/replays" -name '*.replay' | wc -l; }
for signal in INT TERM HUP; do
    before=$(count_replays)
    # A job of a script ignores SIGINT, unless it is told not to.
    env --default-signal "$program" starter >"$shots/signal.log" 2>&1 &
    game=$!
    expect "a ball waits on the plunger" pale_at 489 982
    focus
    xdotool keydown z
    expect "the left flipper rises" pale_at 197 933
    xdotool keyup z
    stop "$signal"
    expect "SIG$signal keeps the game's replay" test "$(count_replays)" -gt "$before"
done

open_editor() {
    "$program" edit "$level" >>"$shots/editor.log" 2>&1 &
    game=$!
}
drag() {
    point_at "$1" "$2"
    xdotool mousedown 1
    point_at "$3" "$4"
    xdotool mouseup 1
}
has_draft() { grep -qsF "$1" "$scratch"/pinball/drafts/*.json; }

wall='[[wall]]\npoints = [[150, 480], [%s]] # This end moves.\nthickness = 30\ncolor = "#00e000"\n'
saved_on_windows() { { cat assets/levels/starter.toml && printf "$wall" "$1"; } | sed 's/$/\r/'; }
saved_on_windows '330, 480' >"$level"
open_editor
expect "the editor shows the table" green_at 300 489
focus
point_at 200 480
xdotool click 1
expect "a click selects a wall, and shows its points" pale_at 330 480
drag 330 480 400 560
expect "a point is dragged" green_at 350 553
keep editor
xdotool key F4
expect "one key leaves the editor" reads "Plunger (hold)"
expect "it plays the unsaved table" green_at 350 553
expect "the file is as it was" grep -qF '[330, 480]' "$level"
xdotool key F4
expect "the same key goes back" pale_at 150 480
xdotool key ctrl+s
saved_on_windows '400, 560' >"$scratch/expected"
expect "saving changes that point and no other byte" cmp -s "$level" "$scratch/expected"

drag 400 560 400 600
expect "unsaved work is drafted" has_draft '[400, 600]'
stop KILL
open_editor
expect "after a kill the editor asks" reads "Restore unsaved work"
keep restore
focus
xdotool key Return
expect "the work is back" green_at 375 598
expect "nothing has been logged" test ! -s "$shots/editor.log"
stop

source tests/tutorial.sh
echo "The pictures are in $shots"
