/* A request's code and state, ready to be measured. */
#pragma once

#include "jobs/request.h"
#include "loop/streams.h"
#include "measure/plan.h"
#include "snippet/assembler.h"
#include "snippet/choice.h"

struct native;

/* Start with {0}. */
struct subject {
    struct snippet snippet, setup;
    int setup_first_line; /* of all the lines that were assembled; 0 without a set-up */
    enum syntax syntax;   /* SYNTAX_UNSTATED for hex */
    struct wishes wishes; /* the annotations', then the request's */
    struct initial_state state;
    struct choices choices; /* for a chosen part, or where the user must choose */
    const struct choice *chosen;
    struct notes changes;
    struct streams streams; /* of a loop; none where they are not known */
    bool is_native;
    uint32_t trips[2]; /* of the two runs of a native loop; else 0 */

    /* Only until the subject has been measured. */
    struct module module;
    struct flow_graph graph;
    struct native *native; /* NULL for code that is copied; else the snippet only lists it */
    uint32_t native_start; /* where that snippet lies in the module */
};

/* Free the subject either way. */
bool subject_prepare(struct subject *subject, const struct request *request,
                     struct assembler *assembler, struct notes *warnings, struct error *error);

/* Sets the state, changes and streams of a native subject, once its way to run is settled. */
void subject_describe_native(struct subject *subject, struct notes *warnings);

/* As subject_prepare, for generated code. */
bool subject_of_experiment(struct subject *subject, const struct experiment *experiment,
                           const struct request *request, struct error *error);

/* The recipe borrows from the subject. */
struct recipe subject_recipe(const struct subject *subject, const struct request *request,
                             bool straight);

/* Rewrites an error whose line is one of the set-up's, to say so. */
void subject_place_error(const struct subject *subject, struct error *error);

/* Frees what is needed only for measuring. */
void subject_drop_module(struct subject *subject);
void subject_free(struct subject *subject);
