# For a script that has set `scratch` and PINBALL_LOCATE to folders.

# Asks the program where something is, and sets x and y. It fails if that is not shown.
locate() {
    rm -f "$PINBALL_LOCATE/answer"
    echo "$1" >"$scratch/question" && mv "$scratch/question" "$PINBALL_LOCATE"
    for _ in {1..500}; do
        [[ -e $PINBALL_LOCATE/answer ]] && break
        sleep 0.02
    done
    read -r x y <"$PINBALL_LOCATE/answer"
}
place() { locate "{ \"place\": [$1, $2] }"; }
words() { locate "{ \"words\": \"$1\" }"; }
