#include "snippet/listing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "snippet/counted.h"

/* The address that stands in for an outside symbol would mean nothing to the user. */
static char *name_outside_target(const struct snippet *snippet, size_t offset, const char *text)
{
    const struct landmark *target =
        landmark_before(snippet->outside_targets, snippet->outside_target_count, offset);
    const char *last_blank = strrchr(text, ' ');
    if (!target || target->offset != offset || !last_blank)
        return xstrdup(text);
    return xasprintf("%.*s %s", (int)(last_blank - text), text, target->name);
}

static void add_part(struct listing *listing, const struct snippet *snippet, struct extent span,
                     double executed)
{
    struct instruction decoded;
    for (size_t offset = span.start; offset < span.end; offset += decoded.length) {
        arch_decode(snippet_code(snippet), offset, &decoded);
        struct listed_instruction *listed = APPEND(listing->items, listing->count);
        *listed = (struct listed_instruction){(int64_t)offset, .length = decoded.length,
                                              name_outside_target(snippet, offset, decoded.text),
                                              snippet_line_at(snippet, offset), executed};
        memcpy(listed->bytes, snippet->bytes.data + offset, decoded.length);
    }
}

struct listing listing_of(const struct snippet *snippet)
{
    struct listing listing = {0};
    for (size_t i = 0; i < snippet->part_count; i++)
        add_part(&listing, snippet, snippet->parts[i].span, snippet->parts[i].executed);
    if (!snippet->part_count)
        add_part(&listing, snippet, (struct extent){0, snippet->bytes.size},
                 snippet_can_skip(snippet) ? NAN : 1);
    return listing;
}

void listing_add(struct listing *listing, const struct listed_instruction *instruction)
{
    struct listed_instruction *copy = APPEND(listing->items, listing->count);
    *copy = *instruction;
    copy->text = xstrdup(instruction->text);
}

bool listing_equals(const struct listing *a, const struct listing *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const struct listed_instruction *left = &a->items[i], *right = &b->items[i];
        if (left->length != right->length || memcmp(left->bytes, right->bytes, left->length) != 0 ||
            left->line != right->line || strcmp(left->text, right->text) != 0)
            return false;
    }
    return true;
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i].text);
    free(listing->items);
    *listing = (struct listing){0};
}

struct hex listed_hex(const struct listed_instruction *instruction)
{
    struct hex hex = {""};
    for (size_t i = 0; i < instruction->length; i++)
        snprintf(hex.text + 2 * i, 3, "%02x", instruction->bytes[i]);
    return hex;
}
