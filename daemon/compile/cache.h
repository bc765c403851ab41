/* The latest products, by a hash of all that went into them, so that a sweep compiles and links
 * once. It also limits how many are made at a time, and for one user. Safe to call from any thread.
 */
#pragma once

#include "base/sha256.h"
#include "compile/step.h"

struct product_cache;

struct product_cache *product_cache_open(void);
/* Interrupts what is being made. That and all later requests fail with "shutting_down". */
void product_cache_stop(struct product_cache *cache);
void product_cache_close(struct product_cache *cache);

/* Whom a product is for. */
struct requester {
    uint64_t user;
    int interrupt; /* once it is readable, the making or the wait fails with "cancelled" */
};

struct recipe {
    uint8_t key[SHA256_BYTES];
    void (*make)(const void *context, struct product *product);
    const void *context;
    struct requester requester;
};

/* Gives a copy of the product, and makes it unless another thread has or is about to. Returns
 * whether it is a success. */
bool product_cache_get(struct product_cache *cache, const struct recipe *recipe,
                       struct product *product);
