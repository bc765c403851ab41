/* Gathering the local headers that a source includes, for a compiler on another machine. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"

/* Gives the fields `source` and `files`. Headers are looked for beside the file that includes them,
 * and in the folders of -I flags outside /usr. An #include that would not lead to its header on the
 * daemon is rewritten, on the same line. `path` may be NULL. Returns NULL after saying why not. */
json_t *source_with_headers(const char *path, const struct buffer *text, const json_t *flags);
