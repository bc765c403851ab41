/* libFuzzer target for a model's file. One that is accepted must also be safe to simulate. */
#include "checks.h"
#include "learn/simulated.h"
#include "model/model_file.h"
#include "views/model_view.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* add rax, [rsi]; imul rax, rax; mov [rsi], rax; mulps xmm0, xmm1; mov rbx, rax; nop */
    static const char code[] =
        "\x48\x03\x06\x48\x0f\xaf\xc0\x48\x89\x06\x0f\x59\xc1\x48\x89\xc3\x90";
    AUTO_BUFFER struct buffer text = {0};
    buffer_append(&text, data, size);
    struct fault_list faults = {0};
    struct model_file *file = model_file_check("a.model.yaml", &text, &faults);
    REQUIRE(!file == !!faults.count);
    if (file) {
        require_json(whole_model_view(file));
        AUTO_EXPERIMENT struct experiment experiment = {0};
        buffer_append(&experiment.code, code, sizeof code - 1);
        experiment_simulate(model_file_model(file), &experiment);
    }
    faults_free(&faults);
    model_file_release(file);
    return 0;
}
