/* Cuts a block down to the fewest instructions on which a model still disagrees with the hardware.
 */
#pragma once

#include "net/client.h"

/* Of a measurement with its prediction, as a share of the measured cycles. It is 1 where there is
 * no prediction, and NAN unless the measurement is trusted. */
double prediction_error(const json_t *result);

/* Takes a batch's job. Gives {index, length, instructions, hex, measured, predicted, explanation},
 * and `forms`, a text that is the same for blocks that are alike. The caller owns it. */
json_t *reduce_block(struct client *client, const json_t *job);
