/* What a predictor says of one block of code. */
#pragma once

#include "arch/forms.h"
#include "sim/simulation.h"

enum limit_kind {
    LIMIT_UNCLEAR,
    LIMIT_PORT,
    LIMIT_FRONT_END,
    LIMIT_QUEUE,
    LIMIT_DELIVERY, /* of instructions to the renamer; it names their source */
    LIMIT_MEMORY,   /* it names the relaxation that helps */
    LIMIT_CHAIN,    /* whose instructions are known, with the values that it runs through */
    LIMIT_HELD_UP,  /* by a chain of which only the instructions behind it are known */
    LIMIT_IN_ORDER, /* a chain that an in-order core waits for */
};

struct names {
    struct name *items;
    size_t count;
};

void names_add_once(struct names *names, const char *text, size_t length);

/* What keeps the code from running faster. */
struct limit {
    enum limit_kind kind;
    struct names names;     /* of the ports, or of the values on a chain */
    struct names mnemonics; /* of a chain's instructions */
    enum stall queue;
    double share;      /* of the time that the ports are busy, or the queue full */
    bool wastes_slots; /* of the front end, since an instruction is dispatched whole */
};

struct relaxed_cycles {
    struct name what;
    double cycles;
};

struct predicted_form {
    char name[FORM_NAME_BYTES];
    bool is_uncertain;
};

/* Blocks with the same code share one. */
struct prediction {
    unsigned users;
    double cycles; /* per pass, once the pipeline has filled */
    struct simulation simulation;
    struct limit limit;

    /* Only of uopd's engine. */
    struct relaxed_cycles *sensitivity; /* the most helpful first */
    size_t sensitivity_count;
    struct predicted_form *forms; /* one for each instruction */

    /* Only of LLVM's. */
    struct occupancies model_buffers; /* all that the model has, for their sizes */
    int llvm_major;
    double stall_shares[STALL_KINDS]; /* of the time, in a long run */
    struct simulation unbounded;      /* with unbounded queues, if limit_needs_unbounded_run */
};
