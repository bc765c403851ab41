/* Every mapping in force at one moment. It never changes, so a job can hold it across a reload. */
#pragma once

#include "conf/faults.h"
#include "mapping/mapping.h"
#include "model/model_file.h"

struct catalog {
    _Atomic int references;
    struct mapping *cpus; /* in the order read */
    size_t cpu_count;
    struct mapping_fault *faults;
    size_t fault_count;
    struct counter_set **sets; /* what the mappings share */
    size_t set_count;
    struct model_file **models; /* in the order read */
    size_t model_count;
};

/* The last mapping that matches the core, or NULL. It lives as long as the catalog. */
const struct mapping *catalog_match(const struct catalog *catalog,
                                    const struct cpu_identity *identity);
const struct mapping *catalog_find(const struct catalog *catalog, const char *name);

/* The same for models. A core that none matches has the one that is named as its mapping is. */
struct model_file *catalog_match_model(const struct catalog *catalog,
                                       const struct cpu_identity *identity);
struct model_file *catalog_find_model(const struct catalog *catalog, const char *name);

struct catalog *catalog_hold(struct catalog *catalog);
/* Accepts NULL. */
void catalog_release(struct catalog *catalog);

#define AUTO_CATALOG __attribute__((cleanup(catalog_release_at)))

static inline void catalog_release_at(struct catalog **catalog)
{
    catalog_release(*catalog);
}
