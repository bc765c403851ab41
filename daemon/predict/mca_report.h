/* llvm-mca's report on one region. It is read from the text, since llvm-mca's JSON lacks the
 * scheduler, retire and register statistics, and in older versions the bottleneck too. */
#pragma once

#include "sim/simulation.h"

struct simulation mca_report_read(const char *text);
