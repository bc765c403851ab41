/* The names of functions, as people write them. */
#pragma once

/* The C++ or Rust name that a symbol stands for, or else the symbol. The caller frees it. */
char *symbol_demangle(const char *symbol);

enum name_match {
    MATCH_NONE,
    MATCH_PARTIAL, /* without its namespace, its template arguments or a clone's suffix */
    MATCH_EXACT,   /* mangled or not, and with or without its parameters */
};

enum name_match symbol_match(const char *symbol, const char *name);
