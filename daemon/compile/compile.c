#include "compile/compile.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "compile/object_file.h"

static void list_readable(const struct compiler *compiler, struct words *paths)
{
    static const char *const folders[] = {"include",     "lib/gcc",   "lib64/gcc",
                                          "libexec/gcc", "lib/clang", "lib64/clang"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        words_add(paths, "/usr/%s", folders[i]);
        if (strcmp(compiler->prefix, "/usr") != 0)
            words_add(paths, "%s/%s", compiler->prefix, folders[i]);
    }
    words_add(paths, "/usr/local/include");
#ifdef __aarch64__
    words_add(paths, "/proc/cpuinfo"); /* for -mcpu=native */
#endif
}

static bool write_inputs(const struct workspace *workspace, const struct compilation *compilation,
                         struct error *error)
{
    const char *path;
    json_t *text;
    json_object_foreach (compilation->files, path, text) {
        if (!workspace_write(workspace, path, json_string_value(text), json_string_length(text),
                             error))
            return false;
    }
    return workspace_write(workspace, MAIN_SOURCE_NAME, compilation->text,
                           strlen(compilation->text), error);
}

static bool is_within(const char *path, const char *folder)
{
    return text_starts_with(path, folder) && path[strlen(folder)] == '/';
}

/* A client sends the headers of its own -I folders. The compiler would fail at a folder of that
 * name here, which it may not read. */
static void add_users_flags(const struct compilation *compilation, struct words *command)
{
    const struct words *flags = compilation->flags;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!text_starts_with(flag, "-I")) {
            words_add(command, "%s", flag);
            continue;
        }
        const char *folder = flag[2] || i + 1 == flags->count ? flag + 2 : flags->items[++i];
        if (*folder && (*folder != '/' || is_within(folder, "/usr") ||
                        is_within(folder, compilation->compiler->prefix)))
            words_add(command, "-I%s", folder);
    }
}

/* What the user may override comes before the user's flags, and the rest after. */
static void write_command(const struct compilation *compilation, struct words *command)
{
    const struct compiler *compiler = compilation->compiler;
    words_add(command, "%s", compiler->path);
    /* clang would describe a class only where its constructor is defined. */
    words_split(command, compiler->is_clang ? "-g -fstandalone-debug" : "-### -g");
    add_users_flags(compilation, command);
    words_split(command, "-I. -fno-lto -fdiagnostics-color=never -fmessage-length=0 -c");
    words_split(command, compiler->is_clang
                             ? "-fintegrated-cc1 -fintegrated-as -fno-caret-diagnostics "
                               "-fno-crash-diagnostics -Qunused-arguments -o -"
                             : "-pipe -fno-diagnostics-show-caret -o " TOOL_OUTPUT_PATH);
    words_split(command, compiler->is_cpp ? "-x c++" : "-x c");
    words_add(command, MAIN_SOURCE_NAME);
}

static bool refuse_flags(struct error *error)
{
    return error_set(error, "compile_error",
                     "`flags` must let the compiler make one object file with its own programs; "
                     "leave out such flags as -E, -S, -B and -wrapper, and the names of files");
}

/* Flags can make the driver name any program, and it is examined before it is confined. */
static bool is_gccs_own(const char *program, const struct words *readable)
{
    AUTO_FREE char *real = program[0] == '/' ? realpath(program, NULL) : NULL;
    if (!real || !(text_ends_with(real, "/cc1") || text_ends_with(real, "/cc1plus")))
        return false;
    for (size_t i = 0; i < readable->count; i++) {
        if (text_ends_with(readable->items[i], "/gcc") && is_within(real, readable->items[i]))
            return true;
    }
    return false;
}

/* The driver prints each command after a space: cc1, a bar, and then as. */
static bool read_commands(char *printed, const struct words *readable, struct words *cc1,
                          struct words *as, struct error *error)
{
    unsigned count = 0;
    for (char *line; (line = strsep(&printed, "\n"));) {
        if (line[0] != ' ' || ++count > 2)
            continue;
        line[strlen(line) - text_ends_with(line, " |")] = '\0';
        words_split(count == 1 ? cc1 : as, line);
    }
    if (cc1->count && strcmp(cc1->items[0], "cc1plus") == 0)
        return error_set(
            error, "compiler_missing",
            "this gcc cannot compile C++; install the package g++ on the daemon's host");
    if (count != 2 || !cc1->count || !as->count || !is_gccs_own(cc1->items[0], readable))
        return refuse_flags(error);
    free(as->items[0]);
    as->items[0] = xstrdup("as");
    return true;
}

static void take_output(struct buffer *output, struct product *product)
{
    struct object_file file = {.bytes = buffer_text(output), .size = output->size};
    if (!text_starts_with(buffer_text(output), ELFMAG)) {
        refuse_flags(&product->error);
        return;
    }
    if (!object_file_check(&file, &(struct error){0})) {
        error_set(&product->error, "compile_error",
                  "`flags` must not choose another architecture than the host's, or 32 bits");
        return;
    }
    product->elf = *output;
    *output = (struct buffer){0};
}

/* A confined program cannot start another, so the driver only says what it would run. */
static void run_gcc(const struct tool_step *step, const struct words *driver,
                    struct product *product)
{
    AUTO_STEP_OUTPUT struct tool_output plan = {0}, assembly = {0}, object = {0};
    AUTO_WORDS struct words cc1 = {0}, as = {0};
    if (tool_step_run(step, driver, "", &plan, product) &&
        read_commands(plan.complaints.data, step->readable, &cc1, &as, &product->error) &&
        tool_step_run(step, &cc1, "", &assembly, product) &&
        tool_step_run(step, &as, buffer_text(&assembly.printed), &object, product))
        take_output(&object.file, product);
}

static void run_clang(const struct tool_step *step, const struct words *driver,
                      struct product *product)
{
    AUTO_STEP_OUTPUT struct tool_output object = {0};
    if (tool_step_run(step, driver, "", &object, product))
        take_output(&object.printed, product);
}

void compile_object(const struct compilation *compilation, struct product *product)
{
    AUTO_WORKSPACE struct workspace workspace = {0};
    if (!workspace_open(&workspace, compilation->state_folder, &product->error) ||
        !write_inputs(&workspace, compilation, &product->error))
        return;
    AUTO_WORDS struct words readable = {0}, driver = {0};
    list_readable(compilation->compiler, &readable);
    write_command(compilation, &driver);
    struct tool_step step = {"compiler", &workspace, &readable, compilation->interrupt};
    (compilation->compiler->is_clang ? run_clang : run_gcc)(&step, &driver, product);
}
