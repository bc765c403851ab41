/* The options that become fields of a request. The daemon judges the values, so a setter refuses
 * only an option of the wrong shape. */
#pragma once

#include "base/json.h"
#include "options/command.h"
#include "options/uploads.h"

struct request_options {
    json_t *fields;
    json_t *second_fields;  /* B's in a comparison, from options that are given twice */
    json_t *sweep;          /* lists of values by parameter, or NULL */
    struct uploads uploads; /* the files that the fields name */
    bool hex, all_loops;
};

/* Setters whose target is a struct request_options. */
bool set_text_field(const struct given_option *option);
bool set_number_field(const struct given_option *option);
bool set_boolean_field(const struct given_option *option); /* from yes or no */
bool set_true_field(const struct given_option *option);
bool add_to_list_field(const struct given_option *option);
bool set_predict_only_field(const struct given_option *option);
bool set_cpu_field(const struct given_option *option);
bool set_region_field(const struct given_option *option);
bool set_elements_field(const struct given_option *option);
bool set_call_field(const struct given_option *option);
bool add_pipeline_values(const struct given_option *option);
bool add_register(const struct given_option *option);
bool add_memory(const struct given_option *option);
bool add_pointer_chain(const struct given_option *option);

/* Which instruction forms to measure, and how fully. */
struct form_options {
    json_t *opcode_names; /* a list, or NULL */
    bool ports;
};

/* A setter whose target is a struct form_options. */
bool add_opcode_names(const struct given_option *option);
