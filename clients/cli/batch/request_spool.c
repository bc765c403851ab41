#include "batch/request_spool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/tempfile.h"

static bool read_shard(const char *text, struct run *run)
{
    AUTO_FREE char *copy = xstrdup(text);
    char *slash = strchr(copy, '/');
    uint64_t shard, shards;
    if (!slash)
        return false;
    *slash = '\0';
    if (!text_to_number(text_trim(copy), &shard) || !text_to_number(text_trim(slash + 1), &shards))
        return false;
    run->shard = shard;
    run->shards = shards;
    return shard < shards && shards <= MAX_RUN_ITEMS;
}

enum exit_status request_spool_start(struct request_spool *spool, const struct arguments *arguments)
{
    *spool = (struct request_spool){.run.shards = 1,
                                    .defaults = json_copy(arguments->fields),
                                    .spool = tempfile_open(),
                                    .hash = 0xcbf29ce484222325};
    if (arguments->shard && !read_shard(arguments->shard, &spool->run))
        return usage_error("--shard takes I/N with I from 0 to N-1, such as 0/4, not \"%s\"",
                           arguments->shard);
    return EXIT_DONE;
}

void request_spool_free(struct request_spool *spool)
{
    json_decref(spool->defaults);
    file_close(&spool->spool);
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

/* A spooled line is the kind, the note, a tab, which JSON never holds, and the document. */
static bool add(struct request_spool *spool, char kind, const json_t *document, const json_t *note)
{
    struct run *run = &spool->run;
    if (run->items++ % run->shards == run->shard) {
        AUTO_FREE char *noted = note ? json_dumps(note, JSON_COMPACT | JSON_DIGITS) : NULL;
        AUTO_FREE char *text = json_dumps(document, JSON_COMPACT);
        fprintf(spool->spool, "%c%s\t%s\n", kind, noted ? noted : "{}", text);
    }
    /* Not the file's name, which each machine may spell its own way. */
    digest(spool, json_object_get(note, "published"));
    digest(spool, document);
    if (run_size(run) <= MAX_SHARD_ITEMS && run->items <= MAX_RUN_ITEMS)
        return true;
    log_error("a batch may have up to %d items; split up to %d with --shard I/N", MAX_SHARD_ITEMS,
              MAX_RUN_ITEMS);
    return false;
}

bool request_spool_add(struct request_spool *spool, const json_t *request, const json_t *note)
{
    return add(spool, '+', request, note);
}

bool request_spool_add_failure(struct request_spool *spool, const char *label,
                               const struct error *error, const json_t *note)
{
    AUTO_JSON json_t *job =
        json_pack("{sn ss s{ss*} s{ss ss}}", "id", "state", "failed", "request", "label", label,
                  "error", "code", error->code, "detail", error->detail);
    return add(spool, '-', job, note);
}

void request_spool_seal(struct request_spool *spool)
{
    digest(spool, spool->defaults);
    snprintf(spool->run.digest, sizeof spool->run.digest, "%016" PRIx64, spool->hash);
}

void request_spool_rewind(struct request_spool *spool)
{
    tempfile_rewind(spool->spool);
    spool->position = 0;
}

bool request_spool_next(struct request_spool *spool, struct task *task)
{
    if (spool->position == run_size(&spool->run))
        return false;
    if (getline(&spool->line, &spool->line_capacity, spool->spool) < 0)
        log_fatal("cannot read a temporary file back");
    char *rest = spool->line + 1;
    *task = (struct task){.index = run_index(&spool->run, spool->position++),
                          .note = strsep(&rest, "\t")};
    *(spool->line[0] == '+' ? &task->request : &task->failure) = strsep(&rest, "\n");
    return true;
}

size_t run_size(const struct run *run)
{
    return (run->items + run->shards - 1 - run->shard) / run->shards;
}

size_t run_index(const struct run *run, size_t position)
{
    return run->shard + position * run->shards;
}

json_t *run_view(const struct run *run)
{
    return json_pack("{si si si ss}", "shard", (int)run->shard, "shards", (int)run->shards, "items",
                     (int)run->items, "digest", run->digest);
}

bool run_read(struct run *run, const json_t *view)
{
    json_int_t shard, shards, items;
    const char *text;
    if (json_unpack((json_t *)view, "{sI sI sI ss}", "shard", &shard, "shards", &shards, "items",
                    &items, "digest", &text) < 0 ||
        shard < 0 || shard >= shards || shards > MAX_RUN_ITEMS || items < 1 ||
        items > MAX_RUN_ITEMS || strlen(text) != DIGEST_DIGITS)
        return false;
    *run = (struct run){(size_t)shard, (size_t)shards, (size_t)items, ""};
    memcpy(run->digest, text, DIGEST_DIGITS);
    return true;
}
