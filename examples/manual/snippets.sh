#!/usr/bin/env bash
# snippets.sh [--update] [ROOT]: checks that every block of code in the READMEs and docs/ equals its
# source, or with --update copies the sources in. A block follows a line such as
#     <!-- snippet: path/from/root.cpp#name -->
# and its source lies between the lines "// [name]" and "// [/name]" of that file, or in Python
# between "# [name]" and "# [/name]".
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
update=false
if [[ ${1:-} == --update ]]; then
    update=true
    shift
fi
cd "${1:-$here/../..}"

filled=$(mktemp)
trap 'rm -f "$filled"' EXIT
status=0
pages=0
while IFS= read -r -d '' page; do
    pages=$((pages + 1))
    if ! awk -f "$here/snippets.awk" "$page" >"$filled"; then
        status=1
    elif $update; then
        cmp -s "$page" "$filled" || cp "$filled" "$page"
    elif ! diff -u --label "$page" --label "its sources" "$page" "$filled"; then
        echo "$page: a block differs from its source; run examples/manual/snippets.sh --update" >&2
        status=1
    fi
done < <(find README.md js/README.md docs -name '*.md' -print0 2>/dev/null)

if ((pages == 0)); then
    echo "There are no pages in $PWD" >&2
    status=1
fi
exit "$status"
