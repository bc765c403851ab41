#include "web/login.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "net/client.h"

static void void_key(struct login *login)
{
    if (login->launcher)
        unlink(login->launcher);
    free(TAKE(login->launcher));
    free(TAKE(login->key));
}

void login_renew(struct login *login)
{
    void_key(login);
    login->key = client_new_key();
}

/* In a time that does not tell how much of a guess was right. */
static bool bears(const char *authorization, const char *secret)
{
    if (!authorization || !secret)
        return false;
    AUTO_FREE char *expected = xasprintf("Bearer %s", secret);
    if (strlen(authorization) != strlen(expected))
        return false;
    volatile int difference = 0;
    for (size_t i = 0; expected[i]; i++)
        difference |= expected[i] ^ authorization[i];
    return difference == 0;
}

bool login_redeem(struct login *login, const char *authorization)
{
    if (!bears(authorization, login->key))
        return false;
    void_key(login);
    if (!login->token)
        login->token = client_new_key();
    return true;
}

bool login_admits(const struct login *login, const char *authorization)
{
    return bears(authorization, login->token);
}

void login_end(struct login *login)
{
    free(TAKE(login->token));
}

/* Returns 0 or an errno. The browser has a session of its own, so that it outlasts Ctrl-C. */
static int open_in_browser(char *file)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
    int failure = posix_spawnp(NULL, "xdg-open", &actions, &attributes,
                               (char *[]){"xdg-open", file, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

void login_launch(struct login *login, const char *link)
{
    const char *folder = getenv("TMPDIR");
    AUTO_FREE char *file =
        xasprintf("%s/uop-web-XXXXXX.html", folder && *folder == '/' ? folder : "/tmp");
    AUTO_CLOSE int fd = mkostemps(file, strlen(".html"), O_CLOEXEC);
    if (fd >= 0)
        login->launcher = TAKE(file);
    bool written =
        fd >= 0 &&
        dprintf(fd, "<!doctype html><meta http-equiv=refresh content='0; url=%s'>\n", link) > 0;
    int failure = written ? open_in_browser(login->launcher) : errno;
    if (failure)
        log_warning("cannot start a browser with xdg-open (%s); open the link yourself",
                    strerror(failure));
}

void login_free(struct login *login)
{
    void_key(login);
    free(login->token);
}
