/* GET /v1/host */
#pragma once

#include "base/json.h"
#include "service/service.h"

/* The caller owns the result. */
json_t *host_view(const struct service *service, const struct catalog *catalog,
                  const struct user *user);
