/* gdb, perf and llvm-objdump put source behind a margin, which no statement has. GNU objdump does
 * not, so a listing is first surveyed for what kind of source it shows. */
#include "snippet/stray_lines.h"

#include <ctype.h>
#include <string.h>

#include "snippet/statement.h"

struct survey {
    const struct dump *dump;
    const char *first, *last; /* source can only lie between these lines, or be cut off after */
    bool shows_source;        /* of another language, without a margin */
    bool has_text_under_heading;
    int instructions;
    int statements, echoes; /* before instructions; those that the instruction seems to repeat */
};

static const char *next_line(const char *line)
{
    return strchr(line, '\n') + 1;
}

static bool is_unmarked_source(const char *line)
{
    const char *start = line + strspn(line, " \t");
    return !strchr(";:", *start) && !isdigit((unsigned char)*start) &&
           start[strcspn(start, "{}=;\n")] != '\n' && statement_likeness(line) == UNLIKE_ASSEMBLY;
}

/* Only first letters are compared, since `jz` is listed as `je`, and `sal` as `shl`. */
static void note_instruction(struct survey *survey, const char *line, const char *statement)
{
    survey->instructions++;
    survey->last = line;
    if (!statement)
        return;
    survey->statements++;
    survey->echoes +=
        tolower((unsigned char)*statement) == *dump_instruction_text(survey->dump, line);
}

static struct survey survey_listing(const struct dump *dump, const char *text)
{
    struct survey survey = {.dump = dump};
    const char *statement = NULL;
    bool under_heading = false;
    for (const char *line = text; *line; line = next_line(line)) {
        bool is_heading = dump_is_heading(line), is_instruction = dump_instruction_text(dump, line);
        if (!survey.first && (is_heading || is_instruction))
            survey.first = is_heading ? line : text;
        if (is_instruction) {
            survey.has_text_under_heading |= under_heading && statement;
            note_instruction(&survey, line, statement);
        }
        if (is_heading || is_instruction) {
            under_heading = is_heading;
            statement = NULL;
        } else if (statement_likeness(line) != UNLIKE_ASSEMBLY) {
            statement = statement_start(line);
        } else {
            survey.shows_source |= survey.first && is_unmarked_source(line);
        }
    }
    return survey;
}

/* As `objdump -S` does for code that was written in it. */
static bool shows_assembly(const struct survey *survey)
{
    return survey->has_text_under_heading && 2 * survey->echoes > survey->statements &&
           (survey->echoes > 1 || survey->instructions == 1);
}

static bool is_stray(const struct survey *survey, const char *line)
{
    if (dump_instruction_text(survey->dump, line))
        return false;
    enum likeness likeness = statement_likeness(line);
    if (line > survey->first && line < survey->last && shows_assembly(survey))
        return false;
    bool may_be_source = line >= survey->first && survey->shows_source;
    return likeness >= (may_be_source ? SURELY_ASSEMBLY : MAYBE_ASSEMBLY);
}

bool stray_lines_check(const struct dump *dump, const char *text, struct error *error)
{
    struct survey survey = survey_listing(dump, text);
    int number = 1;
    for (const char *line = text; survey.last && *line; line = next_line(line), number++)
        if (is_stray(&survey, line))
            return error_set_at(error, "assembly_error", number,
                                "this line is assembly, though the rest is a disassembly; remove "
                                "it, give it as `setup`, or remove the addresses and bytes from "
                                "the rest");
    return true;
}
