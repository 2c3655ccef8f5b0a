#!/usr/bin/env bash
# command_line_test.sh DEMO MODELS: runs the demo as a user would, in a scratch folder.
set -euo pipefail
demo=$1
models=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/here"
cd "$scratch/here"

fail() {
    echo "FAILED: $*" >&2
    cat ../out ../err >&2
    exit 1
}

# draws WORDS ARGUMENT...: it succeeds, and its report holds those words.
draws() {
    local words=$1
    shift
    "$demo" --width 40 --height 30 "$@" >../out 2>../err || fail "$*"
    grep -qF -- "$words" ../out || fail "$*: the report lacks '$words'"
}

# refuses WORDS ARGUMENT...: it fails with one line that holds those words, and changes no file.
refuses() {
    local words=$1 before status=0
    shift
    before=$(find . -type f -exec cksum {} +)
    "$demo" "$@" >../out 2>../err || status=$?
    ((status == 1)) || fail "$*: exit status $status"
    (($(wc -l <../err) == 1)) || fail "$*: the message is not one line"
    grep -qF -- "$words" ../err || fail "$*: the message lacks '$words'"
    [[ $(find . -type f -exec cksum {} +) == "$before" ]] || fail "$*: a file changed"
}

cp "$models/pyramid.obj" .
draws 'vertices per second'
header=$(od -An -tx1 -N24 frusta.png | tr -d ' \n')
[[ $header == 89504e470d0a1a0a0000000d49484452000000280000001e ]] || fail 'not a 40 by 30 PNG'
draws '5 vertices, 6 triangles' pyramid.obj
draws '6 triangles ->' pyramid.obj --draw wireframe --camera basis --lens orthographic --up z
draws 'scalar, unfused' pyramid.obj --backend scalar --conventions vulkan --reversed-depth
draws '0 vertices in view' pyramid.obj --target 0 -50 0 --distance 1
draws '5 points' "$models/cloud.ply"
draws '1 more left out' "$models/cloud_with_nan.ply"
draws '6 triangles ->' pyramid.obj --lens fisheye --fov 220
draws '5 points -> 5 in blocks' "$models/cloud.ply" --points-per-pixel 5
draws '5 vertices' "$models/skinned.gltf" -o rest.png --time 0
draws '5 vertices' "$models/skinned.gltf" -o posed.png --time 2 --animation 1
! cmp -s rest.png posed.png || fail 'a pose changed nothing'
draws '--lens' --help

odd=$'a %s $(b) "c" *é\n\e[2J'
cp pyramid.obj "$odd.obj"
draws "${odd%%$'\n'*}  [2J.obj" "$odd.obj" --output "$odd.png"
[[ -s $odd.png ]] || fail 'no picture under an odd name'

ln -s frusta.png link.png
draws link.png pyramid.obj --output link.png
[[ -L link.png ]] || fail 'a link was replaced'

: >empty.obj
echo 'This is a letter, and not a model.' | tee letter.obj >letter.txt
mkdir folder.obj folder.png
refuses 'No such file' missing.obj
refuses 'No such file' "missing $odd.obj"
refuses 'is empty' empty.obj
refuses 'Is a directory' folder.obj
refuses 'no vertices' letter.obj
refuses "cannot read 'letter.txt'" letter.txt
refuses 'vertex 99' "$models/bad_index.ply"

small=(pyramid.obj --width 40 --height 30)
refuses 'No such file' "${small[@]}" --output missing/picture.png
refuses 'not a regular file' "${small[@]}" --output folder.png
refuses 'must end in .png' "${small[@]}" --output pyramid.obj
for size in 0 -1 8193 99999999999999999999 1.5 wide; do
    refuses --width pyramid.obj --width "$size"
done
refuses samples pyramid.obj --width 8192 --height 8192
refuses --fov pyramid.obj --fov nan
refuses 'needs --lens fisheye' pyramid.obj --fov 171
refuses --points-per-pixel pyramid.obj --points-per-pixel 0
refuses --time "$models/skinned.gltf" --time nan
refuses --time "$models/skinned.gltf" --animation 1
refuses 'needs a glTF model' --time 1
refuses 'can be posed' pyramid.obj --time 1
refuses --backend pyramid.obj --backend abacus
FRUSTA_BACKEND=abacus refuses FRUSTA_BACKEND "${small[@]}"

# As on a full disk, the write fails part of the way through.
(
    trap '' XFSZ
    ulimit -f 1
    refuses 'too large' pyramid.obj --width 400 --height 300
)
