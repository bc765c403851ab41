#include "worker/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/io.h"
#include "base/memory.h"
#include "snippet/requested_state.h"

enum {
    ATTEMPTS = 3
};

bool link_connect(struct link *link, struct worker_greeting *greeting)
{
    do {
        fd_close(&link->socket);
        link->socket = io_receive_fd(link->handoff);
    } while (link->socket >= 0 && io_read_all(link->socket, greeting, sizeof *greeting) < 0);
    return link->socket >= 0;
}

_Static_assert((int)MAX_REGIONS <= (int)MAX_WORK_FILES, "each region may have a file");

static bool send_command(int socket, const struct work_command *command, const void *image,
                         const int *files)
{
    AUTO_BUFFER struct buffer message = {0};
    buffer_append(&message, command, sizeof *command);
    buffer_append(&message, image, command->image_size);
    bool sent = io_write_all(socket, message.data, message.size) == 0;
    for (uint32_t i = 0; sent && i < command->file_count; i++)
        sent = io_wait(socket, POLLOUT, INT64_MAX) && io_send_with_fd(socket, "", 1, files[i]) == 0;
    return sent;
}

static bool receive_pass(int socket, struct pass_result *pass)
{
    struct pass_reply reply;
    if (io_read_all(socket, &reply, sizeof reply) < 0 || reply.report_size > sizeof pass->report)
        return false;
    pass->events = reply.events;
    pass->report_size = reply.report_size;
    return io_read_all(socket, &pass->report, reply.report_size) == 0;
}

static bool receive_result(int socket, struct work_result *result)
{
    if (io_read_all(socket, &result->reply, sizeof result->reply) < 0 ||
        result->reply.pass_count > MAX_EVENTS)
        return false;
    AUTO_FREE struct pass_result *passes = xcalloc(result->reply.pass_count, sizeof *passes);
    for (uint32_t i = 0; i < result->reply.pass_count; i++)
        if (!receive_pass(socket, &passes[i]))
            return false;
    result->passes = TAKE(passes);
    return true;
}

/* Waits for the worker's reply, and has it drop the command if an interrupt comes first. */
static bool await_reply(const struct link *link)
{
    if (!io_wait_either(link->socket, link->interrupt, INT64_MAX))
        return true;
    io_write_all(link->socket, &(struct work_command){0}, sizeof(struct work_command));
    return false;
}

static bool was_killed(const struct work_reply *reply)
{
    return reply->outcome == WORK_RUNNER_DIED && WIFSIGNALED(reply->detail) &&
           WTERMSIG(reply->detail) == SIGKILL;
}

int link_run(struct link *link, const struct work_command *command, const void *image,
             const int *files, void (*while_waiting)(void *), void *context,
             struct work_result *result)
{
    *result = (struct work_result){0};
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
        struct worker_greeting greeting;
        /* A worker that died while idle is not this job's doing, and costs it no attempt. */
        while (link->socket < 0 || !send_command(link->socket, command, image, files))
            if (!link_connect(link, &greeting))
                return -ESHUTDOWN;
        while_waiting(context);
        bool wanted = await_reply(link), replied = receive_result(link->socket, result);
        if (!replied)
            fd_close(&link->socket);
        if (!wanted)
            return -ECANCELED;
        if (replied && (!was_killed(&result->reply) || attempt == ATTEMPTS))
            return 0;
        free(TAKE(result->passes));
    }
    return -EPIPE;
}

void link_close(struct link *link)
{
    fd_close(&link->socket);
    fd_close(&link->handoff);
}
