#include "host/core_type.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/text.h"

/* The implementer and the part, without the revision. */
static const uint64_t DESIGN_BITS = 0xff00fff0;

struct design {
    uint64_t id, capacity;
};

struct designs {
    struct design *items;
    size_t count;
};

/* 0 where there is none. */
static uint64_t read_number(const char *sysfs, int core, const char *name)
{
    AUTO_FREE char *text = io_read_text("%s/devices/system/cpu/cpu%d/%s", sysfs, core, name);
    uint64_t number;
    return text && text_to_number(text, &number) ? number : 0;
}

static uint64_t read_design(const char *sysfs, int core)
{
    return read_number(sysfs, core, "regs/identification/midr_el1") & DESIGN_BITS;
}

static struct design *find_or_add(struct designs *designs, uint64_t id)
{
    for (size_t i = 0; i < designs->count; i++)
        if (designs->items[i].id == id)
            return &designs->items[i];
    struct design *design = APPEND(designs->items, designs->count);
    *design = (struct design){.id = id};
    return design;
}

/* Cores of one design can have different clocks, so the fastest speaks for it. */
static struct designs read_designs(const char *sysfs)
{
    struct designs designs = {0};
    for (int core = 0; core < CPU_SETSIZE; core++) {
        uint64_t id = read_design(sysfs, core);
        if (!id)
            continue;
        uint64_t capacity = read_number(sysfs, core, "cpu_capacity");
        struct design *design = find_or_add(&designs, id);
        design->capacity = MAX(design->capacity, capacity);
    }
    return designs;
}

/* Where the firmware gives no capacities, any fixed order still keeps the designs apart. */
static bool outranks(struct design a, struct design b)
{
    return a.capacity != b.capacity ? a.capacity > b.capacity : a.id > b.id;
}

enum core_type core_type_from_sysfs(const char *sysfs, int core)
{
    uint64_t id = read_design(sysfs, core);
    if (!id)
        return CORE_TYPE_UNIFORM;
    struct designs designs = read_designs(sysfs);
    struct design own = *find_or_add(&designs, id);
    enum core_type type = CORE_TYPE_PERFORMANCE;
    for (size_t i = 0; i < designs.count; i++)
        type += type < CORE_TYPE_LOW_POWER && outranks(designs.items[i], own);
    free(designs.items);
    return designs.count > 1 ? type : CORE_TYPE_UNIFORM;
}
