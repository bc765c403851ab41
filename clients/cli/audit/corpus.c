/* Finds how common each opcode is in the user's own blocks. */
#include "audit/audit.h"
#include "batch/inputs.h"
#include "batch/run.h"
#include "util/columns.h"
#include "util/print.h"

struct count {
    json_t *shares;
    double share; /* of one block */
};

static void visit(const json_t *job, void *context)
{
    struct count *count = context;
    const json_t *listing = json_object_get(json_object_get(job, "result"), "listing");
    AUTO_JSON json_t *opcodes = json_array();
    for (size_t i = 0; i < json_array_size(listing); i++)
        names_add(opcodes, json_text(json_array_get(listing, i), "opcode", ""));
    for (size_t i = 0; i < json_array_size(opcodes); i++)
        tally(count->shares, cell_at(opcodes, i), count->share);
}

enum exit_status audit_weigh(struct audit *audit)
{
    if (!audit->options->corpus || !audit->finding_count)
        return EXIT_DONE;
    AUTO_JSON json_t *defaults = json_pack("{ss ss ss*}", "predict", "only", "engine", "llvm",
                                           "cpu", audit_cpu_of(audit, audit->findings->row));
    AUTO_SPOOL struct request_spool spool = request_spool_new(defaults);
    if (!inputs_read(&(struct input_reader){&spool, .output = audit->options->output},
                     audit->options->corpus))
        return EXIT_USAGE;
    if (!spool.shard.total_items)
        return usage_error("%s holds no blocks", audit->options->corpus);
    log_info("reading the corpus's opcodes");
    struct count count = {audit->shares = json_object(), 1 / (double)spool.shard.total_items};
    return ignore_failed_items(batch_visit(audit->client, &spool, visit, &count));
}
