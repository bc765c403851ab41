#include "predict/llvm.h"

#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"

enum {
    MAX_ARGUMENTS = 32
};

static const char *const names[] = {[LLVM_MCA] = "llvm-mca", [LLVM_MC] = "llvm-mc"};
/* LLVM's library alone maps some 200 MiB. */
static const struct tool_limits limits = {
    .memory_bytes = 1 << 30, .cpu_seconds = 10, .output_bytes = 32 << 20};

static void free_paths(char *(*paths)[LLVM_PROGRAMS])
{
    for (int i = 0; i < LLVM_PROGRAMS; i++)
        free(TAKE((*paths)[i]));
}

static bool try_version(const char *folder, const char *suffix, char *(*paths)[LLVM_PROGRAMS])
{
    for (int i = 0; i < LLVM_PROGRAMS; i++) {
        (*paths)[i] = xasprintf("%s/%s%s", folder, names[i], suffix);
        if (access((*paths)[i], X_OK) < 0) {
            free_paths(paths);
            return false;
        }
    }
    return true;
}

static bool search_folder(const char *folder, char *(*paths)[LLVM_PROGRAMS])
{
    AUTO_FREE char *pattern = xasprintf("%s/%s-[1-9][0-9]", folder, names[LLVM_MCA]);
    __attribute__((cleanup(globfree))) glob_t versions = {0};
    glob(pattern, 0, NULL, &versions);
    for (size_t i = versions.gl_pathc; i-- > 0;)
        if (try_version(folder, strrchr(versions.gl_pathv[i], '-'), paths))
            return true;
    return try_version(folder, "", paths);
}

static bool locate(char *(*paths)[LLVM_PROGRAMS], struct error *error)
{
    const char *folders = getenv("PATH");
    AUTO_FREE char *list = xstrdup(folders ? folders : "/usr/bin");
    for (char *rest = list, *folder; (folder = strsep(&rest, ":"));)
        if (folder[0] == '/' && search_folder(folder, paths))
            return true;
    error_set(error, "llvm_missing",
              "predictions need llvm-mca and llvm-mc, which are not on the daemon's PATH; "
              "install the package llvm on its host");
    return false;
}

bool llvm_check_installed(struct error *error)
{
    __attribute__((cleanup(free_paths))) char *paths[LLVM_PROGRAMS] = {0};
    return locate(&paths, error);
}

static bool read_version(struct llvm *llvm, struct error *error)
{
    AUTO_OUTPUT struct tool_output output;
    if (!llvm_run(llvm, LLVM_MCA, "--version", "", &output, error))
        return false;
    const char *host = strstr(buffer_text(&output.printed), "Host CPU: ");
    if (!host || sscanf(host, "Host CPU: %63[a-z0-9_-]", llvm->host_cpu) != 1 ||
        strcmp(llvm->host_cpu, "generic") == 0)
        llvm->host_cpu[0] = '\0';
    const char *line = strstr(buffer_text(&output.printed), "LLVM version ");
    return (line && sscanf(line, "LLVM version %31[0-9.]", llvm->version) == 1) ||
           error_set(error, "model_error", "%s does not tell its version: %s",
                     llvm->paths[LLVM_MCA], buffer_text(&output.complaints));
}

static bool open_tools(struct llvm *llvm, struct error *error)
{
    for (int i = 0; i < LLVM_PROGRAMS; i++) {
        llvm->commands[i][0] = llvm->paths[i];
        if (!(llvm->tools[i] = tool_open(llvm->commands[i], limits, error)))
            return false;
    }
    return read_version(llvm, error);
}

bool llvm_open(struct llvm *llvm, struct error *error)
{
    __attribute__((cleanup(free_paths))) char *paths[LLVM_PROGRAMS] = {0};
    if (!locate(&paths, error))
        return false;
    struct stat file = {0};
    if (stat(paths[LLVM_MCA], &file) == 0 && file.st_ino == llvm->inode)
        return true;
    llvm_close(llvm);
    for (int i = 0; i < LLVM_PROGRAMS; i++)
        llvm->paths[i] = TAKE(paths[i]);
    if (!open_tools(llvm, error))
        return false;
    llvm->inode = file.st_ino;
    return true;
}

void llvm_close(struct llvm *llvm)
{
    for (int i = 0; i < LLVM_PROGRAMS; i++)
        tool_close(llvm->tools[i]);
    free_paths(&llvm->paths);
    json_decref(llvm->register_names);
    *llvm = (struct llvm){.interrupt = llvm->interrupt};
}

static bool check_end(const char *name, const struct tool_output *output, struct error *error)
{
    int signal = WIFSIGNALED(output->wait_status) ? WTERMSIG(output->wait_status) : 0;
    const char *lacking = signal == SIGKILL || signal == SIGXCPU ? "time"
                          : signal == SIGXFSZ                    ? "room"
                          : signal && strstr(buffer_text(&output->complaints), "out of memory")
                              ? "memory"
                              : NULL;
    if (lacking)
        return error_set(error, "model_limit", "%s ran out of %s; predict less code", name,
                         lacking);
    return !signal ||
           error_set(error, "model_error", "%s crashed on this code: %s", name, strsignal(signal));
}

bool llvm_run(struct llvm *llvm, enum llvm_program program, const char *options, const char *input,
              struct tool_output *output, struct error *error)
{
    AUTO_FREE char *words = xstrdup(options);
    const char *arguments[MAX_ARGUMENTS + 1] = {names[program]};
    char *rest = words;
    for (int i = 1; rest && i < MAX_ARGUMENTS; i++)
        arguments[i] = strsep(&rest, " ");
    int status =
        tool_run_as(llvm->tools[program],
                    &(struct tool_call){arguments, input, .interrupt = llvm->interrupt}, output);
    if (io_wait(llvm->interrupt, POLLIN, 0))
        return error_set(error, "interrupted", "the prediction was interrupted");
    if (status < 0)
        return error_set(error, "model_error", "cannot run %s: %s", names[program],
                         strerror(-status));
    return check_end(names[program], output, error);
}

const char *llvm_find_complaint(const char *complaints, int *line)
{
    static const char mark[] = "<stdin>:";
    const char *place = strstr(complaints, mark);
    if (!place)
        return NULL;
    *line = (int)strtol(place + strlen(mark), NULL, 10);
    return place + strcspn(place, " ") + (strchr(place, ' ') != NULL);
}
