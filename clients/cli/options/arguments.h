/* The client's command line. Options may stand anywhere among the words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/json.h"
#include "base/log.h"
#include "options/uploads.h"

enum exit_status {
    EXIT_DONE,
    EXIT_JOB_FAILED,
    EXIT_USAGE,
    EXIT_NO_DAEMON, /* or it refused */
    EXIT_GATE_FAILED,
};

/* Options that only some commands take. */
enum option_group {
    OPTIONS_COMMON,
    OPTIONS_REQUEST, /* each sets a field of the request */
    OPTIONS_FILE,
    OPTIONS_SNIPPET,
    OPTIONS_REPORT,
    OPTIONS_GATE,
    OPTIONS_BATCH_RUN,
    OPTIONS_MIXING,
    OPTIONS_MERGE,
    OPTIONS_LABEL,   /* comes with OPTIONS_REQUEST */
    OPTIONS_LISTING, /* comes with OPTIONS_SNIPPET */
    OPTIONS_FILTER,
    OPTIONS_USER,
    OPTIONS_EXPIRY,
    OPTIONS_SEVERAL, /* of the commands that take several hosts */
    OPTIONS_FORM,
    OPTIONS_TABLE,
    OPTIONS_TABLE_RUN, /* of the commands that measure or read a table */
    OPTIONS_OPCODE,
    OPTIONS_NAMING,
    OPTIONS_LIMIT, /* comes with OPTIONS_FILTER */
    OPTIONS_PREDICT,
    OPTIONS_MODEL,
    OPTIONS_VIEWS,
    OPTIONS_WEB,
    OPTION_GROUP_COUNT,
};

struct arguments {
    char **words; /* the command, then its operands; NULL-ended */
    bool help, version, json;

    const char *host, *ca_cert, *token_file;
    bool local, is_one_of_several;
    int timeout;                 /* seconds that each of several hosts gets; 0 for the default */
    int patience;                /* seconds to wait for a daemon that is away or full */
    const char **daemon_options; /* for a --local daemon */
    size_t daemon_option_count;

    const char *given[OPTION_GROUP_COUNT]; /* of each group, an option that was given, or NULL */
    const char *file, *second_file;
    bool all_loops;
    bool hex, listing, no_browser;
    const char *format, *output;
    const char *user, *state, *since, *until;
    int limit;
    int port;
    const char *shard;
    bool resume, mix_cpus, allow_missing;
    const char *fail_if_slower;
    const char *instruction, *from;
    const char *views;
    bool ports, clusters, diff, remeasure, llvm;
    json_t *opcode_names;   /* a list, or NULL */
    json_t *fields;         /* of the request */
    json_t *second_fields;  /* B's in a comparison, of options that are given twice */
    struct uploads uploads; /* that the fields name */
};

/* Returns false after saying what is wrong. Free the arguments either way. */
bool arguments_read(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);

/* The long option, without its hyphens, that sets a request's field; or NULL. */
const char *arguments_option_for(const char *field);

/* Says what is wrong, and gives EXIT_USAGE. */
#define usage_error(...) (log_error(__VA_ARGS__), EXIT_USAGE)
