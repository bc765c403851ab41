/* libFuzzer target for what LLVM prints: llvm-mca's report, and llvm-mc's listings and errors. */
#include "checks.h"
#include "predict/disassembly.h"
#include "predict/encoding.h"
#include "predict/mca_report.h"
#include "views/simulation_view.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_FREE char *text = xstrndup((const char *)data, size);
    AUTO_SIMULATION struct simulation simulation = mca_report_read(text);
    require_json(simulation_view(&simulation));
    for (size_t i = 0; i < simulation.instruction_count; i++)
        require_json(instruction_use_view(&simulation, i));

    int line;
    for (const char *at = text; (at = llvm_find_complaint(at, &line));)
        REQUIRE(at <= text + strlen(text));

    AUTO_FREE char *listing = xstrdup(text);
    char *rest = listing;
    for (struct llvm_instruction instruction = {0}; disassembly_next(&rest, &instruction);) {
        REQUIRE(!strchr(instruction.text, '\n'));
        require_json(json_pack("[ss]", instruction.text, instruction.opcode));
    }

    AUTO_BUFFER struct buffer code = {0};
    encoding_read(text, &code);
    REQUIRE(code.size <= 2 * size);
    return 0;
}
