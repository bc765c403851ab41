# Intel's hybrid parts, with an entry for each core type. The E-cores' counter sets are in
# intel-atom.yaml. libpfm 4.13 knows none of these CPUs, so the events are raw codes.
#
# Sources
#   models, names   LLVM 22, Intel perfmon, Linux
#   events          Intel perfmon and LLVM 22's counter tables, compared with nanoBench
#   calibration     uops.info and LLVM 22's models
#   pipeline        LLVM 22's models
#   ports           uops.info and LLVM 22's models; no blocker has run on these cores
#   verify          uops.info and LLVM 22's models
# Not checked on hardware counters, and neither are the counts that `verify` expects.
#
# The E-cores have no llvm_model, since LLVM would predict them as P-cores.
version: 1

counter_sets:
  # Also Raptor Cove and Redwood Cove.
  goldencove:
    extends: intel-raw
    uops: r01ae                         # uops_issued:any
    resources:
      ADLPPort00: r01b2                 # uops_dispatched:port_0
      ADLPPort01: r02b2
      ADLPPort02_03_10: r04b2
      ADLPPort04_09: r10b2
      ADLPPort05_11: r20b2
      ADLPPort06: r40b2
      ADLPPort07_08: r80b2
    verify:
      - {name: uops, asm: bswap rax, expect: {instructions: 1, uops: 2}}
      - name: port 0
        asm: "pmovmskb eax, xmm0"
        expect: {ADLPPort00: &one [0.8, 1.25], ADLPPort06: &none [-0.2, 0.2]}
      - {name: port 1, asm: "imul eax, eax", expect: {ADLPPort01: *one}}
      - {name: port 5, asm: "movq xmm0, rax", expect: {ADLPPort05_11: *one}}
      - name: port 6
        asm: shl rax, 3; shl rbx, 3; shl rcx, 3; shl rdx, 3
        expect: {ADLPPort06: [1.2, 2.8]}
      - {name: load, asm: &load "mov rax, [rsi]", expect: {ADLPPort02_03_10: *one}}
      - name: store
        asm: &store "mov [rdi], rax"
        expect: {ADLPPort04_09: *one, ADLPPort07_08: *one}

  # These events count kinds of uop, so they overlap: a shift is also an integer uop.
  lioncove:
    extends: intel-raw
    uops: r01ae                         # uops_issued:any
    resources:
      LNLPPort00_01_02_03_04_05: r01b2  # uops_dispatched:int_eu_all
      # LLVM calls this one LNLPVPort02_03, two vector ports, but perfmon says that it counts the
      # integer ALUs.
      LNLPIntALU: r02b2                 # uops_dispatched:alu
      LNLPPort00_02_04: r40b2           # uops_dispatched:jmp
      LNLPPort01_03_05: r20b2           # uops_dispatched:shift
      LNLPPort10_11: r10b2              # uops_dispatched:std
      LNLPPort20_21_22: r04b2           # uops_dispatched:load
      LNLPPort25_26_27: r80b2           # uops_dispatched:sta
    verify:
      - name: add
        asm: add rax, rbx
        expect: {LNLPPort00_01_02_03_04_05: *one, LNLPIntALU: *one, LNLPPort01_03_05: *none,
                 LNLPPort00_02_04: *none}
      - {name: shift, asm: "shl rax, 3", expect: {LNLPPort01_03_05: *one}}
      - {name: branch, asm: "test rsp, rsp; jz 1f; 1:", expect: {LNLPPort00_02_04: *one}}
      - {name: load, asm: *load, expect: {LNLPPort20_21_22: *one}}
      - {name: store, asm: *store, expect: {LNLPPort10_11: *one, LNLPPort25_26_27: *one}}

cpus:
  # Some Alder Lake and Raptor Lake parts have only P-cores, and report no core type. So the P
  # entries match every core, and the E entries, being later, take their own.
  alderlake-p: &goldencove
    match: &alderlake {vendor: GenuineIntel, family: 6, model: [0x97, 0x9a]}
    counters: goldencove
    hybrid_pmu: adl_glc
    llvm_model: alderlake
    own_model_unit: ADLPPort00
    model_units:
      ADLPPort02_03_10: [ADLPPort02, ADLPPort03, ADLPPort10]
      ADLPPort04_09: [ADLPPort04, ADLPPort09]
      ADLPPort05_11: [ADLPPort05, ADLPPort11]
      ADLPPort07_08: [ADLPPort07, ADLPPort08]
    calibration: {multiply_latency: 3}
    pipeline: {width: 6, reorder_buffer: 512}
    # As uops.info names them: A is the third load port, and B the fifth ALU.
    ports:
      filler: nop r32
      blockers:
        - {ports: 0, form: "vpmovmskb r32, xmm"}
        - {ports: 1, form: "imul r64, r64, imm8"}
        - {ports: 5, form: "vpalignr xmm, xmm, xmm, imm8"}
        - {ports: 01, form: "vpslld xmm, xmm, imm8"}
        - {ports: 05, form: "movq mm, mm"}
        - {ports: 06, form: "rorx r64, r64, imm8"}
        - {ports: 15, form: "vpunpcklbw xmm, xmm, xmm"}
        - {ports: 015, form: "vpand xmm, xmm, xmm"}
        - {ports: 15B, form: "andn r64, r64, r64"}
        - {ports: 0156B, form: "test r64, r64"}
        - {ports: 23A, form: "mov r64, [m64]"}
        - {ports: 49, partner: 78, form: "mov [m32], r32"}
        # Early Alder Lake parts can have AVX-512.
        - {ports: 0, form: "vpslld zmm, zmm, imm8"}
        - {ports: 5, form: "vpalignr zmm, zmm, zmm, imm8"}
        - {ports: 05, form: "vpandd zmm, zmm, zmm"}
      counted_by: {ADLPPort00: 0, ADLPPort01: 1, ADLPPort02_03_10: 23A, ADLPPort04_09: 49,
                   ADLPPort05_11: 5B, ADLPPort06: 6}
  alderlake-e:
    match: {<<: *alderlake, core_type: &small [efficiency, low-power]}
    counters: gracemont
    hybrid_pmu: adl_grt

  raptorlake-p:
    <<: *goldencove
    match: &raptorlake {vendor: GenuineIntel, family: 6, model: [0xb7, 0xba, 0xbf]}
    llvm_model: raptorlake
  raptorlake-e:
    match: {<<: *raptorlake, core_type: *small}
    counters: gracemont
    hybrid_pmu: adl_grt

  meteorlake-p:
    <<: *goldencove
    match: &meteorlake
      {vendor: GenuineIntel, family: 6, model: [0xaa, 0xac], core_type: performance}
    llvm_model: meteorlake
  meteorlake-e:
    match: {<<: *meteorlake, core_type: *small}
    counters: crestmont

  # Arrow Lake U has Meteor Lake's cores.
  arrowlake-u-p:
    <<: *goldencove
    match: &arrowlake-u {vendor: GenuineIntel, family: 6, model: 0xb5, core_type: performance}
    llvm_model: meteorlake
  arrowlake-u-e:
    match: {<<: *arrowlake-u, core_type: *small}
    counters: crestmont

  lunarlake-p: &lioncove
    match: &lunarlake {vendor: GenuineIntel, family: 6, model: 0xbd, core_type: performance}
    counters: lioncove
    llvm_model: lunarlake
    own_model_unit: LNLPPort00
    # The counts of jumps and of shifts are left out, since the model's ports take other uops too.
    model_units:
      LNLPPort00_01_02_03_04_05: &integer-ports
        [LNLPPort00, LNLPPort01, LNLPPort02, LNLPPort03, LNLPPort04, LNLPPort05]
      LNLPIntALU: *integer-ports
      LNLPPort10_11: [LNLPPort10, LNLPPort11]
      LNLPPort20_21_22: [LNLPPort20, LNLPPort21, LNLPPort22]
      LNLPPort25_26_27: [LNLPPort25, LNLPPort26, LNLPPort27]
    calibration: {multiply_latency: 3}
    pipeline: {width: 8}
  lunarlake-e:
    match: {<<: *lunarlake, core_type: *small}
    counters: skymont

  # Arrow Lake's P-core is Lunar Lake's. LLVM's `arrowlake` is its model of Alder Lake.
  arrowlake-p:
    <<: *lioncove
    match: &arrowlake {vendor: GenuineIntel, family: 6, model: 0xc5, core_type: performance}
  arrowlake-e:
    match: {<<: *arrowlake, core_type: efficiency}
    counters: skymont
  arrowlake-lpe:
    match: {<<: *arrowlake, core_type: low-power}
    counters: crestmont

  arrowlake-s-p:
    <<: *lioncove
    match: &arrowlake-s {vendor: GenuineIntel, family: 6, model: 0xc6, core_type: performance}
  arrowlake-s-e:
    match: {<<: *arrowlake-s, core_type: *small}
    counters: skymont
