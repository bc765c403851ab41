#include "mapping/admission.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "mapping/link.h"

struct admission {
    struct candidate *candidates;
    struct link_input *inputs;
    struct fault_list *faults; /* for each candidate, from when it was last tried */
    size_t count;
};

static bool is_broken(const struct source *source)
{
    return source && source->faults.count;
}

static void set_admitted(struct admission *admission, size_t index, bool admitted)
{
    struct candidate *candidate = &admission->candidates[index];
    candidate->admitted = admitted;
    admission->inputs[index] = admitted
                                   ? (struct link_input){.used = candidate->offered}
                                   : (struct link_input){candidate->current, candidate->offered};
}

static bool can_hold_back(const struct candidate *candidate)
{
    return candidate->admitted && candidate->offered != candidate->current;
}

static bool is_defined_before(const struct admission *admission, size_t index, const char *set)
{
    for (size_t i = 0; i < index; i++)
        if (source_find_set(admission->inputs[i].used, set))
            return true;
    return false;
}

/* Whether the change at `index`, and not the file where the failure showed, should give way. */
static bool is_to_blame(const struct admission *admission, size_t index,
                        const struct link_failure *failure)
{
    const struct candidate *suspect = &admission->candidates[index];
    bool victim_changed = can_hold_back(&admission->candidates[failure->input]);
    if (!can_hold_back(suspect) || index == failure->input)
        return false;
    for (size_t i = 0; i < failure->ancestor_count; i++) {
        const char *set = failure->ancestors[i];
        bool offers = source_find_set(suspect->offered, set);
        if (!victim_changed && (offers || source_find_set(suspect->current, set)))
            return true;
        /* Both are new, as at the start. A file that replaces a set answers for earlier users. */
        if (offers && index > failure->input && is_defined_before(admission, index, set))
            return true;
    }
    return false;
}

static void hold_back_culprit(struct admission *admission, const struct link_failure *failure)
{
    size_t culprit = failure->input;
    for (size_t i = 0; i < admission->count; i++)
        if (is_to_blame(admission, i, failure))
            culprit = i;
    /* With no change to blame, the version in force has to go too. */
    if (!can_hold_back(&admission->candidates[culprit]))
        admission->candidates[culprit].current = NULL;
    set_admitted(admission, culprit, false);
}

static struct catalog *link_what_agrees(struct admission *admission)
{
    for (;;) {
        struct link_failure failure;
        struct catalog *catalog = link_sources(admission->inputs, admission->count, NULL, &failure);
        if (catalog)
            return catalog;
        hold_back_culprit(admission, &failure);
    }
}

/* The line of `source` that broke another file, as nearly as can be told. */
static int line_to_blame(const struct source *source, const struct link_failure *failure)
{
    if (failure->inherited && failure->inherited->file == source->file)
        return failure->inherited->line;
    for (size_t i = 0; i < failure->ancestor_count; i++) {
        const struct entry *set = source_find_set(source, failure->ancestors[i]);
        if (set)
            return set->key->line;
    }
    return 1;
}

/* Words the faults as those of the change that was tried. */
static void explain(const struct candidate *candidate, const struct fault_list *found,
                    const struct link_failure *failure, struct fault_list *faults)
{
    const struct source *offered = candidate->offered;
    for (size_t i = 0; i < found->count; i++) {
        const struct mapping_fault *fault = &found->items[i];
        if (!offered)
            faults_add(faults, fault->file, fault->line,
                       "%s (%s was removed; its counter sets stay in force until this is mended)",
                       fault->detail, candidate->current->file);
        else if (strcmp(fault->file, offered->file) == 0)
            faults_add(faults, fault->file, fault->line, "%s", fault->detail);
    }
    /* Others' faults most likely follow from the file's own, if it has any. */
    if (offered && found->count && !faults->count)
        faults_add(faults, offered->file, line_to_blame(offered, failure),
                   "this would break %s:%d: %s", found->items[0].file, found->items[0].line,
                   found->items[0].detail);
}

/* Tries one held-back change. Gives the new catalog where it is admitted. */
static struct catalog *try_alone(struct admission *admission, size_t index)
{
    const struct candidate *candidate = &admission->candidates[index];
    const struct source *offered = candidate->offered;
    struct fault_list *faults = &admission->faults[index];
    faults_free(faults);
    if (is_broken(offered)) {
        faults_append(faults, &offered->faults);
        if (!offered->sets.count && !offered->cpus.count)
            return NULL;
    }

    /* A broken file is linked too, only to report all of its faults at once. */
    struct fault_list found = {0};
    struct link_failure failure;
    set_admitted(admission, index, true);
    struct catalog *catalog = link_sources(admission->inputs, admission->count, &found, &failure);
    explain(candidate, &found, &failure, faults);
    faults_free(&found);
    if (catalog && !is_broken(offered))
        return catalog;
    catalog_release(catalog);
    set_admitted(admission, index, false);
    return NULL;
}

static struct catalog *readmit(struct admission *admission, struct catalog *catalog)
{
    for (bool progress = true; progress;) {
        progress = false;
        for (size_t i = 0; i < admission->count; i++) {
            struct catalog *better =
                admission->candidates[i].admitted ? NULL : try_alone(admission, i);
            if (better) {
                catalog_release(catalog);
                catalog = better;
                progress = true;
            }
        }
    }
    return catalog;
}

struct catalog *admit_changes(struct candidate *candidates, size_t count)
{
    AUTO_FREE struct link_input *inputs = xcalloc(count, sizeof *inputs);
    AUTO_FREE struct fault_list *faults = xcalloc(count, sizeof *faults);
    struct admission admission = {candidates, inputs, faults, count};
    for (size_t i = 0; i < count; i++)
        set_admitted(&admission, i, !is_broken(candidates[i].offered));
    struct catalog *catalog = readmit(&admission, link_what_agrees(&admission));
    for (size_t i = 0; i < catalog->cpu_count; i++)
        mapping_compute_hash(&catalog->cpus[i]);

    struct fault_list all = {0};
    for (size_t i = 0; i < count; i++) {
        faults_sort(&faults[i]);
        faults_append(&all, &faults[i]);
        faults_free(&faults[i]);
    }
    catalog->faults = all.items;
    catalog->fault_count = all.count;
    return catalog;
}
