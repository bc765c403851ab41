#include "predict/foreign_regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/annotations.h"
#include "snippet/byte_marks.h"

static bool ask_to_choose(const char *holder, size_t count, struct error *error)
{
    return error_set(error, "choose_region",
                     "the %s has %zu marked regions; give one's name or number in `region`", holder,
                     count);
}

/* The place of the region that `wanted` numbers, or of the only one; else `count`. */
static size_t place_of(const char *wanted, size_t count)
{
    uint64_t number = count == 1;
    if (wanted && !text_to_number(wanted, &number))
        return count;
    return number >= 1 && number <= count ? number - 1 : count;
}

/* This host's rules for comments are not the code's, so a marker counts wherever it stands. */
static struct source_text find_markers(const char *text)
{
    struct source_text source = {0};
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        size_t length = strcspn(line, "\n");
        const char *marker = memmem(line, length, "LLVM-MCA-", strlen("LLVM-MCA-"));
        marker = marker ? marker : memmem(line, length, "OSACA-", strlen("OSACA-"));
        source.line_count++;
        if (!marker)
            continue;
        AUTO_FREE char *rest = xstrndup(marker, line + length - marker);
        *APPEND(source.comments, source.comment_count) =
            (struct comment){source.line_count, xstrdup(text_trim(rest))};
    }
    return source;
}

static bool holds(const struct marked_region *outer, const struct marked_region *inner)
{
    return outer->first_line <= inner->first_line && outer->last_line >= inner->last_line;
}

/* Code that is marked for both llvm-mca and OSACA is one region: the inner. */
static const struct marked_region *find_region(const struct markers *markers, const char *wanted)
{
    const struct marked_region *regions = markers->items;
    for (size_t i = 0; wanted && i < markers->count; i++)
        if (strcmp(regions[i].name, wanted) == 0)
            return &regions[i];
    if (!wanted && markers->count == 2 && regions[0].is_osaca != regions[1].is_osaca &&
        abs(regions[0].first_line - regions[1].first_line) == 1 &&
        abs(regions[0].last_line - regions[1].last_line) == 1)
        return &regions[holds(&regions[0], &regions[1])];
    size_t place = place_of(wanted, markers->count);
    return place < markers->count ? &regions[place] : NULL;
}

bool foreign_keep_lines(char *text, const char **wanted, struct error *error)
{
    AUTO_SOURCE struct source_text source = find_markers(text);
    __attribute__((cleanup(markers_free))) struct markers markers = {0};
    if (!markers_read(&source, &markers, error))
        return false;
    if (!markers.count)
        return true;
    const struct marked_region *region = find_region(&markers, *wanted);
    if (!region)
        return ask_to_choose("text", markers.count, error);
    *wanted = NULL;
    for (int line = 1; *text; text++) {
        if (*text == '\n')
            line++;
        else if (line <= region->first_line || line > region->last_line)
            *text = ' ';
    }
    return true;
}

bool foreign_keep_bytes(struct buffer *code, enum architecture architecture, const char *wanted,
                        struct error *error)
{
    struct module module = {
        .bytes = *code, .code = &(struct extent){0, code->size}, .code_count = 1};
    struct marked_spans marked = {0};
    bool sound = byte_marks_find(&module, architecture, &marked, error);
    AUTO_FREE struct extent *spans = marked.items;
    if (!sound || (!marked.count && !wanted))
        return sound;
    size_t place = place_of(wanted, marked.count);
    if (place == marked.count)
        return ask_to_choose("code", marked.count, error);
    code->size = spans[place].end - spans[place].start;
    memmove(code->data, code->data + spans[place].start, code->size);
    return true;
}
