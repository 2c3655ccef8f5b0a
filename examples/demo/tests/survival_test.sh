#!/usr/bin/env bash
# survival_test.sh DEMO FOLDER: the demo draws or refuses every file there, and never crashes or hangs.
set -euo pipefail
demo=$1
folder=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One of Assimp's models asks for 16 GB, which a large machine would grant.
ulimit -v 4000000

drawn=0 refused=0 failed=0
while IFS= read -r -d '' file; do
    status=0
    timeout 60 "$demo" "$file" --width 8 --height 8 --output "$scratch/out.png" \
        >/dev/null 2>&1 || status=$?
    case $status in
    0) drawn=$((drawn + 1)) ;;
    1) refused=$((refused + 1)) ;;
    *)
        echo "FAILED: exit status $status on $file" >&2
        failed=$((failed + 1))
        ;;
    esac
done < <(find "$folder" -type f -print0)

echo "$drawn drawn, $refused refused, $failed failed"
((drawn > 0 && failed == 0))
