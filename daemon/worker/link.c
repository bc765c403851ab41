#include "worker/link.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/thread.h"
#include "snippet/requested_state.h"

enum {
    ATTEMPTS = 3,
    DELIVERIES = 10, /* of one attempt */
    RETRY_POLL_NS = 2000000,
};

static bool await_worker(struct worker_control *control, struct worker_greeting *greeting)
{
    do {
        fd_close(&control->socket);
        control->socket = io_receive_fd(control->handoff);
    } while (control->socket >= 0 && io_read_all(control->socket, greeting, sizeof *greeting) < 0);
    return control->socket >= 0;
}

bool worker_control_open(struct worker_control *control, int handoff,
                         struct worker_greeting *greeting)
{
    *control =
        (struct worker_control){handoff, -1, PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
    return await_worker(control, greeting);
}

void worker_control_close(struct worker_control *control)
{
    fd_close(&control->socket);
    fd_close(&control->handoff);
}

/* Returns 0, -ESHUTDOWN once the supervisor is stopping, or another -errno. */
static int connect_link(struct link *link)
{
    fd_close(&link->socket);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return -errno;
    AUTO_CLOSE int near_end = ends[0], far_end = ends[1];
    struct worker_control *control = link->control;
    HOLD(&control->lock);
    int status;
    while ((status = io_send_with_fd(control->socket, "", 1, far_end)) == -EPIPE ||
           status == -ECONNRESET || status == -EBADF)
        if (!await_worker(control, &(struct worker_greeting){0}))
            return -ESHUTDOWN;
    if (status == 0)
        link->socket = fd_take(&near_end);
    return status;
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

/* Returns 0, -ECONNRESET if the worker died with the command unread, or else -EPIPE. */
static int receive_result(int socket, struct work_result *result)
{
    int status = io_read_all(socket, &result->reply, sizeof result->reply);
    if (status < 0 || result->reply.pass_count > MAX_EVENTS)
        return status == -ECONNRESET ? status : -EPIPE;
    AUTO_FREE struct pass_result *passes = xcalloc(result->reply.pass_count, sizeof *passes);
    for (uint32_t i = 0; i < result->reply.pass_count; i++)
        if (!receive_pass(socket, &passes[i]))
            return -EPIPE;
    result->passes = TAKE(passes);
    return 0;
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

/* Returns false if the link is interrupted first. */
static bool await_retry_turn(const struct link *link)
{
    while (pthread_mutex_trylock(&link->control->retry_lock))
        if (io_wait(link->interrupt, POLLIN, clock_now_ns() + RETRY_POLL_NS))
            return false;
    return true;
}

/* Returns -EPIPE if the worker died. One that died before it read the command does not count. */
static int run_once(struct link *link, const struct work_command *command, const void *image,
                    const int *files, void (*while_waiting)(void *), void *context,
                    struct work_result *result)
{
    for (int delivery = 0; delivery < DELIVERIES; delivery++) {
        int status = link->socket < 0 ? connect_link(link) : 0;
        if (status < 0)
            return status;
        if (!send_command(link->socket, command, image, files)) {
            fd_close(&link->socket);
            continue;
        }
        int64_t start_ns = clock_now_ns();
        while_waiting(context);
        bool wanted = await_reply(link);
        if ((status = receive_result(link->socket, result)) == 0) {
            link->core_ns += result->reply.core_ns;
            link->waited_ns += clock_now_ns() - start_ns - result->reply.core_ns;
        } else {
            fd_close(&link->socket);
        }
        if (!wanted || status != -ECONNRESET)
            return wanted ? status : -ECANCELED;
    }
    return -EPIPE;
}

/* A worker takes all of its commands with it. They run again one at a time, so that one which keeps
 * killing workers cannot use up the attempts of the others. */
int link_run(struct link *link, const struct work_command *command, const void *image,
             const int *files, void (*while_waiting)(void *), void *context,
             struct work_result *result)
{
    *result = (struct work_result){0};
    for (int attempt = 1, status = 0;; attempt++) {
        bool takes_turns = status == -EPIPE;
        if (takes_turns && !await_retry_turn(link))
            return -ECANCELED;
        status = run_once(link, command, image, files, while_waiting, context, result);
        if (takes_turns)
            pthread_mutex_unlock(&link->control->retry_lock);
        bool was_lost = status == -EPIPE || (status == 0 && was_killed(&result->reply));
        if (!was_lost || attempt == ATTEMPTS)
            return status;
        free(TAKE(result->passes));
    }
}
