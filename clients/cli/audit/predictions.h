/* Puts the model to the test: predicts what was measured, as one batch, and compares the two. */
#pragma once

#include "audit/evidence.h"
#include "audit/findings.h"

/* `model` holds the fields of the prediction. Call interruption_deliver afterwards. */
enum exit_status predictions_compare(struct client *client, json_t *model,
                                     struct evidence *evidence, struct findings *findings);
