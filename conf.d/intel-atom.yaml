# Intel's small cores: the Atoms, the E-cores and Xeon Phi.
#
# Sources
#   models, names   LLVM 22, libpfm 4.13, Intel perfmon, Linux
#   events          LLVM 22's counter tables and Intel perfmon, compared with nanoBench
#   pipeline        LLVM 22's models
# Not checked on hardware counters, and neither are the counts that `verify` expects.
#
# LLVM has models of Bonnell and Silvermont only. It predicts Goldmont and Tremont as Silvermont and
# Xeon Phi as Haswell, so expect little of those predictions. It would predict the E-cores as
# P-cores, so they have no llvm_model.
version: 1

counter_sets:
  bonnell: {extends: intel-common, pmu: atom, uops: "uops_retired:any"}

  silvermont:
    extends: bonnell
    pmu: slm
    resources:
      SLM_MEC_RSV: mem_uop_retired:any_ld + mem_uop_retired:any_st
    verify:
      - {name: load, asm: &load "mov rax, [rsi]", expect: {SLM_MEC_RSV: &one [0.8, 1.25]}}
      - {name: store, asm: &store "mov [rdi], rax", expect: {SLM_MEC_RSV: *one}}
      - {name: no memory, asm: "add rax, rbx", expect: {SLM_MEC_RSV: &none [-0.2, 0.2]}}
  goldmont:
    extends: silvermont
    pmu: glm
    resources:
      SLM_MEC_RSV: mem_uops_retired:all_loads + mem_uops_retired:all_stores
    # From here on Linux has no generic event for L1D misses. Goldmont also lacks one for the TLB.
    validation: {l1d_misses: null, dtlb_misses: null}
  goldmont-plus:
    extends: goldmont
    pmu: null
    cycles: r003c
    instructions: r00c0
    uops: r00c2                   # uops_retired:any
    resources:
      SLM_MEC_RSV: r81d0 + r82d0  # mem_uops_retired:all_loads and all_stores
    validation: &tlb-misses {dtlb_misses: "perf::dTLB-load-misses"}
  tremont:
    extends: goldmont
    pmu: tmt
    uops: r00c2                   # uops_retired:all, which libpfm 4.13 lacks
    validation: *tlb-misses

  # Gracemont has no events for its ports.
  gracemont: {extends: intel-raw, validation: {l1d_misses: null}}

  # LLVM has no names for these ports. No snippet here is tied to one of them,
  # so `verify` finds a dead port, but not two integer or two vector ports swapped.
  crestmont:
    extends: gracemont
    resources:
      IntPort0: r08b3             # int_uops_executed:p0
      IntPort1: r10b3
      IntPort2: r20b3
      IntPort3: r40b3
      Load: r01b3                 # int_uops_executed:ld
      StoreAddress: r02b3         # int_uops_executed:sta
      StoreDataJump: r04b3        # int_uops_executed:std_jmp
      VectorPort0: r02b2          # fp_vint_uops_executed:p0
      VectorPort1: r04b2
      VectorPort2: r08b2
      VectorStoreData: r01b2      # fp_vint_uops_executed:std
    verify:
      - name: integer ports
        asm: &adds >-
          add rax, rbx; add rcx, rbx; add rdx, rbx; add rsi, rbx;
          add r8, rbx; add r9, rbx; add r10, rbx; add r11, rbx
        expect: {IntPort0: &busy [0.2, 6], IntPort1: *busy, IntPort2: *busy, IntPort3: *busy}
      - name: vector ports
        asm: &vector-adds >-
          paddd xmm0, xmm7; paddd xmm1, xmm7; paddd xmm2, xmm7;
          paddd xmm3, xmm7; paddd xmm4, xmm7; paddd xmm5, xmm7
        expect: {VectorPort0: *busy, VectorPort1: *busy, VectorPort2: *busy}
      - {name: load, asm: *load, expect: {Load: *one}}
      - {name: store, asm: *store, expect: {StoreAddress: *one, StoreDataJump: *one}}
      - name: vector store
        asm: movups [rdi], xmm0
        expect: {StoreAddress: *one, VectorStoreData: *one}
  skymont:
    extends: crestmont
    resources:
      IntSecondary: r80b3         # int_uops_executed:2nd
      VectorPort3: r10b2
    verify:
      - {name: secondary integer ports, asm: *adds, expect: {IntSecondary: [0.2, 7.5]}}
      - {name: vector port 3, asm: *vector-adds, expect: {VectorPort3: *busy}}

  knl: {extends: intel-common, pmu: knl, uops: "uops_retired:all"}
  knm: {extends: knl, pmu: knm}

cpus:
  bonnell:
    match: {vendor: GenuineIntel, family: 6, model: [0x1c, 0x26, 0x27, 0x35, 0x36]}
    counters: bonnell
    llvm_model: bonnell
    own_model_unit: AtomPort0
    pipeline: {width: 2}
  silvermont:
    match: {vendor: GenuineIntel, family: 6, model: [0x37, 0x4a, 0x4c, 0x4d, 0x5a, 0x5d]}
    counters: silvermont
    llvm_model: silvermont
    own_model_unit: SLM_MEC_RSV
    pipeline: {width: 2, reorder_buffer: 32}
  goldmont:
    match: {vendor: GenuineIntel, family: 6, model: [0x5c, 0x5f]}
    counters: goldmont
    llvm_model: goldmont
  goldmont-plus:
    match: {vendor: GenuineIntel, family: 6, model: 0x7a}
    counters: goldmont-plus
    llvm_model: goldmont-plus
  tremont:
    # Lakefield (0x8a) is absent from perfmon, and also has one big core that these do not fit.
    match: {vendor: GenuineIntel, family: 6, model: [0x86, 0x8a, 0x96, 0x9c]}
    counters: tremont
    llvm_model: tremont
  gracemont:
    match: {vendor: GenuineIntel, family: 6, model: 0xbe}
    counters: gracemont
  sierraforest:
    match: {vendor: GenuineIntel, family: 6, model: 0xaf}
    counters: crestmont
  grandridge:
    match: {vendor: GenuineIntel, family: 6, model: 0xb6}
    counters: crestmont
  knl:
    match: {vendor: GenuineIntel, family: 6, model: 0x57}
    counters: knl
    llvm_model: knl
  knm:
    match: {vendor: GenuineIntel, family: 6, model: 0x85}
    counters: knm
    llvm_model: knm
