/* For subject.c: whether a subject runs natively, and preparing it if so. */
#pragma once

#include "jobs/subject.h"

bool request_allows_native(const struct request *request, const struct wishes *wishes);

/* Sets the subject's `native` and its snippet, if its chosen part is a loop or a function. */
bool native_subject_prepare(struct subject *subject, const struct request *request,
                            struct notes *warnings, struct error *error);
