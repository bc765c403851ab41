/* uop token create, list and revoke */
#include "base/memory.h"
#include "cmd/shared_options.h"
#include "util/columns.h"
#include "util/datetime.h"
#include "util/print.h"

static const char *user;

/* It is alone on standard output, so that it can go straight to a file. */
static void print_new_token(const json_t *token)
{
    print_line("%s", json_text(token, "token", ""));
    log_info("made token %s for %s; it is shown only this once", json_text(token, "id", ""),
             json_text(token, "user", ""));
}

static enum exit_status run_token_create(struct client *client, char **operands)
{
    AUTO_JSON json_t *request = json_pack("{ss* ss*}", "name", operands[0], "user", user);
    if (!request || json_object_size(request) != (size_t) !!operands[0] + !!user)
        return usage_error("a token's name and user must be UTF-8 text");
    json_object_update(request, request_options.fields);
    struct call call = {"POST", "/v1/tokens", request, .only_once = true};
    return client_show(client, client_call(client, &call), print_new_token);
}

static void print_tokens(const json_t *answer)
{
    if (!json_array_size(json_object_get(answer, "tokens"))) {
        log_info("no tokens were found; 'uop token create' makes one");
        return;
    }
    AUTO_JSON json_t *table = json_pack("[[sssss]]", "id", "user", "created", "expires", "name");
    size_t i;
    json_t *token;
    json_array_foreach (json_object_get(answer, "tokens"), i, token) {
        AUTO_FREE char *created = datetime_show(json_text(token, "created", ""));
        AUTO_FREE char *expires = datetime_show(json_text(token, "expires", "never"));
        json_array_append_new(table, json_pack("[sssss]", json_text(token, "id", ""),
                                               json_text(token, "user", ""), created, expires,
                                               json_text(token, "name", "")));
    }
    columns_print((struct column_layout){"l", .gap = 2}, table);
}

static enum exit_status run_token_list(struct client *client, char **operands)
{
    (void)operands;
    return client_show(client, client_get(client, "/v1/tokens"), print_tokens);
}

static enum exit_status run_token_revoke(struct client *client, char **operands)
{
    if (!operands[0] || !*operands[0])
        return usage_error("give the token's id, as 'uop token list' shows it");
    AUTO_FREE char *path = client_path("/v1/tokens/", operands[0], "");
    AUTO_JSON json_t *answer =
        client_call(client, &(struct call){.method = "DELETE", .path = path});
    if (answer && output_options.json)
        print_json(answer);
    return answer ? EXIT_DONE : EXIT_NO_DAEMON;
}

const struct command token_command = {
    .name = "token",
    .summary = "create, list or revoke tokens for https",
    .usage = "Usage: uop token ACTION\n"
             "Manage the tokens that a daemon asks for over TCP.\n"
             "\n",
    .examples = "Examples: (umask 077; uop -H ssh://HOST token create laptop > ~/.uop-token)\n"
                "          uop token list\n"
                "          uop token revoke 94a49c870846d0fa\n",
};

const struct command token_create_command = {
    .name = "create",
    .summary = "print a new token, which is shown only once",
    .parent = &token_command,
    .operands = "[NAME]",
    .options = OPTIONS({"--user USER", "create it for another user; only administrators can",
                        set_text, .target = &user},
                       {"--expires-days N", "let it expire after N days (default: never)",
                        set_number_field, FIELD("expires_days")}),
    .max_operands = 1,
    .daemon = SHARED_DAEMON,
    .run = run_token_create,
};

const struct command token_list_command = {
    .name = "list",
    .summary = "list your tokens; an administrator sees everyone's",
    .parent = &token_command,
    .daemon = SHARED_DAEMON,
    .run = run_token_list,
};

const struct command token_revoke_command = {
    .name = "revoke",
    .summary = "revoke a token, and all that were created with it",
    .parent = &token_command,
    .operands = "ID",
    .max_operands = 1,
    .daemon = SHARED_DAEMON,
    .run = run_token_revoke,
};
