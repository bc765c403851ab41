/* What `uop model` shares with its actions in other files. */
#pragma once

#include "cmd/shared_options.h"

extern const struct command model_command;
