/* Who is calling, and whether they administer the daemon. */
#pragma once

#include <sys/types.h>

#include "queue/quotas.h"
#include "store/tokens.h"

/* Besides root. The strings are borrowed. */
struct administrators {
    uid_t starter;
    const char **users;
    size_t user_count;
    const char *group; /* NULL for none */
};

struct caller {
    struct user user;
    struct token token; /* all zeros on the Unix socket */
};

/* Printable, without spaces, and of a length that fits. */
bool user_name_is_valid(const char *name);

/* The peer of a Unix socket. */
bool caller_from_socket(struct caller *caller, const struct administrators *administrators, int fd,
                        struct error *error);

/* The holder of the token in an Authorization header, which may be NULL. */
bool caller_from_header(struct caller *caller, const struct administrators *administrators,
                        struct store *store, const char *header, struct error *error);
