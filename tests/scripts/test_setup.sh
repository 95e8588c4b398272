#!/bin/sh
# Runs setup.sh on pretend machines, whose PATH holds only harmless tools and stand-ins.
# shellcheck disable=SC2016 # the stand-ins' variables are for them to expand
# shellcheck source=tests/scripts/expect.sh
. "$(dirname "$0")/expect.sh"

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$machine/$1"
    chmod +x "$machine/$1"
}

new_machine() {
    machine=$(mktemp -d "$scratch/XXXXXX")
    for tool in awk dirname env grep tr; do
        ln -s "$(command -v "$tool")" "$machine/"
    done
    : >"$machine/log"
}

# Usage: new_debian USER_ID MISSING_PATTERN. It has no package lists until they are updated.
new_debian() {
    new_machine
    stand_in id "echo $1"
    stand_in dpkg-query "case \$3 in $2) echo not-installed ;; *) echo installed ;; esac"
    stand_in apt-get '
        [ "$1" != -o ] || shift 2
        [ "$1" != update ] || : >"$PATH/lists"
        [ -e "$PATH/lists" ] || exit 100
        [ "$1" = --simulate ] || echo "$*" >>"$PATH/log"'
    stand_in sudo 'echo sudo >>"$PATH/log"; exec "$@"'
}

setup() {
    env -i PATH="$machine" "$scripts/setup.sh" "$@"
}

expect_log() {
    log=$(tr '\n' ';' <"$machine/log")
    [ "$log" = "$1" ] || fail "the machine ran \"$log\", not \"$1\""
}

install='install --yes --no-install-recommends'

nothing_happens_when_nothing_is_missing() {
    new_debian 1000 libopenvdb-dev
    expect 0 '' setup build test
    expect_log ''
}

root_installs_only_what_is_missing_after_an_update() {
    new_debian 0 'cmake|libcmocka-dev|libopenvdb-dev'
    expect 0 'Installing: cmake libcmocka-dev' setup build test
    expect_log "update;$install cmake libcmocka-dev;"
}

others_use_sudo_and_good_lists_are_not_updated() {
    new_debian 1000 cmake
    : >"$machine/lists"
    expect 0 'Installing with sudo: cmake' setup build
    expect_log "sudo;$install cmake;"
}

without_sudo_it_gives_the_command() {
    new_debian 1000 cmake
    rm "$machine/sudo"
    expect 1 'apt-get install cmake' setup build
    expect_log ''
}

a_failed_install_fails() {
    new_debian 0 cmake
    stand_in apt-get 'exit 100'
    expect 100 'Installing: cmake' setup build
}

without_apt_it_lists_and_goes_on_only_if_all_is_found() {
    new_machine
    expect 1 'MISSING  clang-format' setup format
    stand_in clang-format ''
    expect 0 'found    clang-format' setup format
}

an_unknown_purpose_is_refused() {
    new_machine
    expect 2 'no packages for "biuld"' setup biuld
}

nothing_happens_when_nothing_is_missing
root_installs_only_what_is_missing_after_an_update
others_use_sudo_and_good_lists_are_not_updated
without_sudo_it_gives_the_command
a_failed_install_fails
without_apt_it_lists_and_goes_on_only_if_all_is_found
an_unknown_purpose_is_refused
