#include "model/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_MODEL_BYTES = 4 << 20
};

/* NULL after saying why it cannot be sent. */
static json_t *read_file(const char *path)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    AUTO_BUFFER struct buffer bytes = {0};
    int status = fd < 0 ? -errno : buffer_read(&bytes, fd, MAX_MODEL_BYTES);
    json_t *text = status < 0 ? NULL : json_string(buffer_text(&bytes));
    if (status == -EFBIG)
        log_error("%s is too large; a model's file has at most 4 MiB", path);
    else if (status < 0)
        log_error("cannot read %s: %s", path, strerror(-status));
    else if (!bytes.size)
        log_error("%s is empty", path);
    else if (json_string_length(text) != bytes.size)
        log_error("%s is not UTF-8 text; save it as that", path);
    else
        return text;
    json_decref(text);
    return NULL;
}

static json_t *fetch_file(struct client *client, const char *path, enum exit_status *status)
{
    AUTO_JSON json_t *request = json_pack("{so}", "text", read_file(path));
    if (!request) {
        *status = EXIT_USAGE;
        return NULL;
    }
    json_t *model = client_call(
        client, &(struct call){.method = "POST", .path = "/v1/model-texts", .document = request});
    if (model)
        json_object_set_new(model, "file", json_printable(path));
    else if (client->status == 400)
        *status = usage_error("%s is not a valid model", path);
    return model;
}

static json_t *fetch_named(struct client *client, const char *name, enum exit_status *status)
{
    AUTO_JSON json_t *list = name ? NULL : client_get(client, "/v1/models");
    if (!name && !list)
        return NULL;
    name = json_text(list, "host", name);
    if (!name) {
        log_error("no model matches this host; 'uop model learn' makes one");
        *status = EXIT_JOB_FAILED;
        return NULL;
    }
    AUTO_FREE char *path = client_path("/v1/models/", name, "");
    return client_get(client, path);
}

json_t *model_fetch(struct client *client, const char *name, enum exit_status *status)
{
    *status = EXIT_NO_DAEMON;
    bool is_file = name && (strchr(name, '/') || strstr(name, ".yaml") || strstr(name, ".yml"));
    json_t *model = (is_file ? fetch_file : fetch_named)(client, name, status);
    if (model)
        *status = EXIT_DONE;
    return model;
}

json_t *model_classes_by_form(const json_t *model)
{
    json_t *classes = json_object(), *class, *form;
    size_t i, j;
    json_array_foreach (json_object_get(model, "classes"), i, class)
        json_array_foreach (json_object_get(class, "forms"), j, form)
            json_object_set(classes, json_string_value(form), class);
    return classes;
}
