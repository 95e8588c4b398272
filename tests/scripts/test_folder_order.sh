#!/bin/sh
# shellcheck source=tests/scripts/expect.sh
. "$(dirname "$0")/expect.sh"

# Usage: check FILE LINE. Runs the check on a tree of that one file, whose second line is LINE.
check() {
    tree=$(mktemp -d "$scratch/XXXXXX")
    mkdir -p "$tree/include" "$tree/src" "$tree/apps" "$tree/$(dirname "$1")"
    printf '// A file.\n%s\n' "$2" >"$tree/$1"
    "$scripts/check-folder-order.sh" "$tree"
}

earlier_folders_and_system_headers_pass() {
    expect 0 '' check src/clay/a.c '#include "mesh/mesh.h"'
    expect 0 '' check src/clay/deep/a.c '#include <glaise/stroke.h>'
    expect 0 '' check src/base/a.c '#include <math.h>'
    expect 0 '' check src/base/a.c '#include <sys/mman.h>'
    expect 0 '' check apps/cli/a.c '#include "script/script.h"'
}

a_later_folder_is_caught() {
    expect 1 'src/mesh/a.c:2: mesh may not use clay/grid.h' \
        check src/mesh/a.c '#include "clay/grid.h"'
    expect 1 'may not use' check src/formats/deep/a.h ' #  include <render/render.h>'
    expect 1 'without ..' check src/mesh/a.c '#include "../clay/grid.h"'
}

public_headers_count_by_their_folder() {
    expect 1 'since clay comes after' check src/mesh/a.c '#include <glaise/surface.h>'
    expect 1 'since formats comes after' check src/scene/a.c '#include <glaise/glaise.h>'
    expect 1 'mesh may not use' check include/glaise/simplify.h '#include <glaise/clay.h>'
}

a_folder_or_header_with_no_place_is_caught() {
    expect 1 'give "kiln" a place' check src/kiln/a.c ''
    expect 1 'give "glaze" a place' check include/glaise/glaze.h ''
}

earlier_folders_and_system_headers_pass
a_later_folder_is_caught
public_headers_count_by_their_folder
a_folder_or_header_with_no_place_is_caught
