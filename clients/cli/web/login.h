/* Who may use `uop web`'s port. A link's key works once, and buys the session's token. */
#pragma once

#include <stdbool.h>

/* Start with {0}. */
struct login {
    char *key;      /* of the latest link; NULL once it is used */
    char *token;    /* NULL while nobody is signed in */
    char *launcher; /* a file that holds the link, or NULL */
};

/* Voids any earlier key. */
void login_renew(struct login *login);
/* Each takes an Authorization header, or NULL. */
bool login_redeem(struct login *login, const char *authorization);
bool login_admits(const struct login *login, const char *authorization);
/* Voids the token. The next link buys a new one. */
void login_end(struct login *login);

/* Opens the link in a browser, through a private file: a command line is every user's to read. */
void login_launch(struct login *login, const char *link);

void login_free(struct login *login);
