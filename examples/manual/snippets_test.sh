#!/usr/bin/env bash
# Shows that snippets.sh passes a true page, and fails each kind of false one.
set -euo pipefail
script=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/snippets.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir docs
printf '%s\n' '{' '    // [one]' '    if (a)' '        b("\n");' '    // [/one]' '// [open]' '}' >a.cpp

# expect STATUS LINE...: the script's verdict on a page of those lines.
expect() {
    local expected=$1 status=0
    shift
    printf '%s\n' "$@" >docs/page.md
    "$script" . >/dev/null 2>&1 || status=$?
    if ((status != expected)); then
        echo "Status $status, not $expected, for: $*" >&2
        exit 1
    fi
}

code=('if (a)' '    b("\n");')
fence='```'
expect 0 '<!-- snippet: a.cpp#one -->' "${fence}cpp" "${code[@]}" "$fence"
expect 0 "${fence}cmake" 'project(a)' "$fence"
expect 1 "${fence}cpp" "${code[@]}" "$fence"
printf '%s\n' '# [one]' 'a = 1' '# [/one]' >a.py
expect 0 '<!-- snippet: a.py#one -->' "${fence}python" 'a = 1' "$fence"
expect 1 "${fence}python" 'a = 1' "$fence"
expect 1 '  ~~~ C' "${code[@]}" '  ~~~'
expect 1 '<!-- snippet: a.cpp#two -->' "${fence}cpp" "$fence"
expect 1 '<!-- snippet: a.cpp#open -->' "${fence}cpp" '}' "$fence"
expect 1 '<!-- snippet: b.cpp#one -->' "${fence}cpp" "${code[@]}" "$fence"
expect 1 '<!-- snippet: a.cpp#one -->' 'Some prose.'
expect 1 '<!-- snippet: a.cpp#one -->' "${fence}cpp" 'if (a)' "$fence"
"$script" --update .
"$script" .
grep -qF "${code[1]}" docs/page.md
