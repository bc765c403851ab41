/* What a prediction is asked to simulate, apart from the code. */
#pragma once

#include "base/error.h"
#include "mapping/catalog.h"

enum {
    DEFAULT_TIMELINE_PASSES = 3,
    MAX_TIMELINE_PASSES = 10,
};

enum engine {
    ENGINE_UNSTATED,
    ENGINE_UOPD,
    ENGINE_LLVM,
};

/* From ENGINE_UOPD on. It ends with NULL. */
extern const char *const engine_names[];

/* A request's fields. */
struct question {
    const char *cpu; /* NULL for the measuring core's */
    enum engine engine;
    double pipeline[MODEL_PARAMETERS];
    uint64_t given; /* a bit for each of those */
    unsigned timeline_passes;
    bool aliasing;
    bool tries_all_relaxations; /* not a field */
};

/* A question with its CPU found. It borrows the catalog. */
struct scenario {
    const struct catalog *catalog;
    const char *name;
    const struct mapping *mapping; /* NULL only for uopd's engine */
    struct model_file *model;      /* NULL only for LLVM's */
    enum engine engine;
    enum architecture architecture;
    struct question question;
    double parameters[MODEL_PARAMETERS]; /* the model's, with the question's in their place */
    struct pipeline
        llvm_pipeline; /* the question's or the mapping's; 0 leaves it to LLVM's model */
};

/* `host` is the measuring core. Fails with "unknown_cpu", "no_model" or "invalid_field". */
bool question_resolve(const struct question *question, const struct catalog *catalog,
                      const struct cpu_identity *host, struct scenario *scenario,
                      struct error *error);

/* Whether LLVM may answer where uopd's model lacks an instruction. */
bool scenario_allows_llvm(const struct scenario *scenario);

static inline bool question_gives(const struct question *question, enum model_parameter parameter)
{
    return question->given >> parameter & 1;
}
