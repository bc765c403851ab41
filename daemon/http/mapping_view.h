/* Mappings and events as the API shows them. The caller owns each result. */
#pragma once

#include "base/json.h"
#include "mapping/catalog.h"

/* GET /v1/mappings */
json_t *catalog_view(const struct catalog *catalog);
/* GET /v1/events. Without a mapping, or a table in it, lists the host's. Either may be NULL. */
json_t *events_view(const struct mapping *mapping, const char *search);
