#!/bin/sh
# Checks that each public header compiles alone, as C17 and as C++11, and that glaise.h has it.
set -eu
cd "$(dirname "$0")/.."

compile() {
    "$@" -Iinclude -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -
}

for path in include/glaise/*.h; do
    line="#include <${path#include/}>"
    echo "$line" | compile "${CC:-cc}" -x c -std=c17
    echo "$line" | compile "${CXX:-c++}" -x c++ -std=c++11
    if [ "$path" != include/glaise/glaise.h ] && ! grep -qxF "$line" include/glaise/glaise.h; then
        echo "include/glaise/glaise.h lacks $line" >&2
        exit 1
    fi
done
