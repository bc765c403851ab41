#include "queue/submission.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "base/clock.h"
#include "base/log.h"

const char *const submission_kind_names[] = {
    "measurement", "comparison", "batch", "prediction", "probe", "verification", "learning", NULL};
const char *const submission_state_names[] = {"queued", "running",   "done",
                                              "failed", "cancelled", NULL};

struct submission submission_new(enum submission_kind kind, const struct user *user)
{
    struct submission submission = {.kind = kind, .created_ms = clock_calendar_ms()};
    memcpy(submission.user, user->name, sizeof submission.user);
    /* Ids are random, so that knowing one's own tells nothing of another's. */
    unsigned long long random[2];
    if (getrandom(random, sizeof random, 0) != sizeof random)
        log_fatal("the kernel gave no random numbers");
    snprintf(submission.id, sizeof submission.id, "%016llx%016llx", random[0], random[1]);
    if (kind == SUBMISSION_BATCH)
        submission.id[BATCH_ID_LENGTH] = '\0';
    return submission;
}

int submission_find_name(const char *const *names, const char *name)
{
    for (int i = 0; name && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}
