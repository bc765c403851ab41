/* A request's code and state, ready to be measured. */
#pragma once

#include "loop/streams.h"
#include "measure/plan.h"
#include "request/request.h"
#include "snippet/assembler.h"
#include "snippet/choice.h"

struct native;
struct call_program;

/* Start with {0}. */
struct program {
    struct snippet snippet, setup;
    int setup_first_line;             /* of all the lines that were assembled; 0 without a set-up */
    enum syntax syntax;               /* SYNTAX_UNSTATED for hex */
    struct requested_state requested; /* the annotations', then the request's */
    struct initial_state state;
    struct choices choices; /* for a chosen part, or where the user must choose */
    const struct choice *chosen;
    struct notes changes;
    struct streams streams; /* of a loop; none where they are not known */
    bool is_native;
    struct call_program *call; /* NULL unless a function is called; then there is no snippet */
    uint32_t trips[2];         /* of the two runs of a native loop; else 0 */

    /* Only until the program has been measured. */
    struct module module;
    struct flow_graph graph;
    struct native *native; /* NULL for code that is copied; else the snippet only lists it */
    uint32_t native_start; /* where that snippet lies in the module */
};

/* Free the program either way. */
bool program_prepare(struct program *program, const struct request *request,
                     struct assembler *assembler, struct notes *warnings, struct error *error);

/* Sets the state, changes and streams of a native program, once its way to run is settled. */
void program_describe_native(struct program *program, struct notes *warnings);

/* As program_prepare, for generated code. */
bool program_of_experiment(struct program *program, const struct experiment *experiment,
                           const struct request *request, struct error *error);

/* The input borrows from the program. */
struct plan_input program_plan_input(const struct program *program, const struct request *request,
                                     bool straight);

/* Rewrites an error whose line is one of the set-up's, to say so. */
void program_place_error(const struct program *program, struct error *error);

/* Frees what is needed only for measuring. */
void program_drop_module(struct program *program);
void program_free(struct program *program);
