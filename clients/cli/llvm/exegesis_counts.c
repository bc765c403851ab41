#include "llvm/exegesis_counts.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"

enum {
    MAX_OUTPUT_BYTES = 1 << 20
};

/* Collects both of its outputs. Returns 0, or the errno of starting it. */
static int run(char *program, const char *opcode, struct buffer *output)
{
    AUTO_FREE char *option = xasprintf("-opcode-name=%s", opcode);
    char *arguments[] = {program, "-mode=uops", option, NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    buffer_read(output, ends[0], MAX_OUTPUT_BYTES);
    close(ends[0]);
    if (!failure)
        waitpid(child, NULL, 0);
    return failure;
}

static json_t *read_counts(const char *output)
{
    json_t *counts = json_object();
    for (const char *at = output; (at = strstr(at, "{ key: ")); at++) {
        char name[64];
        int length = 0;
        if (sscanf(at, "{ key: %63[A-Za-z0-9_], value: %n", name, &length) == 1 && length)
            json_object_set_new(counts, name, json_real(strtod(at + length, NULL)));
    }
    return counts;
}

json_t *exegesis_count_uops(const char *llvm_version, const char *opcode)
{
    AUTO_BUFFER struct buffer output = {0};
    AUTO_FREE char *versioned = xasprintf("llvm-exegesis-%ld", strtol(llvm_version, NULL, 10));
    if (run(versioned, opcode, &output) && run("llvm-exegesis", opcode, &output))
        return json_pack("{ss}", "error", "llvm-exegesis is not installed");
    AUTO_JSON json_t *counts = read_counts(buffer_text(&output));
    if (json_object_size(counts))
        return json_pack("{sO}", "counts", counts);
    const char *complaint = strstr(buffer_text(&output), "error: ");
    AUTO_FREE char *line =
        complaint ? xstrndup(complaint, strcspn(complaint, "\n")) : xstrdup("it counted nothing");
    return json_pack("{so}", "error", json_printable(line));
}
