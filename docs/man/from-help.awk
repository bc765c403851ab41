# Fills in a manual page from what a program's --help prints, so that the two cannot differ.
#
#   awk -f from-help.awk -v program=./uop PAGE
#
# In PAGE, a line "@HELP@" becomes the lists of --help, and "@COMMANDS@" the help of each command
# there. A list with a heading, such as the options of every command, is printed only once.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/~/, "\\(ti", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

function help_of(command,    call, line, text) {
    call = program " " command " --help"
    while ((call | getline line) > 0)
        text = text line "\n"
    if (close(call) != 0 || text == "") {
        print "cannot run " call > "/dev/stderr"
        exit 1
    }
    return text
}

# Starts a run of lines of one kind, unless it is under way.
function enter(wanted) {
    if (kind == wanted)
        return
    if (kind == "literal")
        print ".fi"
    if (wanted == "prose" || wanted == "literal")
        print ".PP"
    if (wanted == "literal")
        print ".nf"
    kind = wanted
}

function print_item(line,    gap) {
    enter("list")
    gap = index(line "  ", "  ")
    print ".TP\n\\fB" escape(substr(line, 1, gap - 1)) "\\fR"
    line = substr(line, gap)
    if (sub(/^ +/, "", line))
        print escape(line)
}

function print_line(line,    indent) {
    indent = match(line, /[^ ]/) - 1
    line = substr(line, indent + 1)
    if (line ~ /^(Usage|Example)/ || (indent && kind == "literal")) {
        if (!indent)
            enter("")
        enter("literal")
        if (sub(/^Usage: /, "", line) || !indent)
            font = line ~ /^Example/ ? "R" : "B"
        printf "%" (font == "R" ? indent : 0) "s", ""
        print "\\f" font escape(line) "\\fR"
    } else if (indent && indent <= 4) {
        print_item(line)
    } else {
        if (!indent)
            enter("prose")
        print escape(line)
    }
}

function print_help(text, only_lists,    paragraphs, count, i, lines, size, j) {
    count = split(text, paragraphs, /\n\n/)
    for (i = 1; i <= count; i++) {
        size = split(paragraphs[i], lines, "\n")
        if (only_lists && paragraphs[i] !~ /(^|\n)  [^ ]/)
            continue
        if (lines[1] ~ /^[^ ].*:$/ && printed[paragraphs[i]]++) {
            sub(/:$/, "", lines[1])
            lines[1] = lines[1] " apply, as above."
            size = lines[1] ~ /every command/ ? 0 : 1
        }
        for (j = 1; j <= size; j++)
            if (lines[j] != "")
                print_line(lines[j])
        enter("")
    }
}

function print_commands(    overview, lines, size, i, words) {
    overview = help_of("")
    sub(/^.*\nCommands:\n/, "", overview)
    size = split(substr(overview, 1, index(overview, "\n\n") - 1), lines, "\n")
    for (i = 1; i <= size; i++) {
        if (lines[i] !~ /^  [a-z]/)
            continue
        split(lines[i], words, " ")
        print ".SS uop " words[1]
        print_help(help_of(words[1]), 0)
    }
}

$0 == "@HELP@" { print_help(help_of(""), 1); next }
$0 == "@COMMANDS@" { print_commands(); next }
{ print }
