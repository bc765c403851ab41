#include "compile/step.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "base/io.h"
#include "compile/diagnostics.h"
#include "compile/input.h"

enum {
    CPU_SECONDS = 10,
    MEMORY_MIB = 1536,
    OUTPUT_MIB = 64,
};

static const struct tool_limits limits = {(rlim_t)MEMORY_MIB << 20, CPU_SECONDS, OUTPUT_MIB << 20};

void product_free(struct product *product)
{
    buffer_free(&product->elf);
    notes_free(&product->warnings);
}

static bool check_limits(const char *role, int signal, const char *complaints, struct error *error)
{
    static const char LIMIT[] = "compile_limit";
    if (signal == SIGKILL || signal == SIGXCPU)
        return error_set(error, LIMIT, "the %s ran out of time; it may take %d s", role,
                         CPU_SECONDS);
    if (signal == SIGXFSZ || strstr(complaints, "File too large") ||
        strstr(complaints, "File size limit exceeded"))
        return error_set(error, LIMIT, "the %s wrote too much; it may write %d MiB", role,
                         OUTPUT_MIB);
    if (strstr(complaints, "out of memory") || strstr(complaints, "memory exhausted"))
        return error_set(error, LIMIT, "the %s ran out of memory; it may use %d MiB", role,
                         MEMORY_MIB);
    return true;
}

static bool check_end(const char *role, const struct tool_output *output, struct product *product)
{
    int status = output->wait_status, signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const char *complaints = buffer_text(&output->complaints);
    struct error *error = &product->error;
    if (status == 0) { /* so what looks like an error is the text of a #pragma message */
        diagnostics_read(complaints, &product->warnings, &(struct error){0});
        return true;
    }
    if (!check_limits(role, signal, complaints, error) ||
        !diagnostics_read(complaints, &product->warnings, error))
        return false;
    return signal ? error_set(error, "compile_error", "the %s crashed: %s", role, strsignal(signal))
                  : error_set(error, "compile_error", "the %s failed: %.400s", role, complaints);
}

bool tool_step_run(const struct tool_step *step, const struct words *command, const char *input,
                   struct tool_output *output, struct product *product)
{
    struct error *error = &product->error;
    struct tool_access access = {step->workspace->folder, words_list(step->readable)};
    struct tool *tool = tool_open_reading(words_list(command), limits, &access, error);
    if (!tool)
        return false;
    int status = tool_run_as(
        tool, &(struct tool_call){words_list(command), input, .interrupt = step->interrupt},
        output);
    tool_close(tool);
    if (io_wait(step->interrupt, POLLIN, 0))
        return error_set(error, "cancelled", "the job was cancelled");
    if (status < 0)
        return error_set(error, "internal_error", "cannot run the %s: %s", step->role,
                         strerror(-status));
    return check_end(step->role, output, product);
}
