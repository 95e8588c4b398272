#!/bin/sh
# Usage: setup.sh PURPOSE...
# Makes sure that the packages listed for these purposes in scripts/packages are there. With apt it
# installs the missing ones; elsewhere it lists them. It is silent when apt has them all.
set -eu

list="$(dirname "$0")/packages"

has_command() {
    command -v "$1" >/dev/null 2>&1
}

# Prints "package sign" for each package of the given purposes.
wanted() {
    awk -v purposes=" $* " 'NF && index(purposes, " " $1 " ") && !seen[$2]++ { print $2, $3 }' "$list"
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

seems_present() {
    for sign in $(echo "$1" | tr '|' ' '); do
        name=${sign#*:}
        case $sign in
        command:*) has_command "$name" && return ;;
        pkg-config:*) pkg-config --exists "$name" 2>/dev/null && return ;;
        header:*)
            printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$name" |
                "${CC:-cc}" -E -x c - >/dev/null 2>&1 && return
            ;;
        esac
    done
    return 1
}

apt_get() {
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 "$@"
}

install_with_apt() {
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        if ! has_command sudo; then
            echo "Packages are missing, and there is no sudo. As root, run:" >&2
            echo "  apt-get update && apt-get install $*" >&2
            exit 1
        fi
        as_root=sudo
    fi
    echo "Installing${as_root:+ with sudo}: $*"
    set -- install --yes --no-install-recommends "$@"
    # A new machine has no package lists, and an old one's may name versions that are gone.
    if ! apt-get --simulate "$@" >/dev/null 2>&1 || ! apt_get "$@"; then
        apt_get update || echo "Some package lists could not be updated; trying the rest." >&2
        apt_get "$@"
    fi
}

set_up_with_apt() {
    missing=$(wanted "$@" | while read -r package _; do
        is_installed "$package" || echo "$package"
    done)
    # shellcheck disable=SC2086 # one word per package
    [ -z "$missing" ] || install_with_apt $missing
}

set_up_by_hand() {
    report=$(wanted "$@" | while read -r package sign; do
        if seems_present "$sign"; then
            echo "  found    $package"
        else
            echo "  MISSING  $package"
        fi
    done)
    echo "This system has no apt. Glaise needs these, by their Debian names:"
    echo "$report"
    case $report in
    *MISSING*)
        echo "Install your system's packages for the missing ones." >&2
        echo "If they are there after all, set GLAISE_SKIP_SETUP=1 to go on." >&2
        exit 1
        ;;
    esac
}

for purpose in "$@"; do
    if [ -z "$(wanted "$purpose")" ]; then
        echo "$list has no packages for \"$purpose\"" >&2
        exit 2
    fi
done

if [ -n "${GLAISE_SKIP_SETUP:-}" ]; then
    exit 0
elif has_command apt-get && has_command dpkg-query; then
    set_up_with_apt "$@"
else
    set_up_by_hand "$@"
fi
