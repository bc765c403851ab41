#include "snippet/translation.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "snippet/dialects.h"
#include "snippet/masm.h"
#include "snippet/nasm.h"
#include "snippet/other_systems.h"

static const char FAILED[] = "assembly_error";

static bool translate(const struct assembly *assembly, enum dialect dialect, struct buffer *out,
                      struct notes *warnings, struct error *error)
{
    const struct source_text *source = assembly->snippet;
    if (dialect == DIALECT_MACOS || dialect == DIALECT_WINDOWS)
        return other_system_translate(source->text, dialect, out, error);
    AUTO_FREE char *code = dialect_without_comments(source);
    if (dialect == DIALECT_MASM) {
        buffer_printf(out, ".intel_syntax noprefix; ");
        return masm_translate(code, out, error);
    }
    if (!nasm_translate(code, assembly->definitions, out, warnings, error))
        return false;
    buffer_repeat(out, "\n", 1, source->line_count);
    return true;
}

static bool is_in_snippet(const struct assembly *assembly, const struct error *error)
{
    return assembly->snippet && error->line <= assembly->snippet->line_count;
}

static bool assemble_as(enum dialect dialect, struct assembler *assembler,
                        struct assembly *assembly, struct module *module, struct notes *warnings,
                        struct error *error)
{
    AUTO_BUFFER struct buffer text = {0};
    bool done = translate(assembly, dialect, &text, warnings, error);
    if (done) {
        struct source_text snippet = {text.data, .line_count = assembly->snippet->line_count};
        struct assembly translated = *assembly;
        translated.snippet = &snippet;
        translated.is_prepared = dialect == DIALECT_NASM;
        done = assembler_run(assembler, &translated, module, warnings, error);
        module->is_for_windows =
            dialect == DIALECT_WINDOWS || (dialect == DIALECT_MASM && module->has_functions);
        assembly->syntax = dialect == DIALECT_NASM   ? SYNTAX_NASM
                           : dialect == DIALECT_MASM ? SYNTAX_MASM
                                                     : translated.syntax;
    }
    if (!done && is_in_snippet(assembly, error)) {
        size_t length = strlen(error->detail);
        snprintf(error->detail + length, sizeof error->detail - length,
                 " (the text was read as %s)", dialect_name(dialect));
    }
    return done;
}

/* Takes the error of GNU as, which stands unless the text is plainly something else. */
static enum dialect find_other_dialect(const struct assembly *assembly, struct notes *warnings,
                                       struct error *error)
{
    if (strcmp(error->code, FAILED) != 0 || !is_in_snippet(assembly, error) ||
        dialect_explain_unsupported(assembly->snippet, error) || !arch_has_dialects)
        return DIALECT_GNU;
    enum dialect dialect = dialect_recognise(assembly->snippet, warnings);
    if (dialect == DIALECT_GNU && assembly->syntax == SYNTAX_UNSTATED) {
        dialect_explain_mixture(assembly->snippet, error);
        dialect_explain_semicolon(assembly->snippet, error);
    }
    bool has_own_syntax = dialect == DIALECT_NASM || dialect == DIALECT_MASM;
    return has_own_syntax && assembly->syntax != SYNTAX_UNSTATED ? DIALECT_GNU : dialect;
}

static bool assemble_as_stated(struct assembler *assembler, struct assembly *assembly,
                               struct module *module, struct notes *warnings, struct error *error)
{
    enum dialect dialect = assembly->syntax == SYNTAX_NASM ? DIALECT_NASM : DIALECT_MASM;
    assembly->syntax = SYNTAX_UNSTATED;
    if (!assembly->snippet)
        return assembler_run(assembler, assembly, module, warnings, error);
    if (!arch_has_dialects)
        return error_set(error, FAILED, "%s is for x86-64, and this host is not",
                         dialect_name(dialect));
    return assemble_as(dialect, assembler, assembly, module, warnings, error);
}

bool translation_assemble(struct assembler *assembler, struct assembly *assembly,
                          struct module *module, struct notes *warnings, struct error *error)
{
    enum syntax stated = assembly->syntax;
    if (stated == SYNTAX_NASM || stated == SYNTAX_MASM)
        return assemble_as_stated(assembler, assembly, module, warnings, error);
    __attribute__((cleanup(notes_free))) struct notes first_warnings = {0};
    if (assembler_run(assembler, assembly, module, &first_warnings, error)) {
        notes_add_all(warnings, &first_warnings);
        return true;
    }
    assembly->syntax = stated;
    enum dialect dialect = find_other_dialect(assembly, warnings, error);
    if (dialect == DIALECT_GNU)
        return false;
    module_free(module);
    return assemble_as(dialect, assembler, assembly, module, warnings, error);
}
