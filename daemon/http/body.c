#include "http/body.h"

#include "request/batch_parser.h"

enum {
    ROOM_CHECK_BYTES = 1 << 20
};

static bool check_size(const struct body *body, uint64_t size, struct error *error)
{
    return size <= body->limit ||
           error_set(error, "too_large", "this route's body may be up to %zu bytes long",
                     body->limit);
}

bool body_start(struct body *body, struct store *store, enum body_kind kind, uint64_t declared_size,
                struct error *error)
{
    static const size_t limits[] = {[BODY_TEXT] = MAX_REQUEST_BYTES,
                                    [BODY_BATCH] = MAX_BATCH_BYTES,
                                    [BODY_UPLOAD] = MAX_FILE_BYTES};
    *body = (struct body){store, .limit = limits[kind]};
    if (!check_size(body, declared_size, error))
        return false;
    if (kind == BODY_UPLOAD)
        return files_start_upload(store, &body->upload, declared_size, error);
    return kind == BODY_TEXT || (body->batch = store_scratch_file(store, declared_size, error));
}

/* A body may have declared no size, and others may arrive beside it. */
static bool check_room(struct store *store, struct error *error)
{
    store_begin(store);
    store_require_room(store, ROOM_CHECK_BYTES);
    return store_end(store, error);
}

bool body_add(struct body *body, const char *piece, size_t size, struct error *error)
{
    if (!check_size(body, body->size += size, error))
        return false;
    FILE *file = body->batch ? body->batch : body->upload.file;
    if (!file) {
        buffer_append(&body->text, piece, size);
        return true;
    }
    if (body->size % ROOM_CHECK_BYTES < size && !check_room(body->store, error))
        return false;
    return (fwrite(piece, size, 1, file) == 1 && fflush(file) == 0) ||
           store_explain_errno(body->store, error);
}

void body_free(struct body *body)
{
    buffer_free(&body->text);
    if (body->batch)
        fclose(body->batch);
    files_end_upload(body->store, &body->upload);
}
