/* Copies of a form that share their inputs, and have outputs of their own. */
#pragma once

#include "arch/x86_64/forms/writer.h"

enum {
    MOST_COPIES = 24,
    DISCARD_REGISTER = 14,
};

struct lineup {
    struct writer writer;
    struct placement placements[MOST_COPIES];
    unsigned count;
};

/* Whether each copy has a register of its own for it. */
bool role_varies(const struct role *role);
/* Whether it leads from one copy to the next, whichever registers they get. */
bool role_is_carried(const struct role *role);
bool role_waits_for_itself(const struct role *role);
bool form_has_role(const struct form *form, bool (*test)(const struct role *));

/* Keeps a register for the instructions that reset the flags. */
void lineup_reserve_discard(struct lineup *lineup);
void lineup_place(struct lineup *lineup, struct placement placement, unsigned most);

/* With `breaks`, it also resets what the copy carries to the next. */
void lineup_write_copy(struct writer *writer, const struct placement *placement, bool breaks);
