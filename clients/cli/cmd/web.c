/* uop web */
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "batch/stored_batch.h"
#include "cmd/shared_options.h"
#include "util/interruption.h"
#include "web/proxy.h"

enum {
    /* A signal that comes just before a wait is noticed after it. */
    LONGEST_WAIT_MS = 1000
};

static struct {
    int port;
    bool no_browser;
} options;

/* Returns the socket, or -1 with errno set. A port of 0 becomes the one that was chosen. */
static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    AUTO_CLOSE int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int)) < 0 ||
        bind(fd, (struct sockaddr *)&address, sizeof address) < 0 || listen(fd, SOMAXCONN) < 0 ||
        getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) < 0)
        return -1;
    *port = ntohs(address.sin_port);
    return fd_take(&fd);
}

/* The key is in the fragment, which a browser sends to no server and puts in no Referer. */
static void offer_link(struct login *login, const char *page, bool launch)
{
    login_renew(login);
    AUTO_FREE char *link = xasprintf("%s?key=%s", page, login->key);
    puts(link);
    fflush(stdout);
    if (launch)
        login_launch(login, link);
}

static int wait_ms(struct MHD_Daemon *server)
{
    MHD_UNSIGNED_LONG_LONG due_ms;
    return MHD_get_timeout(server, &due_ms) ? (int)MIN(due_ms, LONGEST_WAIT_MS) : LONGEST_WAIT_MS;
}

static void serve(struct MHD_Daemon *server, struct login *login, const char *page)
{
    struct pollfd sources[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = MHD_get_daemon_info(server, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, .events = POLLIN},
    };
    signal(SIGTTIN, SIG_IGN); /* in the background, a read must fail rather than stop us */
    while (!interruption_signal()) {
        if (poll(sources, COUNT_OF(sources), wait_ms(server)) > 0 && sources[0].revents) {
            char typed[256];
            ssize_t size = read(STDIN_FILENO, typed, sizeof typed);
            if (size <= 0)
                sources[0].fd = -1;
            else if (memchr(typed, '\n', (size_t)size))
                offer_link(login, page, false);
        }
        MHD_run(server);
    }
}

static bool has_display(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static enum exit_status run_proxy(struct client *client, const char *view)
{
    int port = options.port, listener = listen_on_loopback(&port);
    if (listener < 0)
        return usage_error("cannot listen on port %d: %s; give another --port, or none", port,
                           strerror(errno));
    struct proxy proxy = {.client = client};
    struct MHD_Daemon *server = proxy_start(&proxy, listener);
    if (!server)
        log_fatal("cannot start libmicrohttpd");
    AUTO_FREE char *page = xasprintf("http://127.0.0.1:%d/#%s", port, view);
    interruption_defer();
    log_info("this link works once; Enter gives another, and Ctrl-C stops");
    offer_link(&proxy.login, page, !options.no_browser && has_display());
    serve(server, &proxy.login, page);
    MHD_stop_daemon(server);
    login_free(&proxy.login);
    return EXIT_DONE;
}

static enum exit_status run_web(struct client *client, char **operands)
{
    if (options.port > UINT16_MAX)
        return usage_error("--port takes a number up to %d", UINT16_MAX);
    /* Asked now, so that a wrong address or id, or a password, is dealt with at the terminal. */
    const char *kind = operands[0] && stored_is_batch_id(operands[0]) ? "/batches/" : "/jobs/";
    AUTO_FREE char *view = operands[0] ? client_path(kind, operands[0], "") : xstrdup("/");
    AUTO_FREE char *path = xasprintf("/v1%s", operands[0] ? view : "/host");
    AUTO_JSON json_t *found = client_get(client, path);
    return found ? run_proxy(client, view) : EXIT_NO_DAEMON;
}

const struct command web_command = {
    .name = "web",
    .summary = "open the web page",
    .usage =
        "Usage: uop web [OPTION]... [ID]\n"
        "Open the web page, or a job or batch in it, through a port on 127.0.0.1. The printed "
        "link\n"
        "signs one browser in as you. Press Enter for another link, or Ctrl-C to close the port.\n",
    .examples = "Examples: uop --local web\n"
                "          uop -H ssh://HOST web --port 8471\n",
    .options = OPTIONS(
        {"--port N", "listen on this port, so that bookmarks keep working (default: a free one)",
         set_count, .target = &options.port},
        {"--no-browser", "only print the link", set_flag, .target = &options.no_browser}),
    .max_operands = 1,
    .run = run_web,
};
