/* SHA-256, by GnuTLS. Its text is 64 lower-case hex digits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SHA256_BYTES = 32,
    SHA256_TEXT_SIZE = 2 * SHA256_BYTES + 1,
};

void sha256_of_bytes(const void *bytes, size_t size, uint8_t *digest);
/* From the file's start. Returns false, with errno set, if it cannot be read. */
bool sha256_of_file(FILE *file, uint8_t *digest);

void sha256_spell(const uint8_t *digest, char *text);
/* Copies a hash that is written in either letter case. Returns false if it is not one. */
bool sha256_read(const char *given, char *text);

uint64_t sha256_prefix_of_text(const char *text);
