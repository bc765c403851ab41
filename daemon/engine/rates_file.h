/* The learnt rates of one kind of core under one microcode, as a file in the state folder. */
#pragma once

#include "arch/canary.h"
#include "engine/measurer.h"

/* Gives 0 for a rate that the file lacks. */
void rates_file_read(const struct measurer *measurer, double rates[RATE_COUNT]);

/* A failure is only logged, since the rates can be learnt again. */
void rates_file_write(const struct measurer *measurer, const double rates[RATE_COUNT]);
