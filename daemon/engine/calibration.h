/* When a core's canaries are calibrated, and what that means for a job's result. */
#pragma once

#include "engine/run.h"

/* Before a job: unless the rates are believed, calibrates for up to about that long. Returns
 * whether they now are. */
bool calibration_prepare(struct measurer *measurer, const struct mapping *mapping,
                         unsigned patience_ms);

/* The mapping's calibration, completed with what has been learnt. */
struct calibration calibration_in_force(const struct measurer *measurer,
                                        const struct mapping *mapping);
/* The same without any rate that is not believed. */
struct calibration calibration_believed(const struct measurer *measurer,
                                        const struct mapping *mapping);

/* After a run: calibrates again if it casts doubt on a rate, and keeps the reading from being
 * trusted if it rests on one that is not believed. */
void calibration_review(struct measurer *measurer, const struct mapping *mapping,
                        const struct samples *samples, struct reading *reading);

/* Between jobs: calibrates briefly now and then, where a rate is learnt. */
void calibration_watch(struct measurer *measurer);
