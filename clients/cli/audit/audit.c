#include "audit/audit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "util/interruption.h"
#include "util/print.h"
#include "util/words.h"

struct audit audit_new(struct client *client, const struct audit_options *options, json_t *fields)
{
    static const char *const of_model[] = {"cpu", "pipeline", "aliasing"};
    struct audit audit = {client,
                          options,
                          json_pack("{ss}", "engine", "llvm"),
                          json_copy(fields),
                          .left_out = json_object(),
                          .points = json_object(),
                          .models = json_array(),
                          .tables = json_object(),
                          .blocks_by_opcode = json_object()};
    for (size_t i = 0; i < COUNT_OF(of_model); i++) {
        json_object_set(audit.model_fields, of_model[i], json_object_get(fields, of_model[i]));
        json_object_del(audit.measure_fields, of_model[i]);
    }
    return audit;
}

void audit_free(struct audit *audit)
{
    json_decref(audit->model_fields);
    json_decref(audit->measure_fields);
    json_decref(audit->left_out);
    json_decref(audit->points);
    json_decref(audit->blocks_by_opcode);
    rows_free(&audit->rows);
    for (size_t i = 0; i < audit->finding_count; i++)
        json_decref(audit->findings[i].opcodes);
    free(audit->findings);
    free(audit->errors);
    json_decref(audit->models);
    json_decref(audit->tables);
    json_decref(audit->shares);
}

const char *audit_cpu_of(const struct audit *audit, const struct row *row)
{
    return json_text(audit->model_fields, "cpu", row->host.mapping);
}

bool pair_starts_at_address(const struct pair *pair)
{
    return is_one_of(pair->from, "base", "index");
}

void tally(json_t *sums, const char *key, double amount)
{
    json_object_set_new(sums, key, json_real(number_in(sums, key) + amount));
}

enum exit_status ignore_failed_items(enum exit_status status)
{
    return interruption_signal() ? EXIT_JOB_FAILED : status == EXIT_JOB_FAILED ? EXIT_DONE : status;
}
