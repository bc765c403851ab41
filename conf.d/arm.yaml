# Arm's Cortex and Neoverse cores. None has events for single pipes, and only the later ones count
# uops.
#
# Sources
#   parts, names   LLVM 22, libpfm 4.13
#   events         Arm's PMU data (ARM-software/data), compared with libpfm 4.13
# Not checked on hardware counters, and neither are the counts that `verify` expects.
version: 1

counter_sets:
  # The architecture's common events by their codes, for any core that libpfm has no table for.
  armv8:
    cycles: r11                   # cpu_cycles
    instructions: r08             # inst_retired
    validation:
      branch_misses: r10          # br_mis_pred
      l1d_misses: r03             # l1d_cache_refill
      dtlb_misses: r05            # l1d_tlb_refill
    verify:
      - name: two chains
        asm: add x0, x0, x1; add x2, x2, x3
        expect: {cycles: [0.95, 2.1], instructions: 2}
      - name: no misses
        asm: ldr x0, [x1]
        expect: {branch_misses: 0, l1d_misses: 0, dtlb_misses: 0}

  cortex-a57:
    extends: armv8
    pmu: arm_ac57
    cycles: cpu_cycles
    instructions: inst_retired
  neoverse-n1: {extends: cortex-a57, pmu: arm_n1}
  neoverse-n2:
    extends: neoverse-n1
    pmu: arm_n2
    uops: op_retired
    uops_domain: fused
    verify:
      - {name: uops, asm: "add x0, x0, x1", expect: {uops: 1}}
  neoverse-v1: {extends: neoverse-n2, pmu: arm_v1}
  neoverse-v2: {extends: neoverse-n2, pmu: arm_v2}

cpus:
  cortex-a57:
    match: {implementer: 0x41, part: 0xd07}
    counters: cortex-a57
    llvm_model: cortex-a57
    own_model_unit: A57UnitB
  # LLVM predicts these two with its model of the A57.
  cortex-a72:
    match: {implementer: 0x41, part: 0xd08}
    counters: armv8
    hybrid_pmu: arm_ac72
    llvm_model: cortex-a72
  cortex-a76:
    match: {implementer: 0x41, part: 0xd0b}
    counters: armv8
    hybrid_pmu: arm_ac76
    llvm_model: cortex-a76
  neoverse-n1:
    match: {implementer: 0x41, part: 0xd0c}
    counters: neoverse-n1
    llvm_model: neoverse-n1
    own_model_unit: N1UnitB
  neoverse-n2:
    match: {implementer: [0x41, 0x6d], part: 0xd49}
    counters: neoverse-n2
    llvm_model: neoverse-n2
    own_model_unit: N2UnitB
  neoverse-v1:
    match: {implementer: 0x41, part: 0xd40}
    counters: neoverse-v1
    llvm_model: neoverse-v1
    own_model_unit: V1UnitB
  neoverse-v2:
    match: {implementer: 0x41, part: 0xd4f}
    counters: neoverse-v2
    llvm_model: neoverse-v2
    own_model_unit: V2UnitB
