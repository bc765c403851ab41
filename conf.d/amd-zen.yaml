# AMD Zen to Zen 5. These cores have no events for their integer pipes, and from Zen 3 on none for
# their floating-point pipes: there the resources count the ops sent to each side of the core.
#
# Sources
#   models, names   LLVM 22, libpfm 4.13, Linux
#   events          LLVM 22's counter tables, libpfm 4.13 and Linux's pmu-events
#   calibration     uops.info (imul); timed on Zen 3's model 1, Zen 4's model 0x11 and Zen 5's model 2,
#                   but for the last two's mixed_ops_per_cycle, which is 90% of what their pipes allow
#   pipeline        LLVM's models, Travis Downs's "Performance Speed Limits"
#   ports           uops.info and LLVM 22's models; only Zen 3's and Zen 5's blockers have been run
#   verify          uops.info and LLVM 22's models
# Not checked on hardware counters, and neither are the counts that `verify` expects.
version: 1

counter_sets:
  # Each set that extends this one names the table.
  zen-common:
    extends: x86-common
    cycles: cycles_not_in_halt
    instructions: retired_instructions
    uops: retired_uops
    uops_domain: fused
    verify:
      - {name: uops, asm: &add "add rax, rbx", expect: {uops: 1}}

  zen1:
    extends: zen-common
    pmu: amd64_fam17h_zen1
    resources:
      ZnFPU0: fpu_pipe_assignment:total0
      ZnFPU1: fpu_pipe_assignment:total1
      ZnFPU2: fpu_pipe_assignment:total2
      ZnFPU3: fpu_pipe_assignment:total3
      ZnAGU: &memory-ops
        [ls_dispatch:ld_st_dispatch, ls_dispatch:ld_dispatch, ls_dispatch:store_dispatch]
      ZnDivider: div_op_count
    verify:
      - name: pipe 0
        asm: &pipe0 "pmaddwd xmm0, xmm1"
        expect: {ZnFPU0: &one [0.8, 1.25], ZnDivider: &none [-0.2, 0.2]}
      - name: pipe 1
        asm: &shuffles pshufb xmm0, xmm4; pshufb xmm1, xmm4; pshufb xmm2, xmm4; pshufb xmm3, xmm4
        expect: {ZnFPU1: [1.2, 2.8]}
      - {name: pipe 2, asm: &pipe2 "psllw xmm0, 1", expect: {ZnFPU2: *one, ZnFPU1: *none}}
      - {name: pipe 3, asm: &pipe3 "sqrtsd xmm0, xmm1", expect: {ZnFPU3: *one}}
      - name: memory
        asm: &memory mov rax, [rsi]; mov [rdi], rbx; add [rdi + 64], rbx
        expect: {ZnAGU: &accesses [2.6, 4.3]}
      - name: divide
        asm: &divide xor edx, edx; mov eax, 100; mov ecx, 3; div ecx
        expect: {ZnDivider: &division [0.8, 2.3]}

  zen2:
    extends: zen-common
    pmu: amd64_fam17h_zen2
    resources:
      Zn2FPU0: r0100              # fpu_pipe_assignment:total0, which libpfm lacks for Zen 2
      Zn2FPU1: r0200
      Zn2FPU2: r0400
      Zn2FPU3: r0800
      Zn2AGU: *memory-ops
      Zn2Divider: div_op_count
    verify:
      - {name: pipe 0, asm: *pipe0, expect: {Zn2FPU0: *one, Zn2Divider: *none}}
      - {name: pipe 1, asm: *shuffles, expect: {Zn2FPU1: [1.2, 2.8]}}
      - {name: pipe 2, asm: *pipe2, expect: {Zn2FPU2: *one, Zn2FPU1: *none}}
      - {name: pipe 3, asm: *pipe3, expect: {Zn2FPU3: *one}}
      - {name: memory, asm: *memory, expect: {Zn2AGU: *accesses}}
      - {name: divide, asm: *divide, expect: {Zn2Divider: *division}}

  zen3:
    extends: zen-common
    pmu: amd64_fam19h_zen3
    uops: retired_ops
    resources:
      # Counted as retirement counts ops. Linux lists these two without bit 0x80 of the unit mask.
      Zn3Int: ops_type_dispatched_from_decoder:int_disp_retire_mode
      Zn3FPU: ops_type_dispatched_from_decoder:fp_disp_retire_mode
      # A read-modify-write is one op of a third kind, and is both a load and a store.
      Zn3Load: &loads [ls_dispatch:ld_dispatch, ls_dispatch:ld_st_dispatch]
      Zn3Store: &stores [ls_dispatch:store_dispatch, ls_dispatch:ld_st_dispatch]
      Zn3Divider: div_op_count
    verify:
      - name: integer
        asm: *add
        expect: {Zn3Int: *one, Zn3FPU: *none, Zn3Load: *none, Zn3Store: *none, Zn3Divider: *none}
      - {name: vector, asm: &vector "paddd xmm0, xmm1", expect: {Zn3Int: *none, Zn3FPU: *one}}
      - {name: load, asm: &load "mov rax, [rsi]", expect: {Zn3Load: *one, Zn3Store: *none}}
      - {name: store, asm: &store "mov [rdi], rax", expect: {Zn3Load: *none, Zn3Store: *one}}
      - {name: update, asm: &update "add [rdi], rax", expect: {Zn3Load: *one, Zn3Store: *one}}
      - {name: divide, asm: *divide, expect: {Zn3Divider: *division}}

  zen4:
    extends: zen-common
    pmu: amd64_fam19h_zen4
    uops: retired_ops
    resources:
      Zn4Int: ops_type_dispatched_from_decoder:integer_dispatch
      Zn4FPU: ops_type_dispatched_from_decoder:fp_dispatch
      Zn4Load: *loads
      Zn4Store: *stores
      Zn4AGU: *memory-ops
      Zn4Divider: div_op_count
    verify:
      - name: integer
        asm: *add
        expect: {Zn4Int: *one, Zn4FPU: *none, Zn4AGU: *none, Zn4Divider: *none}
      - {name: vector, asm: *vector, expect: {Zn4Int: *none, Zn4FPU: *one}}
      - {name: load, asm: *load, expect: {Zn4Load: *one, Zn4Store: *none}}
      - {name: store, asm: *store, expect: {Zn4Load: *none, Zn4Store: *one}}
      - {name: update, asm: *update, expect: {Zn4Load: *one, Zn4Store: *one}}
      - {name: memory, asm: *memory, expect: {Zn4AGU: *accesses}}
      - {name: divide, asm: *divide, expect: {Zn4Divider: *division}}

  # Zen 4's events by their codes, since libpfm 4.13 has no table for Zen 5.
  zen5:
    extends: zen4
    pmu: null
    cycles: r0076
    instructions: r00c0
    uops: r00c1
    resources:
      Zn4Int: r08ab
      Zn4FPU: r04ab
      Zn4Load: r0129 + r0429
      Zn4Store: r0229 + r0429
      Zn4AGU: r0429 + r0129 + r0229
      Zn4Divider: r00d4

cpus:
  znver1:
    match: {vendor: AuthenticAMD, family: 0x17, model: 0x00-0x2f}
    counters: zen1
    llvm_model: znver1
    own_model_unit: ZnALU0
    model_units: {ZnAGU: [ZnAGU0, ZnAGU1]}
    pipeline: {reorder_buffer: 192, load_queue: 72, store_queue: 44}
    ports: &zen1-ports
      prefix: FP
      blockers:
        - {ports: 0, form: "vpmaddwd xmm, xmm, xmm"}
        - {ports: 2, form: "vpslld xmm, xmm, imm8"}
        - {ports: 3, form: "vroundps xmm, xmm, imm8"}
        - &fp01 {ports: 01, form: "vmulps xmm, xmm, xmm"}
        - &fp12 {ports: 12, form: "vpunpcklbw xmm, xmm, xmm"}
        - &fp23 {ports: 23, form: "vaddps xmm, xmm, xmm"}
        - {ports: 013, form: "vpaddd xmm, xmm, xmm"}
        - &fp0123 {ports: 0123, form: "vpand xmm, xmm, xmm"}
      counted_by: {ZnFPU0: 0, ZnFPU1: 1, ZnFPU2: 2, ZnFPU3: 3}
  znver2:
    match:
      vendor: AuthenticAMD
      family: 0x17
      model: [0x30-0x3f, 0x47, 0x60-0x7f, 0x84-0x87, 0x90-0xaf]
    counters: zen2
    llvm_model: znver2
    own_model_unit: Zn2ALU0
    model_units: {Zn2AGU: [Zn2AGU0, Zn2AGU1, Zn2AGU2]}
    calibration: {nops_per_cycle: 5, multiply_latency: 3}
    pipeline: {width: 5, reorder_buffer: 224, load_queue: 44, store_queue: 48}
    ports:
      <<: *zen1-ports
      divider_turns: 2            # as timed on Zen 5
      counted_by: {Zn2FPU0: 0, Zn2FPU1: 1, Zn2FPU2: 2, Zn2FPU3: 3}
  # From here on LLVM's models have no unit for the divider, and count a load with its operation.
  znver3:
    match: {vendor: AuthenticAMD, family: 0x19, model: [0x00-0x0f, 0x20-0x5f]}
    counters: zen3
    llvm_model: znver3
    model_uops_domain: fused
    own_model_unit: Zn3ALU0
    model_units:
      Zn3Int: [Zn3ALU0, Zn3ALU1, Zn3ALU2, Zn3ALU3, Zn3BRU1]
      Zn3FPU: [Zn3FP0, Zn3FP1, Zn3FP2, Zn3FP3, Zn3FP45]
    calibration: {nops_per_cycle: 5.7, loads_per_cycle: 3, stores_per_cycle: 2,
                  integer_ops_per_cycle: 4, vector_ops_per_cycle: 4, mixed_ops_per_cycle: 6,
                  multiply_latency: 3}
    pipeline: {width: 6, reorder_buffer: 256, load_queue: 72, store_queue: 64}
    ports:
      prefix: FP
      divider_turns: 2
      # FP03 comes first, since its forms hold up FP01's blocker as much as their own.
      blockers: [{ports: 03, form: "vpmaddwd xmm, xmm, xmm"}, *fp01, *fp12, *fp23, *fp0123]
  znver4:
    match: {vendor: AuthenticAMD, family: 0x19, model: [0x10-0x1f, 0x60-0x7f, 0xa0-0xaf]}
    counters: zen4
    llvm_model: znver4
    model_uops_domain: fused
    own_model_unit: Zn4ALU0
    model_units: &zen4-units
      Zn4Int: [Zn4ALU0, Zn4ALU1, Zn4ALU2, Zn4ALU3, Zn4BRU1]
      Zn4FPU: [Zn4FP0, Zn4FP1, Zn4FP2, Zn4FP3, Zn4FP45]
      Zn4AGU: [Zn4AGU0, Zn4AGU1, Zn4AGU2]
    # Six wide, and two NOPs share a slot.
    calibration: {nops_per_cycle: 11.85, loads_per_cycle: 3, stores_per_cycle: 2,
                  mixed_ops_per_cycle: 5.4, multiply_latency: 3}
    pipeline: {width: 6, reorder_buffer: 320}
    ports:
      prefix: FP
      divider_turns: 2
      blockers:
        - *fp01
        - &shuffle {ports: 12, form: "vpshufb xmm, xmm, xmm"}
        - *fp23
        - {ports: 123, form: "vshufps xmm, xmm, xmm, imm8"}
        - *fp0123
        - &wide-fp01 {ports: 01, form: "vmulps zmm, zmm, zmm"}
        - &wide-fp12 {ports: 12, form: "vpshufb zmm, zmm, zmm"}
        - &wide-fp23 {ports: 23, form: "vaddps zmm, zmm, zmm"}
        - &wide-fp0123 {ports: 0123, form: "vpandd zmm, zmm, zmm"}
  # LLVM predicts Zen 5 with its Zen 4 model, whose names it borrows. Linux takes models 0x30-0x3f
  # and 0xd0-0xd7 for Zen 6; this follows LLVM.
  znver5:
    match: {vendor: AuthenticAMD, family: 0x1a, model: [0x00-0x4f, 0x60-0x77, 0xd0-0xd7]}
    counters: zen5
    llvm_model: znver5
    model_uops_domain: fused
    model_units: *zen4-units
    # Eight wide, but its op cache does not sustain that for one-byte NOPs.
    calibration:
      {nops_per_cycle: 7.4, mixed_ops_per_cycle: 5.4, multiply_latency: 3, straight_instructions: 240}
    # The sizes are AMD's; `uop probe` finds 442 and 104, and no end to the load queue.
    pipeline: {width: 8, reorder_buffer: 448, store_queue: 104}
    ports:
      prefix: FP
      divider_turns: 2
      blockers: [*fp01, *shuffle, *fp23, {ports: 03, form: "vpaddsb xmm, xmm, xmm"}, *fp0123,
                 *wide-fp01, *wide-fp12, *wide-fp23, {ports: 03, form: "vpaddsb zmm, zmm, zmm"},
                 *wide-fp0123]
