#include "net/send_uploads.h"

#include <string.h>

#include "base/memory.h"

static bool send_unless_stored(struct client *client, const struct upload *upload)
{
    AUTO_FREE char *path = client_path("/v1/files/", upload->hash, "");
    AUTO_JSON json_t *stored =
        client_call(client, &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    if (client->status != 404)
        return stored;
    stored = client_call(client,
                         &(struct call){.method = "POST", .path = "/v1/files", .upload = upload});
    if (!stored || strcmp(json_text(stored, "file", ""), upload->hash) == 0)
        return stored;
    log_error("%s changed while it was being sent", upload->path);
    return false;
}

bool uploads_send(struct client *client)
{
    const struct uploads *uploads = &client->arguments->uploads;
    for (size_t i = 0; i < uploads->count; i++)
        if (!send_unless_stored(client, &uploads->items[i]))
            return false;
    return true;
}
