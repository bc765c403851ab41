#include "queue/item_search.h"

#include "base/memory.h"

/* Of the items during which a server died, one runs at a time. The one that caused it then takes
 * no other with it twice. */
static bool is_free(const struct item_search *search, int64_t item)
{
    return !attempt_buffer_has(search->buffer, item) && !slots_have_item(search->slots, item) &&
           !(slots_have_suspect(search->slots) && job_store_count_crashes(search->store, item));
}

static bool search_lane(struct item_search *search, const struct submission *submission, int lane,
                        bool retries)
{
    sqlite3_stmt *rows = job_store_waiting(search->store, submission, lane, retries);
    while ((search->found = sqlite3_column_int64(store_next(search->store, rows), 0)))
        if (is_free(search, search->found))
            return true;
    return false;
}

/* A restart may have taken away the cores that an item asks for. Any other then fails it. */
static bool search_stranded(struct item_search *search, const struct submission *submission)
{
    struct store *store = search->store;
    for (int lane = NO_LANE; (lane = job_store_next_lane(store, submission, lane)) != NO_LANE;) {
        bool needs_core = lane >= 0 || type_of_lane(lane);
        if (needs_core && !slots_serve(search->slots, lane) &&
            search_lane(search, submission, lane, false))
            return true;
    }
    return false;
}

bool item_search_in(void *context, struct open_submission *open)
{
    struct item_search *search = context;
    const struct submission *submission = &open->submission;
    const struct slot_pool *pool = search->pool;
    search->buffer = &open->buffer;
    bool predicts = pool->lane == LANE_PREDICTION;
    if ((!predicts && submission->kind == SUBMISSION_PREDICTION) ||
        !slots_have_room(search->slots, pool, submission))
        return false;
    /* A batch can wait, and must leave room for cancelling and removing. */
    if (submission->kind == SUBMISSION_BATCH)
        store_require_room(search->store, 0);
    bool retries_first = !predicts && !pool->is_noisy && submission->counts.retrying;
    const int lanes[] = {pool->lane, predicts ? LANE_MEASURED : ANY_CORE,
                         pool->type ? lane_of_type(pool->type) : NO_LANE};
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        if (slot_pool_serves(pool, lanes[i]) &&
            !slots_prefer_elsewhere(search->slots, pool, submission, lanes[i]) &&
            ((retries_first && search_lane(search, submission, lanes[i], true)) ||
             search_lane(search, submission, lanes[i], false)))
            return true;
    return !predicts && search_stranded(search, submission);
}
