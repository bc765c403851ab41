/* What a comparison's ratio is about, and whether it can have a verdict. */
#pragma once

#include "engine/program.h"

enum work_unit {
    WORK_UNKNOWN,
    WORK_ELEMENT,
    WORK_BYTE,
    WORK_PASS, /* or a trip, a call, or one instruction of a form */
};

struct equal_work {
    enum work_unit unit;
    double amounts[2];       /* of that unit, behind the figures of a and b; 1 if it is unknown */
    struct error no_verdict; /* its code is NULL where there is a verdict */
};

/* Takes a and b, once their subjects are prepared and before they are measured. */
struct equal_work equal_work_find(const struct request requests[2], const struct program *a,
                                  const struct program *b);
