#include "sandbox/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "sandbox/policy.h"
#include "sandbox/spawn.h"

enum {
    OUTPUTS = 3, /* descriptors 1 to 3 */
    /* On a busy host a tool may take this many times its CPU limit. */
    WALL_TIME_FACTOR = 10,
};

struct process {
    pid_t id; /* 0 for none */
    int input;
    int outputs[OUTPUTS];
};

struct tool {
    const char *const *arguments;
    struct tool_limits limits;
    const struct tool_access *access; /* or NULL */
    int program, ruleset;
    struct buffer filter;
    struct buffer library_path; /* an environment entry: the loader may not read its cache */
    pthread_mutex_t lock;
    struct process spare;
};

static void close_descriptors(struct process *process)
{
    fd_close(&process->input);
    for (int i = 0; i < OUTPUTS; i++)
        fd_close(&process->outputs[i]);
}

/* Gives the ends for reading and for writing. A file is written at once, and has no second end. */
static int open_input(int ends[2], const char *file_text)
{
    if (!file_text)
        return pipe2(ends, O_CLOEXEC) < 0 ? -errno : 0;
    AUTO_CLOSE int file = memfd_create("input", MFD_CLOEXEC);
    int status = file < 0 ? -errno : io_write_all(file, file_text, strlen(file_text));
    ends[0] = status < 0 ? -1 : fd_take(&file);
    ends[1] = -1;
    return status;
}

/* Completes `spawn` with its input, and memory files for output. */
static int process_start(struct process *process, struct spawn spawn, const char *file_text)
{
    int ends[2] = {-1, -1}, status = open_input(ends, file_text);
    if (status < 0)
        return status;
    AUTO_CLOSE int reading = ends[0];
    *process = (struct process){.input = ends[1]};
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    spawn.fds[spawn.fd_count++] = reading;
    for (int i = 0; i < OUTPUTS; i++)
        spawn.fds[spawn.fd_count++] = process->outputs[i] = memfd_create("output", MFD_CLOEXEC);
    pid_t id = spawn_child(&spawn);
    if (id < 0) {
        close_descriptors(process);
        return id;
    }
    process->id = id;
    return 0;
}

/* Stops early if the tool does: its own status then says why. */
static void feed(int fd, const char *input, int64_t deadline)
{
    for (size_t left = strlen(input); left && io_wait(fd, POLLOUT, deadline);) {
        ssize_t written = write(fd, input, left);
        if (written < 0 && errno != EAGAIN)
            return;
        if (written > 0) {
            input += written;
            left -= written;
        }
    }
}

static int process_finish(struct process *process, const struct tool_call *call,
                          struct tool_limits limits, struct tool_output *output)
{
    int64_t deadline = clock_now_ns() + WALL_TIME_FACTOR * limits.cpu_seconds * NS_PER_SECOND;
    AUTO_CLOSE int exited = syscall(SYS_pidfd_open, process->id, 0);
    int status = exited < 0 ? -errno : 0;
    feed(process->input, call->input_is_file ? "" : call->input, deadline);
    fd_close(&process->input);
    if (status == 0)
        io_wait_either(exited, call->interrupt, deadline);
    output->wait_status = spawn_end(process->id);
    struct buffer *buffers[OUTPUTS] = {&output->printed, &output->complaints, &output->file};
    for (int i = 0; status == 0 && i < OUTPUTS; i++) {
        lseek(process->outputs[i], 0, SEEK_SET);
        status = buffer_read(buffers[i], process->outputs[i], limits.output_bytes);
    }
    close_descriptors(process);
    return status;
}

static char *find_on_path(const char *name)
{
    if (name[0] == '/')
        return xstrdup(name);
    const char *folders = getenv("PATH");
    AUTO_FREE char *list = xasprintf("%s:/usr/bin:/bin", folders ? folders : "");
    for (char *rest = list, *folder; (folder = strsep(&rest, ":"));) {
        AUTO_FREE char *path = xasprintf("%s/%s", folder, name);
        if (folder[0] == '/' && access(path, X_OK) == 0)
            return TAKE(path);
    }
    return NULL;
}

/* Asks the dynamic loader which libraries the tool needs, as ldd does, and allows those. */
static bool allow_libraries(struct tool *tool, struct error *error)
{
    struct process process = {0};
    __attribute__((cleanup(tool_output_free))) struct tool_output output = {0};
    struct spawn spawn = {.program_fd = tool->program,
                          .arguments = (char *[]){(char *)tool->arguments[0], "--version", NULL},
                          .environment = (char *[]){"LD_TRACE_LOADED_OBJECTS=1", NULL}};
    int status = process_start(&process, spawn, NULL);
    if (status == 0)
        status = process_finish(&process, &(struct tool_call){NULL, "", .interrupt = -1},
                                tool->limits, &output);
    if (status < 0)
        return error_set(error, "tool_missing", "cannot run %s: %s", tool->arguments[0],
                         strerror(-status));
    buffer_printf(&tool->library_path, "LD_LIBRARY_PATH=/usr/lib");
    for (char *rest = output.printed.data, *word; (word = strsep(&rest, " \t\n"));) {
        if (word[0] != '/')
            continue;
        if (!policy_allow_running(tool->ruleset, word, error))
            return false;
        const char *folder = dirname(word);
        if (!strstr(tool->library_path.data, folder))
            buffer_printf(&tool->library_path, ":%s", folder);
    }
    return true;
}

static bool allow_access(const struct tool *tool, struct error *error)
{
    for (const char *const *path = tool->access->paths; path && *path; path++) {
        AUTO_CLOSE int fd = open(*path, O_PATH | O_CLOEXEC);
        if (fd >= 0 && !policy_allow_reading(tool->ruleset, fd, error))
            return false;
    }
    return policy_allow_reading(tool->ruleset, tool->access->folder, error);
}

static bool build_confinement(struct tool *tool, struct error *error)
{
    AUTO_FREE char *path = find_on_path(tool->arguments[0]);
    tool->program = path ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (tool->program < 0)
        return error_set(error, "tool_missing", "`%s` is not on the daemon's PATH",
                         tool->arguments[0]);
    tool->ruleset = policy_new_ruleset(error);
    return tool->ruleset >= 0 && policy_tool_filter(&tool->filter, tool->access, error) &&
           (!tool->access || allow_access(tool, error)) &&
           policy_allow_running(tool->ruleset, path, error) && allow_libraries(tool, error);
}

struct tool *tool_open(const char *const *arguments, struct tool_limits limits, struct error *error)
{
    return tool_open_reading(arguments, limits, NULL, error);
}

struct tool *tool_open_reading(const char *const *arguments, struct tool_limits limits,
                               const struct tool_access *access, struct error *error)
{
    struct tool *tool = xcalloc(1, sizeof *tool);
    *tool = (struct tool){.arguments = arguments,
                          .limits = limits,
                          .access = access,
                          .program = -1,
                          .ruleset = -1,
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    if (build_confinement(tool, error))
        return tool;
    tool_close(tool);
    return NULL;
}

static void drop_confinement(struct tool *tool)
{
    if (tool->spare.id) {
        spawn_end(tool->spare.id);
        close_descriptors(&tool->spare);
        tool->spare.id = 0;
    }
    fd_close(&tool->program);
    fd_close(&tool->ruleset);
    buffer_free(&tool->filter);
    buffer_free(&tool->library_path);
}

void tool_close(struct tool *tool)
{
    if (tool)
        drop_confinement(tool);
    free(tool);
}

static int start_confined(const struct tool *tool, const struct tool_call *call,
                          struct process *process)
{
    if (tool->program < 0)
        return -ENOENT;
    struct sock_fprog filter = {tool->filter.size / sizeof(struct sock_filter),
                                (struct sock_filter *)tool->filter.data};
    /* PWD keeps the folder's name out of the tool's output. */
    char *environment[] = {tool->library_path.data, tool->access ? "PWD=/proc/self/cwd" : NULL,
                           NULL};
    return process_start(process,
                         (struct spawn){.program_fd = tool->program,
                                        .arguments = (char *const *)call->arguments,
                                        .environment = environment,
                                        .folder = tool->access ? &tool->access->folder : NULL,
                                        .memory_bytes = tool->limits.memory_bytes,
                                        .cpu_seconds = tool->limits.cpu_seconds,
                                        .file_bytes = tool->limits.output_bytes,
                                        .landlock_ruleset = &tool->ruleset,
                                        .filter = &filter},
                         call->input_is_file ? call->input : NULL);
}

void tool_prepare(struct tool *tool)
{
    pthread_mutex_lock(&tool->lock);
    if (!tool->spare.id) /* tool_run tries again, and reports */
        start_confined(tool, &(struct tool_call){.arguments = tool->arguments}, &tool->spare);
    pthread_mutex_unlock(&tool->lock);
}

static int take_process(struct tool *tool, const struct tool_call *call, struct process *process)
{
    pthread_mutex_lock(&tool->lock);
    *process = tool->spare;
    tool->spare.id = 0;
    if (process->id && waitpid(process->id, NULL, WNOHANG) != 0) { /* it ended while it waited */
        close_descriptors(process);
        process->id = 0;
    }
    int status = process->id ? 0 : start_confined(tool, call, process);
    pthread_mutex_unlock(&tool->lock);
    return status;
}

static int run_once(struct tool *tool, const struct tool_call *call, struct tool_output *output)
{
    struct process process;
    int status = take_process(tool, call, &process);
    if (status == 0)
        status = process_finish(&process, call, tool->limits, output);
    bool unloadable = WIFEXITED(output->wait_status) && WEXITSTATUS(output->wait_status) == 127;
    return status == 0 && unloadable ? -ELIBACC : status;
}

int tool_run(struct tool *tool, const char *input, struct tool_output *output)
{
    return tool_run_as(tool, &(struct tool_call){tool->arguments, input, .interrupt = -1}, output);
}

int tool_run_as(struct tool *tool, const struct tool_call *call, struct tool_output *output)
{
    *output = (struct tool_output){0};
    if (run_once(tool, call, output) == 0)
        return 0;
    /* Landlock's rules hold for files, not names, so an upgrade of a library outdates them. */
    struct error error;
    pthread_mutex_lock(&tool->lock);
    drop_confinement(tool);
    if (!build_confinement(tool, &error))
        drop_confinement(tool);
    pthread_mutex_unlock(&tool->lock);
    tool_output_free(output);
    *output = (struct tool_output){0};
    return run_once(tool, call, output);
}

void tool_output_free(struct tool_output *output)
{
    buffer_free(&output->printed);
    buffer_free(&output->complaints);
    buffer_free(&output->file);
}
