/* uop token create, list and revoke */
#include "base/memory.h"
#include "cmd/commands.h"
#include "util/datetime.h"
#include "util/print.h"

enum exit_status command_token_create(struct client *client, char **operands)
{
    const struct arguments *arguments = client->arguments;
    AUTO_JSON json_t *request =
        json_pack("{ss* ss*}", "name", operands[0], "user", arguments->user);
    if (!request || json_object_size(request) != (size_t) !!operands[0] + !!arguments->user)
        return usage_error("a token's name and user must be UTF-8 text");
    json_object_update(request, arguments->fields);
    AUTO_JSON json_t *token = client_call(client, &(struct call){.method = "POST",
                                                                 .path = "/v1/tokens",
                                                                 .document = request,
                                                                 .only_once = true});
    if (!token)
        return EXIT_NO_DAEMON;
    if (arguments->json) {
        print_json(token);
        return EXIT_DONE;
    }
    /* Alone on standard output, so that it can go straight to a file. */
    print_line("%s", json_text(token, "token", ""));
    log_info("made token %s for %s; it is shown only this once", json_text(token, "id", ""),
             json_text(token, "user", ""));
    return EXIT_DONE;
}

enum exit_status command_token_list(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *answer = client_get(client, "/v1/tokens");
    if (!answer)
        return EXIT_NO_DAEMON;
    if (client->arguments->json) {
        print_json(answer);
        return EXIT_DONE;
    }
    if (!json_array_size(json_object_get(answer, "tokens"))) {
        log_info("no tokens were found; 'uop token create' makes one");
        return EXIT_DONE;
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
    return EXIT_DONE;
}

enum exit_status command_token_revoke(struct client *client, char **operands)
{
    if (!operands[0] || !*operands[0])
        return usage_error("give the token's id, as 'uop token list' shows it");
    AUTO_FREE char *path = client_path("/v1/tokens/", operands[0], "");
    AUTO_JSON json_t *answer =
        client_call(client, &(struct call){.method = "DELETE", .path = path});
    if (answer && client->arguments->json)
        print_json(answer);
    return answer ? EXIT_DONE : EXIT_NO_DAEMON;
}
