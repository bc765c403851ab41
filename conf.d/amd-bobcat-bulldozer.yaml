# AMD before Zen: Bobcat and Jaguar, and Bulldozer to Excavator. Only the floating-point pipes have
# events.
#
# Sources
#   models, names      LLVM 22, libpfm 4.13
#   events             LLVM 22's counter tables and libpfm 4.13; no second source confirms them
#   pipeline, verify   LLVM 22's models of Jaguar and Piledriver
# Not checked on hardware counters, and neither are the counts that `verify` expects.
version: 1

counter_sets:
  # Each set that extends this one names the table.
  amd-common:
    extends: x86-common
    cycles: cpu_clk_unhalted
    instructions: retired_instructions
    uops: retired_uops
    uops_domain: fused
    verify:
      - {name: uops, asm: "add rax, rbx", expect: {uops: 1}}

  bobcat:
    extends: amd-common
    pmu: amd64_fam14h_bobcat
    resources:
      BtFPU0: dispatched_fpu:pipe0
      BtFPU1: dispatched_fpu:pipe1
    verify:
      - {name: pipe 0, asm: &add "addss xmm0, xmm1", expect: {BtFPU0: &one [0.8, 1.25]}}
      - {name: pipe 1, asm: &multiply "mulss xmm0, xmm1", expect: {BtFPU1: *one}}
  jaguar:
    extends: amd-common
    pmu: amd64_fam16h
    resources:
      JFPU0: dispatched_fpu:pipe0
      JFPU1: dispatched_fpu:pipe1
    verify:
      - {name: pipe 0, asm: *add, expect: {JFPU0: *one}}
      - {name: pipe 1, asm: *multiply, expect: {JFPU1: *one}}

  # An op may show in both events of a pipe, so `verify` allows one or two for each.
  bulldozer:
    extends: amd-common
    pmu: amd64_fam15h_interlagos
    resources:
      PdFPU0: &pipe0 dispatched_fpu_ops:ops_pipe0 + dispatched_fpu_ops:ops_dual_pipe0
      PdFPU1: &pipe1 dispatched_fpu_ops:ops_pipe1 + dispatched_fpu_ops:ops_dual_pipe1
      PdFPU2: &pipe2 dispatched_fpu_ops:ops_pipe2 + dispatched_fpu_ops:ops_dual_pipe2
      PdFPU3: dispatched_fpu_ops:ops_pipe3 + dispatched_fpu_ops:ops_dual_pipe3
    verify:
      - {name: pipe 0, asm: &madd "pmaddwd xmm0, xmm1", expect: {PdFPU0: &one-op [0.8, 2.3]}}
      - {name: pipe 1, asm: &shift "psllw xmm0, 1", expect: {PdFPU1: *one-op}}
      - name: pipes 2 and 3
        asm: &adds paddd xmm0, xmm4; paddd xmm1, xmm4; paddd xmm2, xmm4; paddd xmm3, xmm4
        expect: {PdFPU2: [0.5, 7], PdFPU3: [0.5, 7]}
  steamroller:
    extends: amd-common
    pmu: amd64_fam15h_interlagos
    resources: {SrFPU0: *pipe0, SrFPU1: *pipe1, SrFPU2: *pipe2}
    verify:
      - {name: pipe 0, asm: *madd, expect: {SrFPU0: *one-op}}
      - {name: pipe 1, asm: *shift, expect: {SrFPU1: *one-op}}
      - {name: pipe 2, asm: *adds, expect: {SrFPU2: [0.5, 8.5]}}

cpus:
  # LLVM has no model of Bobcat.
  btver1:
    match: {vendor: AuthenticAMD, family: 0x14}
    counters: bobcat
  btver2:
    match: {vendor: AuthenticAMD, family: 0x16}
    counters: jaguar
    llvm_model: btver2
    own_model_unit: JALU0
    pipeline: {width: 2, reorder_buffer: 64}

  bdver1:
    match: {vendor: AuthenticAMD, family: 0x15, model: [0x00-0x01, 0x03-0x0f]}
    counters: bulldozer
    llvm_model: bdver1
  bdver2:
    match: {vendor: AuthenticAMD, family: 0x15, model: [0x02, 0x10-0x1f]}
    counters: bulldozer
    llvm_model: bdver2
    own_model_unit: PdFPU0
    pipeline: {width: 4, reorder_buffer: 128}
  # LLVM predicts Steamroller's three pipes with its model of Piledriver's four.
  bdver3: &steamroller
    match: {vendor: AuthenticAMD, family: 0x15, model: 0x30-0x3f}
    counters: steamroller
    llvm_model: bdver3
    model_units: {SrFPU0: PdFPU0, SrFPU1: PdFPU1, SrFPU2: [PdFPU2, PdFPU3]}
  # Keeps Steamroller's llvm_model, since LLVM 22's `bdver4` is its model of Zen.
  bdver4:
    <<: *steamroller
    match: {vendor: AuthenticAMD, family: 0x15, model: 0x60-0x7f}
