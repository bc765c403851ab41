#include "base/sha256.h"

#include <ctype.h>
#include <gnutls/crypto.h>
#include <string.h>

#include "base/log.h"

static gnutls_hash_hd_t start_hash(void)
{
    gnutls_hash_hd_t hash;
    if (gnutls_hash_init(&hash, GNUTLS_DIG_SHA256) < 0)
        log_fatal("GnuTLS offers no SHA-256");
    return hash;
}

void sha256_of_bytes(const void *bytes, size_t size, uint8_t *digest)
{
    gnutls_hash_hd_t hash = start_hash();
    gnutls_hash(hash, bytes, size);
    gnutls_hash_deinit(hash, digest);
}

bool sha256_of_file(FILE *file, uint8_t *digest)
{
    gnutls_hash_hd_t hash = start_hash();
    bool rewound = fseeko(file, 0, SEEK_SET) == 0;
    char block[65536];
    while (rewound && !feof(file) && !ferror(file))
        gnutls_hash(hash, block, fread(block, 1, sizeof block, file));
    gnutls_hash_deinit(hash, digest);
    return rewound && !ferror(file);
}

void sha256_spell(const uint8_t *digest, char *text)
{
    for (size_t i = 0; i < SHA256_BYTES; i++)
        snprintf(text + 2 * i, sizeof "ff", "%02x", digest[i]);
}

bool sha256_read(const char *given, char *text)
{
    size_t length = 0;
    for (; length < SHA256_TEXT_SIZE - 1 && isxdigit((unsigned char)given[length]); length++)
        text[length] = (char)tolower((unsigned char)given[length]);
    text[length] = '\0';
    return length == SHA256_TEXT_SIZE - 1 && !given[length];
}

uint64_t sha256_prefix_of_text(const char *text)
{
    uint8_t digest[SHA256_BYTES];
    uint64_t prefix;
    sha256_of_bytes(text, strlen(text), digest);
    memcpy(&prefix, digest, sizeof prefix);
    return prefix;
}
