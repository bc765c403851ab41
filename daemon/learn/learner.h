/* What the steps of learning share. */
#pragma once

#include "learn/journal.h"

/* All that is known of a form so far. */
struct learnt_form {
    const char *name; /* in the model */
    struct form_facts facts;
    double throughput;
    unsigned break_period; /* of the copies that had it */
    double own_latency;    /* from a copy to the next that has the same operands */
    struct form_class class;
    bool is_pure;   /* its copies need no other instruction */
    bool has_ports; /* its class has them, even if it needs none */
    enum {
        SAME_AS_USUAL,
        SAME_IS_FREE,        /* on one register it needs no port and waits for nothing */
        SAME_IS_INDEPENDENT, /* it waits for nothing */
        SAME_IS_EXECUTED,    /* a move, which is then not eliminated */
    } same;
};

struct learner {
    const struct learning *learning;
    struct model *model;
    struct timing_journal journal;
    struct learnt_form *forms; /* by name */
    size_t form_count;
    double slot_cycles; /* that a filler takes */
    bool fills_with_nops;
    bool executes_stack_copies;
    double update_cycles; /* 0 until they are needed */
    bool is_stopped;
    unsigned doubts; /* timings so far that were not trusted */
    struct error *error;
};

/* The cycles of the whole code, or NAN if it failed or learning was stopped. Another `reading` is
 * timed anew. */
double learner_time(struct learner *learner, const struct experiment *experiment, unsigned reading);
/* The median of three readings. */
double learner_time_well(struct learner *learner, const struct experiment *experiment);

/* Takes Intel syntax, and registers' values as annotations. A failure stops learning. */
bool learner_assemble(struct learner *learner, const char *text, struct experiment *experiment);
/* The same, for text that the assembler may be too old to know. */
bool learner_try_text(const struct learner *learner, const char *text,
                      struct experiment *experiment, struct error *error);

/* Returns false once learning has been stopped. */
bool learner_report(struct learner *learner, const char *step, size_t done, size_t total);

/* NULL if it is not being learnt. */
struct learnt_form *learner_find(const struct learner *learner, const char *name);

/* Gives the model the forms and classes as they now stand. */
void learner_publish_forms(struct learner *learner);

/* Its throughput and its slots alone. */
void learn_form_rate(struct learner *learner, struct learnt_form *form);

/* The steps, in order. */
void learn_width(struct learner *learner);
void learn_form_costs(struct learner *learner, struct learnt_form *form);
void learn_port_sets(struct learner *learner);
void learn_form_ports(struct learner *learner);
void learn_dividers(struct learner *learner);
void learn_domains(struct learner *learner);
void learn_port_names(struct learner *learner);
void learn_sizes(struct learner *learner);
void learn_parameters(struct learner *learner);
void learn_serial_units(struct learner *learner);
