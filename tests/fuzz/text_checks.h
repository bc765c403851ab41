/* What holds for any snippet text. */
#pragma once

#include "base/memory.h"
#include "checks.h"
#include "snippet/masm.h"
#include "snippet/other_systems.h"
#include "snippet/paste.h"

static inline int count_line_ends(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static inline void check_dialect(const struct source_text *source, enum dialect dialect)
{
    AUTO_FREE char *code = dialect_without_comments(source);
    AUTO_BUFFER struct buffer out = {0};
    struct error error = {0};
    if (dialect == DIALECT_MASM ? masm_translate(code, &out, &error)
                                : other_system_translate(source->text, dialect, &out, &error))
        REQUIRE(strlen(out.data) == out.size && count_line_ends(out.data) == source->line_count);
    else
        REQUIRE(error.line >= 1 && error.line <= source->line_count);
}

static inline void check_dialects(const struct source_text *source)
{
    __attribute__((cleanup(notes_free))) struct notes warnings = {0};
    struct error error = {"assembly_error", .line = 1};
    dialect_recognise(source, &warnings);
    dialect_explain_mixture(source, &error);
    dialect_explain_unsupported(source, &error);
    REQUIRE(error.line >= 1 && error.line <= source->line_count);
    for (enum dialect dialect = DIALECT_MACOS; dialect <= DIALECT_MASM; dialect++)
        check_dialect(source, dialect);
}

/* No line is gained or lost on the way to the assembler, or its errors would name other lines. */
static inline void check_text(const char *text)
{
    AUTO_SOURCE struct source_text source = source_text_read(text);
    REQUIRE(source.line_count == count_line_ends(source.text));
    for (size_t i = 0; i < source.comment_count; i++)
        REQUIRE(source.comments[i].line >= 1 && source.comments[i].line <= source.line_count);
    check_dialects(&source);

    AUTO_BUFFER struct buffer out = {0};
    struct error error = {0};
    if (paste_translate(&source, 1, ".text", &out, &error)) {
        REQUIRE(strlen(out.data) == out.size && count_line_ends(out.data) == source.line_count);
        return;
    }
    require_explained(&error);
    REQUIRE(error.line >= 1 && error.line <= source.line_count);
}
