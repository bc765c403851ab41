#include "compile/cache.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    ENTRIES = 32,
    MOST_BYTES = 32 << 20,
    MOST_MAKERS = 4,
    /* The system's headers and libraries are not in a key, so their upgrade counts after this. */
    LIFE_SECONDS = 300,
    INTERRUPT_CHECK_MS = 20,
};

struct entry {
    enum {
        EMPTY,
        BEING_MADE,
        MADE
    } state;
    uint8_t key[SHA256_BYTES];
    struct requester maker;
    int64_t made_ns, used_ns;
    struct product product;
};

struct product_cache {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_stopped;
    size_t bytes;
    struct entry entries[ENTRIES];
};

struct product_cache *product_cache_open(void)
{
    struct product_cache *cache = xcalloc(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->changed, NULL);
    return cache;
}

static void evict(struct product_cache *cache, struct entry *entry)
{
    cache->bytes -= entry->product.elf.size;
    product_free(&entry->product);
    *entry = (struct entry){0};
}

void product_cache_close(struct product_cache *cache)
{
    for (size_t i = 0; cache && i < ENTRIES; i++)
        product_free(&cache->entries[i].product);
    free(cache);
}

void product_cache_stop(struct product_cache *cache)
{
    HOLD(&cache->lock);
    cache->is_stopped = true;
    for (size_t i = 0; i < ENTRIES; i++)
        if (cache->entries[i].state == BEING_MADE)
            eventfd_write(cache->entries[i].maker.interrupt, 1);
}

static bool check_running(const struct product_cache *cache, struct error *error)
{
    return !cache->is_stopped ||
           error_set(error, "shutting_down", "the daemon stopped during the job");
}

static struct entry *find(struct product_cache *cache, const uint8_t *key)
{
    for (struct entry *entry = cache->entries; entry < cache->entries + ENTRIES; entry++) {
        if (entry->state == MADE && clock_now_ns() - entry->made_ns > LIFE_SECONDS * NS_PER_SECOND)
            evict(cache, entry);
        if (entry->state != EMPTY && memcmp(entry->key, key, SHA256_BYTES) == 0)
            return entry;
    }
    return NULL;
}

static struct entry *least_used(struct product_cache *cache, bool may_be_empty)
{
    struct entry *best = NULL;
    for (struct entry *entry = cache->entries; entry < cache->entries + ENTRIES; entry++)
        if ((entry->state == MADE || (may_be_empty && entry->state == EMPTY)) &&
            (!best || entry->used_ns < best->used_ns))
            best = entry;
    return best;
}

static void copy_product(struct product *to, const struct product *from)
{
    buffer_append(&to->elf, buffer_text(&from->elf), from->elf.size);
    notes_add_all(&to->warnings, &from->warnings);
    to->error = from->error;
}

/* A user may take a place only while more are free than that user has, so one or two users never
 * have them all. */
static bool has_room(const struct product_cache *cache, uint64_t user)
{
    unsigned taken = 0;
    for (const struct entry *entry = cache->entries; entry < cache->entries + ENTRIES; entry++)
        if (entry->state == BEING_MADE)
            taken += entry->maker.user == user ? 2 : 1;
    return taken < MOST_MAKERS;
}

/* Gives the entry that the caller must fill, or else NULL and the product. */
static struct entry *claim(struct product_cache *cache, const struct recipe *recipe,
                           struct product *product)
{
    HOLD(&cache->lock);
    while (!io_wait(recipe->requester.interrupt, POLLIN, 0)) {
        if (!check_running(cache, &product->error))
            return NULL;
        struct entry *entry = find(cache, recipe->key);
        if (entry && entry->state == MADE) {
            entry->used_ns = clock_now_ns();
            copy_product(product, &entry->product);
            return NULL;
        }
        if (!entry && has_room(cache, recipe->requester.user)) {
            entry = least_used(cache, true);
            evict(cache, entry);
            entry->state = BEING_MADE;
            entry->maker = recipe->requester;
            memcpy(entry->key, recipe->key, SHA256_BYTES);
            return entry;
        }
        thread_wait_until(&cache->changed, &cache->lock,
                          clock_now_ns() + INTERRUPT_CHECK_MS * NS_PER_MS);
    }
    error_set(&product->error, "cancelled", "the job was cancelled");
    return NULL;
}

/* A failure is kept only if the input is its cause. */
static bool is_worth_keeping(const struct product *product)
{
    const char *code = product->error.code;
    return code ? strcmp(code, "compile_error") == 0 || strcmp(code, "compile_limit") == 0 ||
                      strcmp(code, "link_error") == 0
                : product->elf.size <= MOST_BYTES;
}

static void fill(struct product_cache *cache, struct entry *entry, struct product *product)
{
    HOLD(&cache->lock);
    pthread_cond_broadcast(&cache->changed);
    if (!check_running(cache, &product->error) || !is_worth_keeping(product)) {
        evict(cache, entry);
        return;
    }
    while (cache->bytes + product->elf.size > MOST_BYTES)
        evict(cache, least_used(cache, false));
    copy_product(&entry->product, product);
    cache->bytes += product->elf.size;
    entry->state = MADE;
    entry->made_ns = entry->used_ns = clock_now_ns();
}

bool product_cache_get(struct product_cache *cache, const struct recipe *recipe,
                       struct product *product)
{
    struct entry *entry = claim(cache, recipe, product);
    if (entry) {
        recipe->make(recipe->context, product);
        fill(cache, entry, product);
    }
    return !product->error.code;
}
