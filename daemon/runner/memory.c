#include "runner/memory.h"

#include "measure/report.h"
#include "runner/confine.h"
#include "runner/system.h"

enum {
    /* Pages beyond these share frames, so that code which roams stays in cache. Sharing starts late
     * because some cores miss their first-level cache on a line that has two addresses. */
    OWN_FRAMES = 16,
    SHARED_FRAMES = 2,
    LARGEST_PAGE = 65536,
    SHARED_FRAME_BYTES = SHARED_FRAMES * LARGEST_PAGE,
    POOL_BYTES = SHARED_FRAME_BYTES + MAX_SHARED_BYTES + MAX_REGIONS * LARGEST_PAGE,
};

static volatile uint64_t touched_pages;
static uint64_t frames[OWN_FRAMES + SHARED_FRAMES]; /* an address of each */

long memory_open_pool(void)
{
    long fd = system_call(SYS_memfd_create, (long)"pool", 0);
    return fd < 0 ? fd : system_call(SYS_ftruncate, fd, POOL_BYTES);
}

/* A negative `pool_offset` asks for pages of its own. */
static bool map_pages(uint64_t start, uint64_t size, int64_t pool_offset)
{
    bool own = pool_offset < 0;
    return system_call(SYS_mmap, start, size, DATA_PROTECTION, own ? OWN_FLAGS : SHARED_FLAGS,
                       own ? -1 : RUNNER_POOL_FD, own ? 0 : pool_offset) == (long)start;
}

static uint64_t first_word(uint64_t address)
{
    const struct scratch_words *scratch = &the_plan()->scratch;
    uint64_t area = (address - SCRATCH_ADDRESS) / SCRATCH_STRIDE;
    return area < SCRATCH_AREAS && scratch->areas >> area & 1 ? scratch->words[area]
                                                              : scratch_fill(address);
}

static void fill_frame(unsigned frame)
{
    uint64_t size = the_plan()->page_size, *words = (uint64_t *)frames[frame];
    uint64_t value =
        frame < OWN_FRAMES ? first_word(frames[frame]) : scratch_pointer(SCRATCH_SHARED_AREA);
    for (uint64_t i = 0; i < size / sizeof value; i += 4)
        words[i] = words[i + 1] = words[i + 2] = words[i + 3] = value;
}

enum touch memory_touch(uint64_t address)
{
    const struct plan *plan = the_plan();
    uint64_t size = plan->page_size, page = address & -size, number = touched_pages;
    if (number * size >= MAX_TOUCHED_BYTES)
        return TOUCH_OVER_LIMIT;
    bool own = number < OWN_FRAMES || plan->keeps_memory;
    unsigned frame = own ? number % OWN_FRAMES : OWN_FRAMES + number % SHARED_FRAMES;
    if (!map_pages(page, size, own ? -1 : (int64_t)(number % SHARED_FRAMES * size)))
        return TOUCH_IMPOSSIBLE;
    if (own || !frames[frame]) {
        frames[frame] = page;
        fill_frame(frame);
    }
    touched_pages = number + 1;
    return TOUCH_MAPPED;
}

uint64_t memory_touched_bytes(void)
{
    return touched_pages * the_plan()->page_size;
}

void memory_refill(void)
{
    for (unsigned frame = 0; the_plan()->refills_scratch && frame < OWN_FRAMES + SHARED_FRAMES;
         frame++)
        if (frames[frame])
            fill_frame(frame);
}

/* A bijection on numbers of that many bits, with no pattern that a prefetcher could follow. */
static uint64_t scramble(uint64_t number, unsigned bits)
{
    uint64_t mask = (1ULL << bits) - 1;
    for (int round = 0; round < 4; round++) {
        number = (number * 0x9e3779b97f4a7c15 + round) & mask;
        number ^= number >> (bits + 1) / 2;
    }
    return number;
}

/* Writing the links in their own order leaves the caches as a lap of the chain would. The lap ends
 * at the first line, where the snippet starts. */
static void link_chain(const struct region *region)
{
    uint64_t lines = region->size / CHAIN_STRIDE, previous = region->address;
    unsigned bits = 64 - __builtin_clzll(lines);
    for (uint64_t i = 0; i < 1ULL << bits; i++) {
        uint64_t line = scramble(i, bits);
        if (line == 0 || line >= lines)
            continue;
        *(uint64_t *)previous = region->address + line * CHAIN_STRIDE;
        previous = region->address + line * CHAIN_STRIDE;
    }
    *(uint64_t *)previous = region->address;
}

/* Fills from `start` to `end` of the region. */
static void repeat(const struct region *region, uint64_t start, uint64_t end,
                   const uint8_t *pattern, uint64_t period)
{
    uint8_t *bytes = (uint8_t *)region->address;
    for (uint64_t i = start, from = start < end ? start % period : 0; i < end; i++) {
        bytes[i] = pattern[from];
        from = from + 1 == period ? 0 : from + 1;
    }
}

static int files[MAX_REGIONS];
static unsigned file_count;

void memory_add_file(int fd)
{
    if (file_count < MAX_REGIONS)
        files[file_count++] = fd;
}

/* A copy, not a mapping: the snippet may write to it, and it can have huge pages. */
static bool copy_file(const struct region *region, uint64_t start, uint64_t end)
{
    uint64_t period = region->file_size, first_end = start + period < end ? start + period : end;
    for (uint64_t at = start; at < first_end;) {
        uint64_t from = at % period, left = first_end - at;
        long size = system_call(SYS_pread64, files[region->file], region->address + at,
                                left < period - from ? left : period - from, from);
        if (size <= 0)
            return false;
        at += size;
    }
    uint8_t *bytes = (uint8_t *)region->address;
    for (uint64_t at = first_end; at < end; at++)
        bytes[at] = bytes[at - period];
    return true;
}

static bool fill_region(const struct region *region, uint64_t start, uint64_t end, uint64_t draw)
{
    if (region->file_size)
        return copy_file(region, start, end);
    if (region->chain)
        link_chain(region);
    else if (region->random.lane_bytes)
        random_fill_write(&region->random, draw, start, (uint8_t *)region->address + start,
                          end - start);
    else
        repeat(region, start, end, (const uint8_t *)(IMAGE_ADDRESS + region->pattern),
               region->pattern_size);
    return true;
}

void memory_fill(const struct region *region, uint64_t draw)
{
    fill_region(region, 0, region->filled, draw);
}

void memory_refresh(void)
{
    static uint64_t draws;
    const struct plan *plan = the_plan();
    for (uint32_t i = 0; i < plan->region_count; i++) {
        struct window window = plan->regions[i].refreshed;
        if (window.size)
            fill_region(&plan->regions[i], window.offset, window.offset + window.size, draws);
    }
    draws++;
}

static bool map_region(const struct region *region, uint64_t *mapped_end)
{
    uint64_t page = the_plan()->page_size;
    uint64_t start = region->address & -page,
             end = (region->address + region->size + page - 1) & -page;
    start = start > *mapped_end ? start : *mapped_end; /* the one before may end in this page */
    int64_t pool_offset = region->pool_offset < 0 ? -1 : SHARED_FRAME_BYTES + region->pool_offset;
    if (start < end && !map_pages(start, end - start, pool_offset))
        return false;
    *mapped_end = end;
    /* Where the kernel allows huge pages, a large region tests the caches rather than the TLB. */
    if (start < end && region->filled == region->size)
        system_call(SYS_madvise, start, end - start, MADV_HUGEPAGE);
    return fill_region(region, 0, region->filled, 0);
}

uint64_t memory_map_regions(void)
{
    const struct plan *plan = the_plan();
    uint64_t code = plan->code_address, mapped_end = 0;
    if (code != IMAGE_ADDRESS && system_call(SYS_mmap, code, plan->image_size, CODE_PROTECTION,
                                             SHARED_FLAGS, RUNNER_IMAGE_FD, 0) != (long)code)
        return code;
    for (uint32_t i = 0; i < plan->region_count; i++)
        if (!map_region(&plan->regions[i], &mapped_end))
            return plan->regions[i].address;
    return 0;
}
