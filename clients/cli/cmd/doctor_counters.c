#include "cmd/doctor_counters.h"

#include <string.h>

#include "net/job.h"
#include "render/counter_report.h"
#include "util/print.h"
#include "llvm/exegesis_counts.h"

static const char LABEL[] = "uop doctor --counters";

/* Chains, wide code, memory, vectors and a compiled loop. */
static const char *const x86_snippets[] = {
    "add rax, rbx",
    "imul rax, rax",
    "imul rax, rbx, 3; imul rcx, rbx, 3",
    "test rax, rbx",
    "nop",
    "mov rax, [rax]",
    "mov rax, [rsi]; mov rbx, [rsi + 64]",
    "mov [rdi], rax",
    "addps xmm0, xmm1",
    "pand xmm0, xmm8; pand xmm1, xmm8; pand xmm2, xmm8; pand xmm3, xmm8",
    "1: imul rax, rax; dec rdi; jnz 1b",
    NULL};
static const char *const arm_snippets[] = {"add x0, x0, x1",
                                           "mul x0, x0, x0",
                                           "add x0, x2, x3; add x1, x2, x3",
                                           "nop",
                                           "ldr x0, [x0]",
                                           "ldr x0, [x1]; ldr x2, [x1, 64]",
                                           "str x0, [x1]",
                                           "fadd v0.4s, v0.4s, v1.4s",
                                           "1: mul x0, x0, x0; subs x1, x1, 1; b.ne 1b",
                                           NULL};

/* Forms that both tools repeat with nothing between the copies. */
static const char *const forms[][2] = {{"imul r64, r64", "IMUL64rr"},
                                       {"bswap r64", "BSWAP64r"},
                                       {"mov r64, [m64]", "MOV64rm"},
                                       {"mov [m64], r64", "MOV64mr"},
                                       {"pmaddwd xmm, xmm", "PMADDWDrr"}};

/* A job's result, or its error. NULL if the daemon did not take the job. */
static json_t *measure(struct client *client, const char *field, const char *subject,
                       const char *mode)
{
    AUTO_JSON json_t *request =
        json_pack("{ss ss sb ss}", field, subject, "mode", mode, "samples", true, "label", LABEL);
    AUTO_JSON json_t *job = client_measure(client, request);
    return job ? json_pack("{ss sO? sO?}", "subject", subject, "result",
                           json_object_get(job, "result"), "error", json_object_get(job, "error"))
               : NULL;
}

static bool add_timings(struct client *client, json_t *timings, bool is_x86)
{
    for (const char *const *text = is_x86 ? x86_snippets : arm_snippets; *text; text++)
        if (json_array_append_new(timings, measure(client, "asm", *text, "cycles")) < 0)
            return false;
    return true;
}

static bool add_forms(struct client *client, json_t *list)
{
    AUTO_JSON json_t *llvm = client_call(
        client, &(struct call){.method = "GET", .path = "/v1/llvm", .may_be_absent = true});
    bool is_here = client->options->local || !strstr(client->connection.address, "://");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        json_t *entry = measure(client, "instruction", forms[i][0], "uops");
        if (json_array_append_new(list, entry) < 0)
            return false;
        json_object_set_new(
            entry, "exegesis",
            is_here ? exegesis_count_uops(json_text(llvm, "version", ""), forms[i][1])
                    : json_pack("{ss}", "error", "it runs only on the daemon's own machine"));
    }
    return true;
}

static enum exit_status collect(struct client *client, json_t *report)
{
    json_t *host = json_object_get(report, "host");
    bool is_x86 = strcmp(json_text(host, "architecture", ""), "x86_64") == 0;
    enum exit_status status = EXIT_DONE;
    AUTO_JSON json_t *request = json_pack("{ss}", "label", LABEL);
    if (json_text(host, "mapping", NULL))
        json_object_set_new(report, "verification",
                            client_result(client, "/v1/verifications", request, &status));
    if (status != EXIT_DONE)
        return status;
    return add_timings(client, json_object_get(report, "timings"), is_x86) &&
                   (!is_x86 || add_forms(client, json_object_get(report, "forms")))
               ? EXIT_DONE
               : EXIT_NO_DAEMON;
}

enum exit_status report_counters(struct client *client, json_t *checkup, bool as_json)
{
    AUTO_JSON json_t *host = client_get(client, "/v1/host");
    if (!host)
        return EXIT_NO_DAEMON;
    json_object_del(host, "user"); /* the report may be made public */
    AUTO_JSON json_t *report =
        json_pack("{sO sO sn s[] s[]}", "host", host, "checks", json_object_get(checkup, "checks"),
                  "verification", "timings", "forms");
    enum exit_status status = collect(client, report);
    if (status != EXIT_DONE)
        return status;
    json_object_set_new(report, "problems", counter_report_problems(report));
    (as_json ? print_json : print_counter_report)(report);
    return json_array_size(json_object_get(report, "problems")) ? EXIT_JOB_FAILED : EXIT_DONE;
}
