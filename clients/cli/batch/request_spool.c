#include "batch/request_spool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "util/intern.h"
#include "util/tempfile.h"

struct request_spool request_spool_new(json_t *defaults)
{
    return (struct request_spool){.shard.count = 1,
                                  .defaults = json_copy(defaults),
                                  .file = tempfile_open(),
                                  .hash = 0xcbf29ce484222325};
}

bool request_spool_choose_shard(struct request_spool *spool, const char *text)
{
    AUTO_FREE char *copy = xstrdup(text ? text : "0/1");
    char *rest = copy, *first = strsep(&rest, "/");
    uint64_t number, count;
    if (!rest || !text_to_number(text_trim(first), &number) ||
        !text_to_number(text_trim(rest), &count) || number >= count || count > MAX_TOTAL_ITEMS) {
        log_error("--shard takes I/N with I from 0 to N-1, such as 0/4, not \"%s\"", text);
        return false;
    }
    spool->shard.number = number;
    spool->shard.count = count;
    return true;
}

void request_spool_free(struct request_spool *spool)
{
    json_decref(spool->defaults);
    file_close(&spool->file);
    free(spool->line);
}

/* FNV-1a: the digest guards against mistakes, not forgery. */
static int mix(const char *bytes, size_t size, void *state)
{
    uint64_t *hash = state;
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
    return 0;
}

static void digest(struct request_spool *spool, const json_t *value)
{
    if (value)
        json_dump_callback(value, mix, &spool->hash,
                           JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
}

/* A spooled line is the kind, the input, a tab, which JSON never holds, and the document. */
static bool add(struct request_spool *spool, char kind, const json_t *document, const json_t *input)
{
    struct shard *shard = &spool->shard;
    if (shard->total_items++ % shard->count == shard->number) {
        AUTO_FREE char *origin = input ? json_dumps(input, JSON_COMPACT | JSON_DIGITS) : NULL;
        AUTO_FREE char *text = json_dumps(document, JSON_COMPACT);
        fprintf(spool->file, "%c%s\t%s\n", kind, origin ? origin : "{}", text);
    }
    /* Not the file's name, which each machine may spell its own way. */
    digest(spool, json_object_get(input, "published"));
    digest(spool, document);
    if (shard_size(shard) <= MAX_SHARD_ITEMS && shard->total_items <= MAX_TOTAL_ITEMS)
        return true;
    log_error("a batch may have up to %d items; split up to %d with --shard I/N", MAX_SHARD_ITEMS,
              MAX_TOTAL_ITEMS);
    return false;
}

bool request_spool_add(struct request_spool *spool, const json_t *request, const json_t *input)
{
    return add(spool, '+', request, input);
}

bool request_spool_add_failure(struct request_spool *spool, const char *label,
                               const struct error *error, const json_t *input)
{
    AUTO_JSON json_t *job =
        json_pack("{sn ss s{ss*} s{ss ss}}", "id", "state", "failed", "request", "label", label,
                  "error", "code", error->code, "detail", error->detail);
    return add(spool, '-', job, input);
}

void request_spool_seal(struct request_spool *spool)
{
    digest(spool, spool->defaults);
    spool->shard.digest = intern_printf("%016" PRIx64, spool->hash);
}

void request_spool_rewind(struct request_spool *spool)
{
    tempfile_rewind(spool->file);
    spool->position = 0;
}

bool request_spool_next(struct request_spool *spool, struct spooled_item *item)
{
    if (spool->position == shard_size(&spool->shard))
        return false;
    if (getline(&spool->line, &spool->line_capacity, spool->file) < 0)
        log_fatal("cannot read a temporary file back");
    char *rest = spool->line + 1;
    *item = (struct spooled_item){.index = shard_index(&spool->shard, spool->position++),
                                  .input = strsep(&rest, "\t")};
    *(spool->line[0] == '+' ? &item->request : &item->failure) = strsep(&rest, "\n");
    return true;
}
