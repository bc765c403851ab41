#include "render/listing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

enum {
    SHORT_LISTING = 8,
    MOST_NAMED = 6,
    MOST_CALLS_OF_HELPER = 4, /* an instruction that runs more often is taken to be in a loop */
    LEAST_POINTER = 0x10000,
};

static bool has_uneven_counts(const json_t *listing)
{
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const json_t *count = json_object_get(json_array_get(listing, i), "executed");
        if (json_is_number(count) && json_number_value(count) != 1)
            return true;
    }
    return false;
}

/* The caller frees it. */
static char *format_count(const json_t *row)
{
    double count = number_in(row, "executed");
    if (!json_is_number(json_object_get(row, "executed")))
        return xstrdup("?");
    if (count > 0 && count < 0.005)
        return xstrdup("<0.01");
    return xasprintf("%.*f", count == floor(count) || count >= 100 ? 0 : 2, count);
}

/* Assembly's own lines would add nothing to its text. */
static bool has_source_lines(const json_t *holder)
{
    return json_object_get(holder, "language") || json_object_get(holder, "call") ||
           json_object_get(holder, "share");
}

static int widest(const json_t *listing, size_t count, const char *key)
{
    int width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, (int)strlen(json_text(json_array_get(listing, i), key, "")));
    return width;
}

void print_listing(const json_t *result, bool whole)
{
    const json_t *listing = json_object_get(result, "listing");
    size_t count = json_array_size(listing);
    size_t shown = whole || count <= SHORT_LISTING ? count : SHORT_LISTING - 1;
    bool has_counts = has_uneven_counts(listing);
    int width = widest(listing, shown, "hex"), text_width = widest(listing, shown, "text");
    if (has_counts)
        print_line("        %-*s  runs per %s", width, "", unit_name(result));
    for (size_t i = 0; i < shown; i++) {
        const json_t *row = json_array_get(listing, i);
        AUTO_FREE char *times = has_counts ? format_count(row) : xstrdup("");
        const char *text = json_text(row, "text", "");
        int line = has_source_lines(result) ? (int)number_in(row, "line") : 0;
        AUTO_FREE char *rest =
            line ? xasprintf("%-*s  line %d", text_width, text, line) : xstrdup(text);
        print_line("  %4x  %-*s%*s  %s", (unsigned)number_in(row, "offset"), width,
                   json_text(row, "hex", ""), has_counts ? 7 : 0, times, rest);
    }
    if (shown < count)
        print_line("        and %zu more instructions (--listing shows all)", count - shown);
}

static bool has_inner_loop(const json_t *listing)
{
    for (size_t i = 0; i < json_array_size(listing); i++)
        if (number_in(json_array_get(listing, i), "executed") > MOST_CALLS_OF_HELPER)
            return true;
    return false;
}

void print_sizes(const json_t *result, const char *prefix)
{
    if (!has_text(result, "repetition", "native") ||
        !has_inner_loop(json_object_get(result, "listing")))
        return;
    AUTO_BUFFER struct buffer text = {0};
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(json_object_get(result, "initial_state"), "registers"),
                         name, value) {
        unsigned long long number =
            json_is_string(value) ? strtoull(json_string_value(value), NULL, 16) : LEAST_POINTER;
        if (number < LEAST_POINTER)
            buffer_printf(&text, "%s%s=%llu", text.size ? ", " : "", name, number);
    }
    if (text.size)
        print_line("%ssizes: measured with %s; use -r to set other values", prefix, text.data);
}

/* Compilers pad with NOPs, which may have prefixes, and in two bytes with an exchange. */
static bool is_padding(const json_t *row)
{
    return strstr(json_text(row, "text", ""), "nop") ||
           strcmp(json_text(row, "hex", ""), "6690") == 0;
}

static bool was_skipped(const json_t *row)
{
    return json_is_number(json_object_get(row, "executed")) && number_in(row, "executed") == 0 &&
           !is_padding(row);
}

size_t count_skipped(const json_t *result)
{
    const json_t *listing = json_object_get(result, "listing");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(listing); i++)
        count += was_skipped(json_array_get(listing, i));
    return count;
}

/* Such as "mov, idiv, from line 17". The caller frees it. */
static char *name_skipped(const json_t *listing)
{
    AUTO_JSON json_t *mnemonics = json_object();
    AUTO_BUFFER struct buffer names = {0};
    int first_line = 0;
    size_t i;
    json_t *row;
    json_array_foreach (listing, i, row) {
        const char *text = json_text(row, "text", "");
        AUTO_FREE char *mnemonic = xstrndup(text, strcspn(text, " "));
        if (!was_skipped(row) || json_object_get(mnemonics, mnemonic))
            continue;
        first_line = first_line ? first_line : (int)number_in(row, "line");
        json_object_set_new(mnemonics, mnemonic, json_true());
        if (json_object_size(mnemonics) <= MOST_NAMED)
            buffer_printf(&names, "%s%s", names.size ? ", " : "", mnemonic);
    }
    if (json_object_size(mnemonics) > MOST_NAMED)
        buffer_printf(&names, " and others");
    if (first_line)
        buffer_printf(&names, "; from line %d", first_line);
    return xstrdup(buffer_text(&names));
}

/* The first argument that points somewhere, or NULL. */
static const char *find_pointer(const json_t *registers)
{
    static const char *const names[] = {"rdi", "rsi", "rdx", "rcx", "r8", "r9",
                                        "x0",  "x1",  "x2",  "x3",  "x4", "x5"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strtoull(json_text(registers, names[i], "0"), NULL, 16) >= LEAST_POINTER)
            return names[i];
    return NULL;
}

void print_skipped(const json_t *result, const char *prefix)
{
    const json_t *listing = json_object_get(result, "listing");
    size_t count = count_skipped(result);
    if (!count)
        return;
    AUTO_FREE char *names = name_skipped(listing);
    print_line("%sskipped: %zu of %zu instructions never ran on this data (%s)", prefix, count,
               json_array_size(listing), names);
    const char *pointer =
        find_pointer(json_object_get(json_object_get(result, "initial_state"), "registers"));
    print_line("%s  for other data, try: -r %s=0x20000 --memory 0x20000:16K:random", prefix,
               pointer ? pointer : "REGISTER");
}
