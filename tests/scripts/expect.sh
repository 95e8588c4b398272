# shellcheck shell=sh
# Shared by the tests of scripts/: a scratch folder, and assertions on a command's outcome.
set -eu

# shellcheck disable=SC2034 # for the tests
scripts=$(cd "$(dirname "$0")/../../scripts" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Usage: expect STATUS WORDS COMMAND...
# The command exits with STATUS, and prints WORDS; if those are empty, it prints nothing.
expect() {
    wanted_status=$1 words=$2
    shift 2
    status=0
    output=$("$@" 2>&1) || status=$?
    [ "$status" -eq "$wanted_status" ] || fail "$* gave $status, not $wanted_status:" "$output"
    case $output in
    *"$words"*) [ -n "$words" ] || [ -z "$output" ] || fail "$* was not silent:" "$output" ;;
    *) fail "$* did not say \"$words\":" "$output" ;;
    esac
}
