#!/bin/sh
# Saves, reopens, exports and imports, in a locale with decimal commas.
# shellcheck source=tests/window/desktop.sh
. "$(dirname "$0")/desktop.sh"

localedef -i fr_FR -f ISO-8859-1 "$scratch/fr_FR"
french() {
    exec env LOCPATH="$scratch" LC_ALL=fr_FR "$@"
}
[ "$(french locale decimal_point)" = , ] || fail "the French locale is not in force"

# As markup this name is broken, and GTK would complain of it.
name='<b>pot & lid'
start french "$glaise" studio
keys c
drag -60 0 60 0
keys ctrl+s
name_file '^Save As$' "$scratch/$name"
focus "^$name - Glaise"
quit
volume=$(measure "$name.glaise" volume)
check "the first ball has a groove" "$volume < 268000 && $volume > 260000"

start french "$glaise" studio ball.glaise
keys ctrl+e
name_file '^Export' "$scratch/mesh.obj"
await test -e mesh.obj
! grep -q '^v .*,' mesh.obj || fail "the OBJ has decimal commas"

keys ctrl+i
name_file '^Import$' "$scratch/mesh.obj"
focus '^Turn a mesh'
xdotool key alt+s type 20,5
answer '^Turn a mesh' alt+o
focus '^mesh - Glaise'
keys ctrl+s
name_file '^Save As$' "$scratch/small.glaise"
focus '^small - Glaise'
check_near "the size was read with its comma" "$(measure small.glaise max 1)" 10.25 0.05

keys ctrl+o
name_file '^Open$' "$scratch/$name.glaise"
focus "^$name - Glaise"
keys ctrl+e
name_file '^Export' "$scratch/print"
await test -e print.stl
admesh print.stl >admesh.txt
grep -q 'Total disconnected facets *: *0 ' admesh.txt || fail "the STL is not closed"
check_near "the STL is the saved work" "$(awk '/Volume/ { print $NF }' admesh.txt)" "$volume" 100
quit
! grep -q markup log || fail "a name was read as markup"
