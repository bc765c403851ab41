/* A view as one HTML page that needs nothing else. */
#pragma once

#include "table/view.h"

/* The rows follow this line, as JSON Lines, up to the next tag. */
#define PAGE_ROWS_TAG "<script id=\"rows\" type=\"application/x-ndjson\">"

void page_write(FILE *file, const struct view *view);
