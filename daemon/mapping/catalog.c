#include "mapping/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "conf/faults.h"
#include "mapping/cpu.h"

const struct mapping *catalog_match(const struct catalog *catalog,
                                    const struct cpu_identity *identity)
{
    for (size_t i = catalog->cpu_count; i-- > 0;)
        for (size_t j = 0; j < catalog->cpus[i].match_count; j++)
            if (match_accepts(&catalog->cpus[i].matches[j], identity))
                return &catalog->cpus[i];
    return NULL;
}

const struct mapping *catalog_find(const struct catalog *catalog, const char *name)
{
    for (size_t i = 0; i < catalog->cpu_count; i++)
        if (strcmp(catalog->cpus[i].name, name) == 0)
            return &catalog->cpus[i];
    return NULL;
}

struct model_file *catalog_match_model(const struct catalog *catalog,
                                       const struct cpu_identity *identity)
{
    for (size_t i = catalog->model_count; i-- > 0;)
        if (model_file_accepts(catalog->models[i], identity))
            return catalog->models[i];
    const struct mapping *mapping = catalog_match(catalog, identity);
    return mapping ? catalog_find_model(catalog, mapping->name) : NULL;
}

struct model_file *catalog_find_model(const struct catalog *catalog, const char *name)
{
    for (size_t i = catalog->model_count; i-- > 0;)
        if (strcmp(catalog->models[i]->name, name) == 0)
            return catalog->models[i];
    return NULL;
}

struct catalog *catalog_hold(struct catalog *catalog)
{
    catalog->references++;
    return catalog;
}

void catalog_release(struct catalog *catalog)
{
    if (!catalog || --catalog->references)
        return;
    for (size_t i = 0; i < catalog->cpu_count; i++)
        cpu_clear(&catalog->cpus[i]);
    free(catalog->cpus);
    for (size_t i = 0; i < catalog->set_count; i++)
        counter_set_free(catalog->sets[i]);
    free(catalog->sets);
    for (size_t i = 0; i < catalog->model_count; i++)
        model_file_release(catalog->models[i]);
    free(catalog->models);
    faults_free(&(struct fault_list){catalog->faults, catalog->fault_count});
    free(catalog);
}
