/* Moving the snippet's lines within the first-level cache. */
#pragma once

/* Evicts every line, so that each comes back to a random way of its set. */
void eviction_run(void);
