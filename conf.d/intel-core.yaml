# Intel's big cores, from Core 2 to Granite Rapids. The hybrid parts are in intel-hybrid.yaml.
#
# Sources
#   models, names   LLVM 22, libpfm 4.13, Intel perfmon, Linux
#   events          LLVM 22's counter tables, compared with Intel perfmon and nanoBench
#   calibration     uiCA (issue width and decoders); uops.info and LLVM 22's models (imul);
#                   Sapphire and Emerald Rapids' rates were timed on model 0xcf
#   pipeline        uiCA, LLVM 22's models, Travis Downs's "Performance Speed Limits", WikiChip
#   ports           uops.info and LLVM 22's models; only Skylake-SP's blockers have been run
#   verify          uops.info and LLVM 22's models
# Not checked on hardware counters, and neither are the counts that `verify` expects.
#
# No instruction tells load port 2 from 3, or a store's address ports from its data ports from Ice
# Lake on, so `verify` cannot see those swapped. Where server parts have a libpfm table of their
# own, the events used here have the same codes in both.
version: 1

counter_sets:
  # Each set that extends this one names the table.
  intel-common:
    extends: x86-common
    cycles: unhalted_core_cycles
    instructions: instructions_retired
    uops: uops_issued:any
    uops_domain: fused
    verify:
      - {name: uops, asm: "add rax, rbx", expect: {uops: 1}}

  # For cores that libpfm 4.13 has no table for.
  intel-raw:
    extends: intel-common
    cycles: r003c
    instructions: r00c0
    uops: r000e

  core2:
    extends: intel-common
    pmu: core
    uops: uops_retired:any
    # These fit counter 0 only, so each takes a pass of its own.
    resources:
      SBPort0: rs_uops_dispatched_cycles:port_0
      SBPort1: rs_uops_dispatched_cycles:port_1
      SBPort23: rs_uops_dispatched_cycles:port_2 + rs_uops_dispatched_cycles:port_3
      SBPort4: rs_uops_dispatched_cycles:port_4
      SBPort5: rs_uops_dispatched_cycles:port_5
    verify:
      - {name: port 0, asm: &port0 "pmovmskb eax, xmm0", expect: {SBPort0: &one [0.8, 1.25]}}
      - {name: port 1, asm: &port1 "imul eax, eax", expect: {SBPort1: *one}}
      - {name: port 5, asm: "jmp 1f; .skip 14, 0x90; 1:", expect: {SBPort5: *one}}
      - name: load
        asm: &load "mov rax, [rsi]"
        expect: {SBPort23: *one, SBPort4: &none [-0.2, 0.2]}
      - {name: store, asm: &store "mov [rdi], rax", expect: {SBPort23: *one, SBPort4: *one}}

  nehalem:
    extends: core2
    pmu: nhm
    resources:
      SBPort0: uops_executed:port0
      SBPort1: uops_executed:port1
      # Ports 2, 3 and 4 count only for the whole core (uops_executed:port2_core and so on, which
      # set AnyThread). That includes the sibling thread's work, so they are not measured.
      SBPort23: null
      SBPort4: null
      SBPort5: uops_executed:port5
  westmere: {extends: nehalem, pmu: wsm}

  sandybridge:
    extends: core2
    pmu: snb
    uops: uops_issued:any
    resources:
      SBPort0: uops_dispatched_port:port_0
      SBPort1: uops_dispatched_port:port_1
      SBPort23: uops_dispatched_port:port_2 + uops_dispatched_port:port_3
      SBPort4: uops_dispatched_port:port_4
      SBPort5: uops_dispatched_port:port_5
    verify:
      - {name: port 5, asm: &port5 "movq xmm0, rax", expect: {SBPort5: *one}}
      - &two-uops {name: uops, asm: bswap rax, expect: {instructions: 1, uops: 2}}
  ivybridge: {extends: sandybridge, pmu: ivb}

  haswell:
    extends: intel-common
    pmu: hsw
    resources:
      HWPort0: uops_executed_port:port_0
      HWPort1: uops_executed_port:port_1
      HWPort2: uops_executed_port:port_2
      HWPort3: uops_executed_port:port_3
      HWPort4: uops_executed_port:port_4
      HWPort5: uops_executed_port:port_5
      HWPort6: uops_executed_port:port_6
      HWPort7: uops_executed_port:port_7
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {HWPort0: *one, HWPort6: *none}}
      - {name: port 1, asm: *port1, expect: {HWPort1: *one}}
      - {name: port 5, asm: *port5, expect: {HWPort5: *one}}
      - name: port 6
        asm: &shifts shl rax, 3; shl rbx, 3; shl rcx, 3; shl rdx, 3
        expect: {HWPort6: [1.2, 2.8]}
      - name: load
        asm: *load
        expect: {HWPort2: [0.25, 0.75], HWPort3: [0.25, 0.75], HWPort7: *none}
      - {name: store, asm: *store, expect: {HWPort4: *one, HWPort7: [0.1, 0.9]}}

  broadwell:
    extends: intel-common
    pmu: bdw
    resources:
      BWPort0: uops_executed_port:port_0
      BWPort1: uops_executed_port:port_1
      BWPort2: uops_executed_port:port_2
      BWPort3: uops_executed_port:port_3
      BWPort4: uops_executed_port:port_4
      BWPort5: uops_executed_port:port_5
      BWPort6: uops_executed_port:port_6
      BWPort7: uops_executed_port:port_7
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {BWPort0: *one, BWPort6: *none}}
      - {name: port 1, asm: *port1, expect: {BWPort1: *one}}
      - {name: port 5, asm: *port5, expect: {BWPort5: *one}}
      - {name: port 6, asm: *shifts, expect: {BWPort6: [1.2, 2.8]}}
      - name: load
        asm: *load
        expect: {BWPort2: [0.25, 0.75], BWPort3: [0.25, 0.75], BWPort7: *none}
      - {name: store, asm: *store, expect: {BWPort4: *one, BWPort7: [0.1, 0.9]}}

  skylake:
    extends: intel-common
    pmu: skl
    resources:
      SKLPort0: uops_dispatched_port:port_0
      SKLPort1: uops_dispatched_port:port_1
      SKLPort2: uops_dispatched_port:port_2
      SKLPort3: uops_dispatched_port:port_3
      SKLPort4: uops_dispatched_port:port_4
      SKLPort5: uops_dispatched_port:port_5
      SKLPort6: uops_dispatched_port:port_6
      SKLPort7: uops_dispatched_port:port_7
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {SKLPort0: *one, SKLPort6: *none}}
      - {name: port 1, asm: *port1, expect: {SKLPort1: *one}}
      - {name: port 5, asm: *port5, expect: {SKLPort5: *one}}
      - {name: port 6, asm: *shifts, expect: {SKLPort6: [1.2, 2.8]}}
      - name: load
        asm: *load
        expect: {SKLPort2: [0.25, 0.75], SKLPort3: [0.25, 0.75], SKLPort7: *none}
      - {name: store, asm: *store, expect: {SKLPort4: *one, SKLPort7: [0.1, 0.9]}}

  skylake-server:
    extends: intel-common
    pmu: skx
    resources:
      SKXPort0: uops_dispatched_port:port_0
      SKXPort1: uops_dispatched_port:port_1
      SKXPort2: uops_dispatched_port:port_2
      SKXPort3: uops_dispatched_port:port_3
      SKXPort4: uops_dispatched_port:port_4
      SKXPort5: uops_dispatched_port:port_5
      SKXPort6: uops_dispatched_port:port_6
      SKXPort7: uops_dispatched_port:port_7
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {SKXPort0: *one, SKXPort6: *none}}
      - {name: port 1, asm: *port1, expect: {SKXPort1: *one}}
      - {name: port 5, asm: *port5, expect: {SKXPort5: *one}}
      - {name: port 6, asm: *shifts, expect: {SKXPort6: [1.2, 2.8]}}
      - name: load
        asm: *load
        expect: {SKXPort2: [0.25, 0.75], SKXPort3: [0.25, 0.75], SKXPort7: *none}
      - {name: store, asm: *store, expect: {SKXPort4: *one, SKXPort7: [0.1, 0.9]}}
  cascadelake: {extends: skylake-server, pmu: clx}
  # Intel publishes no events for Cannon Lake. Skylake's are assumed, as LLVM does.
  cannonlake: {extends: skylake-server, pmu: skl}

  icelake:
    extends: intel-common
    pmu: icl
    resources:
      ICXPort0: uops_dispatched:port_0
      ICXPort1: uops_dispatched:port_1
      ICXPort23: uops_dispatched:port_2_3
      ICXPort49: uops_dispatched:port_4_9
      ICXPort5: uops_dispatched:port_5
      ICXPort6: uops_dispatched:port_6
      ICXPort78: uops_dispatched:port_7_8
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {ICXPort0: *one, ICXPort6: *none}}
      - {name: port 1, asm: *port1, expect: {ICXPort1: *one}}
      - {name: port 5, asm: *port5, expect: {ICXPort5: *one}}
      - {name: port 6, asm: *shifts, expect: {ICXPort6: [1.2, 2.8]}}
      - {name: load, asm: *load, expect: {ICXPort23: *one}}
      - {name: store, asm: *store, expect: {ICXPort49: *one, ICXPort78: *one}}
  icelake-server: {extends: icelake, pmu: icx}

  sapphirerapids:
    extends: intel-common
    pmu: spr
    resources:
      SPRPort00: uops_dispatched:port_0
      SPRPort01: uops_dispatched:port_1
      SPRPort02_03_10: uops_dispatched:port_2_3_10
      SPRPort04_09: uops_dispatched:port_4_9
      SPRPort05_11: uops_dispatched:port_5_11
      SPRPort06: uops_dispatched:port_6
      SPRPort07_08: uops_dispatched:port_7_8
    verify:
      - *two-uops
      - {name: port 0, asm: *port0, expect: {SPRPort00: *one, SPRPort06: *none}}
      - {name: port 1, asm: *port1, expect: {SPRPort01: *one}}
      - {name: port 5, asm: *port5, expect: {SPRPort05_11: *one}}
      - {name: port 6, asm: *shifts, expect: {SPRPort06: [1.2, 2.8]}}
      - {name: load, asm: *load, expect: {SPRPort02_03_10: *one}}
      - {name: store, asm: *store, expect: {SPRPort04_09: *one, SPRPort07_08: *one}}

  # The same events by their codes. Naming the table `spr` would also offer its other events to
  # requests, and not all of those carry over.
  emeraldrapids:
    extends: sapphirerapids
    pmu: null
    cycles: r003c
    instructions: r00c0
    uops: r01ae
    resources:
      SPRPort00: r01b2
      SPRPort01: r02b2
      SPRPort02_03_10: r04b2
      SPRPort04_09: r10b2
      SPRPort05_11: r20b2
      SPRPort06: r40b2
      SPRPort07_08: r80b2

cpus:
  # LLVM predicts these four with its Sandy Bridge model, whose names they borrow.
  core2:
    match: {vendor: GenuineIntel, family: 6, model: [0x0f, 0x16]}
    counters: core2
    llvm_model: core2
  penryn:
    match: {vendor: GenuineIntel, family: 6, model: [0x17, 0x1d]}
    counters: core2
    llvm_model: penryn
  nehalem:
    match: {vendor: GenuineIntel, family: 6, model: [0x1a, 0x1e, 0x1f, 0x2e]}
    counters: nehalem
    llvm_model: nehalem
  westmere:
    match: {vendor: GenuineIntel, family: 6, model: [0x25, 0x2c, 0x2f]}
    counters: westmere
    llvm_model: westmere

  sandybridge: &sandybridge
    match: {vendor: GenuineIntel, family: 6, model: [0x2a, 0x2d]}
    counters: sandybridge
    llvm_model: sandybridge
    own_model_unit: SBPort0
    calibration: &four-wide {nops_per_cycle: 4, multiply_latency: 3}
    pipeline: {width: 4, reorder_buffer: 168, load_queue: 64, store_queue: 36}
  ivybridge:
    <<: *sandybridge
    match: {vendor: GenuineIntel, family: 6, model: [0x3a, 0x3e]}
    counters: ivybridge
    llvm_model: ivybridge

  haswell: &haswell
    match: {vendor: GenuineIntel, family: 6, model: [0x3c, 0x3f, 0x45, 0x46]}
    counters: haswell
    llvm_model: haswell
    own_model_unit: HWPort0
    calibration: *four-wide
    pipeline: {width: 4, reorder_buffer: 192, load_queue: 72, store_queue: 42}
    ports: &haswell-ports
      filler: nop r32
      blockers:
        - &p0 {ports: 0, form: "vpmovmskb r32, xmm"}
        - &p1 {ports: 1, form: "imul r64, r64, imm8"}
        - &p5 {ports: 5, form: "vpalignr xmm, xmm, xmm, imm8"}
        - {ports: 01, form: "vmulps xmm, xmm, xmm"}
        - &p06 {ports: 06, form: "rorx r64, r64, imm8"}
        - &p15 {ports: 15, form: "andn r64, r64, r64"}
        - &p015 {ports: 015, form: "vpand xmm, xmm, xmm"}
        - &p0156 {ports: 0156, form: "test r64, r64"}
        - &p23 {ports: 23, form: "mov r64, [m64]"}
        - &p4 {ports: 4, partner: 237, form: "mov [m64], r64"}
      counted_by: {HWPort0: 0, HWPort1: 1, HWPort2: 2, HWPort3: 3, HWPort4: 4, HWPort5: 5, HWPort6: 6}
  broadwell:
    <<: *haswell
    match: {vendor: GenuineIntel, family: 6, model: [0x3d, 0x47, 0x4f, 0x56]}
    counters: broadwell
    llvm_model: broadwell
    own_model_unit: BWPort0
    ports:
      <<: *haswell-ports
      counted_by: {BWPort0: 0, BWPort1: 1, BWPort2: 2, BWPort3: 3, BWPort4: 4, BWPort5: 5, BWPort6: 6}

  skylake: &skylake
    match: {vendor: GenuineIntel, family: 6, model: [0x4e, 0x5e, 0x8e, 0x9e, 0xa5, 0xa6]}
    counters: skylake
    llvm_model: skylake
    own_model_unit: SKLPort0
    # At 500 instructions a block comes now from the uop cache, and now from the decoders.
    calibration:
      {<<: *four-wide, loads_per_cycle: 2, stores_per_cycle: 1, straight_instructions: 1000}
    pipeline: {width: 4, reorder_buffer: 224, load_queue: 72, store_queue: 56}
    ports: &skylake-ports
      filler: nop r32
      blockers:
        - *p0
        - *p1
        - *p5
        - &p01 {ports: 01, form: "vpslld xmm, xmm, imm8"}
        - &p05 {ports: 05, form: "movq mm, mm"}
        - *p06
        - *p15
        - *p015
        - *p0156
        - *p23
        - *p4
        - &wide-p0 {ports: 0, form: "vpslld zmm, zmm, imm8"}
        - &wide-p5 {ports: 5, form: "vpalignr zmm, zmm, zmm, imm8"}
        - &wide-p05 {ports: 05, form: "vpandd zmm, zmm, zmm"}
      counted_by:
        {SKLPort0: 0, SKLPort1: 1, SKLPort2: 2, SKLPort3: 3, SKLPort4: 4, SKLPort5: 5, SKLPort6: 6}
  skylake-avx512: &skylake-server
    <<: *skylake
    ports: &skylake-server-ports
      <<: *skylake-ports
      counted_by:
        {SKXPort0: 0, SKXPort1: 1, SKXPort2: 2, SKXPort3: 3, SKXPort4: 4, SKXPort5: 5, SKXPort6: 6}
    match: {vendor: GenuineIntel, family: 6, model: 0x55, stepping: 0-4}
    counters: skylake-server
    llvm_model: skylake-avx512
    own_model_unit: SKXPort0
  cascadelake:
    <<: *skylake-server
    match: {vendor: GenuineIntel, family: 6, model: 0x55, stepping: 5-9}
    counters: cascadelake
    llvm_model: cascadelake
  cooperlake:
    <<: *skylake-server
    match: {vendor: GenuineIntel, family: 6, model: 0x55, stepping: 10-11}
    counters: cascadelake
    llvm_model: cooperlake
  cannonlake:
    match: {vendor: GenuineIntel, family: 6, model: 0x66}
    counters: cannonlake
    llvm_model: cannonlake
    calibration: {multiply_latency: 3}
    ports: *skylake-server-ports

  # From here on nops_per_cycle is left to be learnt unless it has been timed: a run of one-byte
  # NOPs may be limited by the decoders, so the core's width does not give it.
  icelake-client: &icelake
    match: {vendor: GenuineIntel, family: 6, model: [0x7d, 0x7e]}
    counters: icelake
    llvm_model: icelake-client
    own_model_unit: ICXPort0
    model_units:
      ICXPort23: [ICXPort2, ICXPort3]
      ICXPort49: [ICXPort4, ICXPort9]
      ICXPort78: [ICXPort7, ICXPort8]
    calibration: {multiply_latency: 3}
    pipeline: {width: 5, reorder_buffer: 352, load_queue: 128, store_queue: 72}
    ports:
      filler: nop r32
      blockers: [*p0, *p1, *p5, *p01, *p05, *p06, *p15, *p015, *p0156, *p23,
                 &p49 {ports: 49, partner: 78, form: "mov [m32], r32"},
                 *wide-p0, *wide-p5, *wide-p05]
      counted_by: {ICXPort0: 0, ICXPort1: 1, ICXPort23: 23, ICXPort49: 49, ICXPort5: 5, ICXPort6: 6}
  icelake-server:
    <<: *icelake
    match: {vendor: GenuineIntel, family: 6, model: [0x6a, 0x6c]}
    counters: icelake-server
    llvm_model: icelake-server
  tigerlake:
    <<: *icelake
    match: {vendor: GenuineIntel, family: 6, model: [0x8c, 0x8d]}
    llvm_model: tigerlake
  rocketlake:
    <<: *icelake
    match: {vendor: GenuineIntel, family: 6, model: 0xa7}
    llvm_model: rocketlake

  sapphirerapids: &sapphirerapids
    match: {vendor: GenuineIntel, family: 6, model: 0x8f}
    counters: sapphirerapids
    llvm_model: sapphirerapids
    own_model_unit: SPRPort00
    model_units:
      SPRPort02_03_10: [SPRPort02, SPRPort03, SPRPort10]
      SPRPort04_09: [SPRPort04, SPRPort09]
      SPRPort05_11: [SPRPort05, SPRPort11]
      SPRPort07_08: [SPRPort07, SPRPort08]
    # The decoders hold one-byte NOPs below the width, and one word feeds two of the three loads.
    # A longer loop often stays at a slower rate of the front end, for a millisecond at a time.
    calibration: {nops_per_cycle: 5.67, loads_per_cycle: 2, stores_per_cycle: 2,
                  integer_ops_per_cycle: 5, vector_ops_per_cycle: 3, mixed_ops_per_cycle: 4.25,
                  multiply_latency: 3, loop_instructions: 60}
    pipeline: {width: 6, reorder_buffer: 512}
    # As uops.info names them: A is the third load port, and B the fifth ALU.
    ports:
      filler: nop r32
      blockers: [*p0, *p1, *p5, *p01, *p05, *p06, *p015, *p49, *wide-p0, *wide-p5, *wide-p05,
                 {ports: 15, form: "vpunpcklbw xmm, xmm, xmm"},
                 {ports: 15B, form: "andn r64, r64, r64"},
                 {ports: 0156B, form: "test r64, r64"},
                 {ports: 23A, form: "mov r64, [m64]"}]
      counted_by: {SPRPort00: 0, SPRPort01: 1, SPRPort02_03_10: 23A, SPRPort04_09: 49,
                   SPRPort05_11: 5B, SPRPort06: 6}
  emeraldrapids: &emeraldrapids
    <<: *sapphirerapids
    match: {vendor: GenuineIntel, family: 6, model: 0xcf}
    counters: emeraldrapids
    llvm_model: emeraldrapids
  graniterapids: &graniterapids
    <<: *emeraldrapids
    match: {vendor: GenuineIntel, family: 6, model: 0xad}
    llvm_model: graniterapids
    calibration: {multiply_latency: 3}
  graniterapids-d:
    <<: *graniterapids
    match: {vendor: GenuineIntel, family: 6, model: 0xae}
    llvm_model: graniterapids-d
