#include "http/connection_limits.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/thread.h"
#include "metrics/metrics.h"

enum {
    MAX_ANONYMOUS = 512,
    /* Each identified connection may need a second descriptor, to spool a body. The rest are for
     * the daemon. */
    WANTED_DESCRIPTORS = 2 * MAX_USER_CONNECTIONS + 4 * MAX_ANONYMOUS + 2048,
    /* A remote host that vanishes sends nothing, and is given up after a minute. */
    KEEPALIVE_IDLE_SECONDS = 30,
    KEEPALIVE_INTERVAL_SECONDS = 10,
    KEEPALIVE_PROBES = 3,
};

enum class {
    LOCAL_ANONYMOUS,
    REMOTE_ANONYMOUS,
    IDENTIFIED,
    CLASS_COUNT,
};

/* The connections that one user or address has in one class. */
struct peer {
    LIST_ENTRY(peer) link;
    enum class class;
    char name[MAX_USER_NAME + 1];
    unsigned size;
    LIST_HEAD(, client) clients;
};

struct client {
    TAILQ_ENTRY(client) link;    /* while it is anonymous */
    LIST_ENTRY(client) siblings; /* of its peer */
    struct peer *peer;           /* NULL once it is dismissed */
    int fd;
    bool is_local;
    bool is_identifying; /* so the places that it reclaims must not crowd it out */
    atomic_bool abandoned;
    int64_t deadline_ns;
};

struct connection_limits {
    struct queue *queue;
    pthread_mutex_t lock;
    LIST_HEAD(, peer) peers;
    TAILQ_HEAD(, client) anonymous; /* oldest first */
    unsigned present[CLASS_COUNT];
    unsigned most_identified, most_per_user, most_anonymous;
    int64_t anonymous_ns;
    int timer; /* runs only while there is anonymous, so that an idle daemon never wakes */
    pthread_t timeout_thread;
    bool closing;
};

static struct peer *find_peer(const struct connection_limits *limits, enum class class,
                              const char *name)
{
    for (struct peer *peer = LIST_FIRST(&limits->peers); peer; peer = LIST_NEXT(peer, link))
        if (peer->class == class && strcmp(peer->name, name) == 0)
            return peer;
    return NULL;
}

static void set_timer(const struct connection_limits *limits)
{
    const struct client *oldest = TAILQ_FIRST(&limits->anonymous);
    int64_t when = limits->closing ? 1 : oldest ? oldest->deadline_ns : 0;
    timerfd_settime(limits->timer, TFD_TIMER_ABSTIME,
                    &(struct itimerspec){.it_value = clock_timespec(when)}, NULL);
}

static void join(struct connection_limits *limits, struct client *client, enum class class,
                 const char *name)
{
    struct peer *peer = find_peer(limits, class, name);
    if (!peer) {
        peer = xcalloc(1, sizeof *peer);
        peer->class = class;
        snprintf(peer->name, sizeof peer->name, "%s", name);
        LIST_INSERT_HEAD(&limits->peers, peer, link);
    }
    client->peer = peer;
    LIST_INSERT_HEAD(&peer->clients, client, siblings);
    peer->size++;
    limits->present[class]++;
    if (class != IDENTIFIED) {
        TAILQ_INSERT_TAIL(&limits->anonymous, client, link);
        set_timer(limits);
    }
}

static void part(struct connection_limits *limits, struct client *client)
{
    struct peer *peer = TAKE(client->peer);
    if (!peer)
        return;
    LIST_REMOVE(client, siblings);
    limits->present[peer->class]--;
    if (peer->class != IDENTIFIED) {
        TAILQ_REMOVE(&limits->anonymous, client, link);
        set_timer(limits);
    }
    if (--peer->size == 0) {
        LIST_REMOVE(peer, link);
        free(peer);
    }
}

/* Its own thread then finds the socket closed, and leaves. */
static void dismiss(struct connection_limits *limits, struct client *client, const char *reason)
{
    shutdown(client->fd, SHUT_RDWR);
    part(limits, client);
    metrics_count_dropped_connection(reason);
}

static void make_room(struct connection_limits *limits, enum class class)
{
    struct client *chosen = NULL;
    for (struct client *each = TAILQ_FIRST(&limits->anonymous); each; each = TAILQ_NEXT(each, link))
        if (each->peer->class == class && !each->is_identifying &&
            (!chosen || each->peer->size > chosen->peer->size))
            chosen = each;
    if (chosen)
        dismiss(limits, chosen, "crowded");
}

static void *keep_deadlines(void *context)
{
    struct connection_limits *limits = context;
    for (bool closing = false; !closing;) {
        uint64_t expirations;
        if (read(limits->timer, &expirations, sizeof expirations) < 0 && errno != EINTR)
            log_fatal("cannot read a timer: %s", strerror(errno));
        pthread_mutex_lock(&limits->lock);
        for (struct client *oldest;
             (oldest = TAILQ_FIRST(&limits->anonymous)) && oldest->deadline_ns <= clock_now_ns();)
            dismiss(limits, oldest, "slow");
        closing = limits->closing;
        pthread_mutex_unlock(&limits->lock);
    }
    return NULL;
}

static void fit_descriptor_limit(struct connection_limits *limits)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, WANTED_DESCRIPTORS));
    setrlimit(RLIMIT_NOFILE, &limit);
    unsigned descriptors = MIN(limit.rlim_cur, WANTED_DESCRIPTORS);
    limits->most_identified = MAX_USER_CONNECTIONS * descriptors / WANTED_DESCRIPTORS;
    limits->most_anonymous = MIN(MAX_ANONYMOUS, descriptors / 8);
    if (descriptors < WANTED_DESCRIPTORS)
        log_info("the hard limit of %u open files allows %u connections; %d would allow %d",
                 descriptors, limits->most_identified, WANTED_DESCRIPTORS, MAX_USER_CONNECTIONS);
}

struct connection_limits *connection_limits_new(struct queue *queue, unsigned most_per_user,
                                                unsigned anonymous_seconds)
{
    struct connection_limits *limits = xcalloc(1, sizeof *limits);
    *limits = (struct connection_limits){.queue = queue,
                                         .lock = PTHREAD_MUTEX_INITIALIZER,
                                         .most_per_user = most_per_user,
                                         .anonymous_ns = anonymous_seconds * NS_PER_SECOND,
                                         .timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)};
    TAILQ_INIT(&limits->anonymous);
    fit_descriptor_limit(limits);
    if (limits->timer < 0)
        log_fatal("cannot keep time for connections: %s", strerror(errno));
    thread_start(&limits->timeout_thread, keep_deadlines, limits);
    return limits;
}

void connection_limits_free(struct connection_limits *limits)
{
    pthread_mutex_lock(&limits->lock);
    limits->closing = true;
    set_timer(limits);
    pthread_mutex_unlock(&limits->lock);
    pthread_join(limits->timeout_thread, NULL);
    close(limits->timer);
    free(limits);
}

/* Those who were dismissed take a moment to leave. */
unsigned connection_limits_capacity(const struct connection_limits *limits)
{
    return limits->most_identified + 2 * limits->most_anonymous;
}

union address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
};

/* A uid, an IPv4 address, or an IPv6 network, since one host may have all of that. Returns whether
 * the peer is local. */
static bool name_peer(int fd, char name[INET6_ADDRSTRLEN])
{
    union address peer = {0};
    getpeername(fd, &peer.any, &(socklen_t){sizeof peer});
    if (peer.any.sa_family == AF_UNIX) {
        struct ucred credentials = {0};
        getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &credentials, &(socklen_t){sizeof credentials});
        snprintf(name, INET6_ADDRSTRLEN, "%u", credentials.uid);
    } else if (peer.any.sa_family == AF_INET6) {
        if (!IN6_IS_ADDR_V4MAPPED(&peer.six.sin6_addr))
            memset(&peer.six.sin6_addr.s6_addr[8], 0, 8);
        inet_ntop(AF_INET6, &peer.six.sin6_addr, name, INET6_ADDRSTRLEN);
    } else {
        inet_ntop(AF_INET, &peer.four.sin_addr, name, INET6_ADDRSTRLEN);
    }
    return peer.any.sa_family == AF_UNIX;
}

static void join_anonymous(struct connection_limits *limits, struct client *client,
                           const char *name)
{
    enum class class = client->is_local ? LOCAL_ANONYMOUS : REMOTE_ANONYMOUS;
    client->deadline_ns = clock_now_ns() + limits->anonymous_ns;
    if (limits->present[class] >= limits->most_anonymous)
        make_room(limits, class);
    join(limits, client, class, name);
}

static void keep_alive(int fd)
{
    setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &(int){KEEPALIVE_IDLE_SECONDS}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &(int){KEEPALIVE_INTERVAL_SECONDS}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPCNT, &(int){KEEPALIVE_PROBES}, sizeof(int));
}

struct client *connection_limits_add(struct connection_limits *limits, int fd)
{
    char name[INET6_ADDRSTRLEN];
    struct client *client = xcalloc(1, sizeof *client);
    *client = (struct client){.fd = fd, .is_local = name_peer(fd, name)};
    if (!client->is_local)
        keep_alive(fd);
    metrics_change_connections(1);
    HOLD(&limits->lock);
    join_anonymous(limits, client, name);
    return client;
}

void connection_limits_remove(struct connection_limits *limits, struct client *client)
{
    pthread_mutex_lock(&limits->lock);
    part(limits, client);
    pthread_mutex_unlock(&limits->lock);
    free(client);
    metrics_change_connections(-1);
}

bool client_is_local(const struct client *client)
{
    return client->is_local;
}

const atomic_bool *client_abandoned(const struct client *client)
{
    return &client->abandoned;
}

/* Over TCP, a client that has closed looks like one that has only finished sending. So the socket
 * stays open, for the reply that a wait which ran out would get. This may free the user. */
static void release_hung_up(struct connection_limits *limits, const struct peer *user)
{
    for (struct client *each = LIST_FIRST(&user->clients), *next; each; each = next) {
        next = LIST_NEXT(each, siblings);
        if (poll(&(struct pollfd){each->fd, .events = POLLRDHUP}, 1, 0) <= 0)
            continue;
        char name[INET6_ADDRSTRLEN];
        name_peer(each->fd, name);
        part(limits, each);
        join_anonymous(limits, each, name);
        queue_abandon_wait(limits->queue, &each->abandoned);
    }
}

static void reclaim_places(struct connection_limits *limits, const char *user)
{
    const struct peer *own = find_peer(limits, IDENTIFIED, user);
    if (own && own->size >= limits->most_per_user)
        release_hung_up(limits, own);
    if (limits->present[IDENTIFIED] < limits->most_identified)
        return;
    /* Releasing can free other peers too, but only anonymous ones. */
    AUTO_FREE const struct peer **users = NULL;
    size_t count = 0;
    for (const struct peer *peer = LIST_FIRST(&limits->peers); peer; peer = LIST_NEXT(peer, link))
        if (peer->class == IDENTIFIED)
            // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
            *APPEND(users, count) = peer;
    for (size_t i = 0; i < count; i++)
        release_hung_up(limits, users[i]);
}

static bool identify(struct connection_limits *limits, struct client *client, const char *user,
                     struct error *error)
{
    static const char FULL[] = "too_many_connections";
    if (client->peer && client->peer == find_peer(limits, IDENTIFIED, user))
        return true;
    client->is_identifying = true;
    reclaim_places(limits, user);
    client->is_identifying = false;
    const struct peer *peer = find_peer(limits, IDENTIFIED, user);
    if (peer && peer->size >= limits->most_per_user)
        return error_set(error, FULL,
                         "%s has %u connections open, which is the limit; close some, or try "
                         "again shortly",
                         user, peer->size);
    if (limits->present[IDENTIFIED] >= limits->most_identified)
        return error_set(
            error, FULL,
            "the daemon has %u connections open, which is its limit; try again shortly",
            limits->most_identified);
    part(limits, client);
    join(limits, client, IDENTIFIED, user);
    client->abandoned = false;
    return true;
}

bool connection_limits_identify(struct connection_limits *limits, struct client *client,
                                const char *user, struct error *error)
{
    HOLD(&limits->lock);
    return identify(limits, client, user, error);
}
