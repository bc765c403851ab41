/* A model of one kind of core: what its parts can do, and what each form asks of them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "arch/forms.h"
#include "conf/bounds.h"
#include "model/parameters.h"

enum {
    MODEL_VERSION = 1,
    MAX_MODEL_PORTS = 32,
    MAX_MODEL_PORT_SETS = 64,
    MAX_CLASS_SETS = 6,
    MAX_CLASS_UOPS = 48,
    MAX_CLASS_LATENCIES = 36,
    MAX_CLASS_SLOTS = 1024,
    MAX_CLASS_CYCLES = 1000000,
    NO_SET = -1,
};

/* The label of a memory operand. As an input, it is ready when a plain load would deliver it. */
#define MEMORY_LABEL "memory"
/* After a form's name, for the case that its last two register operands are one register. */
#define SAME_SUFFIX " {same}"

struct model_name {
    char text[LIMIT_NAME + 1];
};

struct model_port_set {
    struct model_name name;
    uint32_t ports;
    char blocker[FORM_NAME_BYTES]; /* a form with one uop, on these ports; may be empty */
};

struct set_use {
    int set;
    unsigned uops;
};

struct pair_latency {
    char from[OPERAND_LABEL_BYTES], to[OPERAND_LABEL_BYTES];
    unsigned cycles;
};

/* What takes one instruction at a time. */
enum serial_unit {
    SERIAL_NONE,
    SERIAL_DIVIDER,
    SERIAL_VECTOR_DIVIDER,
    SERIAL_OWN, /* whatever else holds up the forms of one class */
};

/* In that order, from SERIAL_DIVIDER. It ends with NULL. */
extern const char *const serial_unit_names[];

/* A vector takes longer to pass from a unit of one to a unit of the other. */
enum domain {
    DOMAIN_NONE,
    DOMAIN_INTEGER,
    DOMAIN_FLOAT,
};

/* In that order, from DOMAIN_INTEGER. It ends with NULL. */
extern const char *const domain_names[];

/* Forms that behave alike. Unused entries are zero, so that two can be compared as bytes. */
struct form_class {
    unsigned slots;
    int load_set, store_set;
    unsigned use_count;
    struct set_use uses[MAX_CLASS_SETS]; /* besides the load and the store */
    enum serial_unit unit;
    float unit_cycles;
    enum domain domain;
    /* Either one latency from every input to every output, or those pairs that have one. */
    bool has_pairs;
    bool is_eliminated; /* its output is its input under another name */
    bool fuses;         /* with a conditional branch after it */
    bool is_uncertain;
    unsigned latency, pair_count;
    struct pair_latency pairs[MAX_CLASS_LATENCIES];
};

struct model_form {
    char *name;
    unsigned class;
};

/* Where and how it was learnt. */
struct model_origin {
    char *cpu, *date, *version, *method;
    unsigned experiments, seconds;
};

/* Start with {0}. */
struct model {
    struct model_origin origin;
    double parameters[MODEL_PARAMETERS];
    uint64_t uncertain; /* a bit for each parameter */
    struct model_name ports[MAX_MODEL_PORTS];
    unsigned port_count;
    struct model_port_set sets[MAX_MODEL_PORT_SETS];
    unsigned set_count;
    struct form_class *classes;
    size_t class_count;
    struct model_form *forms; /* by name, once model_sort_forms has run */
    size_t form_count;
};

#define AUTO_MODEL __attribute__((cleanup(model_free)))

/* Gives the form a class that equals this one, which is added at need. */
void model_add_form(struct model *model, const char *name, const struct form_class *class);
void model_sort_forms(struct model *model);
/* NULL if the model lacks the form. */
const struct form_class *model_find_form(const struct model *model, const char *name);

/* With its load and its store. */
unsigned form_class_uops(const struct form_class *class);
/* The same by set, in the order of the sets' names. Gives the number of sets. */
unsigned form_class_all_uses(const struct model *model, const struct form_class *class,
                             struct set_use uses[MAX_MODEL_PORT_SETS]);
unsigned form_class_longest_latency(const struct form_class *class);

/* Of independent copies, as the width, the ports and the serial unit allow. */
double model_throughput(const struct model *model, const struct form_class *class);

/* Such as p015, or ALU0_BR0. */
struct model_name model_name_ports(const struct model *model, uint32_t ports);

/* Leaves it empty. */
void model_free(struct model *model);
