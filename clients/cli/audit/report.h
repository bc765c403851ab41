/* An audit's report, ready for any format. */
#pragma once

#include "audit/evidence.h"
#include "audit/findings.h"
#include "table/view.h"

/* Ranks the findings, too. */
struct view audit_report_view(const struct evidence *evidence, struct findings *findings);

/* The worst clusters, each with its worst findings, or with a `text_limit` of 0 everything. */
void audit_report_write_text(FILE *file, const struct view *view);
