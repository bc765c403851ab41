#include "snippet/byte_marks.h"

#include <string.h>

#include "base/memory.h"

enum {
    MAX_MARK_BYTES = 8,
    MAX_SPANS = 256,
};

#define IACA_TEXT(number) "`mov ebx, " #number "' and the bytes 64 67 90"
#define OSACA_TEXT(number) "`mov x1, #" #number "' and `.byte 213,3,32,31'"

static const struct marks {
    enum architecture architecture;
    size_t size, alignment;
    const char *start, *end;
    const char *start_text, *end_text;
    bool only_in_dumps;
} known_marks[] = {
    {ARCH_X86_64, 8, 1, "\xbb\x6f\0\0\0\x64\x67\x90", "\xbb\xde\0\0\0\x64\x67\x90", IACA_TEXT(111),
     IACA_TEXT(222), false},
    /* llvm-objdump's text leaves out the first prefix. */
    {ARCH_X86_64, 7, 1, "\xbb\x6f\0\0\0\x67\x90", "\xbb\xde\0\0\0\x67\x90", IACA_TEXT(111),
     IACA_TEXT(222), true},
    {ARCH_AARCH64, 8, 4, "\xe1\x0d\x80\xd2\xd5\x03\x20\x1f", "\xc1\x1b\x80\xd2\xd5\x03\x20\x1f",
     OSACA_TEXT(111), OSACA_TEXT(222), false},
};

struct finder {
    const struct module *module;
    const struct marks *marks;
    bool is_native;
    struct marked_spans *spans;
    uint32_t opened; /* where the open span starts, or 0 */
    struct error *error;
};

static bool refuse(const struct finder *finder, uint32_t mark, const char *fault,
                   const char *partner)
{
    int line = module_line_at(finder->module, mark);
    if (line)
        return error_set_at(finder->error, "assembly_error", line, "%s%s", fault, partner);
    return error_set(finder->error, "invalid_code", "offset %u: %s%s", mark, fault, partner);
}

static bool check_closed(const struct finder *finder)
{
    return !finder->opened || refuse(finder, finder->opened - finder->marks->size,
                                     "this mark starts a region that never ends; end it with ",
                                     finder->marks->end_text);
}

static bool open_span(struct finder *finder, uint32_t mark)
{
    if (!check_closed(finder))
        return false;
    finder->opened = mark + finder->marks->size;
    return finder->spans->count < MAX_SPANS ||
           refuse(finder, mark, "there may be up to 256 marked regions", "");
}

static bool close_span(struct finder *finder, uint32_t mark)
{
    if (!finder->opened)
        return refuse(finder, mark, "this mark ends a region that never started; start it with ",
                      finder->marks->start_text);
    if (finder->opened == mark)
        return refuse(finder, mark - finder->marks->size, "this region holds no instructions", "");
    *APPEND(finder->spans->items, finder->spans->count) = (struct extent){finder->opened, mark};
    finder->opened = 0;
    return true;
}

static bool search_section(struct finder *finder, struct extent section)
{
    const struct marks *marks = finder->marks;
    struct code code = module_code(finder->module, section);
    /* Most code has no marks, and need not be decoded. */
    if (!memmem(code.bytes, code.size, marks->start, marks->size) &&
        !memmem(code.bytes, code.size, marks->end, marks->size))
        return true;
    for (size_t offset = 0; offset + marks->size <= code.size;) {
        bool starts = memcmp(code.bytes + offset, marks->start, marks->size) == 0;
        bool ends = memcmp(code.bytes + offset, marks->end, marks->size) == 0;
        if ((starts || ends) && !(starts ? open_span : close_span)(finder, section.start + offset))
            return false;
        offset += finder->is_native ? arch_reach(code, offset).length : marks->alignment;
    }
    return check_closed(finder);
}

bool byte_marks_find(const struct module *module, enum architecture architecture,
                     struct marked_spans *spans, struct error *error)
{
    for (const struct marks *marks = known_marks; marks < known_marks + COUNT_OF(known_marks);
         marks++) {
        if (marks->architecture != architecture || (marks->only_in_dumps && !module->is_dump))
            continue;
        struct finder finder = {module, marks, architecture == ARCH_NATIVE, spans, .error = error};
        for (size_t i = 0; i < module->code_count; i++)
            if (!search_section(&finder, module->code[i]))
                return false;
    }
    return true;
}

bool byte_marks_surround(struct extent outer, struct extent marked)
{
    return marked.start - outer.start <= MAX_MARK_BYTES && outer.end - marked.end <= MAX_MARK_BYTES;
}
