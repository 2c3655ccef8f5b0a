# Prints a Markdown page with each block of code replaced by its source. See snippets.sh.

function fail(why) {
    print FILENAME ":" FNR ": " why | "cat >&2"
    failed = 1
}

function trimmed(line) {
    gsub(/^[ \t]+|[ \t\r]+$/, "", line)
    return line
}

function is_marker(line, name) {
    return line == "// [" name "]" || line == "/* [" name "] */" || line == "# [" name "]"
}

# Prints the lines between the markers, less their common indentation and any other markers.
function print_source(reference, prefix,    part, line, lines, count, state, common, i) {
    split(reference, part, "#")
    while (state != "closed" && (getline line < part[1]) > 0) {
        if (is_marker(trimmed(line), part[2])) {
            state = "open"
        } else if (state == "open" && is_marker(trimmed(line), "/" part[2])) {
            state = "closed"
        } else if (state == "open" && trimmed(line) !~ /^(\/[\/*]|#) \[[^ ]+\]( \*\/)?$/) {
            lines[++count] = line
            if (match(line, /[^ ]/) && (!common || RSTART < common)) {
                common = RSTART
            }
        }
    }
    close(part[1])
    if (state != "closed" || !common) {
        fail("there is no snippet " reference)
    }
    for (i = 1; i <= count; i++) {
        print (lines[i] == "" ? "" : prefix substr(lines[i], common))
    }
}

fence != "" {
    if (index(trimmed($0), fence) == 1 && trimmed($0) ~ /^[`~]+$/) {
        fence = ""
        print
    } else if (!replaced) {
        print
    }
    next
}

{ print }

match($0, /^ *(```+|~~~+)/) {
    fence = trimmed(substr($0, 1, RLENGTH))
    language = tolower(trimmed(substr($0, RLENGTH + 1)))
    replaced = reference != ""
    if (replaced) {
        print_source(reference, substr($0, 1, RLENGTH - length(fence)))
    } else if (language ~ /^(c|cc|cpp|cxx|c\+\+|h|hpp|py|python|js|javascript)([^a-z]|$)/) {
        fail("this block names no source")
    }
    reference = ""
    next
}

/[^ \t\r]/ {
    if (reference != "") {
        fail("no block follows the mention of " reference)
    }
    reference = $1 == "<!--" && $2 == "snippet:" ? $3 : ""
}

END {
    if (fence != "" || reference != "") {
        fail("the page ends in the middle of a block")
    }
    exit failed
}
