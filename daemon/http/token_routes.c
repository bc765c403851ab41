#include "http/token_routes.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "base/calendar.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/users.h"

enum {
    MAX_DAYS = 3650,
    MS_PER_DAY = 86400000,
};

static const char INVALID[] = "invalid_field", FORBIDDEN[] = "forbidden";

static json_t *token_view(const struct token *token)
{
    return json_pack("{ss ss ss? so so ss ss?}", "id", token->id, "user", token->user, "name",
                     token->name[0] ? token->name : NULL, "created",
                     calendar_view(token->created_ms), "expires", calendar_view(token->expires_ms),
                     "issuer", token->issuer, "parent", token->parent[0] ? token->parent : NULL);
}

static bool read_name(struct token *token, const json_t *value, struct error *error)
{
    const char *name = json_string_value(value);
    snprintf(token->name, sizeof token->name, "%s", name ? name : "");
    text_make_printable(token->name);
    return (name && strcmp(name, token->name) == 0) ||
           error_set(error, INVALID, "name must be printable text of up to %d bytes",
                     MAX_TOKEN_TEXT);
}

static bool read_user(struct token *token, const json_t *value, struct error *error)
{
    const char *user = json_string_value(value);
    if (!user || !user_name_is_valid(user))
        return error_set(error, INVALID, "user must be a name of up to %d bytes, without spaces",
                         MAX_USER_NAME);
    snprintf(token->user, sizeof token->user, "%s", user);
    return true;
}

static bool read_days(struct token *token, const json_t *value, struct error *error)
{
    double days = json_number_value(value);
    if (!(days > 0 && days <= MAX_DAYS))
        return error_set(error, INVALID, "`expires_days` must be a number above 0, up to %d",
                         MAX_DAYS);
    token->expires_ms = token->created_ms + llround(days * MS_PER_DAY);
    return true;
}

static bool read_field(struct token *token, const char *name, const json_t *value,
                       struct error *error)
{
    static const struct {
        const char *name;
        bool (*read)(struct token *, const json_t *, struct error *);
    } fields[] = {{"name", read_name}, {"user", read_user}, {"expires_days", read_days}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (strcmp(name, fields[i].name) == 0)
            return json_is_null(value) || fields[i].read(token, value, error);
    return error_set(error, "unknown_field",
                     "unknown field \"%.100s\"; a token takes name, user and expires_days", name);
}

/* No body asks for the defaults. */
static bool read_requested_state(struct context *context, struct token *token)
{
    struct error *error = &context->error;
    AUTO_JSON json_t *document =
        context->call->body->size ? context_read_body(context) : json_object();
    if (!json_is_object(document))
        return document && error_set(error, INVALID, "a request must be a JSON object");
    const char *name;
    json_t *value;
    json_object_foreach (document, name, value)
        if (!read_field(token, name, value, error))
            return false;
    return true;
}

static bool may_manage(struct context *context, const struct token *token)
{
    const struct user *user = context->call->user;
    return user->is_admin || strcmp(user->name, token->user) == 0 ||
           error_set(&context->error, FORBIDDEN,
                     "only an administrator may manage another user's tokens, and %s is not one",
                     user->name);
}

/* A stolen token must not be able to make one that outlasts it. */
static void inherit(struct token *token, const struct call *call)
{
    const struct token *parent = call->token;
    snprintf(token->issuer, sizeof token->issuer, "%s", parent ? parent->issuer : call->user->name);
    if (!parent)
        return;
    snprintf(token->parent, sizeof token->parent, "%s", parent->id);
    if (parent->expires_ms && (!token->expires_ms || token->expires_ms > parent->expires_ms))
        token->expires_ms = parent->expires_ms;
}

struct reply post_token(struct context *context)
{
    const struct call *call = context->call;
    struct token token = {.created_ms = clock_calendar_ms()};
    snprintf(token.user, sizeof token.user, "%s", call->user->name);
    if (!read_requested_state(context, &token) || !may_manage(context, &token))
        return routes_refuse(&context->error);
    inherit(&token, call);
    char secret[TOKEN_SECRET_LENGTH + 1];
    if (!tokens_create(context->service->store, &token, secret, &context->error))
        return routes_refuse(&context->error);
    log_info("%s created token %s for %s%s%s", call->user->name, token.id, token.user,
             call->token ? ", using token " : "", token.parent);
    struct reply reply = {.status = MHD_HTTP_CREATED, .body = token_view(&token)};
    json_object_set_new(reply.body, "token", json_string(secret));
    return reply;
}

struct reply get_tokens(struct context *context)
{
    const struct user *user = context->call->user;
    AUTO_FREE struct token *tokens = NULL;
    size_t count = 0;
    if (!tokens_list(context->service->store, user->is_admin ? NULL : user->name, &tokens, &count,
                     &context->error))
        return routes_refuse(&context->error);
    json_t *views = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(views, token_view(&tokens[i]));
    return reply_ok(json_pack("{so}", "tokens", views));
}

struct reply delete_token(struct context *context)
{
    struct store *store = context->service->store;
    struct token token;
    int count;
    if (!tokens_find(store, context->name, &token, &context->error) ||
        !may_manage(context, &token) || !tokens_revoke(store, token.id, &count, &context->error))
        return routes_refuse(&context->error);
    AUTO_FREE char *others = xasprintf(", and %d made with it", count - 1);
    log_info("%s revoked token %s of %s%s", context->call->user->name, token.id, token.user,
             count > 1 ? others : "");
    return reply_ok(token_view(&token));
}
