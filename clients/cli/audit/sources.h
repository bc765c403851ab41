/* Gathers an audit's evidence: from saved tables, batches' outputs and stored batches, or by
 * measuring. */
#pragma once

#include "audit/evidence.h"

/* `model` holds the fields of the prediction, which the measurements must not get. Call
 * interruption_deliver afterwards. */
enum exit_status sources_gather(struct client *client, char **operands, json_t *model,
                                struct evidence *evidence);
