#include "compile/linker.h"

#include <glob.h>
#include <string.h>

#include "arch/layout.h"
#include "compile/object_file.h"
#include "compile/symbols.h"

#define INPUT_NAME "input.o"

#ifdef __aarch64__
#define LIBGCC_PATTERN "/usr/lib*/gcc/aarch64-*/*/libgcc.a"
#define DYNAMIC_LOADER "ld-linux-aarch64.so.1"
#define TARGET_OPTIONS ""
#else
#define LIBGCC_PATTERN "/usr/lib*/gcc/x86_64-*/*/libgcc.a"
#define DYNAMIC_LOADER "ld-linux-x86-64.so.2"
#define TARGET_OPTIONS "-z dynamic-undefined-weak" /* or a call to what is undefined goes to 0 */
#endif

static void add_if_present(struct words *libraries, const char *name)
{
    AUTO_FREE char *path = system_library_path(name);
    if (path)
        words_add(libraries, "%s", path);
}

/* The archives come with a compiler, so a host that has none links without them. */
static void list_libraries(const struct linking *linking, struct words *libraries)
{
    if (symbols_need_cpp_library(linking->object, linking->size))
        add_if_present(libraries, "libstdc++.so.6");
    add_if_present(libraries, "libm.so.6");
    add_if_present(libraries, "libmvec.so.1");
    __attribute__((cleanup(globfree))) glob_t found = {0};
    if (glob(LIBGCC_PATTERN, 0, NULL, &found) == 0)
        words_add(libraries, "%s", found.gl_pathv[found.gl_pathc - 1]);
    add_if_present(libraries, "libgcc_s.so.1");
    add_if_present(libraries, "libc.so.6");
    add_if_present(libraries, "libc_nonshared.a");
}

static void write_command(const struct words *libraries, struct words *command)
{
    words_split(command, "ld -o " TOOL_OUTPUT_PATH " -e 0 --export-dynamic --eh-frame-hdr "
                         "--unresolved-symbols=ignore-all -z noexecstack "
                         "--defsym=__dso_handle=__executable_start " TARGET_OPTIONS);
    words_add(command, "-Ttext-segment=%#lx", MODULE_ADDRESS);
    words_add(command, INPUT_NAME);
    for (size_t i = 0; i < libraries->count; i++) {
        /* With no library at all, the output would be a static program. */
        words_add(command, i + 1 == libraries->count ? "--no-as-needed" : "--as-needed");
        words_add(command, "%s", libraries->items[i]);
    }
}

void link_executable(const struct linking *linking, struct product *product)
{
    struct error *error = &product->error;
    AUTO_WORKSPACE struct workspace workspace = {0};
    if (!workspace_open(&workspace, linking->state_folder, error) ||
        !workspace_write(&workspace, INPUT_NAME, linking->object, linking->size, error))
        return;
    AUTO_WORDS struct words libraries = {0}, command = {0};
    /* Reading libraries takes most of a link, and a small kernel often needs none. */
    if (symbols_need_library(linking->object, linking->size))
        list_libraries(linking, &libraries);
    add_if_present(&libraries, DYNAMIC_LOADER);
    write_command(&libraries, &command);
    AUTO_STEP_OUTPUT struct tool_output output = {0};
    struct tool_step step = {"linker", &workspace, &libraries, linking->interrupt};
    if (tool_step_run(&step, &command, "", &output, product)) {
        product->elf = output.file;
        output.file = (struct buffer){0};
    } else if (strcmp(error->code, "compile_error") == 0) {
        error->code = "link_error";
    }
    notes_free(&product->warnings); /* they are of the libraries that ld may not read */
}
