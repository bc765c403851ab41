/* Learns a model of the measurer's core. */
#pragma once

#include "engine/measurer.h"

bool learn_job_run(const struct task *task);
