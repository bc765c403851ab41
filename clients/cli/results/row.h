/* A row of results: one form of a table, or one job of a batch. docs/tables.md and docs/batches.md
 * describe the fields. A `const char *` here is interned, and NULL where the row has none. */
#pragma once

#include "results/shard.h"

#define AUTO_ROW __attribute__((cleanup(row_free)))
#define AUTO_ROWS __attribute__((cleanup(rows_free)))

/* For an index or a class that a row does not have. */
#define NO_NUMBER SIZE_MAX

/* Each of these has its names in a NULL-ended list, where the first is empty. */
enum state {
    STATE_UNSTATED,
    STATE_DONE,
    STATE_FAILED,
    STATE_SKIPPED,
    STATE_CANCELLED,
    STATE_QUEUED,
    STATE_RUNNING,
};

enum quality {
    QUALITY_UNSTATED,
    QUALITY_TRUSTED,
    QUALITY_NOISY,
};

enum mode {
    MODE_OTHER,
    MODE_LATENCY,
    MODE_THROUGHPUT,
    MODE_UOPS,
};

extern const char *const state_names[], *const quality_names[], *const mode_names[];

/* The place of a name in one of those lists, in any letter case, or 0. */
unsigned name_number(const char *const *names, const char *name);

/* A row's figures come from several jobs, so each has a quality of its own. */
struct figure {
    double value, low, high; /* NAN where absent */
    const char *source;
    const char *unavailable; /* why it was asked for in vain */
    enum quality quality;
    bool upper_bound;
};

#define NO_FIGURE ((struct figure){.value = NAN, .low = NAN, .high = NAN})

/* The latency from one operand to another. */
struct pair {
    const char *from, *to;
    struct figure cycles;
};

struct resource {
    const char *name;
    struct figure uops;
};

#define PORT_LETTERS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

struct port_set {
    unsigned uops;
    uint64_t ports;    /* a bit for each of PORT_LETTERS; 0 unless the mapping names them all */
    const char *names; /* such as "0 6" or "ALU0 ALU1" */
};

struct ports {
    const char *name; /* such as 1*p06+1*p15 */
    struct port_set *sets;
    size_t count;
    const char *source, *unavailable;
    enum quality quality;
    bool uncertain;
};

struct host {
    const char *cpu, *mapping, *microcode;
    json_t *whole; /* all that a JSON file said, to be written again; shared and never freed */
};

/* What only a batch's job has. */
struct job_fields {
    struct figure cycles;
    enum mode asked, measured; /* `measured` says what a form's cycles are */
    bool is_prediction;
    const char *error;
    char *detail, *hex, *label;
    json_t *request, *input;
};

struct row {
    const char *form;
    const char *mnemonic, *extension; /* empty where unknown */
    enum state state;
    enum quality quality;
    struct figure latency, throughput, uops;
    struct ports ports;
    struct pair *pairs;
    struct resource *resources;
    const char **notes; /* the codes of warnings, and why a form failed or was skipped */
    size_t pair_count, resource_count, note_count;
    bool lists_resources; /* even if it has none */
    int line;             /* in the file that it came from */
    size_t index, class;
    struct shard shard;
    struct host host;
    struct job_fields *job; /* NULL in a table */
};

struct rows {
    struct row *items;
    size_t count;
};

/* How a job ended. Resume files hold these numbers. */
enum ending {
    ENDING_TRUSTED,
    ENDING_NOISY,
    ENDING_PREDICTED,
    ENDING_FAILED,
    ENDING_CANCELLED, /* or otherwise not run, through no fault of its own */
    ENDING_COUNT,
};

/* These have no figures yet. */
struct row row_empty(void);
struct row row_empty_form(const char *form);
struct row row_empty_job(void);
/* Hands a scope-bound row over to a new owner. */
struct row row_take(struct row *row);
void row_free(struct row *row);
/* Takes the row over. The result holds until the next is added. */
struct row *rows_add(struct rows *rows, struct row row);
void rows_free(struct rows *rows);

/* Moves into a form's row what a job found in that mode. */
void row_add_job(struct row *row, enum mode mode, struct row *job);
void row_add_note(struct row *row, const char *note);
bool row_has_note(const struct row *row, const char *note);
/* All its notes as one text, or NULL. */
const char *row_note(const struct row *row);
enum ending row_ending(const struct row *row);

/* The latency between the same operands as `pair`, or NULL. */
const struct pair *row_find_pair(const struct row *row, const struct pair *pair);
/* NAN unless the row has that resource. */
double row_resource_uops(const struct row *row, const char *name);
/* Whether its chain has a load that reads what a store wrote. */
bool pair_passes_memory(const struct pair *pair);

bool figure_is_trusted(const struct figure *figure);
/* The ends of the interval; or the value, where a spreadsheet's user dropped them. */
double figure_low(const struct figure *figure);
double figure_high(const struct figure *figure);

bool ports_are_trusted(const struct ports *ports);
/* The bits for letters such as "06". 0 unless each is a port. */
uint64_t port_bits(const char *letters);

/* The CPU with its mapping, interned. NULL for a row that never ran. */
const char *host_cpu_name(const struct host *host);
/* A new list of the same with the microcode, for each distinct host. */
json_t *rows_name_hosts(const struct rows *rows);
/* Adds a name to a sorted list, unless it is there. */
void names_add(json_t *names, const char *name);
