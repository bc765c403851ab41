// Runs blocks through LLVM's simulator, with its own model of a CPU and with an exported one.
// Usage: mca_driver CPU < lines of hex. It prints both cycles for each, or nan.
//
// The export is compiled for a stub target. Its tables are put behind the real X86 target, whose
// instructions are then pointed at the stub's scheduling classes.
#include <sys/mman.h>

#include <cmath>
#include <iostream>
#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/MCA/Context.h"
#include "llvm/MCA/InstrBuilder.h"
#include "llvm/Support/TargetSelect.h"

#define GET_REGINFO_ENUM
#include "StubRegisters.inc"
#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_MC_DESC
#include "StubInstructions.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "StubSubtarget.inc"

using namespace llvm;

namespace llvm
{
struct StubMCInstrAnalysis : MCInstrAnalysis {
    using MCInstrAnalysis::MCInstrAnalysis;
#define GET_STIPREDICATE_DECLS_FOR_MC_ANALYSIS
#include "StubSubtarget.inc"
};
#define GET_STIPREDICATE_DEFS_FOR_MC_ANALYSIS
#include "StubSubtarget.inc"
} // namespace llvm

namespace
{

using Block = std::vector<MCInst>;
const unsigned SHORT_RUN = 60, LONG_RUN = 180, CALL_LATENCY = 100;

// Asks the export's predicates about X86's instructions.
struct ExportedAnalysis : MCInstrAnalysis {
    const MCInstrAnalysis &x86;
    StubMCInstrAnalysis stub;
    std::map<unsigned, unsigned> opcodes;

    ExportedAnalysis(const MCInstrInfo *info, const MCInstrAnalysis &real)
        : MCInstrAnalysis(info), x86(real), stub(info)
    {
    }

    MCInst translate(MCInst instruction) const
    {
        instruction.setOpcode(opcodes.at(instruction.getOpcode()));
        return instruction;
    }

    bool clearsSuperRegisters(const MCRegisterInfo &registers, const MCInst &instruction,
                              APInt &writes) const override
    {
        return x86.clearsSuperRegisters(registers, instruction, writes);
    }

    bool isZeroIdiom(const MCInst &instruction, APInt &mask, unsigned cpu) const override
    {
        return stub.isZeroIdiom(translate(instruction), mask, cpu);
    }

    bool isDependencyBreaking(const MCInst &instruction, APInt &mask, unsigned cpu) const override
    {
        return stub.isDependencyBreaking(translate(instruction), mask, cpu);
    }

    bool isOptimizableRegisterMove(const MCInst &instruction, unsigned cpu) const override
    {
        return stub.isOptimizableRegisterMove(translate(instruction), cpu);
    }
};

template <typename T> T &make_writable(const T &value)
{
    uintptr_t address = reinterpret_cast<uintptr_t>(&value), page = address & ~uintptr_t{4095};
    if (mprotect(reinterpret_cast<void *>(page), address + sizeof value - page,
                 PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        report_fatal_error("cannot change LLVM's tables");
    return const_cast<T &>(value);
}

void bind_opcodes(const MCInstrInfo &x86, ExportedAnalysis &analysis)
{
    MCInstrInfo stub;
    InitStubMCInstrInfo(&stub);
    StringMap<unsigned> numbers;
    for (unsigned i = 0; i < stub.getNumOpcodes(); i++)
        numbers[stub.getName(i)] = i;
    for (unsigned i = 0; i < x86.getNumOpcodes(); i++) {
        analysis.opcodes[i] = numbers.lookup(x86.getName(i));
        make_writable(x86.get(i)).SchedClass = stub.get(analysis.opcodes[i]).SchedClass;
    }
}

void bind_register_classes(const MCRegisterInfo &x86, const MCExtraProcessorInfo &extra)
{
    const std::map<unsigned, StringRef> names = {{Stub::GR64RegClassID, "GR64"},
                                                 {Stub::CCRRegClassID, "CCR"},
                                                 {Stub::VR64RegClassID, "VR64"},
                                                 {Stub::VR256RegClassID, "VR256"},
                                                 {Stub::VR512RegClassID, "VR512"}};
    for (unsigned i = 0; i < extra.NumRegisterCostEntries; i++) {
        MCRegisterCostEntry &entry = make_writable(extra.RegisterCostTable[i]);
        StringRef name = names.at(entry.RegisterClassID);
        for (const MCRegisterClass &each : x86.regclasses())
            if (x86.getRegClassName(&each) == name)
                entry.RegisterClassID = each.getID();
    }
}

struct Simulator {
    const Target &target;
    const MCInstrInfo &info;
    const MCRegisterInfo &registers;
    const MCSubtargetInfo &x86, &subtarget;
    const MCInstrAnalysis &analysis;

    double run(const Block &block, unsigned passes) const
    {
        mca::InstrumentManager instruments(subtarget, info);
        mca::InstrBuilder builder(subtarget, info, registers, &analysis, instruments, CALL_LATENCY);
        std::unique_ptr<mca::InstrPostProcess> fixer(target.createInstrPostProcess(x86, info));
        SmallVector<std::unique_ptr<mca::Instruction>> lowered;
        for (const MCInst &instruction : block) {
            auto made = builder.createInstruction(instruction, {});
            if (errorToBool(made.takeError()))
                return NAN;
            fixer->postProcessInstruction(**made, instruction);
            lowered.push_back(std::move(*made));
        }
        mca::CircularSourceMgr source(lowered, passes);
        mca::CustomBehaviour behaviour(subtarget, source, info);
        mca::Context context(registers, subtarget);
        auto cycles =
            context.createDefaultPipeline({0, 0, 0, 0, 0, 0, true}, source, behaviour)->run();
        return errorToBool(cycles.takeError()) ? NAN : *cycles;
    }

    double predict(const Block &block) const
    {
        return block.empty()
                   ? NAN
                   : (run(block, LONG_RUN) - run(block, SHORT_RUN)) / (LONG_RUN - SHORT_RUN);
    }
};

Block disassemble(const MCDisassembler &disassembler, const MCInstrInfo &info, StringRef hex)
{
    std::string bytes = fromHex(hex);
    Block block;
    uint64_t size;
    for (ArrayRef<uint8_t> rest = arrayRefFromStringRef(bytes); !rest.empty();
         rest = rest.drop_front(size)) {
        MCInst instruction;
        if (!disassembler.getInstruction(instruction, size, rest, 0, nulls()))
            return {};
        if (!info.getName(instruction.getOpcode()).ends_with("_PREFIX"))
            block.push_back(instruction);
    }
    return block;
}

} // namespace

int main(int, char **arguments)
{
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Disassembler();
    InitializeAllTargetMCAs();
    Triple triple("x86_64-unknown-linux-gnu");
    std::string error;
    const Target &target = *TargetRegistry::lookupTarget(triple, error);
    const MCRegisterInfo &registers = *target.createMCRegInfo(triple);
    const MCInstrInfo &info = *target.createMCInstrInfo();
    const MCSubtargetInfo &x86 = *target.createMCSubtargetInfo(triple, arguments[1], "");
    const MCInstrAnalysis &analysis = *target.createMCInstrAnalysis(&info);
    MCContext context(triple, target.createMCAsmInfo(registers, triple, {}), &registers, &x86);
    const MCDisassembler &disassembler = *target.createMCDisassembler(x86, context);

    std::vector<Block> blocks;
    std::vector<double> stock;
    for (std::string hex; std::getline(std::cin, hex);) {
        blocks.push_back(disassemble(disassembler, info, hex));
        stock.push_back(
            Simulator{target, info, registers, x86, x86, analysis}.predict(blocks.back()));
    }

    const MCSubtargetInfo &learnt = *createStubMCSubtargetInfoImpl(triple, "learnt", "learnt", "");
    ExportedAnalysis exported(&info, analysis);
    bind_opcodes(info, exported);
    bind_register_classes(registers, learnt.getSchedModel().getExtraProcessorInfo());
    for (size_t i = 0; i < blocks.size(); i++)
        std::cout << stock[i] << ' '
                  << Simulator{target, info, registers, x86, learnt, exported}.predict(blocks[i])
                  << '\n';
}
