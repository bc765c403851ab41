#include "predict/llvm_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "predict/models.h"
#include "predict/opcodes.h"
#include "predict/scan.h"

enum {
    /* The first whose llvm-mca names the groups of resources. */
    OLDEST_VERSION = 21,
    MOST_CRASHES = 16,
};

static const char BLANKS[] = " \t";

/* The caller frees it. */
static char *without_blanks(const char *text)
{
    char *copy = xstrdup(text), *end = copy;
    for (; *text; text++)
        if (!strchr(BLANKS, *text))
            *end++ = *text;
    *end = '\0';
    return copy;
}

static char *copy_line(const char *line)
{
    char *copy = xstrndup(line, strcspn(line, "\n"));
    text_make_printable(copy);
    return copy;
}

/* Each line is like "[8] - Zn3ALU03:2 Zn3ALU0, Zn3ALU3". */
static json_t *read_resources(const char *report)
{
    json_t *resources = json_object();
    for (const char *line = scan_find(report, "Resources:"); (line = scan_next(line));) {
        AUTO_FREE char *copy = copy_line(line);
        char *rest, *name = strtok_r(copy + strcspn(copy, "-"), "- :", &rest);
        const char *units = strtok_r(NULL, BLANKS, &rest);
        json_t *members = json_array();
        for (char *member; units && (member = strtok_r(NULL, ", ", &rest));)
            json_array_append_new(members, json_string(member));
        json_object_set_new(resources, name ? name : "",
                            json_pack("{si so}", "units", units ? (int)strtol(units, NULL, 10) : 0,
                                      "members", members));
    }
    return resources;
}

/* Such as "Zn3FP1[3],Zn3Load". A second number in brackets is the cycle of the release. */
static json_t *read_uses(char *list)
{
    json_t *uses = json_object();
    while (list && *list) {
        char *name = list;
        list += strcspn(list, "[,");
        long cycles = 1;
        if (*list == '[') {
            do {
                *list++ = '\0';
                cycles = strtol(list, &list, 10);
            } while (*list == ',');
            list += *list == ']';
        }
        if (*list)
            *list++ = '\0';
        json_object_set_new(uses, name, json_integer(cycles));
    }
    return uses;
}

static char *next_word(char **rest)
{
    *rest += *rest ? strspn(*rest, " *") : 0;
    return *rest ? strsep(rest, " ") : "";
}

/* Its columns are uops, latency, throughput, three marks, the latency from registers, any
 * resources, the opcode and the instruction. */
static void read_row(const char *line, json_t *by_text)
{
    AUTO_FREE char *copy = copy_line(line);
    char *rest = copy;
    double uops = strtod(next_word(&rest), NULL), latency = strtod(next_word(&rest), NULL);
    double throughput = strtod(next_word(&rest), NULL);
    const char *bypass = next_word(&rest);
    bypass = strcmp(bypass, "U") == 0 ? next_word(&rest) : bypass;
    char *uses = next_word(&rest);
    if (!rest)
        return;
    if (isupper((unsigned char)rest[strspn(rest, " ")]))
        next_word(&rest);
    else
        uses = NULL;
    AUTO_FREE char *key = without_blanks(rest ? rest : "");
    json_object_set_new(by_text, key,
                        json_pack("{si si si so so}", "uops", (int)uops, "latency", (int)latency,
                                  "register_latency", (int)strtol(bypass, NULL, 10), "throughput",
                                  json_figure(throughput), "resources", read_uses(uses)));
}

struct reading {
    struct llvm *llvm;
    const char *options;
    json_t *resources, *rows; /* those by their instruction's text, without blanks */
    unsigned crashes;
    struct error *error;
};

/* An instruction that crashes llvm-mca, as `push fs` does version 22, is left out. */
// NOLINTNEXTLINE(misc-no-recursion): each call has half of the instructions
static bool read_rows(struct reading *reading, const char *const *texts, size_t count)
{
    AUTO_BUFFER struct buffer input = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&input, "%s\n", texts[i]);
    AUTO_OUTPUT struct tool_output output = {0};
    struct error error;
    if (!llvm_run(reading->llvm, LLVM_MCA, reading->options, buffer_text(&input), &output,
                  &error)) {
        if (strcmp(error.code, "model_error") != 0 ||
            (count == 1 && ++reading->crashes > MOST_CRASHES)) {
            *reading->error = error;
            return false;
        }
        return count == 1 || (read_rows(reading, texts, count / 2) &&
                              read_rows(reading, texts + count / 2, count - count / 2));
    }
    const char *report = buffer_text(&output.printed);
    json_object_update_new(reading->resources, read_resources(report));
    for (const char *line = scan_find(report, "[1]    [2]"); (line = scan_next(line));)
        read_row(line, reading->rows);
    return true;
}

static json_t *read_forms(struct reading *reading, json_t *opcodes)
{
    AUTO_FREE const char **texts = NULL;
    size_t count = 0;
    const char *form;
    json_t *named;
    json_object_foreach (opcodes, form, named)
        *APPEND(texts, count) = json_text(named, "text", "");
    if (!count || !read_rows(reading, texts, count))
        return NULL;
    json_t *forms = json_object();
    json_object_foreach (opcodes, form, named) {
        AUTO_FREE char *key = without_blanks(json_text(named, "text", ""));
        json_object_set(forms, form, json_object_get(reading->rows, key));
    }
    return forms;
}

/* 0 after setting the error. */
static int read_width(struct llvm *llvm, const char *model, struct error *error)
{
    AUTO_FREE char *options = xasprintf("-mtriple=%s -mcpu=%s", llvm_triple(ARCH_X86_64), model);
    AUTO_OUTPUT struct tool_output output = {0};
    if (!llvm_run(llvm, LLVM_MCA, options, "nop\n", &output, error))
        return 0;
    double width = scan_labelled(buffer_text(&output.printed), "Dispatch Width:");
    if (width >= 1 && !models_complaint_is_of_cpu(buffer_text(&output.complaints)))
        return (int)width;
    return error_set(error, "no_model", "LLVM %s has no x86-64 model of %s", llvm->version, model);
}

json_t *llvm_table_read(struct llvm *llvm, const char *model, struct error *error)
{
    if (strtol(llvm->version, NULL, 10) < OLDEST_VERSION) {
        error_set(error, "llvm_missing",
                  "LLVM %s does not print its models' tables; install llvm-%d or later",
                  llvm->version, OLDEST_VERSION);
        return NULL;
    }
    int width = read_width(llvm, model, error);
    AUTO_JSON json_t *opcodes = width ? opcodes_by_form(error) : NULL;
    AUTO_JSON json_t *resources = json_object(), *rows = json_object();
    AUTO_FREE char *options = xasprintf("-mtriple=%s -mcpu=%s -instruction-tables=full "
                                        "-resource-pressure=0 -skip-unsupported-instructions=any",
                                        llvm_triple(ARCH_X86_64), model);
    struct reading reading = {llvm, options, resources, rows, .error = error};
    if (opcodes && !json_object_size(opcodes))
        error_set(error, "unsupported_architecture", "only an x86-64 host has instruction forms");
    return json_pack("{si sO so}", "dispatch_width", width, "resources", resources, "forms",
                     read_forms(&reading, opcodes));
}
