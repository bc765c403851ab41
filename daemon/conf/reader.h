/* Reads typed values from a tree. Each function reports its own fault, and then returns false or
 * NULL, so that the caller can go on to find the next. `what` names the value in messages. */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "conf/tree.h"

struct reader {
    struct fault_list *faults;
    const struct node *subject;   /* the name of the set or CPU being read */
    const struct node *inherited; /* the first faulty value that came from another file */
    bool failed;
};

/* A fault in a value from another file is reported at the subject, which is what made it one. */
bool reader_fault(struct reader *reader, const struct node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "unknown WHAT 'word'", and the nearest name if there is one. */
bool reader_unknown(struct reader *reader, const struct node *node, const char *what,
                    const struct suggestion *nearest);

bool read_kind(struct reader *reader, const struct node *node, enum node_kind kind,
               const char *what);
/* Requires a table, and reports each key that is not in `keys`, which ends with NULL. */
bool read_table(struct reader *reader, const struct node *node, const char *what,
                const char *const *keys);
/* The index of the text in `words`, which ends with NULL; or -1. */
int read_word(struct reader *reader, const struct node *node, const char *what,
              const char *const *words);
/* Text that is safe in a URL, a table and a command line. */
const char *read_name(struct reader *reader, const struct node *node, const char *what);
bool read_whole(struct reader *reader, const struct node *node, const char *what, uint32_t least,
                uint32_t most, uint32_t *number);
bool read_real(struct reader *reader, const struct node *node, const char *what, double least,
               double most, double *number);

/* A value where a list of them is allowed too: gives how many there are, and then each. */
size_t read_count(struct reader *reader, const struct node *node, const char *what);
const struct node *node_item(const struct node *node, size_t index);
