/* Learns a made-up model, with the simulator standing in for the hardware. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "helpers.h"
#include "learn/learn.h"
#include "learn/simulated.h"
#include "model/model_file.h"
#include "model/model_writer.h"

struct hardware {
    struct model *model;
    unsigned experiments, limit;
};

/* None of these is the shipped model's, which lends the made-up one its forms. */
static const struct {
    enum model_parameter parameter;
    double value, tolerance;
} made_up[] = {
    {RENAME_WIDTH, 6, 0},      {LOAD_LATENCY, 6, 0},        {COMPLEX_LOAD_LATENCY, 8, 0},
    {REORDER_BUFFER, 160, 8},  {STORE_QUEUE, 30, 3},        {DECODERS, 3, 0},
    {UOP_CACHE, 2048, 512},    {TAKEN_BRANCH_CYCLES, 2, 0}, {FORWARDING_LATENCY, 10, 0.5},
    {SPLIT_LOAD_BYTES, 32, 0}, {RENAMED_LOADS, 0, 0},       {FAILED_FORWARDING_CYCLES, 15, 1},
    {BYPASS_CYCLES, 4, 0},
};

static struct model_file *make_up_model(void)
{
    AUTO_FREE char *path = xasprintf("%s/conf.d/znver2.model.yaml", getenv("UOPD_SOURCE_DIR"));
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    AUTO_BUFFER struct buffer text = {0};
    assert_int_equal(buffer_read(&text, fd, SIZE_MAX), 0);
    struct model_file *file = model_file_check(path, &text, &(struct fault_list){0});
    struct model *model = (struct model *)model_file_model(file);
    for (size_t i = 0; i < COUNT_OF(made_up); i++)
        model->parameters[made_up[i].parameter] = made_up[i].value;
    struct form_class *multiply = (struct form_class *)model_find_form(model, "imul r64, r64");
    multiply->has_pairs = false;
    multiply->pair_count = 0;
    multiply->latency = 5;
    return file;
}

static enum experiment_outcome simulate(void *context, const struct experiment *experiment,
                                        double *cycles)
{
    struct hardware *hardware = context;
    if (hardware->experiments == hardware->limit)
        return EXPERIMENT_STOPPED;
    hardware->experiments++;
    *cycles = experiment_simulate(hardware->model, experiment);
    return isnan(*cycles) ? EXPERIMENT_FAILED : EXPERIMENT_TRUSTED;
}

static void ignore(void *context, const char *step, size_t done, size_t total)
{
    (void)context, (void)step, (void)done, (void)total;
}

static bool learn(struct hardware *hardware, struct assembler *assembler, int journal,
                  struct model *model)
{
    static const char *const mnemonics[] = {"vaddps", "vpslld"};
    struct learning learning = {
        simulate, ignore, hardware, assembler, NULL, mnemonics, COUNT_OF(mnemonics), journal};
    struct error error = {0};
    bool is_learnt = learn_model(&learning, model, &error);
    if (error.code)
        fail_msg("%s", error.detail);
    return is_learnt;
}

static uint32_t ports_of(const struct model *model, const char *form)
{
    const struct form_class *class = model_find_form(model, form);
    assert_true(class && class->use_count == 1 && class->uses->uops == 1);
    return model->sets[class->uses->set].ports;
}

static void check_forms(const struct model *learnt, const struct model *truth)
{
    size_t alike = 0, shared = 0;
    for (const struct model_form *form = learnt->forms; form < learnt->forms + learnt->form_count;
         form++) {
        const struct form_class *own = &learnt->classes[form->class];
        const struct form_class *real = model_find_form(truth, form->name);
        shared += real != NULL;
        alike += real && own->is_eliminated == real->is_eliminated &&
                 fabs(model_throughput(learnt, own) / model_throughput(truth, real) - 1) < 0.1;
    }
    assert_in_range(alike, shared * 9 / 10, shared);
    assert_in_range(shared, 200, SIZE_MAX);
    assert_int_equal(form_class_longest_latency(model_find_form(learnt, "imul r64, r64")), 5);
    assert_int_equal(model_find_form(learnt, "vaddps ymm, ymm, [m256]")->domain, DOMAIN_FLOAT);
    assert_int_equal(model_find_form(learnt, "vpslld xmm, xmm, imm8")->domain, DOMAIN_INTEGER);
    uint32_t adders = ports_of(learnt, "add r64, r64"),
             multiplier = ports_of(learnt, "imul r64, r64");
    assert_int_equal(__builtin_popcount(adders), 4);
    assert_true(__builtin_popcount(multiplier) == 1 && multiplier & adders);
}

static void check_file(const struct model *learnt)
{
    AUTO_BUFFER struct buffer text = {0}, again = {0};
    struct cpu_identity cpu = {.vendor = "MadeUp", .family = 1};
    model_write(learnt, "made-up", &cpu, &text);
    struct model_file *file = model_file_check("", &text, &(struct fault_list){0});
    assert_non_null(file);
    model_write(model_file_model(file), "made-up", &cpu, &again);
    assert_string_equal(text.data, again.data);
    model_file_release(file);
}

static void a_model_is_recovered_across_an_interruption(void **state)
{
    (void)state;
    struct assembler *assembler = assembler_open();
    if (assembler_obstacle(assembler)) {
        print_message("no assembler: %s\n", assembler_obstacle(assembler)->detail);
        skip();
    }
    struct model_file *truth = make_up_model();
    struct hardware hardware = {(struct model *)model_file_model(truth), .limit = 500};
    AUTO_CLOSE int journal = memfd_create("journal", MFD_CLOEXEC);
    AUTO_MODEL struct model unfinished = {0}, learnt = {0};
    assert_false(learn(&hardware, assembler, journal, &unfinished));
    hardware.limit = UINT32_MAX;
    lseek(journal, 0, SEEK_SET);
    assert_true(learn(&hardware, assembler, journal, &learnt));
    assert_int_equal(hardware.experiments, learnt.origin.experiments);
    unsigned wrong = 0;
    for (size_t i = 0; i < COUNT_OF(made_up); i++) {
        double found = learnt.parameters[made_up[i].parameter];
        if (fabs(found - made_up[i].value) > made_up[i].tolerance && ++wrong)
            print_error("%s is %g\n", parameter_descriptions[made_up[i].parameter].name, found);
    }
    assert_int_equal(wrong, 0);
    check_forms(&learnt, hardware.model);
    check_file(&learnt);
    model_file_release(truth);
    assembler_close(assembler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_recovered_across_an_interruption),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
