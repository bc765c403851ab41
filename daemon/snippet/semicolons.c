#include "snippet/semicolons.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_QUOTED_BYTES = 40
};

/* The line's first `;` outside quotes, or its end. */
static const char *find_semicolon(const char *at)
{
    while (*at != ';' && *at != '\n')
        at = *at == '"' || *at == '\'' ? source_skip_quoted(at) : at + 1;
    return at;
}

/* What a comment on this line would hold, or NULL. A separator follows its statement closely, as in
 * `a; b`, while a comment is set off by a blank or has the line to itself. */
static const char *possible_comment(const char *line)
{
    const char *mark = find_semicolon(line), *rest = mark + strspn(mark, "; \t");
    return *rest != '\n' && (mark == line || isblank((unsigned char)mark[-1])) ? rest : NULL;
}

void semicolons_check(const struct source_text *source, const char *prefix, struct notes *warnings)
{
    if (strcasestr(source->text, ".intel_syntax")) /* only GNU as has it */
        return;
    const char *first = NULL;
    int first_line = 0, number = 1, count = 0;
    for (const char *line = source->text; *line; line = strchr(line, '\n') + 1, number++) {
        const char *comment = possible_comment(line);
        if (comment && count++ == 0) {
            first = comment;
            first_line = number;
        }
    }
    if (!first)
        return;
    AUTO_FREE char *quoted = xstrndup(first, MAX_QUOTED_BYTES);
    quoted[strcspn(quoted, "\n")] = '\0';
    text_make_printable(quoted);
    notes_add(warnings, "semicolon_separates",
              "%sline %d%s: `%s' was read as code, since `;' separates instructions here; start a "
              "comment with #, or write `a; b' to have no warning",
              prefix, first_line, count > 1 ? " and others" : "", text_trim(quoted));
}
