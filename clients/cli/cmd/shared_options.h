/* The options that several commands take, and their values. Only cmd/ reads these variables. It
 * passes each lower folder the struct that it needs. */
#pragma once

#include "net/client.h"
#include "options/command.h"
#include "options/output_options.h"
#include "options/request_options.h"

extern struct connection_options connection_options;
extern struct request_options request_options;
extern struct form_options form_options;
extern struct output_options output_options;
extern struct batch_options batch_options;

/* Every command takes the first, and lists those of the others that it takes. */
extern const struct option_group common_group, multi_host_group, request_group, model_group;

/* Ends an option that sets a field of the request. */
#define FIELD(name) &request_options, name

/* Options that a command lists among its own, some with help of its own. */
/* clang-format off */
#define MODE_OPTION(values, help) {"--mode " values, help, set_text_field, FIELD("mode")}
#define FORMAT_OPTION(values, help) \
    {"--format " values, help, set_text, .target = &output_options.format}
#define OUTPUT_OPTION(help) {"-o, --output FILE", help, set_text, .target = &output_options.path}
#define BUDGET_OPTION(help) {"--budget-ms N", help, set_number_field, FIELD("budget_ms")}
#define CORE_OPTION {"--core N", "measure on this core", set_number_field, FIELD("core")}
#define CORE_TYPE_OPTION \
    {"--core-type TYPE", "on a hybrid CPU, use the performance (the default), efficiency or " \
     "low-power cores", set_text_field, FIELD("core_type")}
#define LABEL_OPTION \
    {"--label TEXT", "store this label with the job", set_text_field, FIELD("label")}
#define LISTING_OPTION \
    {"--listing", "list every instruction, however many there are", set_flag, \
     .target = &output_options.full_listing}
#define HEX_OPTION \
    {"--hex", "read machine code in hex, not assembly", set_flag, &request_options.hex, "hex"}
#define OPCODE_OPTION \
    {"--opcode-name LIST", "choose forms by LLVM's opcode names, such as IMUL64rr,ADD32rm", \
     add_opcode_names, .target = &form_options}
#define PORTS_OPTION \
    {"--ports", "also find each form's uops and ports, which takes several times longer", \
     set_flag, .target = &form_options.ports}
#define PIPELINE_OPTION \
    {"--pipeline NAME=VALUE,...", "give a parameter of the model another value. LLVM's has " \
     "load_queue, store_queue and width, and 'uop model show' lists uopd's", add_pipeline_values, \
     FIELD("pipeline")}
#define ALIASING_OPTION \
    {"--aliasing", "make llvm-mca's loads wait for earlier stores", set_true_field, \
     FIELD("aliasing")}
#define MIX_CPUS_OPTION(help) {"--mix-cpus", help, set_flag, .target = &batch_options.mix_cpus}
#define SHARD_OPTION \
    {"--shard I/N", "measure only items I, I+N, I+2N and so on, counting from 0; 'uop merge' " \
     "joins the shards", set_text, .target = &batch_options.shard}
#define RESUME_OPTION \
    {"--resume", "never overwrite the output: continue it if it is unfinished, and keep it if " \
     "it is finished", set_flag, .target = &batch_options.resume}
/* clang-format on */

/* Whether -o or --format was given. */
static inline bool wants_output_file(void)
{
    return output_options.path || output_options.format;
}

/* Returns false after saying which of them do not go together, or with the command. */
bool shared_options_check(const struct command *command);
