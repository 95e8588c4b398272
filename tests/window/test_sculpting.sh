#!/bin/sh
# Sculpts in the window with a mouse, the keys and a pretend pen, and measures what is saved.
# shellcheck source=tests/window/desktop.sh
. "$(dirname "$0")/desktop.sh"

cp ball.glaise work.glaise
start "$2" work.glaise

# Saves, keeps what the last stroke did in last.glaise and $change, and takes the stroke back.
weigh_stroke() {
    save work.glaise
    cp work.glaise last.glaise
    change=$(($(measure last.glaise mass) - ball_mass))
    keys ctrl+z
}

keys p
drag -40 0 0 0 40 0
weigh_stroke
check "a press keeps the mass" "$change == 0"
check "a press dents" "$(measure last.glaise area) > $(measure ball.glaise area) + 20"
save work.glaise
check "undo brings the ball back" "$(measure work.glaise area) == $(measure ball.glaise area)"
keys ctrl+shift+z
save work.glaise
cmp work.glaise last.glaise || fail "redo did not bring the dent back"
keys ctrl+z

keys c
drag -60 0 60 0
weigh_stroke
groove=$change
check "a mouse carves" "$groove < 0"

echo 0.3 >tip
drag -60 0 60 0
weigh_stroke
check "a light pen carves less" "$change < 0 && $change > 0.6 * $groove"
echo 1 >eraser
drag -60 0 60 0
weigh_stroke
check "the eraser inverts" "$change > 0"
rm tip eraser

# While the window is busy GDK merges motions, and the last of these ends where the first began.
kill -STOP "$studio"
drag -60 -40 60 -40 60 40 -60 40 -60 -40
kill -CONT "$studio"
weigh_stroke
check "no motion is dropped" "$change < 2 * $groove"

keys g
drag 100 0 160 0 220 0
weigh_stroke
check "a grab keeps the mass" "$change == 0"
check "a grab pulls the clay out" "$(measure last.glaise max 1) > 46"

# The size slider, and then the radial entry, in which the letter of a tool is only text.
xdotool mousemove 290 82 click 1
keys c
drag -60 0 60 0
weigh_stroke
check "a tool's key works after a slider" "$change == $groove"
xdotool mousemove 290 82 click 1 mousemove 820 251 click 1
keys b Escape
drag -60 0 60 0
weigh_stroke
check "the slider sets the size, and an entry keeps its keys" "$change < 2 * $groove"

# The hand takes its own time, so it holds still until the title shows its work.
save work.glaise
keys h
focus '^work'
hand_presses() {
    xdotool mousemove $middle_x $middle_y mousedown 1 sleep 0.5 mouseup 1 sleep 0.2
    window_named '^• work'
}
await hand_presses
keys p
weigh_stroke
check "a finger keeps the mass" "$change == 0"
check "a finger dents" "$(measure last.glaise area) > $(measure ball.glaise area) + 5"

save work.glaise
quit
