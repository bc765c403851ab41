/* Learns a model of an x86-64 core from the times of experiments alone. */
#pragma once

#include "mapping/port_map.h"
#include "model/model.h"
#include "snippet/assembler.h"

enum {
    /* In cycles. Beyond this, one uop is lost in the error of the time that the blockers take. */
    SLOWEST_WITH_PORTS = 20,
    /* The same for one slot among fillers. */
    SLOWEST_WITH_SLOTS = 12,
};

enum experiment_outcome {
    EXPERIMENT_TRUSTED,
    EXPERIMENT_DOUBTED,
    EXPERIMENT_FAILED,  /* its code cannot run on this core */
    EXPERIMENT_STOPPED, /* learning must end now */
};

/* All of it is borrowed. */
struct learning {
    /* Gives the cycles of the experiment's whole code. */
    enum experiment_outcome (*time)(void *context, const struct experiment *, double *cycles);
    void (*report)(void *context, const char *step, size_t done, size_t total);
    void *context;
    struct assembler *assembler;
    const struct port_map *port_names; /* a mapping's; may be NULL */
    /* Unless there are none, only these and a few that the experiments need are learnt. */
    const char *const *mnemonics;
    size_t mnemonic_count;
    int journal; /* a file of the timings so far, to read and append to; or -1 */
};

/* Returns false if it was stopped, and then leaves the error alone, or if it failed. Of the model's
 * origin it sets only the number of experiments. Free the model either way. */
bool learn_model(const struct learning *learning, struct model *model, struct error *error);
