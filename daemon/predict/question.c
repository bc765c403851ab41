#include "predict/question.h"

#include <string.h>

#include "base/text.h"
#include "mapping/cpu.h"

const char *const engine_names[] = {"uopd", "llvm", NULL};

static const uint64_t LLVM_PARAMETERS =
    1ULL << RENAME_WIDTH | 1ULL << LOAD_QUEUE | 1ULL << STORE_QUEUE;

static bool refuse_cpu(const struct catalog *catalog, const char *name, struct error *error)
{
    if (*name != ',' && strchr(name, ','))
        return error_set(error, "unknown_cpu",
                         "`cpu` names one CPU here; `uop predict` takes several");
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < catalog->cpu_count; i++)
        suggestion_offer(&suggestion, catalog->cpus[i].name);
    for (size_t i = 0; i < catalog->model_count; i++)
        suggestion_offer(&suggestion, catalog->models[i]->name);
    return error_set(
        error, "unknown_cpu",
        "no CPU is named \"%.64s\"%s%s; `uop mapping list` and `uop model list` have all", name,
        suggestion.best ? "; the nearest is " : "", suggestion.best ? suggestion.best : "");
}

static bool check_for_llvm(const struct scenario *scenario, struct error *error)
{
    const struct mapping *mapping = scenario->mapping;
    uint64_t others = scenario->question.given & ~LLVM_PARAMETERS;
    if (!mapping && scenario->question.cpu)
        return error_set(error, "no_model", "%s has no mapping, so none names its model in LLVM",
                         scenario->name);
    if (!mapping)
        return error_set(error, "no_model",
                         "no mapping matches this host, so none names its model; name a CPU with "
                         "`cpu`, add a mapping with an llvm_model, or run `uop model learn`");
    if (!mapping->llvm_model)
        return error_set(
            error, "no_model",
            "the mapping of %s has no llvm_model; name another with `cpu`, or add one in %s",
            mapping->name, mapping->file);
    for (enum model_parameter each = LOAD_QUEUE; each <= STORE_QUEUE; each++)
        if (question_gives(&scenario->question, each) && !scenario->question.pipeline[each])
            return error_set(error, "invalid_field",
                             "for LLVM, %s in `pipeline` must be from 1 to 65535",
                             parameter_descriptions[each].name);
    return !others ||
           error_set(error, "invalid_field",
                     "LLVM's model of %s takes only load_queue, store_queue and width in "
                     "`pipeline`; %s needs a model of uopd's",
                     mapping->name, parameter_descriptions[__builtin_ctzll(others)].name);
}

bool scenario_allows_llvm(const struct scenario *scenario)
{
    return scenario->question.engine != ENGINE_UOPD && check_for_llvm(scenario, &(struct error){0});
}

static bool check_for_uopd(const struct scenario *scenario, struct error *error)
{
    enum architecture host = ARCH_NATIVE;
    if (!scenario->model)
        return error_set(
            error, "no_model",
            "uopd has no model of %s; run `uop model learn` on that CPU, or set `engine` to llvm",
            scenario->name ? scenario->name : "this host");
    return host == ARCH_X86_64 ||
           error_set(error, "no_model", "uopd's simulator runs only on x86-64 hosts");
}

static unsigned llvm_size(const struct question *question, enum model_parameter parameter,
                          unsigned mapped)
{
    return question_gives(question, parameter) ? (unsigned)question->pipeline[parameter] : mapped;
}

static void settle_pipeline(struct scenario *scenario)
{
    const struct question *question = &scenario->question;
    const struct pipeline *mapped =
        scenario->mapping ? &scenario->mapping->pipeline : &(struct pipeline){0};
    scenario->llvm_pipeline =
        (struct pipeline){.width = llvm_size(question, RENAME_WIDTH, 0),
                          .load_queue = llvm_size(question, LOAD_QUEUE, mapped->load_queue),
                          .store_queue = llvm_size(question, STORE_QUEUE, mapped->store_queue)};
    if (scenario->engine != ENGINE_UOPD)
        return;
    const struct model *model = model_file_model(scenario->model);
    for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++)
        scenario->parameters[each] =
            question_gives(question, each) ? question->pipeline[each] : model->parameters[each];
}

bool question_resolve(const struct question *question, const struct catalog *catalog,
                      const struct cpu_identity *host, struct scenario *scenario,
                      struct error *error)
{
    const char *cpu = question->cpu;
    const struct mapping *mapping = cpu ? catalog_find(catalog, cpu) : catalog_match(catalog, host);
    struct model_file *model =
        cpu ? catalog_find_model(catalog, cpu) : catalog_match_model(catalog, host);
    if (cpu && !mapping && !model)
        return refuse_cpu(catalog, cpu, error);
    *scenario = (struct scenario){catalog,
                                  mapping ? mapping->name
                                  : model ? model->name
                                          : NULL,
                                  mapping,
                                  model,
                                  question->engine,
                                  ARCH_NATIVE,
                                  .question = *question};
    if (!scenario->engine)
        scenario->engine =
            model && (!mapping || host->architecture == ARCH_X86_64) ? ENGINE_UOPD : ENGINE_LLVM;
    if (!(scenario->engine == ENGINE_UOPD ? check_for_uopd : check_for_llvm)(scenario, error))
        return false;
    if (model && scenario->engine == ENGINE_UOPD)
        scenario->name = model->name;
    else if (!cpu_is_native(mapping))
        scenario->architecture = ARCH_FOREIGN;
    settle_pipeline(scenario);
    return true;
}
