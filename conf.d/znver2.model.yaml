# A model of one kind of core, from `uop model learn`.
model_version: 1
name: "znver2"
match: {vendor: "AuthenticAMD", family: 0x17, model: 0x31}
learnt:
  cpu: "AMD EPYC"
  date: "2026-12-31"
  uopd: "0.1.0"
  method: "cycles from the timer"
  experiments: 33999
  seconds: 60

front_end:
  fetch_bytes: 16
  predecode_width: none
  length_prefix_cycles: none
  decoders: 4
  uop_cache: 4096
  uop_cache_width: 8
  uop_cache_window: 64
  uop_cache_joins_windows: false
  uop_cache_density: none
  branch_boundary: none
  loop_buffer: none
  taken_branch_cycles: 1
  return_cycles: 5
  straight_cycles_per_kib: 1.25

rename:
  width: 5
  fuses_nops: false
  merges_flags: false
  binds_ports: true
  scheduler_release_cycles: 9
  vector_release_cycles: 1
  vector_queue: 32
  bypass_cycles: 2
  division_latency_per_byte: 4.5
  division_cycles_per_byte: 4.25
  indexed_load_slots: none
  indexed_vector_load_slots: none
  indexed_store_slots: none
  indexed_vector_store_slots: none
  stack_sync_slots: none
  stack_sync_cycles: 1
  syncs_stack_for_reads: false

memory:
  load_latency: 4
  indexed_load_latency: none
  complex_load_latency: 5
  load_release_cycles: 10
  split_load_bytes: 64
  forwarding_latency: 7
  copy_forwarding_latency: none
  update_forwarding_latency: 6
  update_run_forwarding_latency: 6
  vector_forwarding_latency: 6
  failed_forwarding_cycles: 8
  forwarding_splits_commits: false
  renamed_loads: 2048
  renames_stack_loads: false
  renames_updates: true
  renames_operands: true
  renames_by_register: true
  renamed_displacement: 1024
  renamed_alignment: 8
  stores_per_commit: none
  commit_bytes: none
  split_store_bytes: 32
  split_store_cycles: 2
  partial_write_latency: 5

sizes:
  reorder_buffer: 222
  scheduler: 64
  vector_scheduler: 30
  load_queue: 44
  store_queue: 48
  integer_registers: 136
  vector_registers: 150

uncertain: [merges_flags]

ports: [ALU0, ALU1, ALU2, ALU3, FP0, FP1, FP2, FP3, MEM0, MEM1, MEM2]
port_sets:
  MEM01: {ports: [MEM0, MEM1], blocker: "mov r64, [m64]"}
  MEM2: {ports: [MEM2], blocker: "mov [m64], r64"}
  ALU0123: {ports: [ALU0, ALU1, ALU2, ALU3], blocker: "bt r32, r32"}
  FP0123: {ports: [FP0, FP1, FP2, FP3], blocker: "vandnpd xmm, xmm, xmm"}
  FP013: {ports: [FP0, FP1, FP3], blocker: "vpaddb xmm, xmm, xmm"}
  FP12: {ports: [FP1, FP2], blocker: "vbroadcastss xmm, xmm"}
  FP01: {ports: [FP0, FP1], blocker: "vmaxpd xmm, xmm, xmm"}
  FP03: {ports: [FP0, FP3], blocker: "vpabsb xmm, xmm"}
  FP23: {ports: [FP2, FP3], blocker: "vaddpd xmm, xmm, xmm"}
  ALU01: {ports: [ALU0, ALU1], blocker: "jcc"}
  FP2: {ports: [FP2], blocker: "vptest xmm, xmm"}
  FP0: {ports: [FP0], blocker: "vpcmpgtq xmm, xmm, xmm"}
  FP3: {ports: [FP3], blocker: "vcvtdq2pd xmm, xmm"}
  ALU2: {ports: [ALU2], blocker: "vmovd xmm, r32"}
  ALU3: {ports: [ALU3], blocker: "imul r32, r32, imm32"}

classes:
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: 1
    forms: ["adc [m16], imm16", "adc [m16], imm8", "adc [m32], imm32", "adc [m32], imm8",
      "adc [m32], r32", "adc [m64], imm32", "adc [m64], imm8", "adc [m64], r64", "adc [m8], imm8",
      "add [m32], imm32", "add [m32], imm8", "add [m32], r32", "add [m64], imm32",
      "add [m64], imm8", "add [m64], r64", "and [m32], imm32", "and [m32], imm8", "and [m32], r32",
      "and [m64], imm32", "and [m64], imm8", "and [m64], r64", "dec [m32]", "dec [m64]",
      "inc [m32]", "inc [m64]", "neg [m32]", "neg [m64]", "not [m16]", "not [m32]", "not [m64]",
      "not [m8]", "or [m32], imm32", "or [m32], imm8", "or [m32], r32", "or [m64], imm32",
      "or [m64], imm8", "or [m64], r64", "rcl [m32], 1", "rcl [m64], 1", "rcr [m32], 1",
      "rcr [m64], 1", "rol [m16], cl", "rol [m32], 1", "rol [m32], cl", "rol [m32], imm8",
      "rol [m64], 1", "rol [m64], cl", "rol [m64], imm8", "rol [m8], cl", "ror [m16], cl",
      "ror [m32], 1", "ror [m32], cl", "ror [m32], imm8", "ror [m64], 1", "ror [m64], cl",
      "ror [m64], imm8", "ror [m8], cl", "sar [m16], cl", "sar [m32], 1", "sar [m32], cl",
      "sar [m32], imm8", "sar [m64], 1", "sar [m64], cl", "sar [m64], imm8", "sar [m8], cl",
      "sbb [m16], imm16", "sbb [m16], imm8", "sbb [m32], imm32", "sbb [m32], imm8",
      "sbb [m32], r32", "sbb [m64], imm32", "sbb [m64], imm8", "sbb [m64], r64", "sbb [m8], imm8",
      "shl [m16], cl", "shl [m32], 1", "shl [m32], cl", "shl [m32], imm8", "shl [m64], 1",
      "shl [m64], cl", "shl [m64], imm8", "shl [m8], cl", "shr [m16], cl", "shr [m32], 1",
      "shr [m32], cl", "shr [m32], imm8", "shr [m64], 1", "shr [m64], cl", "shr [m64], imm8",
      "shr [m8], cl", "sub [m32], imm32", "sub [m32], imm8", "sub [m32], r32", "sub [m64], imm32",
      "sub [m64], imm8", "sub [m64], r64", "xor [m32], imm32", "xor [m32], imm8", "xor [m32], r32",
      "xor [m64], imm32", "xor [m64], imm8", "xor [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: 1
    uncertain: true
    forms: ["adc [m16], r16", "adc [m8], r8", "adc [m8], r8h", "rcl [m16], 1", "rcl [m8], 1",
      "rcr [m16], 1", "rcr [m8], 1", "sbb [m16], r16", "sbb [m8], r8", "sbb [m8], r8h"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    forms: ["adc al, imm8", "adc ax, imm16", "adc eax, imm32", "adc r16, imm16", "adc r16, imm8",
      "adc r32, imm32", "adc r32, imm8", "adc r64, imm32", "adc r64, imm8", "adc r8, imm8",
      "adc r8h, imm8", "adc rax, imm32", "add al, imm8", "add ax, imm16", "add eax, imm32",
      "add r16, imm16", "add r16, imm8", "add r16, r16", "add r32, imm32", "add r32, imm8",
      "add r32, r32", "add r64, imm32", "add r64, imm8", "add r64, r64", "add r8, imm8",
      "add r8, r8", "add rax, imm32", "and al, imm8", "and ax, imm16", "and eax, imm32",
      "and r16, imm16", "and r16, imm8", "and r16, r16", "and r32, imm32", "and r32, imm8",
      "and r32, r32", "and r64, imm32", "and r64, imm8", "and r64, r64", "and r8, imm8",
      "and r8, r8", "and rax, imm32", "andn r32, r32, r32", "andn r64, r64, r64",
      "bextr r32, r32, r32", "bextr r64, r64, r64", "bswap r16", "bswap r32", "bswap r64",
      "bt r16, imm8", "bt r16, r16", "bt r32, imm8", "bt r32, r32", "bt r64, imm8", "bt r64, r64",
      "bzhi r32, r32, r32", "bzhi r64, r64, r64", "cbw", "cdq", "cdqe", "cmc", "cmovb r16, r16",
      "cmovb r32, r32", "cmovb r64, r64", "cmovnb r16, r16", "cmovnb r32, r32", "cmovnb r64, r64",
      "cmovno r16, r16", "cmovno r32, r32", "cmovno r64, r64", "cmovnp r16, r16", "cmovnp r32, r32",
      "cmovnp r64, r64", "cmovns r16, r16", "cmovns r32, r32", "cmovns r64, r64", "cmovnz r16, r16",
      "cmovnz r32, r32", "cmovnz r64, r64", "cmovo r16, r16", "cmovo r32, r32", "cmovo r64, r64",
      "cmovp r16, r16", "cmovp r32, r32", "cmovp r64, r64", "cmovs r16, r16", "cmovs r32, r32",
      "cmovs r64, r64", "cmovz r16, r16", "cmovz r32, r32", "cmovz r64, r64", "cqo", "cwde",
      "dec r16", "dec r32", "dec r64", "dec r8", "inc r16", "inc r32", "inc r64", "inc r8",
      "lea r32, [disp32]", "lea r32, [r64*1+disp32]", "lea r32, [r64+disp32]",
      "lea r32, [r64+disp8]", "lea r32, [r64+r64]", "lea r32, [r64]", "lea r64, [disp32]",
      "lea r64, [r64*1+disp32]", "lea r64, [r64+disp32]", "lea r64, [r64+disp8]",
      "lea r64, [r64+r64]", "lea r64, [r64]", "lzcnt r16, r16", "lzcnt r32, r32", "lzcnt r64, r64",
      "mov r16, imm16", "mov r16, r16", "mov r32, imm32", "mov r64, imm32", "mov r64, rsp",
      "mov r8, imm8", "mov r8, r8", "movsx r16, r16", "movsx r16, r8", "movsx r16, r8h",
      "movsx r32, r16", "movsx r32, r8", "movsx r32, r8h", "movsx r64, r16", "movsx r64, r8",
      "movsxd r16, r16", "movsxd r64, r32", "movzx r16, r16", "movzx r16, r8", "movzx r16, r8h",
      "movzx r32, r16", "movzx r32, r8", "movzx r32, r8h", "movzx r64, r16", "movzx r64, r8",
      "neg r16", "neg r32", "neg r64", "neg r8", "not r16", "not r32", "not r64", "not r8",
      "or al, imm8", "or ax, imm16", "or eax, imm32", "or r16, imm16", "or r16, imm8",
      "or r16, r16", "or r32, imm32", "or r32, imm8", "or r32, r32", "or r64, imm32",
      "or r64, imm8", "or r64, r64", "or r8, imm8", "or r8, r8", "or rax, imm32", "popcnt r16, r16",
      "popcnt r32, r32", "popcnt r64, r64", "rcl r16, 1", "rcl r32, 1", "rcl r64, 1", "rcl r8, 1",
      "rcl r8h, 1", "rcr r16, 1", "rcr r32, 1", "rcr r64, 1", "rcr r8, 1", "rcr r8h, 1",
      "rol r16, 1", "rol r16, imm8", "rol r32, 1", "rol r32, imm8", "rol r64, 1", "rol r64, imm8",
      "rol r8, 1", "rol r8, imm8", "ror r16, 1", "ror r16, imm8", "ror r32, 1", "ror r32, imm8",
      "ror r64, 1", "ror r64, imm8", "ror r8, 1", "ror r8, imm8", "rorx r32, r32, imm8",
      "rorx r64, r64, imm8", "sar r16, 1", "sar r16, imm8", "sar r32, 1", "sar r32, imm8",
      "sar r64, 1", "sar r64, imm8", "sar r8, 1", "sar r8, imm8", "sarx r32, r32, r32",
      "sarx r64, r64, r64", "sbb al, imm8", "sbb ax, imm16", "sbb eax, imm32", "sbb r16, imm16",
      "sbb r16, imm8", "sbb r32, imm32", "sbb r32, imm8", "sbb r64, imm32", "sbb r64, imm8",
      "sbb r8, imm8", "sbb r8h, imm8", "sbb rax, imm32", "setb r8", "setbe r8", "setbe r8h",
      "setl r8", "setle r8", "setnb r8", "setnbe r8", "setnbe r8h", "setnl r8", "setnle r8",
      "setno r8", "setnp r8", "setns r8", "setnz r8", "seto r8", "setp r8", "sets r8", "setz r8",
      "shl r16, 1", "shl r16, imm8", "shl r32, 1", "shl r32, imm8", "shl r64, 1", "shl r64, imm8",
      "shl r8, 1", "shl r8, imm8", "shlx r32, r32, r32", "shlx r64, r64, r64", "shr r16, 1",
      "shr r16, imm8", "shr r32, 1", "shr r32, imm8", "shr r64, 1", "shr r64, imm8", "shr r8, 1",
      "shr r8, imm8", "shrx r32, r32, r32", "shrx r64, r64, r64", "sub al, imm8", "sub ax, imm16",
      "sub eax, imm32", "sub r16, imm16", "sub r16, imm8", "sub r16, r16", "sub r32, imm32",
      "sub r32, imm8", "sub r32, r32", "sub r64, imm32", "sub r64, imm8", "sub r64, r64",
      "sub r8, imm8", "sub r8, r8", "sub rax, imm32", "xor al, imm8", "xor ax, imm16",
      "xor eax, imm32", "xor r16, imm16", "xor r16, imm8", "xor r16, r16", "xor r32, imm32",
      "xor r32, imm8", "xor r32, r32", "xor r64, imm32", "xor r64, imm8", "xor r64, r64",
      "xor r8, imm8", "xor r8, r8", "xor rax, imm32"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    latency: 1
    forms: ["adc r16, [m16]", "adc r32, [m32]", "adc r64, [m64]", "adc r8, [m8]", "adc r8h, [m8]",
      "adcx r32, [m32]", "adcx r64, [m64]", "add r16, [m16]", "add r32, [m32]", "add r64, [m64]",
      "add r8, [m8]", "add r8h, [m8]", "and r16, [m16]", "and r32, [m32]", "and r64, [m64]",
      "and r8, [m8]", "and r8h, [m8]", "andn r32, r32, [m32]", "andn r64, r64, [m64]",
      "bextr r32, [m32], r32", "bextr r64, [m64], r64", "bt [m16], imm8", "bt [m32], imm8",
      "bt [m64], imm8", "bzhi r32, [m32], r32", "bzhi r64, [m64], r64", "cmovb r16, [m16]",
      "cmovb r32, [m32]", "cmovb r64, [m64]", "cmovnb r16, [m16]", "cmovnb r32, [m32]",
      "cmovnb r64, [m64]", "cmovno r16, [m16]", "cmovno r32, [m32]", "cmovno r64, [m64]",
      "cmovnp r16, [m16]", "cmovnp r32, [m32]", "cmovnp r64, [m64]", "cmovns r16, [m16]",
      "cmovns r32, [m32]", "cmovns r64, [m64]", "cmovnz r16, [m16]", "cmovnz r32, [m32]",
      "cmovnz r64, [m64]", "cmovo r16, [m16]", "cmovo r32, [m32]", "cmovo r64, [m64]",
      "cmovp r16, [m16]", "cmovp r32, [m32]", "cmovp r64, [m64]", "cmovs r16, [m16]",
      "cmovs r32, [m32]", "cmovs r64, [m64]", "cmovz r16, [m16]", "cmovz r32, [m32]",
      "cmovz r64, [m64]", "cmp [m16], imm16", "cmp [m16], imm8", "cmp [m32], imm32",
      "cmp [m32], imm8", "cmp [m64], imm32", "cmp [m64], imm8", "cmp [m8], imm8",
      "lzcnt r16, [m16]", "lzcnt r32, [m32]", "lzcnt r64, [m64]", "mov r16, [m16]", "mov r8, [m8]",
      "mov r8h, [m8]", "movbe r16, [m16]", "movsx r16, [m16]", "movsx r16, [m8]",
      "movsx r32, [m16]", "movsx r32, [m8]", "movsx r64, [m16]", "movsx r64, [m8]",
      "movsxd r16, [m32]", "movsxd r64, [m32]", "movzx r16, [m16]", "movzx r16, [m8]",
      "or r16, [m16]", "or r32, [m32]", "or r64, [m64]", "or r8, [m8]", "or r8h, [m8]",
      "popcnt r16, [m16]", "popcnt r32, [m32]", "popcnt r64, [m64]", "rorx r32, [m32], imm8",
      "rorx r64, [m64], imm8", "sarx r32, [m32], r32", "sarx r64, [m64], r64", "sbb r16, [m16]",
      "sbb r32, [m32]", "sbb r64, [m64]", "sbb r8, [m8]", "sbb r8h, [m8]", "shlx r32, [m32], r32",
      "shlx r64, [m64], r64", "shrx r32, [m32], r32", "shrx r64, [m64], r64", "sub r16, [m16]",
      "sub r32, [m32]", "sub r64, [m64]", "sub r8, [m8]", "sub r8h, [m8]", "test [m16], imm16",
      "test [m32], imm32", "test [m64], imm32", "test [m8], imm8", "xor r16, [m16]",
      "xor r32, [m32]", "xor r64, [m64]", "xor r8, [m8]", "xor r8h, [m8]"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    uncertain: true
    forms: ["adc r16, r16", "adc r32, r32", "adc r64, r64", "adc r8, r8", "add r8h, imm8",
      "and r8h, imm8", "dec r8h", "inc r8h", "mov r8h, imm8", "neg r8h", "not r8h", "or r8h, imm8",
      "rol r8h, 1", "rol r8h, imm8", "ror r8h, 1", "ror r8h, imm8", "sar r8h, 1", "sar r8h, imm8",
      "sbb r16, r16", "sbb r32, r32", "sbb r64, r64", "sbb r8, r8", "setb r8h", "setl r8h",
      "setle r8h", "setnb r8h", "setnl r8h", "setnle r8h", "setno r8h", "setnp r8h", "setns r8h",
      "setnz r8h", "seto r8h", "setp r8h", "sets r8h", "setz r8h", "shl r8h, 1", "shl r8h, imm8",
      "shr r8h, 1", "shr r8h, imm8", "sub r8h, imm8", "xor r8h, imm8"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.4}
    latency: 1
    forms: ["adc r8, r8h", "adc r8h, r8", "adc r8h, r8h", "add r8, r8h", "add r8h, r8",
      "add r8h, r8h", "and r8, r8h", "and r8h, r8", "and r8h, r8h", "mov r8, r8h", "mov r8h, r8",
      "mov r8h, r8h", "or r8, r8h", "or r8h, r8", "or r8h, r8h", "sbb r8, r8h", "sbb r8h, r8",
      "sbb r8h, r8h", "sub r8, r8h", "sub r8h, r8", "sub r8h, r8h", "xor r8, r8h", "xor r8h, r8",
      "xor r8h, r8h"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.55}
    latency: 1
    forms: ["adcx r32, r32", "adcx r64, r64"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: {memory -> memory: 1, memory -> flags: 2}
    forms: ["add [m16], imm16", "add [m16], imm8", "add [m8], imm8", "and [m16], imm16",
      "and [m16], imm8", "and [m8], imm8", "dec [m16]", "dec [m8]", "inc [m16]", "inc [m8]",
      "neg [m16]", "neg [m8]", "or [m16], imm16", "or [m16], imm8", "or [m8], imm8", "rol [m16], 1",
      "rol [m16], imm8", "rol [m8], 1", "rol [m8], imm8", "ror [m16], 1", "ror [m16], imm8",
      "ror [m8], 1", "ror [m8], imm8", "sar [m16], 1", "sar [m16], imm8", "sar [m8], 1",
      "sar [m8], imm8", "shl [m16], 1", "shl [m16], imm8", "shl [m8], 1", "shl [m8], imm8",
      "shr [m16], 1", "shr [m16], imm8", "shr [m8], 1", "shr [m8], imm8", "sub [m16], imm16",
      "sub [m16], imm8", "sub [m8], imm8", "xor [m16], imm16", "xor [m16], imm8", "xor [m8], imm8"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: {memory -> memory: 1, memory -> flags: 2, op2 -> flags: 1}
    forms: ["add [m16], r16", "add [m8], r8", "add [m8], r8h", "and [m16], r16", "and [m8], r8",
      "and [m8], r8h", "or [m16], r16", "or [m8], r8", "or [m8], r8h", "sub [m16], r16",
      "sub [m8], r8", "sub [m8], r8h", "xor [m16], r16", "xor [m8], r8", "xor [m8], r8h"]
  - slots: 1
    load: MEM01
    uops: {FP23: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["addpd xmm, [m128]", "addps xmm, [m128]", "addsd xmm, [m64]", "addss xmm, [m32]",
      "addsubpd xmm, [m128]", "addsubps xmm, [m128]", "subpd xmm, [m128]", "subps xmm, [m128]",
      "subsd xmm, [m64]", "subss xmm, [m32]"]
  - slots: 1
    uops: {FP23: 1}
    latency: 3
    domain: float
    forms: ["addpd xmm, xmm", "addps xmm, xmm", "addsd xmm, xmm", "addss xmm, xmm",
      "addsubpd xmm, xmm", "addsubps xmm, xmm", "subpd xmm, xmm", "subps xmm, xmm",
      "subsd xmm, xmm", "subss xmm, xmm", "vaddpd xmm, xmm, xmm", "vaddpd ymm, ymm, ymm",
      "vaddps xmm, xmm, xmm", "vaddps ymm, ymm, ymm", "vaddsd xmm, xmm, xmm",
      "vaddss xmm, xmm, xmm", "vaddsubpd xmm, xmm, xmm", "vaddsubpd ymm, ymm, ymm",
      "vaddsubps xmm, xmm, xmm", "vaddsubps ymm, ymm, ymm", "vsubpd xmm, xmm, xmm",
      "vsubpd ymm, ymm, ymm", "vsubps xmm, xmm, xmm", "vsubps ymm, ymm, ymm",
      "vsubsd xmm, xmm, xmm", "vsubss xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    latency: 1
    uncertain: true
    forms: ["adox r32, [m32]", "adox r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.55}
    latency: 1
    uncertain: true
    forms: ["adox r32, r32", "adox r64, r64"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["aesdec xmm, [m128]", "aesdeclast xmm, [m128]", "aesenc xmm, [m128]",
      "aesenclast xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    latency: 4
    domain: integer
    forms: ["aesdec xmm, xmm", "aesdeclast xmm, xmm", "aesenc xmm, xmm", "aesenclast xmm, xmm",
      "aesimc xmm, xmm", "aeskeygenassist xmm, xmm, imm8", "vaesdec xmm, xmm, xmm",
      "vaesdeclast xmm, xmm, xmm", "vaesenc xmm, xmm, xmm", "vaesenclast xmm, xmm, xmm",
      "vaesimc xmm, xmm", "vaeskeygenassist xmm, xmm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: 6
    domain: integer
    forms: ["aesimc xmm, [m128]", "aeskeygenassist xmm, [m128], imm8", "vaesimc xmm, [m128]",
      "vaeskeygenassist xmm, [m128], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: float
    forms: ["andnpd xmm, [m128]", "andnps xmm, [m128]", "andpd xmm, [m128]", "andps xmm, [m128]",
      "orpd xmm, [m128]", "orps xmm, [m128]", "xorpd xmm, [m128]", "xorps xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 1
    domain: float
    forms: ["andnpd xmm, xmm", "andnps xmm, xmm", "andpd xmm, xmm", "andps xmm, xmm",
      "movsd xmm, xmm", "movss xmm, xmm", "orpd xmm, xmm", "orps xmm, xmm", "vandnpd xmm, xmm, xmm",
      "vandnpd ymm, ymm, ymm", "vandnps xmm, xmm, xmm", "vandnps ymm, ymm, ymm",
      "vandpd xmm, xmm, xmm", "vandpd ymm, ymm, ymm", "vandps xmm, xmm, xmm",
      "vandps ymm, ymm, ymm", "vmovsd xmm, xmm, xmm", "vmovss xmm, xmm, xmm", "vorpd xmm, xmm, xmm",
      "vorpd ymm, ymm, ymm", "vorps xmm, xmm, xmm", "vorps ymm, ymm, ymm", "vxorpd xmm, xmm, xmm",
      "vxorpd ymm, ymm, ymm", "vxorps xmm, xmm, xmm", "vxorps ymm, ymm, ymm", "xorpd xmm, xmm",
      "xorps xmm, xmm"]
  - slots: 1
    uops: {FP0123: 1}
    domain: float
    forms: ["andnpd xmm, xmm {same}", "andnps xmm, xmm {same}", "vandnpd xmm, xmm, xmm {same}",
      "vandnpd ymm, ymm, ymm {same}", "vandnps xmm, xmm, xmm {same}",
      "vandnps ymm, ymm, ymm {same}", "vxorpd xmm, xmm, xmm {same}", "vxorpd ymm, ymm, ymm {same}",
      "vxorps xmm, xmm, xmm {same}", "vxorps ymm, ymm, ymm {same}", "xorpd xmm, xmm {same}",
      "xorps xmm, xmm {same}"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: float
    forms: ["blendpd xmm, [m128], imm8", "cmppd xmm, [m128], imm8", "cmpps xmm, [m128], imm8",
      "cmpsd xmm, [m64], imm8", "cmpss xmm, [m32], imm8", "maxpd xmm, [m128]", "maxps xmm, [m128]",
      "maxsd xmm, [m64]", "maxss xmm, [m32]", "minpd xmm, [m128]", "minps xmm, [m128]",
      "minsd xmm, [m64]", "minss xmm, [m32]"]
  - slots: 1
    uops: {FP01: 1}
    latency: 1
    domain: float
    forms: ["blendpd xmm, xmm, imm8", "cmppd xmm, xmm, imm8", "cmpps xmm, xmm, imm8",
      "cmpsd xmm, xmm, imm8", "cmpss xmm, xmm, imm8", "maxpd xmm, xmm", "maxps xmm, xmm",
      "maxsd xmm, xmm", "maxss xmm, xmm", "minpd xmm, xmm", "minps xmm, xmm", "minsd xmm, xmm",
      "minss xmm, xmm", "vblendpd xmm, xmm, xmm, imm8", "vblendpd ymm, ymm, ymm, imm8",
      "vblendvpd xmm, xmm, xmm, xmm", "vblendvpd ymm, ymm, ymm, ymm",
      "vblendvps xmm, xmm, xmm, xmm", "vblendvps ymm, ymm, ymm, ymm", "vcmppd xmm, xmm, xmm, imm8",
      "vcmppd ymm, ymm, ymm, imm8", "vcmpps xmm, xmm, xmm, imm8", "vcmpps ymm, ymm, ymm, imm8",
      "vcmpsd xmm, xmm, xmm, imm8", "vcmpss xmm, xmm, xmm, imm8", "vmaxpd xmm, xmm, xmm",
      "vmaxpd ymm, ymm, ymm", "vmaxps xmm, xmm, xmm", "vmaxps ymm, ymm, ymm",
      "vmaxsd xmm, xmm, xmm", "vmaxss xmm, xmm, xmm", "vminpd xmm, xmm, xmm",
      "vminpd ymm, ymm, ymm", "vminps xmm, xmm, xmm", "vminps ymm, ymm, ymm",
      "vminsd xmm, xmm, xmm", "vminss xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP013: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["blendps xmm, [m128], imm8", "paddb xmm, [m128]", "paddd xmm, [m128]",
      "paddq xmm, [m128]", "paddw xmm, [m128]", "pblendw xmm, [m128], imm8", "pcmpeqb xmm, [m128]",
      "pcmpeqd xmm, [m128]", "pcmpeqw xmm, [m128]", "pcmpgtb xmm, [m128]", "pcmpgtd xmm, [m128]",
      "pcmpgtw xmm, [m128]", "pmaxsb xmm, [m128]", "pmaxsd xmm, [m128]", "pmaxsw xmm, [m128]",
      "pmaxub xmm, [m128]", "pmaxud xmm, [m128]", "pmaxuw xmm, [m128]", "pminsb xmm, [m128]",
      "pminsd xmm, [m128]", "pminsw xmm, [m128]", "pminub xmm, [m128]", "pminud xmm, [m128]",
      "pminuw xmm, [m128]", "psubb xmm, [m128]", "psubd xmm, [m128]", "psubq xmm, [m128]",
      "psubw xmm, [m128]"]
  - slots: 1
    uops: {FP013: 1}
    latency: 1
    domain: integer
    forms: ["blendps xmm, xmm, imm8", "paddb xmm, xmm", "paddd xmm, xmm", "paddq xmm, xmm",
      "paddw xmm, xmm", "pblendw xmm, xmm, imm8", "pcmpeqb xmm, xmm", "pcmpeqd xmm, xmm",
      "pcmpeqw xmm, xmm", "pcmpgtb xmm, xmm", "pcmpgtd xmm, xmm", "pcmpgtw xmm, xmm",
      "pmaxsb xmm, xmm", "pmaxsd xmm, xmm", "pmaxsw xmm, xmm", "pmaxub xmm, xmm", "pmaxud xmm, xmm",
      "pmaxuw xmm, xmm", "pminsb xmm, xmm", "pminsd xmm, xmm", "pminsw xmm, xmm", "pminub xmm, xmm",
      "pminud xmm, xmm", "pminuw xmm, xmm", "psubb xmm, xmm", "psubd xmm, xmm", "psubq xmm, xmm",
      "psubw xmm, xmm", "vblendps xmm, xmm, xmm, imm8", "vblendps ymm, ymm, ymm, imm8",
      "vpaddb xmm, xmm, xmm", "vpaddb ymm, ymm, ymm", "vpaddd xmm, xmm, xmm",
      "vpaddd ymm, ymm, ymm", "vpaddq xmm, xmm, xmm", "vpaddq ymm, ymm, ymm",
      "vpaddw xmm, xmm, xmm", "vpaddw ymm, ymm, ymm", "vpblendd xmm, xmm, xmm, imm8",
      "vpblendd ymm, ymm, ymm, imm8", "vpblendw xmm, xmm, xmm, imm8",
      "vpblendw ymm, ymm, ymm, imm8", "vpcmpeqb xmm, xmm, xmm", "vpcmpeqb ymm, ymm, ymm",
      "vpcmpeqd xmm, xmm, xmm", "vpcmpeqd ymm, ymm, ymm", "vpcmpeqw xmm, xmm, xmm",
      "vpcmpeqw ymm, ymm, ymm", "vpcmpgtb xmm, xmm, xmm", "vpcmpgtb ymm, ymm, ymm",
      "vpcmpgtd xmm, xmm, xmm", "vpcmpgtd ymm, ymm, ymm", "vpcmpgtw xmm, xmm, xmm",
      "vpcmpgtw ymm, ymm, ymm", "vpmaxsb xmm, xmm, xmm", "vpmaxsb ymm, ymm, ymm",
      "vpmaxsd xmm, xmm, xmm", "vpmaxsd ymm, ymm, ymm", "vpmaxsw xmm, xmm, xmm",
      "vpmaxsw ymm, ymm, ymm", "vpmaxub xmm, xmm, xmm", "vpmaxub ymm, ymm, ymm",
      "vpmaxud xmm, xmm, xmm", "vpmaxud ymm, ymm, ymm", "vpmaxuw xmm, xmm, xmm",
      "vpmaxuw ymm, ymm, ymm", "vpminsb xmm, xmm, xmm", "vpminsb ymm, ymm, ymm",
      "vpminsd xmm, xmm, xmm", "vpminsd ymm, ymm, ymm", "vpminsw xmm, xmm, xmm",
      "vpminsw ymm, ymm, ymm", "vpminub xmm, xmm, xmm", "vpminub ymm, ymm, ymm",
      "vpminud xmm, xmm, xmm", "vpminud ymm, ymm, ymm", "vpminuw xmm, xmm, xmm",
      "vpminuw ymm, ymm, ymm", "vpsubb xmm, xmm, xmm", "vpsubb ymm, ymm, ymm",
      "vpsubd xmm, xmm, xmm", "vpsubd ymm, ymm, ymm", "vpsubq xmm, xmm, xmm",
      "vpsubq ymm, ymm, ymm", "vpsubw xmm, xmm, xmm", "vpsubw ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3, xmm0 -> op1: 3}
    domain: float
    forms: ["blendvpd xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, xmm0 -> op1: 3}
    domain: float
    uncertain: true
    forms: ["blendvpd xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1, FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3, xmm0 -> op1: 3}
    domain: float
    forms: ["blendvps xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1, FP01: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, xmm0 -> op1: 3}
    domain: float
    uncertain: true
    forms: ["blendvps xmm, xmm"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 2}
    latency: 2
    forms: ["blsi r32, [m32]", "blsi r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: 2
    forms: ["blsi r32, r32", "blsi r64, r64", "sahf", "tzcnt r32, r32", "tzcnt r64, r64"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 2}
    latency: {memory -> op1: 2, memory -> flags: 1}
    forms: ["blsmsk r32, [m32]", "blsmsk r64, [m64]", "blsr r32, [m32]", "blsr r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op2 -> op1: 2, op2 -> flags: 1}
    forms: ["blsmsk r32, r32", "blsmsk r64, r64", "blsr r32, r32", "blsr r64, r64"]
  - slots: 14
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 4}
    latency: {op1 -> op1: 4, memory -> op1: 3, op1 -> flags: 3, memory -> flags: 4}
    forms: ["bsf r16, [m16]"]
  - slots: 13
    uops: {ALU0123: 1}
    busy: {own: 3}
    latency: {op1 -> op1: 3, op2 -> op1: 3, op1 -> flags: 2, op2 -> flags: 3}
    uncertain: true
    forms: ["bsf r16, r16"]
  - slots: 13
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 4}
    latency: 3
    forms: ["bsf r32, [m32]", "bsf r64, [m64]"]
  - slots: 13
    uops: {ALU0123: 1}
    busy: {own: 3}
    latency: 3
    uncertain: true
    forms: ["bsf r32, r32", "bsf r64, r64"]
  - slots: 16
    load: MEM01
    uops: {ALU3: 1}
    busy: {own: 5}
    latency: {op1 -> op1: 5, memory -> op1: 3, op1 -> flags: 4, memory -> flags: 3}
    forms: ["bsr r16, [m16]"]
  - slots: 17
    uops: {ALU3: 1}
    busy: {own: 4}
    latency: {op1 -> op1: 4, op2 -> op1: 4, op1 -> flags: 3, op2 -> flags: 3}
    forms: ["bsr r16, r16"]
  - slots: 15
    load: MEM01
    uops: {ALU3: 1}
    busy: {own: 5}
    latency: {memory -> op1: 4, memory -> flags: 3}
    forms: ["bsr r32, [m32]", "bsr r64, [m64]"]
  - slots: 17
    uops: {ALU3: 1}
    busy: {own: 4}
    latency: 4
    forms: ["bsr r32, r32", "bsr r64, r64"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1, ALU3: 1}
    busy: {own: 3}
    latency: {memory -> flags: 3, op2 -> flags: 8}
    forms: ["bt [m16], r16", "bt [m32], r32", "bt [m64], r64"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: {memory -> memory: 3, memory -> flags: 2}
    uncertain: true
    forms: ["btc [m16], imm8", "btc [m32], imm8", "btr [m16], imm8", "btr [m32], imm8",
      "bts [m16], imm8", "bts [m32], imm8"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1, ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 3, op2 -> flags: 9}
    forms: ["btc [m16], r16", "btc [m32], r32", "btc [m64], r64", "btr [m16], r16",
      "btr [m32], r32", "btr [m64], r64", "bts [m32], r32"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: {memory -> memory: 3, memory -> flags: 1}
    forms: ["btc [m64], imm8", "btr [m64], imm8", "bts [m64], imm8"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 2, op1 -> flags: 1}
    forms: ["btc r16, imm8", "btc r32, imm8", "btc r64, imm8", "btr r16, imm8", "btr r32, imm8",
      "btr r64, imm8", "bts r16, imm8", "bts r32, imm8", "bts r64, imm8"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 2, op2 -> op1: 2, op1 -> flags: 1, op2 -> flags: 1}
    forms: ["btc r16, r16", "btc r32, r32", "btc r64, r64", "btr r16, r16", "btr r32, r32",
      "btr r64, r64", "bts r16, r16", "bts r32, r32", "bts r64, r64"]
  - slots: 12
    load: MEM01
    uops: {MEM01: 1, ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 3, op2 -> flags: 9}
    forms: ["bts [m16], r16"]
  - slots: 13
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 3, op2 -> flags: 9}
    forms: ["bts [m64], r64"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 0
    forms: ["clc", "stc"]
  - slots: 13
    busy: {own: 3}
    latency: 0
    forms: ["cld"]
  - slots: 1
    load: MEM01
    busy: {own: 40}
    latency: 0
    uncertain: true
    forms: ["clflush [m512]", "clflushopt [m512]"]
  - slots: 1
    load: MEM01
    busy: {own: 26}
    latency: 0
    uncertain: true
    forms: ["clwb [m512]"]
  - slots: 1
    busy: {own: 416}
    latency: 0
    uncertain: true
    forms: ["clzero rax"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 1.25}
    latency: {op1 -> op1: 1, memory -> op1: 1, flags -> op1: 2}
    uncertain: true
    forms: ["cmovbe r16, [m16]", "cmovbe r32, [m32]", "cmovbe r64, [m64]", "cmovnbe r16, [m16]",
      "cmovnbe r32, [m32]", "cmovnbe r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, flags -> op1: 2}
    forms: ["cmovbe r16, r16", "cmovbe r32, r32", "cmovbe r64, r64", "cmovnbe r16, r16",
      "cmovnbe r32, r32", "cmovnbe r64, r64"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: {op1 -> op1: 1, memory -> op1: 1, flags -> op1: 2}
    uncertain: true
    forms: ["cmovl r16, [m16]", "cmovl r32, [m32]", "cmovl r64, [m64]", "cmovle r16, [m16]",
      "cmovle r32, [m32]", "cmovle r64, [m64]", "cmovnl r16, [m16]", "cmovnl r32, [m32]",
      "cmovnl r64, [m64]", "cmovnle r16, [m16]", "cmovnle r32, [m32]", "cmovnle r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, flags -> op1: 2}
    uncertain: true
    forms: ["cmovl r16, r16", "cmovl r32, r32", "cmovl r64, r64", "cmovle r16, r16",
      "cmovle r32, r32", "cmovle r64, r64", "cmovnl r16, r16", "cmovnl r32, r32", "cmovnl r64, r64",
      "cmovnle r16, r16", "cmovnle r32, r32", "cmovnle r64, r64"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    forms: ["cmp [m16], r16", "cmp [m32], r32", "cmp [m64], r64", "cmp [m8], r8", "cmp [m8], r8h",
      "cmp r16, [m16]", "cmp r32, [m32]", "cmp r64, [m64]", "cmp r8, [m8]", "cmp r8h, [m8]",
      "test [m16], r16", "test [m32], r32", "test [m64], r64", "test [m8], r8", "test [m8], r8h"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    forms: ["cmp al, imm8", "cmp ax, imm16", "cmp eax, imm32", "cmp r16, imm16", "cmp r16, imm8",
      "cmp r16, r16", "cmp r32, imm32", "cmp r32, imm8", "cmp r32, r32", "cmp r64, imm32",
      "cmp r64, imm8", "cmp r64, r64", "cmp r8, imm8", "cmp r8, r8", "cmp r8, r8h", "cmp r8h, imm8",
      "cmp r8h, r8", "cmp r8h, r8h", "cmp rax, imm32", "test al, imm8", "test ax, imm16",
      "test eax, imm32", "test r16, imm16", "test r16, r16", "test r32, imm32", "test r32, r32",
      "test r64, imm32", "test r64, r64", "test r8, imm8", "test r8, r8", "test r8, r8h",
      "test r8h, imm8", "test r8h, r8", "test r8h, r8h", "test rax, imm32"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {rsi -> flags: 5, rdi -> flags: 5}
    forms: ["cmpsb", "cmpsd", "cmpsq", "cmpsw"]
  - slots: 12
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> ax: 2, ax -> ax: 3, memory -> flags: 1,
      op2 -> flags: 2, ax -> flags: 2}
    forms: ["cmpxchg [m16], r16"]
  - slots: 12
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> eax: 3, op2 -> eax: 1, eax -> eax: 3,
      memory -> flags: 1, op2 -> flags: 2, eax -> flags: 2}
    forms: ["cmpxchg [m32], r32"]
  - slots: 12
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> rax: 3, op2 -> rax: 1, rax -> rax: 3,
      memory -> flags: 1, op2 -> flags: 2, rax -> flags: 2}
    forms: ["cmpxchg [m64], r64"]
  - slots: 12
    load: MEM01
    uops: {MEM01: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> al: 3, op2 -> al: 2, al -> al: 3, memory -> flags: 1,
      op2 -> flags: 2, al -> flags: 2}
    forms: ["cmpxchg [m8], r8", "cmpxchg [m8], r8h"]
  - slots: 11
    uops: {ALU3: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 3, ax -> op1: 2, op1 -> ax: 2, op2 -> ax: 1, ax -> ax: 3,
      op1 -> flags: 2, op2 -> flags: 2, ax -> flags: 2}
    forms: ["cmpxchg r16, r16"]
  - slots: 12
    uops: {ALU3: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 3, eax -> op1: 2, op1 -> eax: 2, op2 -> eax: 1,
      eax -> eax: 3, op1 -> flags: 2, op2 -> flags: 2, eax -> flags: 2}
    forms: ["cmpxchg r32, r32"]
  - slots: 11
    uops: {ALU3: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 3, rax -> op1: 2, op1 -> rax: 2, op2 -> rax: 1,
      rax -> rax: 3, op1 -> flags: 2, op2 -> flags: 2, rax -> flags: 2}
    forms: ["cmpxchg r64, r64"]
  - slots: 9
    uops: {ALU0123: 1}
    latency: {op1 -> op1: 2, op2 -> op1: 2, al -> op1: 2, op1 -> al: 3, op2 -> al: 2, al -> al: 3,
      op1 -> flags: 1, op2 -> flags: 1, al -> flags: 1}
    forms: ["cmpxchg r8, r8", "cmpxchg r8, r8h", "cmpxchg r8h, r8", "cmpxchg r8h, r8h"]
  - slots: 44
    load: MEM01
    uops: {MEM01: 1}
    store: MEM2
    latency: {memory -> memory: 7, memory -> rdx: 14, rdx -> rdx: 14, rax -> rdx: 14, rcx -> rdx: 7,
      rbx -> rdx: 7, memory -> rax: 13, rdx -> rax: 13, rax -> rax: 13, rcx -> rax: 7,
      rbx -> rax: 7, memory -> flags: 11, rdx -> flags: 11, rax -> flags: 11, rcx -> flags: 8,
      rbx -> flags: 8}
    forms: ["cmpxchg16b [m128]"]
  - slots: 27
    load: MEM01
    uops: {MEM01: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> edx: 5, edx -> edx: 6, eax -> edx: 4, ecx -> edx: 4,
      ebx -> edx: 4, memory -> eax: 4, edx -> eax: 6, eax -> eax: 6, ecx -> eax: 4, ebx -> eax: 4,
      memory -> flags: 6, edx -> flags: 6, eax -> flags: 5, ecx -> flags: 5, ebx -> flags: 5}
    forms: ["cmpxchg8b [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    latency: {op1 -> flags: 5, memory -> flags: 6}
    forms: ["comisd xmm, [m64]", "comiss xmm, [m32]", "vcomisd xmm, [m64]", "vcomiss xmm, [m32]",
      "vucomisd xmm, [m64]", "vucomiss xmm, [m32]"]
  - slots: 1
    uops: {FP2: 1}
    latency: 5
    forms: ["comisd xmm, xmm", "comiss xmm, xmm", "vcomisd xmm, xmm", "vcomiss xmm, xmm",
      "vmovmskpd r32, ymm", "vmovmskps r32, ymm", "vpmovmskb r32, ymm", "vptest ymm, ymm",
      "vtestpd ymm, ymm", "vtestps ymm, ymm", "vucomisd xmm, xmm", "vucomiss xmm, xmm"]
  - slots: 1
    busy: {own: 2304}
    latency: {eax -> eax: 2335, ecx -> eax: 2300, eax -> ebx: 2312, ecx -> ebx: 2296,
      eax -> ecx: 2310, ecx -> ecx: 2300, eax -> edx: 2311, ecx -> edx: 2308}
    uncertain: true
    forms: ["cpuid"]
  - slots: 1
    load: MEM01
    uops: {ALU3: 1}
    latency: 3
    forms: ["crc32 r32, [m16]", "crc32 r32, [m32]", "crc32 r32, [m8]", "crc32 r64, [m64]",
      "crc32 r64, [m8]", "imul [m8]", "imul r16, [m16]", "imul r32, [m32]",
      "imul r32, [m32], imm32", "imul r32, [m32], imm8", "imul r64, [m64]",
      "imul r64, [m64], imm32", "imul r64, [m64], imm8", "mul [m8]"]
  - slots: 1
    uops: {ALU3: 1}
    latency: 3
    forms: ["crc32 r32, r16", "crc32 r32, r32", "crc32 r32, r8", "crc32 r32, r8h", "crc32 r64, r64",
      "crc32 r64, r8", "imul r16, r16", "imul r32, r32", "imul r32, r32, imm32",
      "imul r32, r32, imm8", "imul r64, r64", "imul r64, r64, imm32", "imul r64, r64, imm8",
      "imul r8", "imul r8h", "mul r8", "mul r8h"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: 5
    domain: float
    forms: ["cvtdq2pd xmm, [m64]", "cvtdq2ps xmm, [m128]", "cvtpd2dq xmm, [m128]",
      "cvtpd2ps xmm, [m128]", "cvtps2dq xmm, [m128]", "cvtps2pd xmm, [m64]",
      "cvttpd2dq xmm, [m128]", "cvttps2dq xmm, [m128]", "roundpd xmm, [m128], imm8",
      "roundps xmm, [m128], imm8", "vcvtdq2pd xmm, [m64]", "vcvtdq2ps xmm, [m128]",
      "vcvtdq2ps ymm, [m256]", "vcvtpd2dq xmm, [m128]", "vcvtpd2ps xmm, [m128]",
      "vcvtph2ps xmm, [m64]", "vcvtps2dq xmm, [m128]", "vcvtps2dq ymm, [m256]",
      "vcvtps2pd xmm, [m64]", "vcvttpd2dq xmm, [m128]", "vcvttps2dq xmm, [m128]",
      "vcvttps2dq ymm, [m256]", "vroundpd xmm, [m128], imm8", "vroundpd ymm, [m256], imm8",
      "vroundps xmm, [m128], imm8", "vroundps ymm, [m256], imm8"]
  - slots: 1
    uops: {FP3: 1}
    latency: 3
    domain: float
    forms: ["cvtdq2pd xmm, xmm", "cvtdq2ps xmm, xmm", "cvtpd2dq xmm, xmm", "cvtpd2ps xmm, xmm",
      "cvtps2dq xmm, xmm", "cvtps2pd xmm, xmm", "cvtsd2ss xmm, xmm", "cvtss2sd xmm, xmm",
      "cvttpd2dq xmm, xmm", "cvttps2dq xmm, xmm", "roundpd xmm, xmm, imm8",
      "roundps xmm, xmm, imm8", "roundsd xmm, xmm, imm8", "roundss xmm, xmm, imm8",
      "vcvtdq2pd xmm, xmm", "vcvtdq2ps xmm, xmm", "vcvtdq2ps ymm, ymm", "vcvtpd2dq xmm, xmm",
      "vcvtpd2ps xmm, xmm", "vcvtph2ps xmm, xmm", "vcvtps2dq xmm, xmm", "vcvtps2dq ymm, ymm",
      "vcvtps2pd xmm, xmm", "vcvtps2ph xmm, xmm, imm8", "vcvtsd2ss xmm, xmm, xmm",
      "vcvtss2sd xmm, xmm, xmm", "vcvttpd2dq xmm, xmm", "vcvttps2dq xmm, xmm",
      "vcvttps2dq ymm, ymm", "vroundpd xmm, xmm, imm8", "vroundpd ymm, ymm, imm8",
      "vroundps xmm, xmm, imm8", "vroundps ymm, ymm, imm8", "vroundsd xmm, xmm, xmm, imm8",
      "vroundss xmm, xmm, xmm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1, FP3: 1}
    latency: 6
    forms: ["cvtpd2pi mm, [m128]"]
  - slots: 1
    uops: {FP12: 1, FP3: 1}
    latency: 6
    forms: ["cvtpd2pi mm, xmm", "cvtpi2pd xmm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1, FP3: 1}
    latency: 7
    forms: ["cvtpi2pd xmm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1, FP3: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    forms: ["cvtpi2ps xmm, [m64]"]
  - slots: 1
    uops: {FP0123: 1, FP3: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 6}
    forms: ["cvtpi2ps xmm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: 4
    forms: ["cvtps2pi mm, [m64]", "cvttps2pi mm, [m64]"]
  - slots: 1
    uops: {FP3: 1}
    latency: 5
    forms: ["cvtps2pi mm, xmm", "cvttps2pi mm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: 8
    forms: ["cvtsd2si r32, [m64]", "cvtsd2si r64, [m64]", "cvtss2si r32, [m32]",
      "cvtss2si r64, [m32]", "cvttsd2si r32, [m64]", "cvttsd2si r64, [m64]", "cvttss2si r32, [m32]",
      "cvttss2si r64, [m32]", "vcvtsd2si r32, [m64]", "vcvtsd2si r64, [m64]",
      "vcvtss2si r32, [m32]", "vcvtss2si r64, [m32]", "vcvttsd2si r32, [m64]",
      "vcvttsd2si r64, [m64]", "vcvttss2si r32, [m32]", "vcvttss2si r64, [m32]"]
  - slots: 1
    uops: {FP3: 1}
    latency: 7
    forms: ["cvtsd2si r32, xmm", "cvtsd2si r64, xmm", "cvtss2si r32, xmm", "cvtss2si r64, xmm",
      "cvttsd2si r32, xmm", "cvttsd2si r64, xmm", "cvttss2si r32, xmm", "cvttss2si r64, xmm",
      "vcvtsd2si r32, xmm", "vcvtsd2si r64, xmm", "vcvtss2si r32, xmm", "vcvtss2si r64, xmm",
      "vcvttsd2si r32, xmm", "vcvttsd2si r64, xmm", "vcvttss2si r32, xmm", "vcvttss2si r64, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["cvtsd2ss xmm, [m64]", "cvtss2sd xmm, [m32]", "roundsd xmm, [m64], imm8",
      "roundss xmm, [m32], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    forms: ["cvtsi2sd xmm, [m32]", "cvtsi2sd xmm, [m64]", "cvtsi2ss xmm, [m32]",
      "cvtsi2ss xmm, [m64]"]
  - slots: 1
    uops: {FP3: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 7}
    forms: ["cvtsi2sd xmm, r32", "cvtsi2sd xmm, r64", "cvtsi2ss xmm, r32", "cvtsi2ss xmm, r64"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1, FP3: 1}
    latency: 6
    forms: ["cvttpd2pi mm, [m128]"]
  - slots: 1
    uops: {FP0123: 1, FP3: 1}
    latency: 6
    forms: ["cvttpd2pi mm, xmm"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {dx -> dx: 1, ax -> dx: 2}
    forms: ["cwd"]
  - slots: 1
    load: MEM01
    busy: {divider: 20}
    latency: {memory -> ax: 15, ax -> ax: 21, dx -> ax: 18, memory -> dx: 17, ax -> dx: 18,
      dx -> dx: 21}
    uncertain: true
    forms: ["div [m16]", "idiv [m16]"]
  - slots: 1
    load: MEM01
    busy: {divider: 30}
    latency: {memory -> eax: 23, eax -> eax: 29, edx -> eax: 27, memory -> edx: 25, eax -> edx: 27,
      edx -> edx: 29}
    uncertain: true
    forms: ["div [m32]"]
  - slots: 1
    load: MEM01
    busy: {divider: 44}
    latency: {memory -> rax: 39, rax -> rax: 45, rdx -> rax: 43, memory -> rdx: 41, rax -> rdx: 43,
      rdx -> rdx: 45}
    uncertain: true
    forms: ["div [m64]", "idiv [m64]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    busy: {divider: 16}
    latency: {memory -> ax: 12, ax -> ax: 16}
    uncertain: true
    forms: ["div [m8]", "idiv [m8]"]
  - slots: 1
    busy: {divider: 20}
    latency: {op1 -> ax: 18, ax -> ax: 21, dx -> ax: 18, op1 -> dx: 18, ax -> dx: 18, dx -> dx: 21}
    uncertain: true
    forms: ["div r16"]
  - slots: 1
    busy: {divider: 30}
    latency: {op1 -> eax: 27, eax -> eax: 29, edx -> eax: 27, op1 -> edx: 27, eax -> edx: 27,
      edx -> edx: 29}
    uncertain: true
    forms: ["div r32"]
  - slots: 1
    busy: {divider: 44}
    latency: {op1 -> rax: 43, rax -> rax: 45, rdx -> rax: 43, op1 -> rdx: 43, rax -> rdx: 43,
      rdx -> rdx: 45}
    uncertain: true
    forms: ["div r64", "idiv r64"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {divider: 16}
    latency: {op1 -> ax: 13, ax -> ax: 16}
    uncertain: true
    forms: ["div r8", "div r8h", "idiv r8", "idiv r8h"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1, FP3: 1}
    busy: {vector_divider: 5}
    latency: {op1 -> op1: 13, memory -> op1: 15}
    domain: float
    uncertain: true
    forms: ["divpd xmm, [m128]", "divsd xmm, [m64]"]
  - slots: 1
    uops: {FP03: 1, FP3: 1}
    busy: {vector_divider: 5}
    latency: 13
    domain: float
    uncertain: true
    forms: ["divpd xmm, xmm", "divsd xmm, xmm", "vdivpd xmm, xmm, xmm", "vdivpd ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP23: 1, FP3: 1}
    busy: {vector_divider: 3.5}
    latency: {op1 -> op1: 10, memory -> op1: 12}
    domain: float
    uncertain: true
    forms: ["divps xmm, [m128]"]
  - slots: 1
    uops: {FP23: 1, FP3: 1}
    busy: {vector_divider: 3.5}
    latency: 10
    domain: float
    uncertain: true
    forms: ["divps xmm, xmm", "vdivps ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    busy: {vector_divider: 3.5}
    latency: {op1 -> op1: 10, memory -> op1: 12}
    domain: float
    uncertain: true
    forms: ["divss xmm, [m32]"]
  - slots: 1
    uops: {FP3: 1}
    busy: {vector_divider: 3.5}
    latency: 10
    domain: float
    uncertain: true
    forms: ["divss xmm, xmm", "vdivps xmm, xmm, xmm", "vdivss xmm, xmm, xmm"]
  - slots: 15
    load: MEM01
    uops: {FP013: 2, FP12: 2, FP01: 2, FP03: 2, FP23: 2, ALU2: 1}
    busy: {own: 5}
    latency: {op1 -> op1: 10, memory -> op1: 11}
    domain: float
    forms: ["dppd xmm, [m128], imm8"]
  - slots: 13
    uops: {ALU2: 1}
    busy: {own: 3}
    latency: 9
    domain: float
    forms: ["dppd xmm, xmm, imm8"]
  - slots: 20
    load: MEM01
    uops: {MEM01: 1, ALU2: 2}
    busy: {own: 6}
    latency: {op1 -> op1: 16, memory -> op1: 17}
    domain: float
    forms: ["dpps xmm, [m128], imm8"]
  - slots: 16
    uops: {ALU2: 2, ALU3: 1}
    busy: {own: 4}
    latency: 15
    domain: float
    forms: ["dpps xmm, xmm, imm8", "vdpps xmm, xmm, xmm, imm8", "vdpps ymm, ymm, ymm, imm8"]
  - slots: 1
    busy: {own: 0.25}
    latency: 0
    forms: ["emms", "fdecstp", "fincstp", "fnop", "fwait"]
  - slots: 1
    uops: {ALU0123: 1, FP12: 1, FP2: 1}
    store: MEM2
    latency: 1
    forms: ["extractps [m32], xmm, imm8", "pextrb [m8], xmm, imm8", "pextrd [m32], xmm, imm8",
      "pextrq [m64], xmm, imm8", "pextrw [m16], xmm, imm8", "vextractps [m32], xmm, imm8",
      "vpextrb [m8], xmm, imm8", "vpextrd [m32], xmm, imm8", "vpextrq [m64], xmm, imm8",
      "vpextrw [m16], xmm, imm8"]
  - slots: 1
    uops: {ALU0123: 1, FP12: 1, FP2: 1}
    latency: 4
    forms: ["extractps r32, xmm, imm8", "pextrb r32, xmm, imm8", "pextrd r32, xmm, imm8",
      "pextrq r64, xmm, imm8", "pextrw r32, mm, imm8", "pextrw r32, xmm, imm8",
      "vextractps r32, xmm, imm8", "vpextrb r32, xmm, imm8", "vpextrd r32, xmm, imm8",
      "vpextrq r64, xmm, imm8", "vpextrw r32, xmm, imm8"]
  - slots: 1
    uops: {FP12: 1, FP01: 1, FP3: 1}
    busy: {own: 2}
    latency: 3
    domain: integer
    forms: ["extrq xmm, imm8, imm8", "insertq xmm, xmm, imm8, imm8"]
  - slots: 1
    uops: {FP01: 1, FP3: 1}
    busy: {own: 2}
    latency: 3
    domain: integer
    forms: ["extrq xmm, xmm", "vpermilpd xmm, xmm, xmm", "vpermilpd ymm, ymm, ymm",
      "vpermilps xmm, xmm, xmm", "vpermilps ymm, ymm, ymm", "vpsllvd xmm, xmm, xmm",
      "vpsllvd ymm, ymm, ymm", "vpsllvq xmm, xmm, xmm", "vpsllvq ymm, ymm, ymm",
      "vpsravd xmm, xmm, xmm", "vpsravd ymm, ymm, ymm", "vpsrlvd xmm, xmm, xmm",
      "vpsrlvd ymm, ymm, ymm", "vpsrlvq xmm, xmm, xmm", "vpsrlvq ymm, ymm, ymm"]
  - slots: 1
    busy: {own: 22}
    latency: 69
    uncertain: true
    forms: ["f2xm1"]
  - slots: 1
    uops: {ALU0123: 1, FP3: 3}
    latency: 1
    uncertain: true
    forms: ["fabs", "fchs"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: 5
    forms: ["fadd [m32]", "fadd [m64]", "fmul [m32]", "fmul [m64]", "fsub [m32]", "fsub [m64]",
      "fsubr [m32]", "fsubr [m64]"]
  - slots: 1
    uops: {FP03: 1, FP0: 1, FP3: 4}
    latency: 5
    uncertain: true
    forms: ["fadd st, st0"]
  - slots: 1
    uops: {FP0: 1, FP3: 2}
    latency: 5
    uncertain: true
    forms: ["fadd st0, st"]
  - slots: 1
    uops: {FP0: 1, FP3: 3}
    latency: 3
    uncertain: true
    forms: ["faddp st, st0"]
  - slots: 1
    load: MEM01
    busy: {own: 60}
    latency: 61
    uncertain: true
    forms: ["fbld [m80]"]
  - slots: 1
    store: MEM2
    busy: {own: 160}
    latency: 153
    uncertain: true
    forms: ["fbstp [m80]"]
  - slots: 11
    uops: {FP013: 1, FP01: 1, FP2: 1, FP0: 1, FP3: 3, ALU2: 1}
    latency: 3
    uncertain: true
    forms: ["fcmovb st0, st", "fcmovbe st0, st", "fcmove st0, st", "fcmovnb st0, st",
      "fcmovnbe st0, st", "fcmovne st0, st", "fcmovnu st0, st", "fcmovu st0, st"]
  - slots: 1
    load: MEM01
    busy: {own: 1}
    latency: 0
    uncertain: true
    forms: ["fcom [m32]", "fcom [m64]", "ficom [m16]", "ficom [m32]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 0
    uncertain: true
    forms: ["fcom st", "ftst", "fucom st"]
  - slots: 1
    uops: {ALU0123: 1, FP2: 1, FP0: 1}
    latency: 1
    uncertain: true
    forms: ["fcomi st0, st", "fucomi st0, st"]
  - slots: 1
    uops: {FP2: 1, FP0: 1, FP3: 1}
    latency: 1
    uncertain: true
    forms: ["fcomip st0, st"]
  - slots: 1
    load: MEM01
    latency: 0
    uncertain: true
    forms: ["fcomp [m32]", "fcomp [m64]", "ficomp [m16]", "ficomp [m32]"]
  - slots: 1
    uops: {FP0: 1, FP3: 1}
    latency: 0
    uncertain: true
    forms: ["fcomp st"]
  - slots: 1
    uops: {FP0: 1, FP3: 2}
    latency: 0
    uncertain: true
    forms: ["fcompp"]
  - slots: 1
    busy: {own: 112}
    latency: 117
    uncertain: true
    forms: ["fcos"]
  - slots: 1
    busy: {own: 44}
    latency: 0
    uncertain: true
    forms: ["fdisi8087_nop", "feni8087_nop", "fsetpm287_nop"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv [m32]", "fdiv [m64]", "fdivr [m32]", "fdivr [m64]"]
  - slots: 1
    uops: {ALU0123: 2, FP3: 6}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv st, st0", "fdivr st, st0"]
  - slots: 1
    uops: {ALU0123: 1, FP3: 4}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv st0, st", "fdivr st0, st"]
  - slots: 1
    uops: {ALU0123: 1, FP3: 6}
    busy: {vector_divider: 6}
    latency: 6
    uncertain: true
    forms: ["fdivp st, st0"]
  - slots: 1
    uops: {ALU0123: 1, FP3: 6}
    busy: {vector_divider: 6}
    latency: 5
    uncertain: true
    forms: ["fdivrp st, st0"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 0
    uncertain: true
    forms: ["ffree st"]
  - slots: 1
    uops: {FP3: 1}
    latency: 0
    uncertain: true
    forms: ["ffreep st", "fxam"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1, FP0: 1, FP3: 1}
    latency: 5
    forms: ["fiadd [m16]", "fiadd [m32]", "fimul [m16]", "fimul [m32]", "fisub [m16]",
      "fisub [m32]", "fisubr [m16]", "fisubr [m32]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 3, FP3: 4}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fidiv [m16]", "fidiv [m32]", "fidivr [m16]", "fidivr [m32]"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    latency: 2
    uncertain: true
    forms: ["fild [m16]", "fild [m32]", "fild [m64]"]
  - slots: 1
    uops: {ALU0123: 1, FP2: 1, FP3: 1}
    store: MEM2
    latency: 1
    uncertain: true
    forms: ["fist [m16]", "fist [m32]", "fst [m32]", "fst [m64]"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    latency: 2
    uncertain: true
    forms: ["fistp [m16]", "fisttp [m16]", "fstp [m32]", "fstp [m64]"]
  - slots: 1
    uops: {ALU0123: 1, FP2: 1}
    store: MEM2
    latency: 1
    uncertain: true
    forms: ["fistp [m32]"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    latency: 1
    uncertain: true
    forms: ["fistp [m64]", "fisttp [m32]", "fisttp [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP013: 1, FP3: 1}
    latency: 1
    uncertain: true
    forms: ["fld [m32]", "fld [m64]"]
  - slots: 15
    load: MEM01
    uops: {MEM2: 1, FP0123: 16, ALU2: 1, ALU3: 1}
    latency: 4
    uncertain: true
    forms: ["fld [m80]"]
  - slots: 1
    uops: {FP3: 2}
    latency: 1
    uncertain: true
    forms: ["fld st"]
  - slots: 1
    uops: {FP3: 2}
    latency: 2
    uncertain: true
    forms: ["fld1", "fldl2e", "fldl2t", "fldlg2", "fldln2", "fldpi", "fldz"]
  - slots: 7
    load: MEM01
    busy: {own: 2}
    latency: 0
    forms: ["fldcw [m16]", "ldmxcsr [m32]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 5
    forms: ["fmul st, st0", "fmul st0, st", "fsub st, st0", "fsub st0, st", "fsubr st, st0",
      "fsubr st0, st"]
  - slots: 1
    uops: {MEM2: 1}
    latency: 2
    uncertain: true
    forms: ["fmulp st, st0", "fsubrp st, st0"]
  - slots: 1
    busy: {own: 48}
    latency: 0
    uncertain: true
    forms: ["fnclex"]
  - slots: 1
    busy: {own: 96}
    latency: 0
    uncertain: true
    forms: ["fninit"]
  - slots: 1
    store: MEM2
    busy: {own: 160}
    latency: 161
    uncertain: true
    forms: ["fnsave [m752]"]
  - slots: 1
    store: MEM2
    busy: {own: 160}
    latency: 164
    uncertain: true
    forms: ["fnsave [m864]"]
  - slots: 7
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: 2
    forms: ["fnstcw [m16]"]
  - slots: 1
    store: MEM2
    busy: {own: 112}
    latency: 111
    uncertain: true
    forms: ["fnstenv [m112]", "fnstenv [m224]"]
  - slots: 1
    uops: {ALU0123: 24, ALU3: 1}
    store: MEM2
    busy: {own: 16}
    latency: 15
    uncertain: true
    forms: ["fnstsw [m16]", "vstmxcsr [m32]"]
  - slots: 1
    uops: {ALU0123: 23, ALU3: 3}
    latency: 17
    uncertain: true
    forms: ["fnstsw ax"]
  - slots: 1
    busy: {own: 160}
    latency: 162
    uncertain: true
    forms: ["fpatan"]
  - slots: 1
    uops: {ALU0123: 5, FP0: 2, FP3: 3}
    busy: {own: 13}
    latency: 21
    uncertain: true
    forms: ["fprem", "fprem1"]
  - slots: 1
    busy: {own: 96}
    latency: 93
    uncertain: true
    forms: ["fptan"]
  - slots: 1
    uops: {ALU0123: 1, FP3: 1}
    busy: {own: 3.5}
    latency: 3
    forms: ["frndint"]
  - slots: 9
    uops: {FP013: 1, FP12: 1, FP03: 1, FP2: 1, FP0: 3, FP3: 2}
    latency: 8
    uncertain: true
    forms: ["fscale"]
  - slots: 1
    busy: {own: 44}
    latency: 139
    uncertain: true
    forms: ["fsin"]
  - slots: 1
    busy: {own: 52}
    latency: 52
    uncertain: true
    forms: ["fsincos"]
  - slots: 1
    uops: {MEM2: 2, ALU0123: 9, FP12: 4, FP01: 2, FP3: 3}
    busy: {vector_divider: 9.5}
    latency: 22
    uncertain: true
    forms: ["fsqrt"]
  - slots: 2
    uops: {FP3: 1}
    latency: 5
    uncertain: true
    forms: ["fst st"]
  - slots: 19
    uops: {MEM2: 4, FP2: 4, FP0: 1, FP3: 2, ALU2: 2, ALU3: 1}
    store: MEM2
    latency: 4
    uncertain: true
    forms: ["fstp [m80]"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 4
    uncertain: true
    forms: ["fstp st", "fstpnce st"]
  - slots: 1
    uops: {MEM2: 1}
    latency: 3
    uncertain: true
    forms: ["fsubp st, st0"]
  - slots: 1
    uops: {MEM2: 1}
    latency: 1
    uncertain: true
    forms: ["fucomip st0, st"]
  - slots: 1
    latency: 0
    uncertain: true
    forms: ["fucomp st0, st", "fucompp"]
  - slots: 1
    uops: {FP013: 1}
    forms: ["fxch st", "pcmpeqb mm, mm {same}", "pcmpeqd mm, mm {same}", "pcmpeqw mm, mm {same}",
      "pcmpgtb mm, mm {same}", "pcmpgtd mm, mm {same}", "pcmpgtw mm, mm {same}",
      "psubb mm, mm {same}", "psubd mm, mm {same}", "psubq mm, mm {same}", "psubw mm, mm {same}"]
  - slots: 1
    store: MEM2
    busy: {own: 88}
    latency: 84
    uncertain: true
    forms: ["fxsave [m4096]", "fxsave64 [m4096]"]
  - slots: 27
    uops: {FP03: 2, FP2: 2, FP0: 2, FP3: 6}
    latency: 8
    uncertain: true
    forms: ["fxtract"]
  - slots: 1
    busy: {own: 52}
    latency: 53
    uncertain: true
    forms: ["fyl2x"]
  - slots: 1
    busy: {own: 144}
    latency: 143
    uncertain: true
    forms: ["fyl2xp1"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP23: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 6, memory -> op1: 7}
    forms: ["haddpd xmm, [m128]", "haddps xmm, [m128]", "hsubpd xmm, [m128]", "hsubps xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2, FP23: 1, ALU2: 1}
    busy: {own: 2}
    latency: 6
    forms: ["haddpd xmm, xmm", "haddps xmm, xmm", "hsubpd xmm, xmm", "hsubps xmm, xmm",
      "vhaddpd xmm, xmm, xmm", "vhaddps xmm, xmm, xmm", "vhsubpd xmm, xmm, xmm",
      "vhsubps xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    busy: {divider: 28}
    latency: {memory -> eax: 23, eax -> eax: 29, edx -> eax: 27, memory -> edx: 25, eax -> edx: 27,
      edx -> edx: 29}
    uncertain: true
    forms: ["idiv [m32]"]
  - slots: 1
    busy: {divider: 22}
    latency: {op1 -> ax: 18, ax -> ax: 21, dx -> ax: 18, op1 -> dx: 18, ax -> dx: 18, dx -> dx: 21}
    uncertain: true
    forms: ["idiv r16"]
  - slots: 1
    busy: {divider: 28}
    latency: {op1 -> eax: 27, eax -> eax: 29, edx -> eax: 27, op1 -> edx: 27, eax -> edx: 27,
      edx -> edx: 29}
    uncertain: true
    forms: ["idiv r32"]
  - slots: 8
    load: MEM01
    uops: {ALU3: 1}
    latency: {memory -> ax: 3, ax -> ax: 3, memory -> dx: 5, ax -> dx: 5, dx -> dx: 2,
      memory -> flags: 3, ax -> flags: 3, dx -> flags: 1}
    forms: ["imul [m16]", "mul [m16]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, ALU3: 1}
    latency: {memory -> eax: 3, eax -> eax: 3, memory -> edx: 4, eax -> edx: 4, memory -> flags: 3,
      eax -> flags: 3}
    forms: ["imul [m32]", "mul [m32]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, ALU3: 1}
    latency: {memory -> rax: 3, rax -> rax: 3, memory -> rdx: 4, rax -> rdx: 4, memory -> flags: 3,
      rax -> flags: 3}
    forms: ["imul [m64]", "mul [m64]"]
  - slots: 8
    uops: {ALU3: 1}
    latency: {op1 -> ax: 3, ax -> ax: 3, op1 -> dx: 5, ax -> dx: 5, dx -> dx: 2, op1 -> flags: 3,
      ax -> flags: 3, dx -> flags: 1}
    forms: ["imul r16", "mul r16"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, ALU3: 1}
    latency: 4
    forms: ["imul r16, [m16], imm16", "imul r16, [m16], imm8"]
  - slots: 1
    uops: {ALU0123: 1, ALU3: 1}
    latency: 4
    forms: ["imul r16, r16, imm16", "imul r16, r16, imm8"]
  - slots: 1
    uops: {ALU0123: 1, ALU3: 1}
    latency: {op1 -> eax: 3, eax -> eax: 3, op1 -> edx: 4, eax -> edx: 4, op1 -> flags: 3,
      eax -> flags: 3}
    forms: ["imul r32", "mul r32"]
  - slots: 1
    uops: {ALU0123: 1, ALU3: 1}
    latency: {op1 -> rax: 3, rax -> rax: 3, op1 -> rdx: 4, rax -> rdx: 4, op1 -> flags: 3,
      rax -> flags: 3}
    forms: ["imul r64", "mul r64"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["insertps xmm, [m32], imm8", "packssdw xmm, [m128]", "packsswb xmm, [m128]",
      "packusdw xmm, [m128]", "packuswb xmm, [m128]", "palignr xmm, [m128], imm8",
      "pshufb xmm, [m128]", "punpckhbw xmm, [m128]", "punpckhdq xmm, [m128]",
      "punpckhqdq xmm, [m128]", "punpckhwd xmm, [m128]", "punpcklbw xmm, [m128]",
      "punpckldq xmm, [m128]", "punpcklqdq xmm, [m128]", "punpcklwd xmm, [m128]",
      "sha1msg2 xmm, [m128]", "shufpd xmm, [m128], imm8", "shufps xmm, [m128], imm8",
      "unpckhpd xmm, [m128]", "unpckhps xmm, [m128]", "unpcklpd xmm, [m128]",
      "unpcklps xmm, [m128]"]
  - slots: 1
    uops: {FP12: 1}
    latency: 1
    domain: integer
    forms: ["insertps xmm, xmm, imm8", "movddup xmm, xmm", "movhlps xmm, xmm", "movlhps xmm, xmm",
      "movshdup xmm, xmm", "movsldup xmm, xmm", "packssdw xmm, xmm", "packsswb xmm, xmm",
      "packusdw xmm, xmm", "packuswb xmm, xmm", "palignr xmm, xmm, imm8", "pmovsxbd xmm, xmm",
      "pmovsxbq xmm, xmm", "pmovsxbw xmm, xmm", "pmovsxdq xmm, xmm", "pmovsxwd xmm, xmm",
      "pmovsxwq xmm, xmm", "pmovzxbd xmm, xmm", "pmovzxbq xmm, xmm", "pmovzxbw xmm, xmm",
      "pmovzxdq xmm, xmm", "pmovzxwd xmm, xmm", "pmovzxwq xmm, xmm", "pshufb xmm, xmm",
      "pshufd xmm, xmm, imm8", "pshufhw xmm, xmm, imm8", "pshuflw xmm, xmm, imm8",
      "pslldq xmm, imm8", "psrldq xmm, imm8", "punpckhbw xmm, xmm", "punpckhdq xmm, xmm",
      "punpckhqdq xmm, xmm", "punpckhwd xmm, xmm", "punpcklbw xmm, xmm", "punpckldq xmm, xmm",
      "punpcklqdq xmm, xmm", "punpcklwd xmm, xmm", "sha1msg2 xmm, xmm", "shufpd xmm, xmm, imm8",
      "shufps xmm, xmm, imm8", "unpckhpd xmm, xmm", "unpckhps xmm, xmm", "unpcklpd xmm, xmm",
      "unpcklps xmm, xmm", "vbroadcastss xmm, xmm", "vinsertps xmm, xmm, xmm, imm8",
      "vmovddup xmm, xmm", "vmovddup ymm, ymm", "vmovhlps xmm, xmm, xmm", "vmovlhps xmm, xmm, xmm",
      "vmovshdup xmm, xmm", "vmovshdup ymm, ymm", "vmovsldup xmm, xmm", "vmovsldup ymm, ymm",
      "vpackssdw xmm, xmm, xmm", "vpackssdw ymm, ymm, ymm", "vpacksswb xmm, xmm, xmm",
      "vpacksswb ymm, ymm, ymm", "vpackusdw xmm, xmm, xmm", "vpackusdw ymm, ymm, ymm",
      "vpackuswb xmm, xmm, xmm", "vpackuswb ymm, ymm, ymm", "vpalignr xmm, xmm, xmm, imm8",
      "vpalignr ymm, ymm, ymm, imm8", "vpbroadcastb xmm, xmm", "vpbroadcastd xmm, xmm",
      "vpbroadcastq xmm, xmm", "vpbroadcastw xmm, xmm", "vpermilpd xmm, xmm, imm8",
      "vpermilpd ymm, ymm, imm8", "vpermilps xmm, xmm, imm8", "vpermilps ymm, ymm, imm8",
      "vpmovsxbd xmm, xmm", "vpmovsxbq xmm, xmm", "vpmovsxbw xmm, xmm", "vpmovsxdq xmm, xmm",
      "vpmovsxwd xmm, xmm", "vpmovsxwq xmm, xmm", "vpmovzxbd xmm, xmm", "vpmovzxbq xmm, xmm",
      "vpmovzxbw xmm, xmm", "vpmovzxdq xmm, xmm", "vpmovzxwd xmm, xmm", "vpmovzxwq xmm, xmm",
      "vpshufb xmm, xmm, xmm", "vpshufb ymm, ymm, ymm", "vpshufd xmm, xmm, imm8",
      "vpshufd ymm, ymm, imm8", "vpshufhw xmm, xmm, imm8", "vpshufhw ymm, ymm, imm8",
      "vpshuflw xmm, xmm, imm8", "vpshuflw ymm, ymm, imm8", "vpslldq xmm, xmm, imm8",
      "vpslldq ymm, ymm, imm8", "vpsrldq xmm, xmm, imm8", "vpsrldq ymm, ymm, imm8",
      "vpunpckhbw xmm, xmm, xmm", "vpunpckhbw ymm, ymm, ymm", "vpunpckhdq xmm, xmm, xmm",
      "vpunpckhdq ymm, ymm, ymm", "vpunpckhqdq xmm, xmm, xmm", "vpunpckhqdq ymm, ymm, ymm",
      "vpunpckhwd xmm, xmm, xmm", "vpunpckhwd ymm, ymm, ymm", "vpunpcklbw xmm, xmm, xmm",
      "vpunpcklbw ymm, ymm, ymm", "vpunpckldq xmm, xmm, xmm", "vpunpckldq ymm, ymm, ymm",
      "vpunpcklqdq xmm, xmm, xmm", "vpunpcklqdq ymm, ymm, ymm", "vpunpcklwd xmm, xmm, xmm",
      "vpunpcklwd ymm, ymm, ymm", "vshufpd xmm, xmm, xmm, imm8", "vshufpd ymm, ymm, ymm, imm8",
      "vshufps xmm, xmm, xmm, imm8", "vshufps ymm, ymm, ymm, imm8", "vunpckhpd xmm, xmm, xmm",
      "vunpckhpd ymm, ymm, ymm", "vunpckhps xmm, xmm, xmm", "vunpckhps ymm, ymm, ymm",
      "vunpcklpd xmm, xmm, xmm", "vunpcklpd ymm, ymm, ymm", "vunpcklps xmm, xmm, xmm",
      "vunpcklps ymm, ymm, ymm"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 2}
    latency: 3
    domain: integer
    forms: ["insertq xmm, xmm", "phminposuw xmm, xmm", "vphminposuw xmm, xmm"]
  - slots: 1
    uops: {ALU01: 1}
    latency: 0
    forms: ["jcc"]
  - slots: 9
    uops: {ALU0123: 1}
    latency: {ah -> ah: 2, flags -> ah: 3}
    forms: ["lahf"]
  - slots: 1
    load: MEM01
    busy: {own: 96}
    latency: {op1 -> op1: 99, memory -> op1: 93, op1 -> flags: 98, memory -> flags: 94}
    uncertain: true
    forms: ["lar r16, [m16]", "lar r64, [m16]"]
  - slots: 1
    busy: {own: 96}
    latency: {op1 -> op1: 96, op2 -> op1: 96, op1 -> flags: 96, op2 -> flags: 95}
    uncertain: true
    forms: ["lar r16, r16"]
  - slots: 1
    load: MEM01
    busy: {own: 96}
    latency: {op1 -> op1: 99, memory -> op1: 94, op1 -> flags: 99, memory -> flags: 94}
    uncertain: true
    forms: ["lar r32, [m16]", "lsl r32, [m16]"]
  - slots: 1
    busy: {own: 96}
    latency: 96
    uncertain: true
    forms: ["lar r32, r32", "lar r64, r64", "lsl r16, r16", "lsl r64, r32"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: 2
    forms: ["lddqu xmm, [m128]", "movntdqa xmm, [m128]", "vlddqu xmm, [m128]", "vlddqu ymm, [m256]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: 1
    forms: ["lea r16, [disp32]", "xadd r16, r16", "xadd r8, r8", "xchg r16, r16", "xchg r8, r8"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 1, index -> op1: 2}
    forms: ["lea r16, [r64*1+disp32]"]
  - slots: 1
    uops: {ALU0123: 2}
    busy: {own: 0.7}
    latency: {op1 -> op1: 1, index -> op1: 3}
    forms: ["lea r16, [r64*8+disp32]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 1, base -> op1: 2}
    forms: ["lea r16, [r64+disp32]", "lea r16, [r64+disp8]", "lea r16, [r64]"]
  - slots: 1
    uops: {ALU0123: 2}
    busy: {own: 0.7}
    latency: {op1 -> op1: 1, base -> op1: 3, index -> op1: 3}
    forms: ["lea r16, [r64+r64*8+disp32]", "lea r16, [r64+r64*8+disp8]", "lea r16, [r64+r64*8]",
      "lea r16, [r64+r64+disp32]", "lea r16, [r64+r64+disp8]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 1, base -> op1: 2, index -> op1: 2}
    forms: ["lea r16, [r64+r64]"]
  - slots: 1
    uops: {MEM01: 1}
    latency: 2
    forms: ["lea r32, [r64*8+disp32]", "lea r32, [r64+r64*8+disp32]", "lea r32, [r64+r64*8+disp8]",
      "lea r32, [r64+r64*8]", "lea r32, [r64+r64+disp32]", "lea r32, [r64+r64+disp8]",
      "lea r64, [r64*8+disp32]", "lea r64, [r64+r64*8+disp32]", "lea r64, [r64+r64*8+disp8]",
      "lea r64, [r64+r64*8]", "lea r64, [r64+r64+disp32]", "lea r64, [r64+r64+disp8]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    latency: {rbp -> rbp: 4}
    forms: ["leave"]
  - slots: 55
    latency: 0
    forms: ["lfence"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, flags -> flags: 18}
    uncertain: true
    forms: ["lock adc [m16], imm16", "lock adc [m16], imm8", "lock adc [m8], imm8",
      "lock sbb [m16], imm16", "lock sbb [m16], imm8", "lock sbb [m8], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17, flags -> flags: 18}
    uncertain: true
    forms: ["lock adc [m16], r16", "lock adc [m8], r8", "lock adc [m8], r8h", "lock sbb [m16], r16",
      "lock sbb [m8], r8", "lock sbb [m8], r8h"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, flags -> flags: 18}
    uncertain: true
    forms: ["lock adc [m32], imm32", "lock adc [m32], imm8", "lock adc [m64], imm32",
      "lock sbb [m32], imm8", "lock sbb [m64], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17, flags -> flags: 18}
    uncertain: true
    forms: ["lock adc [m32], r32", "lock adc [m64], r64", "lock sbb [m32], r32",
      "lock sbb [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 12, flags -> flags: 17}
    uncertain: true
    forms: ["lock adc [m64], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock add [m16], imm16", "lock add [m16], imm8", "lock add [m8], imm8",
      "lock and [m16], imm8", "lock and [m8], imm8", "lock bts [m16], imm8", "lock dec [m8]",
      "lock inc [m16]", "lock inc [m8]", "lock neg [m16]", "lock neg [m8]", "lock sub [m16], imm16",
      "lock sub [m16], imm8", "lock sub [m8], imm8", "lock xor [m16], imm16", "lock xor [m8], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock add [m16], r16", "lock add [m8], r8", "lock add [m8], r8h", "lock and [m8], r8",
      "lock and [m8], r8h", "lock sub [m16], r16", "lock sub [m8], r8", "lock sub [m8], r8h",
      "lock xor [m8], r8", "lock xor [m8], r8h"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock add [m32], imm32", "lock add [m64], imm8", "lock and [m32], imm8",
      "lock and [m64], imm8", "lock inc [m32]", "lock neg [m32]", "lock neg [m64]",
      "lock sub [m32], imm32", "lock sub [m32], imm8", "lock xor [m64], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 2}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock add [m32], imm8", "lock add [m64], imm32", "lock and [m32], imm32",
      "lock and [m64], imm32", "lock inc [m64]", "lock sub [m64], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 16}
    uncertain: true
    forms: ["lock add [m32], r32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 2}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock add [m64], r64", "lock sub [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13}
    uncertain: true
    forms: ["lock and [m16], imm16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock and [m16], r16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock and [m32], r32", "lock and [m64], r64", "lock xor [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 4}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock btc [m16], imm8", "lock btr [m16], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 6}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock btc [m16], r16", "lock btr [m16], r16", "lock bts [m16], r16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 4}
    store: MEM2
    busy: {own: 18}
    latency: 12
    uncertain: true
    forms: ["lock btc [m32], imm8", "lock btr [m32], imm8", "lock bts [m32], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 9}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 12, op2 -> flags: 16}
    uncertain: true
    forms: ["lock btc [m32], r32", "lock btc [m64], r64", "lock btr [m32], r32",
      "lock btr [m64], r64", "lock bts [m32], r32", "lock bts [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: 12
    uncertain: true
    forms: ["lock btc [m64], imm8", "lock btr [m64], imm8", "lock bts [m64], imm8",
      "lock not [m32]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 8}
    store: MEM2
    latency: {memory -> memory: 11, memory -> ax: 11, op2 -> ax: 15, ax -> ax: 18,
      memory -> flags: 13, op2 -> flags: 17, ax -> flags: 17}
    uncertain: true
    forms: ["lock cmpxchg [m16], r16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 11, ALU0123: 10}
    store: MEM2
    latency: {memory -> memory: 11, memory -> eax: 11, op2 -> eax: 15, eax -> eax: 17,
      memory -> flags: 12, op2 -> flags: 16, eax -> flags: 16}
    uncertain: true
    forms: ["lock cmpxchg [m32], r32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 11, ALU0123: 10}
    store: MEM2
    latency: {memory -> memory: 11, memory -> rax: 11, op2 -> rax: 15, rax -> rax: 17,
      memory -> flags: 12, op2 -> flags: 16, rax -> flags: 16}
    uncertain: true
    forms: ["lock cmpxchg [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 12}
    store: MEM2
    latency: {memory -> memory: 11, memory -> al: 11, op2 -> al: 15, al -> al: 18,
      memory -> flags: 13, op2 -> flags: 17, al -> flags: 17}
    uncertain: true
    forms: ["lock cmpxchg [m8], r8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 11}
    store: MEM2
    latency: {memory -> memory: 11, memory -> al: 11, op2 -> al: 15, al -> al: 18,
      memory -> flags: 13, op2 -> flags: 17, al -> flags: 17}
    uncertain: true
    forms: ["lock cmpxchg [m8], r8h"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 9, ALU0123: 26}
    store: MEM2
    latency: {memory -> memory: 11, memory -> rdx: 14, rdx -> rdx: 18, rax -> rdx: 16,
      rcx -> rdx: 16, rbx -> rdx: 16, memory -> rax: 13, rdx -> rax: 16, rax -> rax: 18,
      rcx -> rax: 16, rbx -> rax: 16, memory -> flags: 11, rdx -> flags: 17, rax -> flags: 17,
      rcx -> flags: 17, rbx -> flags: 17}
    uncertain: true
    forms: ["lock cmpxchg16b [m128]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 9, ALU0123: 21}
    store: MEM2
    latency: {memory -> memory: 11, memory -> edx: 11, edx -> edx: 17, eax -> edx: 15,
      ecx -> edx: 15, ebx -> edx: 15, memory -> eax: 11, edx -> eax: 15, eax -> eax: 17,
      ecx -> eax: 15, ebx -> eax: 15, memory -> flags: 12, edx -> flags: 16, eax -> flags: 16,
      ecx -> flags: 16, ebx -> flags: 16}
    uncertain: true
    forms: ["lock cmpxchg8b [m64]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock dec [m16]", "lock or [m16], imm8", "lock or [m8], imm8", "lock xor [m16], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 5}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock dec [m32]", "lock or [m64], imm32", "lock or [m64], imm8",
      "lock xor [m32], imm32", "lock xor [m32], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 4}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock dec [m64]", "lock or [m32], imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10}
    store: MEM2
    busy: {own: 18}
    latency: 12
    uncertain: true
    forms: ["lock not [m16]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 5}
    store: MEM2
    busy: {own: 18}
    latency: 12
    uncertain: true
    forms: ["lock not [m64]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: 12
    uncertain: true
    forms: ["lock not [m8]"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 1}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13}
    uncertain: true
    forms: ["lock or [m16], imm16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock or [m16], r16", "lock or [m8], r8", "lock or [m8], r8h", "lock xor [m16], r16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 5}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13}
    uncertain: true
    forms: ["lock or [m32], imm32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 5}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock or [m32], r32", "lock xor [m32], r32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 4}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock or [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 2}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, flags -> flags: 18}
    uncertain: true
    forms: ["lock sbb [m32], imm32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    latency: {memory -> memory: 12, memory -> flags: 13, flags -> flags: 17}
    uncertain: true
    forms: ["lock sbb [m64], imm32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 2}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 13, op2 -> flags: 17}
    uncertain: true
    forms: ["lock sub [m32], r32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> flags: 12}
    uncertain: true
    forms: ["lock sub [m64], imm32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 4}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> op2: 11, op2 -> op2: 18, memory -> flags: 13,
      op2 -> flags: 17}
    uncertain: true
    forms: ["lock xadd [m16], r16"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 3}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> op2: 11, op2 -> op2: 18, memory -> flags: 12,
      op2 -> flags: 16}
    uncertain: true
    forms: ["lock xadd [m32], r32"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 6}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> op2: 11, op2 -> op2: 18, memory -> flags: 12,
      op2 -> flags: 16}
    uncertain: true
    forms: ["lock xadd [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 8}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> op2: 11, op2 -> op2: 18, memory -> flags: 13,
      op2 -> flags: 17}
    uncertain: true
    forms: ["lock xadd [m8], r8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 10, ALU0123: 2}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> op2: 11, op2 -> op2: 18, memory -> flags: 13,
      op2 -> flags: 17}
    uncertain: true
    forms: ["lock xadd [m8], r8h"]
  - slots: 1
    load: MEM01
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> op2: 11, op2 -> op2: 18}
    uncertain: true
    forms: ["lock xchg [m16], r16", "lock xchg [m32], r32", "lock xchg [m8], r8",
      "lock xchg [m8], r8h", "xchg [m16], r16", "xchg [m32], r32", "xchg [m8], r8"]
  - slots: 1
    load: MEM01
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 11, memory -> op2: 11, op2 -> op2: 18}
    uncertain: true
    forms: ["lock xchg [m64], r64", "xchg [m64], r64"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 8, ALU0123: 6}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> flags: 13}
    uncertain: true
    forms: ["lock xor [m64], imm32"]
  - slots: 11
    load: MEM01
    uops: {MEM01: 1}
    latency: {al -> al: 3, rsi -> al: 5, rsi -> rsi: 3}
    forms: ["lodsb"]
  - slots: 12
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {rsi -> eax: 4, rsi -> rsi: 3}
    forms: ["lodsd"]
  - slots: 11
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {rsi -> rax: 4, rsi -> rsi: 3}
    forms: ["lodsq"]
  - slots: 11
    load: MEM01
    uops: {MEM01: 1}
    latency: {ax -> ax: 3, rsi -> ax: 5, rsi -> rsi: 3}
    forms: ["lodsw"]
  - slots: 1
    load: MEM01
    busy: {own: 96}
    latency: {op1 -> op1: 99, memory -> op1: 93, op1 -> flags: 99, memory -> flags: 95}
    uncertain: true
    forms: ["lsl r16, [m16]"]
  - slots: 1
    busy: {own: 96}
    latency: {op1 -> op1: 96, op2 -> op1: 96, op1 -> flags: 95, op2 -> flags: 95}
    uncertain: true
    forms: ["lsl r32, r32"]
  - slots: 1
    load: MEM01
    busy: {own: 96}
    latency: {op1 -> op1: 99, memory -> op1: 94, op1 -> flags: 98, memory -> flags: 94}
    uncertain: true
    forms: ["lsl r64, [m16]"]
  - slots: 1
    store: MEM2
    busy: {own: 18}
    latency: 0
    uncertain: true
    forms: ["maskmovdqu xmm, xmm"]
  - slots: 45
    uops: {MEM2: 8}
    store: MEM2
    latency: 0
    uncertain: true
    forms: ["maskmovq mm, mm"]
  - slots: 1
    busy: {own: 80}
    latency: 0
    uncertain: true
    forms: ["mfence"]
  - slots: 1
    uops: {ALU0123: 1}
    store: MEM2
    latency: 0
    forms: ["mov [m16], imm16", "mov [m16], r16", "mov [m16], sreg", "mov [m32], imm32",
      "mov [m32], r32", "mov [m64], imm32", "mov [m64], r64", "mov [m8], imm8", "mov [m8], r8",
      "mov [m8], r8h", "movbe [m16], r16", "movbe [m32], r32", "movbe [m64], r64",
      "movnti [m32], r32", "push fs", "push gs", "push imm32", "push imm8", "push r64"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 1
    forms: ["mov r16, sreg"]
  - slots: 1
    load: MEM01
    latency: 0
    forms: ["mov r32, [m32]", "mov r64, [m64]", "movsxd r32, [m32]", "movzx r32, [m16]",
      "movzx r32, [m8]", "movzx r64, [m16]", "movzx r64, [m8]", "pop r64", "prefetch [m8]",
      "prefetchnta [m8]", "prefetcht0 [m8]", "prefetcht1 [m8]", "prefetcht2 [m8]", "prefetchw [m8]"]
  - slots: 1
    latency: 0
    eliminated: true
    forms: ["mov r32, r32", "mov r64, r64", "movsxd r32, r32"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 1
    uncertain: true
    forms: ["mov r32, sreg", "mov r64, sreg"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.5}
    latency: 1
    forms: ["mov r64, imm64"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    latency: 0
    forms: ["movapd [m128], xmm", "movaps [m128], xmm", "movd [m32], mm", "movd [m32], xmm",
      "movdqa [m128], xmm", "movdqu [m128], xmm", "movhpd [m64], xmm", "movhps [m64], xmm",
      "movlpd [m64], xmm", "movlps [m64], xmm", "movntss [m32], xmm", "movq [m64], mm",
      "movupd [m128], xmm", "movups [m128], xmm", "vmovapd [m128], xmm", "vmovapd [m256], ymm",
      "vmovaps [m128], xmm", "vmovaps [m256], ymm", "vmovd [m32], xmm", "vmovdqa [m128], xmm",
      "vmovdqa [m256], ymm", "vmovdqu [m128], xmm", "vmovdqu [m256], ymm", "vmovhpd [m64], xmm",
      "vmovhps [m64], xmm", "vmovlpd [m64], xmm", "vmovlps [m64], xmm", "vmovupd [m128], xmm",
      "vmovupd [m256], ymm", "vmovups [m128], xmm", "vmovups [m256], ymm"]
  - slots: 1
    load: MEM01
    latency: 2
    forms: ["movapd xmm, [m128]", "movaps xmm, [m128]", "movd xmm, [m32]", "movddup xmm, [m64]",
      "movdqa xmm, [m128]", "movdqu xmm, [m128]", "movq xmm, [m64]", "movshdup xmm, [m128]",
      "movsldup xmm, [m128]", "movupd xmm, [m128]", "movups xmm, [m128]",
      "vbroadcastf128 ymm, [m128]", "vbroadcasti128 ymm, [m128]", "vbroadcastsd ymm, [m64]",
      "vbroadcastss xmm, [m32]", "vbroadcastss ymm, [m32]", "vmovapd xmm, [m128]",
      "vmovapd ymm, [m256]", "vmovaps xmm, [m128]", "vmovaps ymm, [m256]", "vmovd xmm, [m32]",
      "vmovddup xmm, [m64]", "vmovddup ymm, [m256]", "vmovdqa xmm, [m128]", "vmovdqa ymm, [m256]",
      "vmovdqu xmm, [m128]", "vmovdqu ymm, [m256]", "vmovntdqa xmm, [m128]",
      "vmovntdqa ymm, [m256]", "vmovq xmm, [m64]", "vmovsd xmm, [m64]", "vmovshdup xmm, [m128]",
      "vmovshdup ymm, [m256]", "vmovsldup xmm, [m128]", "vmovsldup ymm, [m256]",
      "vmovss xmm, [m32]", "vmovupd xmm, [m128]", "vmovupd ymm, [m256]", "vmovups xmm, [m128]",
      "vmovups ymm, [m256]", "vpbroadcastb xmm, [m8]", "vpbroadcastb ymm, [m8]",
      "vpbroadcastd xmm, [m32]", "vpbroadcastd ymm, [m32]", "vpbroadcastq xmm, [m64]",
      "vpbroadcastq ymm, [m64]", "vpbroadcastw xmm, [m16]", "vpbroadcastw ymm, [m16]"]
  - slots: 1
    busy: {own: 0.25}
    latency: 0
    eliminated: true
    forms: ["movapd xmm, xmm", "movaps xmm, xmm", "movdqa xmm, xmm", "movdqu xmm, xmm",
      "movupd xmm, xmm", "movups xmm, xmm", "vmovapd xmm, xmm", "vmovapd ymm, ymm",
      "vmovaps xmm, xmm", "vmovaps ymm, ymm", "vmovdqa xmm, xmm", "vmovdqa ymm, ymm",
      "vmovdqu xmm, xmm", "vmovdqu ymm, ymm", "vmovupd xmm, xmm", "vmovupd ymm, ymm",
      "vmovups xmm, xmm", "vmovups ymm, ymm"]
  - slots: 1
    load: MEM01
    latency: 1
    forms: ["movbe r32, [m32]", "movbe r64, [m64]", "movd mm, [m32]", "movq mm, [m64]"]
  - slots: 1
    uops: {FP0123: 1, FP12: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: 3
    forms: ["movd mm, r32"]
  - slots: 1
    uops: {ALU0123: 1, FP2: 1}
    latency: 3
    forms: ["movd r32, mm", "movq r64, mm", "pmovmskb r32, mm"]
  - slots: 1
    uops: {FP2: 1}
    latency: 3
    forms: ["movd r32, xmm", "movmskpd r32, xmm", "movmskpd r64, xmm", "movmskps r32, xmm",
      "movmskps r64, xmm", "pmovmskb r32, xmm", "ptest xmm, xmm", "vextractf128 xmm, ymm, imm8",
      "vextracti128 xmm, ymm, imm8", "vmovd r32, xmm", "vmovmskpd r32, xmm", "vmovmskps r32, xmm",
      "vpmovmskb r32, xmm", "vptest xmm, xmm", "vtestpd xmm, xmm", "vtestps xmm, xmm"]
  - slots: 1
    uops: {FP23: 1, ALU2: 1}
    latency: 3
    forms: ["movd xmm, r32"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 1
    forms: ["movdq2q mm, xmm", "movq mm, mm", "movq2dq xmm, mm", "pand mm, mm", "pandn mm, mm",
      "por mm, mm", "pxor mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["movhpd xmm, [m64]", "movhps xmm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["movlpd xmm, [m64]", "movlps xmm, [m64]", "pinsrb xmm, [m8], imm8",
      "pinsrd xmm, [m32], imm8", "pinsrq xmm, [m64], imm8", "pinsrw xmm, [m16], imm8"]
  - slots: 1
    store: MEM2
    busy: {own: 44}
    latency: 0
    uncertain: true
    forms: ["movntdq [m128], xmm", "movnti [m64], r64", "movntpd [m128], xmm",
      "movntps [m128], xmm", "movntq [m64], mm"]
  - slots: 1
    store: MEM2
    busy: {own: 20}
    latency: 0
    uncertain: true
    forms: ["movntsd [m64], xmm"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    latency: 0
    domain: integer
    forms: ["movq [m64], xmm", "vmovq [m64], xmm"]
  - slots: 1
    uops: {FP12: 1, FP23: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: 3
    forms: ["movq mm, r64"]
  - slots: 1
    uops: {FP2: 1}
    latency: 3
    domain: integer
    forms: ["movq r64, xmm", "vmovq r64, xmm"]
  - slots: 1
    uops: {FP23: 1, ALU2: 1}
    latency: 3
    domain: integer
    forms: ["movq xmm, r64"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 1
    domain: integer
    forms: ["movq xmm, xmm", "pand xmm, xmm", "pandn xmm, xmm", "por xmm, xmm", "pxor xmm, xmm",
      "vmovq xmm, xmm", "vpand xmm, xmm, xmm", "vpand ymm, ymm, ymm", "vpandn xmm, xmm, xmm",
      "vpandn ymm, ymm, ymm", "vpor xmm, xmm, xmm", "vpor ymm, ymm, ymm", "vpxor xmm, xmm, xmm",
      "vpxor ymm, ymm, ymm"]
  - slots: 11
    load: MEM01
    uops: {MEM01: 1}
    store: MEM2
    latency: {rdi -> rdi: 3, rsi -> rsi: 3}
    forms: ["movsb", "movsd", "movsq", "movsw"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    latency: 0
    domain: float
    forms: ["movsd [m64], xmm", "movss [m32], xmm", "vmovsd [m64], xmm", "vmovss [m32], xmm"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: 2
    domain: float
    forms: ["movsd xmm, [m64]", "movss xmm, [m32]"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1, FP01: 1, FP03: 1, FP0: 1}
    busy: {own: 3}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["mpsadbw xmm, [m128], imm8"]
  - slots: 6
    uops: {FP013: 1, FP12: 2, FP0: 1, ALU2: 1}
    busy: {own: 2}
    latency: 4
    domain: integer
    forms: ["mpsadbw xmm, xmm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["mulpd xmm, [m128]", "mulps xmm, [m128]", "mulsd xmm, [m64]", "mulss xmm, [m32]"]
  - slots: 1
    uops: {FP01: 1}
    latency: 3
    domain: float
    forms: ["mulpd xmm, xmm", "mulps xmm, xmm", "mulsd xmm, xmm", "mulss xmm, xmm",
      "vmulpd xmm, xmm, xmm", "vmulpd ymm, ymm, ymm", "vmulps xmm, xmm, xmm",
      "vmulps ymm, ymm, ymm", "vmulsd xmm, xmm, xmm", "vmulss xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, ALU3: 1}
    latency: {memory -> op1: 4, edx -> op1: 4, memory -> op2: 3, edx -> op2: 3}
    forms: ["mulx r32, r32, [m32]"]
  - slots: 1
    uops: {ALU0123: 1, ALU3: 1}
    latency: {op3 -> op1: 4, edx -> op1: 4, op3 -> op2: 3, edx -> op2: 3}
    forms: ["mulx r32, r32, r32"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, ALU3: 1}
    latency: {memory -> op1: 4, rdx -> op1: 4, memory -> op2: 3, rdx -> op2: 3}
    forms: ["mulx r64, r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 1, ALU3: 1}
    latency: {op3 -> op1: 4, rdx -> op1: 4, op3 -> op2: 3, rdx -> op2: 3}
    forms: ["mulx r64, r64, r64"]
  - slots: 1
    latency: 0
    forms: ["nop", "nop [m16]", "nop [m32]", "nop [m64]", "nop r16", "nop r32", "nop r64"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1}
    latency: 2
    forms: ["pabsb mm, [m64]", "pabsd mm, [m64]", "pabsw mm, [m64]"]
  - slots: 1
    uops: {FP03: 1}
    latency: 1
    forms: ["pabsb mm, mm", "pabsd mm, mm", "pabsw mm, mm", "paddsb mm, mm", "paddsw mm, mm",
      "paddusb mm, mm", "paddusw mm, mm", "pavgb mm, mm", "pavgw mm, mm", "psignb mm, mm",
      "psignd mm, mm", "psignw mm, mm", "psubsb mm, mm", "psubsw mm, mm", "psubusb mm, mm",
      "psubusw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1}
    latency: 3
    domain: integer
    forms: ["pabsb xmm, [m128]", "pabsd xmm, [m128]", "pabsw xmm, [m128]", "vpabsb xmm, [m128]",
      "vpabsb ymm, [m256]", "vpabsd xmm, [m128]", "vpabsd ymm, [m256]", "vpabsw xmm, [m128]",
      "vpabsw ymm, [m256]"]
  - slots: 1
    uops: {FP03: 1}
    latency: 1
    domain: integer
    forms: ["pabsb xmm, xmm", "pabsd xmm, xmm", "pabsw xmm, xmm", "paddsb xmm, xmm",
      "paddsw xmm, xmm", "paddusb xmm, xmm", "paddusw xmm, xmm", "pavgb xmm, xmm", "pavgw xmm, xmm",
      "pcmpeqq xmm, xmm", "psignb xmm, xmm", "psignd xmm, xmm", "psignw xmm, xmm",
      "psubsb xmm, xmm", "psubsw xmm, xmm", "psubusb xmm, xmm", "psubusw xmm, xmm",
      "vpabsb xmm, xmm", "vpabsb ymm, ymm", "vpabsd xmm, xmm", "vpabsd ymm, ymm", "vpabsw xmm, xmm",
      "vpabsw ymm, ymm", "vpaddsb xmm, xmm, xmm", "vpaddsb ymm, ymm, ymm", "vpaddsw xmm, xmm, xmm",
      "vpaddsw ymm, ymm, ymm", "vpaddusb xmm, xmm, xmm", "vpaddusb ymm, ymm, ymm",
      "vpaddusw xmm, xmm, xmm", "vpaddusw ymm, ymm, ymm", "vpavgb xmm, xmm, xmm",
      "vpavgb ymm, ymm, ymm", "vpavgw xmm, xmm, xmm", "vpavgw ymm, ymm, ymm",
      "vpcmpeqq xmm, xmm, xmm", "vpcmpeqq ymm, ymm, ymm", "vpsignb xmm, xmm, xmm",
      "vpsignb ymm, ymm, ymm", "vpsignd xmm, xmm, xmm", "vpsignd ymm, ymm, ymm",
      "vpsignw xmm, xmm, xmm", "vpsignw ymm, ymm, ymm", "vpsubsb xmm, xmm, xmm",
      "vpsubsb ymm, ymm, ymm", "vpsubsw xmm, xmm, xmm", "vpsubsw ymm, ymm, ymm",
      "vpsubusb xmm, xmm, xmm", "vpsubusb ymm, ymm, ymm", "vpsubusw xmm, xmm, xmm",
      "vpsubusw ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["packssdw mm, [m64]", "packsswb mm, [m64]", "packuswb mm, [m64]",
      "palignr mm, [m64], imm8", "pshufb mm, [m64]", "punpckhbw mm, [m64]", "punpckhdq mm, [m64]",
      "punpckhwd mm, [m64]", "punpcklbw mm, [m32]", "punpckldq mm, [m32]", "punpcklwd mm, [m32]"]
  - slots: 1
    uops: {FP12: 1}
    latency: 1
    forms: ["packssdw mm, mm", "packsswb mm, mm", "packuswb mm, mm", "palignr mm, mm, imm8",
      "pshufb mm, mm", "pshufw mm, mm, imm8", "punpckhbw mm, mm", "punpckhdq mm, mm",
      "punpckhwd mm, mm", "punpcklbw mm, mm", "punpckldq mm, mm", "punpcklwd mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP013: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["paddb mm, [m64]", "paddd mm, [m64]", "paddq mm, [m64]", "paddw mm, [m64]",
      "pcmpeqb mm, [m64]", "pcmpeqd mm, [m64]", "pcmpeqw mm, [m64]", "pcmpgtb mm, [m64]",
      "pcmpgtd mm, [m64]", "pcmpgtw mm, [m64]", "pmaxsw mm, [m64]", "pmaxub mm, [m64]",
      "pminsw mm, [m64]", "pminub mm, [m64]", "psubb mm, [m64]", "psubd mm, [m64]",
      "psubq mm, [m64]", "psubw mm, [m64]"]
  - slots: 1
    uops: {FP013: 1}
    latency: 1
    forms: ["paddb mm, mm", "paddd mm, mm", "paddq mm, mm", "paddw mm, mm", "pcmpeqb mm, mm",
      "pcmpeqd mm, mm", "pcmpeqw mm, mm", "pcmpgtb mm, mm", "pcmpgtd mm, mm", "pcmpgtw mm, mm",
      "pmaxsw mm, mm", "pmaxub mm, mm", "pminsw mm, mm", "pminub mm, mm", "psubb mm, mm",
      "psubd mm, mm", "psubq mm, mm", "psubw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["paddsb mm, [m64]", "paddsw mm, [m64]", "paddusb mm, [m64]", "paddusw mm, [m64]",
      "pavgb mm, [m64]", "pavgw mm, [m64]", "psignb mm, [m64]", "psignd mm, [m64]",
      "psignw mm, [m64]", "psubsb mm, [m64]", "psubsw mm, [m64]", "psubusb mm, [m64]",
      "psubusw mm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["paddsb xmm, [m128]", "paddsw xmm, [m128]", "paddusb xmm, [m128]",
      "paddusw xmm, [m128]", "pavgb xmm, [m128]", "pavgw xmm, [m128]", "pcmpeqq xmm, [m128]",
      "psignb xmm, [m128]", "psignd xmm, [m128]", "psignw xmm, [m128]", "psubsb xmm, [m128]",
      "psubsw xmm, [m128]", "psubusb xmm, [m128]", "psubusw xmm, [m128]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["pand mm, [m64]", "pandn mm, [m64]", "pinsrw mm, [m16], imm8", "por mm, [m64]",
      "pxor mm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["pand xmm, [m128]", "pandn xmm, [m128]", "por xmm, [m128]", "pxor xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1}
    forms: ["pandn mm, mm {same}", "pxor mm, mm {same}"]
  - slots: 1
    uops: {FP0123: 1}
    domain: integer
    forms: ["pandn xmm, xmm {same}", "pxor xmm, xmm {same}", "vpandn xmm, xmm, xmm {same}",
      "vpandn ymm, ymm, ymm {same}", "vpxor xmm, xmm, xmm {same}", "vpxor ymm, ymm, ymm {same}"]
  - slots: 1
    busy: {own: 120}
    latency: 0
    uncertain: true
    forms: ["pause"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3, xmm0 -> op1: 1}
    domain: integer
    forms: ["pblendvb xmm, [m128]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 1
    domain: integer
    forms: ["pblendvb xmm, xmm", "pcmpgtq xmm, xmm", "vpblendvb xmm, xmm, xmm, xmm",
      "vpblendvb ymm, ymm, ymm, ymm", "vpcmpgtq xmm, xmm, xmm", "vpcmpgtq ymm, ymm, ymm"]
  - slots: 6
    load: MEM01
    uops: {FP12: 3, FP2: 1, ALU2: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["pclmulqdq xmm, [m128], imm8"]
  - slots: 6
    uops: {FP12: 3, FP2: 1, ALU2: 1}
    latency: 4
    domain: integer
    forms: ["pclmulqdq xmm, xmm, imm8"]
  - slots: 1
    uops: {FP013: 1}
    domain: integer
    forms: ["pcmpeqb xmm, xmm {same}", "pcmpeqd xmm, xmm {same}", "pcmpeqw xmm, xmm {same}",
      "vpcmpeqb xmm, xmm, xmm {same}", "vpcmpeqb ymm, ymm, ymm {same}",
      "vpcmpeqd xmm, xmm, xmm {same}", "vpcmpeqd ymm, ymm, ymm {same}",
      "vpcmpeqw xmm, xmm, xmm {same}", "vpcmpeqw ymm, ymm, ymm {same}"]
  - slots: 1
    uops: {FP03: 1}
    domain: integer
    forms: ["pcmpeqq xmm, xmm {same}", "psubsb xmm, xmm {same}", "psubsw xmm, xmm {same}",
      "psubusb xmm, xmm {same}", "psubusw xmm, xmm {same}", "vpcmpeqq xmm, xmm, xmm {same}",
      "vpcmpeqq ymm, ymm, ymm {same}", "vpsubsb xmm, xmm, xmm {same}",
      "vpsubsb ymm, ymm, ymm {same}", "vpsubsw xmm, xmm, xmm {same}",
      "vpsubsw ymm, ymm, ymm {same}", "vpsubusb xmm, xmm, xmm {same}",
      "vpsubusb ymm, ymm, ymm {same}", "vpsubusw xmm, xmm, xmm {same}",
      "vpsubusw ymm, ymm, ymm {same}"]
  - slots: 16
    load: MEM01
    uops: {FP12: 3, FP23: 1, FP2: 1, ALU2: 2, ALU3: 1}
    busy: {own: 4}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    forms: ["pcmpestri xmm, [m128], imm8"]
  - slots: 13
    uops: {FP12: 3, FP23: 1, FP2: 1, ALU2: 2}
    busy: {own: 3}
    latency: {op1 -> ecx: 8, op2 -> ecx: 8, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["pcmpestri xmm, xmm, imm8"]
  - slots: 16
    load: MEM01
    uops: {FP12: 3, FP23: 1, FP2: 2, ALU2: 4, ALU3: 1}
    latency: {op1 -> xmm0: 7, memory -> xmm0: 9, eax -> xmm0: 12, edx -> xmm0: 11, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    forms: ["pcmpestrm xmm, [m128], imm8"]
  - slots: 13
    uops: {FP12: 3, FP01: 1, FP23: 1, FP2: 2, ALU2: 3}
    latency: {op1 -> xmm0: 7, op2 -> xmm0: 7, eax -> xmm0: 12, edx -> xmm0: 11, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["pcmpestrm xmm, xmm, imm8"]
  - slots: 1
    forms: ["pcmpgtb xmm, xmm {same}", "pcmpgtd xmm, xmm {same}", "pcmpgtw xmm, xmm {same}",
      "psubb xmm, xmm {same}", "psubd xmm, xmm {same}", "psubq xmm, xmm {same}",
      "psubw xmm, xmm {same}", "vpcmpgtb xmm, xmm, xmm {same}", "vpcmpgtb ymm, ymm, ymm {same}",
      "vpcmpgtd xmm, xmm, xmm {same}", "vpcmpgtd ymm, ymm, ymm {same}",
      "vpcmpgtw xmm, xmm, xmm {same}", "vpcmpgtw ymm, ymm, ymm {same}",
      "vpsubb xmm, xmm, xmm {same}", "vpsubb ymm, ymm, ymm {same}", "vpsubd xmm, xmm, xmm {same}",
      "vpsubd ymm, ymm, ymm {same}", "vpsubq xmm, xmm, xmm {same}", "vpsubq ymm, ymm, ymm {same}",
      "vpsubw xmm, xmm, xmm {same}", "vpsubw ymm, ymm, ymm {same}"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["pcmpgtq xmm, [m128]"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2, FP01: 1, FP2: 1}
    busy: {own: 2}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, op1 -> flags: 8, memory -> flags: 10}
    forms: ["pcmpistri xmm, [m128], imm8", "vpcmpistri xmm, [m128], imm8"]
  - slots: 1
    uops: {ALU0123: 1, FP01: 1, FP2: 1}
    busy: {own: 2}
    latency: 8
    forms: ["pcmpistri xmm, xmm, imm8", "vpcmpistri xmm, xmm, imm8"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2, FP2: 2, ALU2: 1}
    latency: {op1 -> xmm0: 7, memory -> xmm0: 9, op1 -> flags: 8, memory -> flags: 10}
    domain: integer
    forms: ["pcmpistrm xmm, [m128], imm8", "vpcmpistrm xmm, [m128], imm8"]
  - slots: 7
    uops: {FP12: 2, FP2: 2, ALU2: 1}
    latency: {op1 -> xmm0: 7, op2 -> xmm0: 7, op1 -> flags: 8, op2 -> flags: 8}
    domain: integer
    forms: ["pcmpistrm xmm, xmm, imm8", "vpcmpistrm xmm, xmm, imm8"]
  - slots: 1
    load: MEM01
    busy: {own: 24}
    latency: {op2 -> op1: 24, memory -> op1: 21}
    uncertain: true
    forms: ["pdep r32, r32, [m32]", "pdep r64, r64, [m64]"]
  - slots: 1
    busy: {own: 20}
    latency: {op2 -> op1: 20, op3 -> op1: 21}
    uncertain: true
    forms: ["pdep r32, r32, r32", "pdep r64, r64, r64"]
  - slots: 1
    load: MEM01
    busy: {own: 24}
    latency: {op2 -> op1: 25, memory -> op1: 23}
    uncertain: true
    forms: ["pext r32, r32, [m32]", "pext r64, r64, [m64]"]
  - slots: 1
    busy: {own: 22}
    latency: {op2 -> op1: 22, op3 -> op1: 23}
    uncertain: true
    forms: ["pext r32, r32, r32", "pext r64, r64, r64"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, ALU2: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    forms: ["phaddd mm, [m64]", "phaddd xmm, [m128]", "phaddw mm, [m64]", "phaddw xmm, [m128]",
      "phsubd mm, [m64]", "phsubd xmm, [m128]", "phsubw mm, [m64]", "phsubw xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2, ALU2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddd mm, mm", "phaddd xmm, xmm", "phaddw xmm, xmm", "phsubd xmm, xmm",
      "phsubw xmm, xmm"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP03: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    uncertain: true
    forms: ["phaddsw mm, [m64]", "phsubsw mm, [m64]"]
  - slots: 6
    uops: {FP013: 1, FP12: 2, FP03: 1, ALU2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddsw mm, mm", "phsubsw mm, mm"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP03: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    forms: ["phaddsw xmm, [m128]", "phsubsw xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2, FP03: 1, ALU2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddsw xmm, xmm", "phsubsw xmm, xmm"]
  - slots: 6
    uops: {FP12: 2, ALU2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddw mm, mm", "phsubd mm, mm", "phsubw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    busy: {own: 2}
    latency: 5
    domain: integer
    forms: ["phminposuw xmm, [m128]", "vphminposuw xmm, [m128]"]
  - slots: 1
    uops: {FP12: 1, FP23: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: {op1 -> op1: 1, op2 -> op1: 4}
    uncertain: true
    forms: ["pinsrb xmm, r32, imm8", "pinsrd xmm, r32, imm8", "pinsrq xmm, r64, imm8",
      "pinsrw xmm, r32, imm8"]
  - slots: 1
    uops: {FP12: 2, ALU2: 1}
    busy: {own: 1.25}
    latency: {op1 -> op1: 2, op2 -> op1: 3}
    uncertain: true
    forms: ["pinsrw mm, r32, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 4, memory -> op1: 5}
    forms: ["pmaddubsw mm, [m64]", "pmulhrsw mm, [m64]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 4
    forms: ["pmaddubsw mm, mm", "pmulhrsw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["pmaddubsw xmm, [m128]", "pmulhrsw xmm, [m128]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 4
    domain: integer
    forms: ["pmaddubsw xmm, xmm", "pmulhrsw xmm, xmm", "vpmaddubsw xmm, xmm, xmm",
      "vpmaddubsw ymm, ymm, ymm", "vpmulhrsw xmm, xmm, xmm", "vpmulhrsw ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 3, memory -> op1: 4}
    forms: ["pmaddwd mm, [m64]", "pmulhuw mm, [m64]", "pmulhw mm, [m64]", "pmullw mm, [m64]",
      "pmuludq mm, [m64]", "psadbw mm, [m64]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 3
    forms: ["pmaddwd mm, mm", "pmulhuw mm, mm", "pmulhw mm, mm", "pmullw mm, mm", "pmuludq mm, mm",
      "psadbw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    domain: integer
    forms: ["pmaddwd xmm, [m128]", "pmuldq xmm, [m128]", "pmulhuw xmm, [m128]",
      "pmulhw xmm, [m128]", "pmullw xmm, [m128]", "pmuludq xmm, [m128]", "psadbw xmm, [m128]"]
  - slots: 1
    uops: {FP0: 1}
    latency: 3
    domain: integer
    forms: ["pmaddwd xmm, xmm", "pmuldq xmm, xmm", "pmulhuw xmm, xmm", "pmulhw xmm, xmm",
      "pmullw xmm, xmm", "pmuludq xmm, xmm", "psadbw xmm, xmm", "vpmaddwd xmm, xmm, xmm",
      "vpmaddwd ymm, ymm, ymm", "vpmuldq xmm, xmm, xmm", "vpmuldq ymm, ymm, ymm",
      "vpmulhuw xmm, xmm, xmm", "vpmulhuw ymm, ymm, ymm", "vpmulhw xmm, xmm, xmm",
      "vpmulhw ymm, ymm, ymm", "vpmullw xmm, xmm, xmm", "vpmullw ymm, ymm, ymm",
      "vpmuludq xmm, xmm, xmm", "vpmuludq ymm, ymm, ymm", "vpsadbw xmm, xmm, xmm",
      "vpsadbw ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: 3
    domain: integer
    forms: ["pmovsxbd xmm, [m32]", "pmovsxbq xmm, [m16]", "pmovsxbw xmm, [m64]",
      "pmovsxdq xmm, [m64]", "pmovsxwd xmm, [m64]", "pmovsxwq xmm, [m32]", "pmovzxbd xmm, [m32]",
      "pmovzxbq xmm, [m16]", "pmovzxbw xmm, [m64]", "pmovzxdq xmm, [m64]", "pmovzxwd xmm, [m64]",
      "pmovzxwq xmm, [m32]", "pshufd xmm, [m128], imm8", "pshufhw xmm, [m128], imm8",
      "pshuflw xmm, [m128], imm8", "vpermilpd xmm, [m128], imm8", "vpermilpd ymm, [m256], imm8",
      "vpermilps xmm, [m128], imm8", "vpermilps ymm, [m256], imm8", "vpmovsxbd xmm, [m32]",
      "vpmovsxbd ymm, [m64]", "vpmovsxbq xmm, [m16]", "vpmovsxbq ymm, [m32]",
      "vpmovsxbw xmm, [m64]", "vpmovsxbw ymm, [m128]", "vpmovsxdq xmm, [m64]",
      "vpmovsxdq ymm, [m128]", "vpmovsxwd xmm, [m64]", "vpmovsxwd ymm, [m128]",
      "vpmovsxwq xmm, [m32]", "vpmovsxwq ymm, [m64]", "vpmovzxbd xmm, [m32]",
      "vpmovzxbd ymm, [m64]", "vpmovzxbq xmm, [m16]", "vpmovzxbq ymm, [m32]",
      "vpmovzxbw xmm, [m64]", "vpmovzxbw ymm, [m128]", "vpmovzxdq xmm, [m64]",
      "vpmovzxdq ymm, [m128]", "vpmovzxwd xmm, [m64]", "vpmovzxwd ymm, [m128]",
      "vpmovzxwq xmm, [m32]", "vpmovzxwq ymm, [m64]", "vpshufd xmm, [m128], imm8",
      "vpshufd ymm, [m256], imm8", "vpshufhw xmm, [m128], imm8", "vpshufhw ymm, [m256], imm8",
      "vpshuflw xmm, [m128], imm8", "vpshuflw ymm, [m256], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0: 2}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["pmulld xmm, [m128]"]
  - slots: 1
    uops: {FP0: 2}
    latency: 4
    domain: integer
    forms: ["pmulld xmm, xmm", "vpmulld xmm, xmm, xmm", "vpmulld ymm, ymm, ymm"]
  - slots: 7
    load: MEM01
    store: MEM2
    busy: {own: 2}
    latency: 0
    forms: ["pop [m16]", "push [m16]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: 0
    forms: ["pop [m64]", "push [m64]"]
  - slots: 2
    load: MEM01
    uops: {ALU0123: 2}
    busy: {own: 1.25}
    latency: 1
    forms: ["pop r16"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: 2
    forms: ["pshufw mm, [m64], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1, ALU2: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["pslld mm, [m64]", "psllq mm, [m64]", "psllw mm, [m64]", "psrad mm, [m64]",
      "psraw mm, [m64]", "psrld mm, [m64]", "psrlq mm, [m64]", "psrlw mm, [m64]"]
  - slots: 1
    uops: {FP2: 1, ALU2: 1}
    latency: 1
    forms: ["pslld mm, imm8", "pslld mm, mm", "psllq mm, imm8", "psllq mm, mm", "psllw mm, imm8",
      "psllw mm, mm", "psrad mm, imm8", "psrad mm, mm", "psraw mm, imm8", "psraw mm, mm",
      "psrld mm, imm8", "psrld mm, mm", "psrlq mm, imm8", "psrlq mm, mm", "psrlw mm, imm8",
      "psrlw mm, mm"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["pslld xmm, [m128]", "psllq xmm, [m128]", "psllw xmm, [m128]", "psrad xmm, [m128]",
      "psraw xmm, [m128]", "psrld xmm, [m128]", "psrlq xmm, [m128]", "psrlw xmm, [m128]"]
  - slots: 1
    uops: {FP2: 1}
    latency: 1
    domain: integer
    forms: ["pslld xmm, imm8", "pslld xmm, xmm", "psllq xmm, imm8", "psllq xmm, xmm",
      "psllw xmm, imm8", "psllw xmm, xmm", "psrad xmm, imm8", "psrad xmm, xmm", "psraw xmm, imm8",
      "psraw xmm, xmm", "psrld xmm, imm8", "psrld xmm, xmm", "psrlq xmm, imm8", "psrlq xmm, xmm",
      "psrlw xmm, imm8", "psrlw xmm, xmm", "vpbroadcastq ymm, xmm", "vpslld xmm, xmm, imm8",
      "vpslld xmm, xmm, xmm", "vpslld ymm, ymm, imm8", "vpslld ymm, ymm, xmm",
      "vpsllq xmm, xmm, imm8", "vpsllq xmm, xmm, xmm", "vpsllq ymm, ymm, imm8",
      "vpsllq ymm, ymm, xmm", "vpsllw xmm, xmm, imm8", "vpsllw xmm, xmm, xmm",
      "vpsllw ymm, ymm, imm8", "vpsllw ymm, ymm, xmm", "vpsrad xmm, xmm, imm8",
      "vpsrad xmm, xmm, xmm", "vpsrad ymm, ymm, imm8", "vpsrad ymm, ymm, xmm",
      "vpsraw xmm, xmm, imm8", "vpsraw xmm, xmm, xmm", "vpsraw ymm, ymm, imm8",
      "vpsraw ymm, ymm, xmm", "vpsrld xmm, xmm, imm8", "vpsrld xmm, xmm, xmm",
      "vpsrld ymm, ymm, imm8", "vpsrld ymm, ymm, xmm", "vpsrlq xmm, xmm, imm8",
      "vpsrlq xmm, xmm, xmm", "vpsrlq ymm, ymm, imm8", "vpsrlq ymm, ymm, xmm",
      "vpsrlw xmm, xmm, imm8", "vpsrlw xmm, xmm, xmm", "vpsrlw ymm, ymm, imm8",
      "vpsrlw ymm, ymm, xmm"]
  - slots: 1
    uops: {FP03: 1}
    forms: ["psubsb mm, mm {same}", "psubsw mm, mm {same}", "psubusb mm, mm {same}",
      "psubusw mm, mm {same}"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    latency: {op1 -> flags: 4, memory -> flags: 6}
    forms: ["ptest xmm, [m128]", "vptest xmm, [m128]", "vtestpd xmm, [m128]", "vtestps xmm, [m128]"]
  - slots: 2
    uops: {ALU0123: 2}
    store: MEM2
    latency: 0
    forms: ["push r16"]
  - slots: 17
    uops: {ALU3: 1}
    store: MEM2
    latency: 0
    forms: ["pushf"]
  - slots: 16
    uops: {ALU3: 1}
    store: MEM2
    latency: 0
    forms: ["pushfq"]
  - slots: 15
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 2, cl -> flags: 4, flags -> flags: 4}
    forms: ["rcl [m16], cl", "rcl [m64], cl", "rcr [m16], cl", "rcr [m32], cl", "rcr [m8], cl"]
  - slots: 15
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 2, flags -> flags: 4}
    forms: ["rcl [m16], imm8", "rcl [m32], imm8", "rcl [m64], imm8", "rcl [m8], imm8",
      "rcr [m16], imm8", "rcr [m32], imm8", "rcr [m64], imm8", "rcr [m8], imm8"]
  - slots: 15
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 3, cl -> flags: 4, flags -> flags: 4}
    forms: ["rcl [m32], cl"]
  - slots: 16
    load: MEM01
    uops: {ALU3: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 2, cl -> flags: 4, flags -> flags: 4}
    forms: ["rcl [m8], cl", "rcr [m64], cl"]
  - slots: 15
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 3, cl -> flags: 4,
      flags -> flags: 4}
    forms: ["rcl r16, cl", "rcl r8, cl", "rcl r8h, cl"]
  - slots: 15
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, flags -> op1: 2, op1 -> flags: 3, flags -> flags: 4}
    forms: ["rcl r16, imm8", "rcl r8, imm8"]
  - slots: 16
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, cl -> op1: 3, flags -> op1: 3, op1 -> flags: 3, cl -> flags: 4,
      flags -> flags: 4}
    forms: ["rcl r32, cl"]
  - slots: 15
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, flags -> op1: 3, op1 -> flags: 3, flags -> flags: 4}
    forms: ["rcl r32, imm8", "rcl r64, imm8"]
  - slots: 15
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, cl -> op1: 3, flags -> op1: 3, op1 -> flags: 3, cl -> flags: 4,
      flags -> flags: 4}
    forms: ["rcl r64, cl"]
  - slots: 16
    uops: {ALU3: 1}
    latency: {op1 -> op1: 4, flags -> op1: 2, op1 -> flags: 3, flags -> flags: 4}
    forms: ["rcl r8h, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP01: 2}
    latency: 7
    domain: float
    forms: ["rcpps xmm, [m128]", "rsqrtps xmm, [m128]", "vrcpps xmm, [m128]", "vrcpps ymm, [m256]",
      "vrsqrtps xmm, [m128]", "vrsqrtps ymm, [m256]"]
  - slots: 1
    uops: {FP01: 2}
    latency: 5
    domain: float
    forms: ["rcpps xmm, xmm", "rcpss xmm, xmm", "rsqrtps xmm, xmm", "rsqrtss xmm, xmm",
      "vrcpps xmm, xmm", "vrcpps ymm, ymm", "vrcpss xmm, xmm, xmm", "vrsqrtps xmm, xmm",
      "vrsqrtps ymm, ymm", "vrsqrtss xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 2}
    latency: {op1 -> op1: 5, memory -> op1: 7}
    domain: float
    forms: ["rcpss xmm, [m32]", "rsqrtss xmm, [m32]"]
  - slots: 11
    uops: {FP2: 1, ALU3: 1}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    forms: ["rcr r16, cl", "rcr r64, cl", "rcr r8, cl"]
  - slots: 12
    uops: {ALU3: 1}
    latency: {op1 -> op1: 3, flags -> op1: 2, op1 -> flags: 2, flags -> flags: 3}
    forms: ["rcr r16, imm8", "rcr r32, imm8", "rcr r64, imm8", "rcr r8, imm8"]
  - slots: 12
    uops: {ALU3: 1}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    forms: ["rcr r32, cl"]
  - slots: 12
    uops: {ALU0123: 11}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    uncertain: true
    forms: ["rcr r8h, cl"]
  - slots: 12
    uops: {ALU0123: 11}
    latency: {op1 -> op1: 3, flags -> op1: 2, op1 -> flags: 2, flags -> flags: 3}
    uncertain: true
    forms: ["rcr r8h, imm8"]
  - slots: 13
    uops: {ALU0123: 1}
    busy: {own: 4}
    latency: 4
    forms: ["rdfsbase r32"]
  - slots: 14
    uops: {ALU0123: 1}
    busy: {own: 4}
    latency: 3
    forms: ["rdfsbase r64"]
  - slots: 13
    uops: {ALU3: 1}
    busy: {own: 3}
    latency: 2
    forms: ["rdgsbase r32"]
  - slots: 12
    uops: {ALU3: 1}
    busy: {own: 3}
    latency: 2
    forms: ["rdgsbase r64"]
  - slots: 7
    uops: {ALU0123: 1}
    busy: {own: 2}
    latency: 1
    forms: ["rdpid r64"]
  - slots: 1
    busy: {own: 1920}
    latency: {op1 -> op1: 1885, op1 -> flags: 1888}
    uncertain: true
    forms: ["rdrand r16"]
  - slots: 1
    busy: {own: 1920}
    latency: 1879
    uncertain: true
    forms: ["rdrand r32"]
  - slots: 1
    busy: {own: 3840}
    latency: 3758
    uncertain: true
    forms: ["rdrand r64"]
  - slots: 1
    busy: {own: 1920}
    latency: {op1 -> op1: 1883, op1 -> flags: 1884}
    uncertain: true
    forms: ["rdseed r16"]
  - slots: 1
    busy: {own: 1920}
    latency: 1880
    uncertain: true
    forms: ["rdseed r32"]
  - slots: 1
    busy: {own: 3840}
    latency: 3763
    uncertain: true
    forms: ["rdseed r64"]
  - slots: 1
    busy: {own: 36}
    latency: 37
    uncertain: true
    forms: ["rdtsc"]
  - slots: 1
    busy: {own: 72}
    latency: 68
    uncertain: true
    forms: ["rdtscp"]
  - slots: 1
    load: MEM01
    latency: 73
    uncertain: true
    forms: ["rep cmpsb", "rep cmpsd", "rep cmpsq", "rep cmpsw"]
  - slots: 1
    load: MEM01
    latency: 57
    uncertain: true
    forms: ["rep lodsb", "rep lodsd", "rep lodsq", "repne lodsd", "repne lodsq", "repne lodsw",
      "repne scasb", "repne scasd", "repne scasw"]
  - slots: 1
    load: MEM01
    latency: 56
    uncertain: true
    forms: ["rep lodsw", "repne lodsb"]
  - slots: 1
    load: MEM01
    store: MEM2
    busy: {own: 40}
    latency: 38
    uncertain: true
    forms: ["rep movsb", "rep movsw", "repne movsw"]
  - slots: 1
    load: MEM01
    store: MEM2
    busy: {own: 40}
    latency: 39
    uncertain: true
    forms: ["rep movsd", "rep movsq", "repne movsb", "repne movsd", "repne movsq"]
  - slots: 1
    load: MEM01
    latency: 30
    uncertain: true
    forms: ["rep scasb", "rep scasq", "repne cmpsb", "repne cmpsd", "repne cmpsq", "repne cmpsw"]
  - slots: 1
    load: MEM01
    latency: 29
    uncertain: true
    forms: ["rep scasd", "rep scasw"]
  - slots: 1
    store: MEM2
    busy: {own: 36}
    latency: 37
    uncertain: true
    forms: ["rep stosb", "rep stosd", "rep stosw", "repne stosd", "repne stosq"]
  - slots: 1
    store: MEM2
    busy: {own: 40}
    latency: 38
    uncertain: true
    forms: ["rep stosq", "repne stosb", "repne stosw"]
  - slots: 1
    load: MEM01
    latency: 58
    uncertain: true
    forms: ["repne scasq"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: {op1 -> op1: 1, cl -> op1: 1, op1 -> flags: 1, cl -> flags: 1}
    forms: ["rol r16, cl", "rol r32, cl", "rol r64, cl", "rol r8, cl", "ror r16, cl", "ror r32, cl",
      "ror r64, cl", "ror r8, cl", "sar r16, cl", "sar r32, cl", "sar r64, cl", "sar r8, cl",
      "shl r16, cl", "shl r32, cl", "shl r64, cl", "shl r8, cl", "shr r16, cl", "shr r32, cl",
      "shr r64, cl", "shr r8, cl"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: {op1 -> op1: 1, cl -> op1: 1, op1 -> flags: 1, cl -> flags: 1}
    uncertain: true
    forms: ["rol r8h, cl", "ror r8h, cl", "sar r8h, cl", "shl r8h, cl", "shr r8h, cl"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: {flags -> op1: 1, flags -> flags: 1}
    uncertain: true
    forms: ["sbb r32, r32 {same}", "sbb r64, r64 {same}"]
  - slots: 12
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {al -> flags: 2, rdi -> flags: 5}
    forms: ["scasb"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {eax -> flags: 2, rdi -> flags: 5}
    forms: ["scasd"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {rax -> flags: 2, rdi -> flags: 5}
    forms: ["scasq"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1}
    busy: {own: 3}
    latency: {ax -> flags: 2, rdi -> flags: 5}
    forms: ["scasw"]
  - slots: 1
    uops: {ALU0123: 1}
    store: MEM2
    latency: 1
    forms: ["setb [m8]", "setbe [m8]", "setl [m8]", "setle [m8]", "setnb [m8]", "setnbe [m8]",
      "setnl [m8]", "setnle [m8]", "setno [m8]", "setnp [m8]", "setns [m8]", "setnz [m8]",
      "seto [m8]", "setp [m8]", "sets [m8]", "setz [m8]"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 0
    forms: ["sfence"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1, FP12: 1}
    busy: {own: 0.6}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    domain: integer
    forms: ["sha1msg1 xmm, [m128]", "sha256msg1 xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1, FP12: 1}
    busy: {own: 0.6}
    latency: 2
    domain: integer
    uncertain: true
    forms: ["sha1msg1 xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    busy: {own: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["sha1nexte xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 1
    domain: integer
    forms: ["sha1nexte xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1, FP01: 1}
    busy: {own: 4}
    latency: {op1 -> op1: 6, memory -> op1: 8}
    domain: integer
    forms: ["sha1rnds4 xmm, [m128], imm8"]
  - slots: 1
    uops: {FP12: 1, FP01: 1}
    busy: {own: 4}
    latency: 6
    domain: integer
    forms: ["sha1rnds4 xmm, xmm, imm8"]
  - slots: 1
    uops: {FP0123: 1, FP12: 1}
    busy: {own: 0.6}
    latency: 2
    domain: integer
    forms: ["sha256msg1 xmm, xmm"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1, FP3: 2}
    busy: {own: 3}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    domain: integer
    forms: ["sha256msg2 xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2, FP3: 1, ALU2: 1}
    busy: {own: 2}
    latency: 3
    domain: integer
    forms: ["sha256msg2 xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1, FP01: 1, FP3: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 4, memory -> op1: 6, xmm0 -> op1: 4}
    domain: integer
    forms: ["sha256rnds2 xmm, [m128]"]
  - slots: 1
    uops: {FP12: 1, FP01: 1, FP3: 1}
    busy: {own: 2}
    latency: 4
    domain: integer
    forms: ["sha256rnds2 xmm, xmm"]
  - slots: 12
    load: MEM01
    uops: {ALU0123: 11}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 1, op2 -> flags: 2, cl -> flags: 2,
      flags -> flags: 3}
    forms: ["shld [m16], r16, cl", "shld [m64], r64, cl", "shrd [m16], r16, cl",
      "shrd [m64], r64, cl"]
  - slots: 13
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 1, op2 -> flags: 2}
    forms: ["shld [m16], r16, imm8", "shld [m32], r32, imm8", "shrd [m16], r16, imm8",
      "shrd [m32], r32, imm8"]
  - slots: 11
    load: MEM01
    uops: {ALU0123: 11}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 1, op2 -> flags: 2, cl -> flags: 2,
      flags -> flags: 3}
    forms: ["shld [m32], r32, cl", "shrd [m32], r32, cl"]
  - slots: 13
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: {memory -> memory: 3, memory -> flags: 2, op2 -> flags: 2}
    forms: ["shld [m64], r64, imm8", "shrd [m64], r64, imm8"]
  - slots: 12
    uops: {ALU0123: 11}
    latency: {op1 -> op1: 3, op2 -> op1: 3, cl -> op1: 3, flags -> op1: 1, op1 -> flags: 2,
      op2 -> flags: 2, cl -> flags: 2, flags -> flags: 3}
    uncertain: true
    forms: ["shld r16, r16, cl", "shrd r16, r16, cl"]
  - slots: 13
    uops: {ALU0123: 1}
    busy: {own: 3}
    latency: {op1 -> op1: 3, op2 -> op1: 4, op1 -> flags: 2, op2 -> flags: 2}
    forms: ["shld r16, r16, imm8", "shld r32, r32, imm8", "shld r64, r64, imm8",
      "shrd r16, r16, imm8", "shrd r32, r32, imm8", "shrd r64, r64, imm8"]
  - slots: 12
    uops: {ALU0123: 11}
    latency: {op1 -> op1: 3, op2 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2,
      op2 -> flags: 2, cl -> flags: 2, flags -> flags: 3}
    uncertain: true
    forms: ["shld r32, r32, cl", "shld r64, r64, cl", "shrd r32, r32, cl", "shrd r64, r64, cl"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 22
    domain: float
    uncertain: true
    forms: ["sqrtpd xmm, [m128]"]
  - slots: 1
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 20
    domain: float
    uncertain: true
    forms: ["sqrtpd xmm, xmm", "sqrtsd xmm, xmm", "vsqrtsd xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    busy: {vector_divider: 5.5}
    latency: 16
    domain: float
    uncertain: true
    forms: ["sqrtps xmm, [m128]", "vsqrtps xmm, [m128]", "vsqrtps ymm, [m256]"]
  - slots: 1
    uops: {FP3: 2}
    busy: {vector_divider: 5.5}
    latency: 14
    domain: float
    uncertain: true
    forms: ["sqrtps xmm, xmm", "sqrtss xmm, xmm", "vsqrtps xmm, xmm", "vsqrtps ymm, ymm",
      "vsqrtss xmm, xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: {op1 -> op1: 20, memory -> op1: 22}
    domain: float
    uncertain: true
    forms: ["sqrtsd xmm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    busy: {vector_divider: 5.5}
    latency: {op1 -> op1: 14, memory -> op1: 16}
    domain: float
    uncertain: true
    forms: ["sqrtss xmm, [m32]"]
  - slots: 13
    busy: {own: 4}
    latency: 0
    forms: ["std"]
  - slots: 1
    uops: {ALU0123: 24, ALU3: 1}
    store: MEM2
    busy: {own: 16}
    latency: 16
    uncertain: true
    forms: ["stmxcsr [m32]"]
  - slots: 12
    uops: {ALU0123: 1}
    store: MEM2
    latency: {rdi -> rdi: 3}
    forms: ["stosb", "stosd", "stosw"]
  - slots: 11
    uops: {ALU0123: 1}
    store: MEM2
    latency: {rdi -> rdi: 3}
    forms: ["stosq"]
  - slots: 1
    uops: {ALU0123: 1}
    forms: ["sub r32, r32 {same}", "sub r64, r64 {same}", "xor r32, r32 {same}",
      "xor r64, r64 {same}"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 1, memory -> op1: 2, op1 -> flags: 1, memory -> flags: 2}
    uncertain: true
    forms: ["tzcnt r16, [m16]"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: {op1 -> op1: 1, op2 -> op1: 2, op1 -> flags: 1, op2 -> flags: 2}
    forms: ["tzcnt r16, r16"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 2}
    latency: 2
    uncertain: true
    forms: ["tzcnt r32, [m32]", "tzcnt r64, [m64]"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, FP01: 1, FP2: 1}
    latency: {op1 -> flags: 5, memory -> flags: 6}
    forms: ["ucomisd xmm, [m64]", "ucomiss xmm, [m32]"]
  - slots: 1
    uops: {ALU0123: 1, FP01: 1, FP2: 1}
    latency: 5
    forms: ["ucomisd xmm, xmm", "ucomiss xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP23: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["vaddpd xmm, xmm, [m128]", "vaddpd ymm, ymm, [m256]", "vaddps xmm, xmm, [m128]",
      "vaddps ymm, ymm, [m256]", "vaddsd xmm, xmm, [m64]", "vaddss xmm, xmm, [m32]",
      "vaddsubpd xmm, xmm, [m128]", "vaddsubpd ymm, ymm, [m256]", "vaddsubps xmm, xmm, [m128]",
      "vaddsubps ymm, ymm, [m256]", "vsubpd xmm, xmm, [m128]", "vsubpd ymm, ymm, [m256]",
      "vsubps xmm, xmm, [m128]", "vsubps ymm, ymm, [m256]", "vsubsd xmm, xmm, [m64]",
      "vsubss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vaesdec xmm, xmm, [m128]", "vaesdeclast xmm, xmm, [m128]", "vaesenc xmm, xmm, [m128]",
      "vaesenclast xmm, xmm, [m128]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: float
    forms: ["vandnpd xmm, xmm, [m128]", "vandnpd ymm, ymm, [m256]", "vandnps xmm, xmm, [m128]",
      "vandnps ymm, ymm, [m256]", "vandpd xmm, xmm, [m128]", "vandpd ymm, ymm, [m256]",
      "vandps xmm, xmm, [m128]", "vandps ymm, ymm, [m256]", "vorpd xmm, xmm, [m128]",
      "vorpd ymm, ymm, [m256]", "vorps xmm, xmm, [m128]", "vorps ymm, ymm, [m256]",
      "vxorpd xmm, xmm, [m128]", "vxorpd ymm, ymm, [m256]", "vxorps xmm, xmm, [m128]",
      "vxorps ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: float
    forms: ["vblendpd xmm, xmm, [m128], imm8", "vblendpd ymm, ymm, [m256], imm8",
      "vcmppd xmm, xmm, [m128], imm8", "vcmppd ymm, ymm, [m256], imm8",
      "vcmpps xmm, xmm, [m128], imm8", "vcmpps ymm, ymm, [m256], imm8",
      "vcmpsd xmm, xmm, [m64], imm8", "vcmpss xmm, xmm, [m32], imm8", "vmaxpd xmm, xmm, [m128]",
      "vmaxpd ymm, ymm, [m256]", "vmaxps xmm, xmm, [m128]", "vmaxps ymm, ymm, [m256]",
      "vmaxsd xmm, xmm, [m64]", "vmaxss xmm, xmm, [m32]", "vminpd xmm, xmm, [m128]",
      "vminpd ymm, ymm, [m256]", "vminps xmm, xmm, [m128]", "vminps ymm, ymm, [m256]",
      "vminsd xmm, xmm, [m64]", "vminss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM01
    uops: {FP013: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vblendps xmm, xmm, [m128], imm8", "vblendps ymm, ymm, [m256], imm8",
      "vpaddb xmm, xmm, [m128]", "vpaddb ymm, ymm, [m256]", "vpaddd xmm, xmm, [m128]",
      "vpaddd ymm, ymm, [m256]", "vpaddq xmm, xmm, [m128]", "vpaddq ymm, ymm, [m256]",
      "vpaddw xmm, xmm, [m128]", "vpaddw ymm, ymm, [m256]", "vpblendd xmm, xmm, [m128], imm8",
      "vpblendd ymm, ymm, [m256], imm8", "vpblendw xmm, xmm, [m128], imm8",
      "vpblendw ymm, ymm, [m256], imm8", "vpcmpeqb xmm, xmm, [m128]", "vpcmpeqb ymm, ymm, [m256]",
      "vpcmpeqd xmm, xmm, [m128]", "vpcmpeqd ymm, ymm, [m256]", "vpcmpeqw xmm, xmm, [m128]",
      "vpcmpeqw ymm, ymm, [m256]", "vpcmpgtb xmm, xmm, [m128]", "vpcmpgtb ymm, ymm, [m256]",
      "vpcmpgtd xmm, xmm, [m128]", "vpcmpgtd ymm, ymm, [m256]", "vpcmpgtw xmm, xmm, [m128]",
      "vpcmpgtw ymm, ymm, [m256]", "vpmaxsb xmm, xmm, [m128]", "vpmaxsb ymm, ymm, [m256]",
      "vpmaxsd xmm, xmm, [m128]", "vpmaxsd ymm, ymm, [m256]", "vpmaxsw xmm, xmm, [m128]",
      "vpmaxsw ymm, ymm, [m256]", "vpmaxub xmm, xmm, [m128]", "vpmaxub ymm, ymm, [m256]",
      "vpmaxud xmm, xmm, [m128]", "vpmaxud ymm, ymm, [m256]", "vpmaxuw xmm, xmm, [m128]",
      "vpmaxuw ymm, ymm, [m256]", "vpminsb xmm, xmm, [m128]", "vpminsb ymm, ymm, [m256]",
      "vpminsd xmm, xmm, [m128]", "vpminsd ymm, ymm, [m256]", "vpminsw xmm, xmm, [m128]",
      "vpminsw ymm, ymm, [m256]", "vpminub xmm, xmm, [m128]", "vpminub ymm, ymm, [m256]",
      "vpminud xmm, xmm, [m128]", "vpminud ymm, ymm, [m256]", "vpminuw xmm, xmm, [m128]",
      "vpminuw ymm, ymm, [m256]", "vpsubb xmm, xmm, [m128]", "vpsubb ymm, ymm, [m256]",
      "vpsubd xmm, xmm, [m128]", "vpsubd ymm, ymm, [m256]", "vpsubq xmm, xmm, [m128]",
      "vpsubq ymm, ymm, [m256]", "vpsubw xmm, xmm, [m128]", "vpsubw ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3, op4 -> op1: 1}
    domain: float
    forms: ["vblendvpd xmm, xmm, [m128], xmm", "vblendvps xmm, xmm, [m128], xmm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    busy: {own: 0.55}
    latency: {op2 -> op1: 1, memory -> op1: 3, op4 -> op1: 1}
    domain: float
    uncertain: true
    forms: ["vblendvpd ymm, ymm, [m256], ymm", "vblendvps ymm, ymm, [m256], ymm"]
  - slots: 1
    uops: {FP2: 1}
    latency: 1
    forms: ["vbroadcastsd ymm, xmm", "vinsertf128 ymm, ymm, xmm, imm8",
      "vinserti128 ymm, ymm, xmm, imm8"]
  - slots: 1
    uops: {FP12: 1, FP2: 1, ALU2: 1}
    latency: 4
    domain: integer
    forms: ["vbroadcastss ymm, xmm", "vpbroadcastb ymm, xmm", "vpbroadcastd ymm, xmm",
      "vpbroadcastw ymm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1, FP3: 1, ALU2: 1}
    latency: 5
    domain: float
    forms: ["vcvtdq2pd ymm, [m128]", "vcvtph2ps ymm, [m128]", "vcvtps2pd ymm, [m128]"]
  - slots: 1
    uops: {FP2: 1, FP3: 1, ALU2: 1}
    latency: 4
    domain: float
    forms: ["vcvtdq2pd ymm, xmm", "vcvtph2ps ymm, xmm", "vcvtps2pd ymm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: 8
    domain: float
    forms: ["vcvtpd2dq xmm, [m256]", "vcvtpd2ps xmm, [m256]", "vcvttpd2dq xmm, [m256]"]
  - slots: 1
    uops: {FP0123: 1, FP3: 1}
    latency: 6
    domain: float
    forms: ["vcvtpd2dq xmm, ymm", "vcvtpd2ps xmm, ymm", "vcvtps2ph xmm, ymm, imm8",
      "vcvttpd2dq xmm, ymm"]
  - slots: 6
    uops: {FP013: 1, FP2: 2, FP3: 1, ALU2: 1}
    store: MEM2
    latency: 2
    domain: float
    forms: ["vcvtps2ph [m128], ymm, imm8"]
  - slots: 1
    uops: {FP3: 1}
    store: MEM2
    latency: 1
    domain: float
    forms: ["vcvtps2ph [m64], xmm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["vcvtsd2ss xmm, xmm, [m64]", "vcvtss2sd xmm, xmm, [m32]",
      "vroundsd xmm, xmm, [m64], imm8", "vroundss xmm, xmm, [m32], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vcvtsi2sd xmm, xmm, [m32]", "vcvtsi2sd xmm, xmm, [m64]", "vcvtsi2ss xmm, xmm, [m32]",
      "vcvtsi2ss xmm, xmm, [m64]"]
  - slots: 1
    uops: {FP3: 1}
    latency: {op2 -> op1: 3, op3 -> op1: 7}
    forms: ["vcvtsi2sd xmm, xmm, r32", "vcvtsi2sd xmm, xmm, r64", "vcvtsi2ss xmm, xmm, r32",
      "vcvtsi2ss xmm, xmm, r64"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1, FP3: 1}
    busy: {vector_divider: 5}
    latency: {op2 -> op1: 13, memory -> op1: 15}
    domain: float
    uncertain: true
    forms: ["vdivpd xmm, xmm, [m128]", "vdivpd ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP3: 1}
    busy: {vector_divider: 3.5}
    latency: {op2 -> op1: 10, memory -> op1: 12}
    domain: float
    uncertain: true
    forms: ["vdivps xmm, xmm, [m128]", "vdivss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM01
    uops: {FP23: 1, FP3: 1}
    busy: {vector_divider: 3.5}
    latency: {op2 -> op1: 10, memory -> op1: 12}
    domain: float
    uncertain: true
    forms: ["vdivps ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    busy: {vector_divider: 5}
    latency: {op2 -> op1: 13, memory -> op1: 15}
    domain: float
    uncertain: true
    forms: ["vdivsd xmm, xmm, [m64]"]
  - slots: 1
    uops: {FP3: 2}
    busy: {vector_divider: 5}
    latency: 13
    domain: float
    uncertain: true
    forms: ["vdivsd xmm, xmm, xmm"]
  - slots: 13
    load: MEM01
    uops: {ALU0123: 1}
    busy: {own: 4}
    latency: {op2 -> op1: 9, memory -> op1: 11}
    domain: float
    forms: ["vdppd xmm, xmm, [m128], imm8"]
  - slots: 13
    uops: {ALU0123: 1}
    busy: {own: 3}
    latency: 9
    domain: float
    forms: ["vdppd xmm, xmm, xmm, imm8"]
  - slots: 15
    load: MEM01
    uops: {ALU2: 2, ALU3: 1}
    busy: {own: 5}
    latency: {op2 -> op1: 15, memory -> op1: 17}
    domain: float
    forms: ["vdpps xmm, xmm, [m128], imm8"]
  - slots: 16
    load: MEM01
    uops: {ALU2: 2, ALU3: 1}
    busy: {own: 4}
    latency: {op2 -> op1: 15, memory -> op1: 17}
    domain: float
    forms: ["vdpps ymm, ymm, [m256], imm8"]
  - slots: 1
    load: MEM01
    busy: {own: 96}
    latency: 94
    uncertain: true
    forms: ["verr [m16]", "verw [m16]"]
  - slots: 1
    busy: {own: 96}
    latency: 95
    uncertain: true
    forms: ["verr r16", "verw r16"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    busy: {own: 2}
    latency: 1
    forms: ["vextractf128 [m128], ymm, imm8"]
  - slots: 1
    uops: {FP2: 1}
    store: MEM2
    busy: {own: 2}
    latency: 2
    forms: ["vextracti128 [m128], ymm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1, FP01: 1}
    latency: {op1 -> op1: 5, op2 -> op1: 5, memory -> op1: 7}
    domain: float
    forms: ["vfmadd132pd xmm, xmm, [m128]", "vfmadd132pd ymm, ymm, [m256]",
      "vfmadd132ps xmm, xmm, [m128]", "vfmadd132ps ymm, ymm, [m256]", "vfmadd132sd xmm, xmm, [m64]",
      "vfmadd132ss xmm, xmm, [m32]", "vfmadd213pd xmm, xmm, [m128]", "vfmadd213pd ymm, ymm, [m256]",
      "vfmadd213ps xmm, xmm, [m128]", "vfmadd213ps ymm, ymm, [m256]", "vfmadd213sd xmm, xmm, [m64]",
      "vfmadd213ss xmm, xmm, [m32]", "vfmadd231pd xmm, xmm, [m128]", "vfmadd231pd ymm, ymm, [m256]",
      "vfmadd231ps xmm, xmm, [m128]", "vfmadd231ps ymm, ymm, [m256]", "vfmadd231sd xmm, xmm, [m64]",
      "vfmadd231ss xmm, xmm, [m32]", "vfmaddsub132pd xmm, xmm, [m128]",
      "vfmaddsub132pd ymm, ymm, [m256]", "vfmaddsub132ps xmm, xmm, [m128]",
      "vfmaddsub132ps ymm, ymm, [m256]", "vfmaddsub213pd xmm, xmm, [m128]",
      "vfmaddsub213pd ymm, ymm, [m256]", "vfmaddsub213ps xmm, xmm, [m128]",
      "vfmaddsub213ps ymm, ymm, [m256]", "vfmaddsub231pd xmm, xmm, [m128]",
      "vfmaddsub231pd ymm, ymm, [m256]", "vfmaddsub231ps xmm, xmm, [m128]",
      "vfmaddsub231ps ymm, ymm, [m256]", "vfmsub132pd xmm, xmm, [m128]",
      "vfmsub132pd ymm, ymm, [m256]", "vfmsub132ps xmm, xmm, [m128]",
      "vfmsub132ps ymm, ymm, [m256]", "vfmsub132sd xmm, xmm, [m64]", "vfmsub132ss xmm, xmm, [m32]",
      "vfmsub213pd xmm, xmm, [m128]", "vfmsub213pd ymm, ymm, [m256]",
      "vfmsub213ps xmm, xmm, [m128]", "vfmsub213ps ymm, ymm, [m256]", "vfmsub213sd xmm, xmm, [m64]",
      "vfmsub213ss xmm, xmm, [m32]", "vfmsub231pd xmm, xmm, [m128]", "vfmsub231pd ymm, ymm, [m256]",
      "vfmsub231ps xmm, xmm, [m128]", "vfmsub231ps ymm, ymm, [m256]", "vfmsub231sd xmm, xmm, [m64]",
      "vfmsub231ss xmm, xmm, [m32]", "vfmsubadd132pd xmm, xmm, [m128]",
      "vfmsubadd132pd ymm, ymm, [m256]", "vfmsubadd132ps xmm, xmm, [m128]",
      "vfmsubadd132ps ymm, ymm, [m256]", "vfmsubadd213pd xmm, xmm, [m128]",
      "vfmsubadd213pd ymm, ymm, [m256]", "vfmsubadd213ps xmm, xmm, [m128]",
      "vfmsubadd213ps ymm, ymm, [m256]", "vfmsubadd231pd xmm, xmm, [m128]",
      "vfmsubadd231pd ymm, ymm, [m256]", "vfmsubadd231ps xmm, xmm, [m128]",
      "vfmsubadd231ps ymm, ymm, [m256]", "vfnmadd132pd xmm, xmm, [m128]",
      "vfnmadd132pd ymm, ymm, [m256]", "vfnmadd132ps xmm, xmm, [m128]",
      "vfnmadd132ps ymm, ymm, [m256]", "vfnmadd132sd xmm, xmm, [m64]",
      "vfnmadd132ss xmm, xmm, [m32]", "vfnmadd213pd xmm, xmm, [m128]",
      "vfnmadd213pd ymm, ymm, [m256]", "vfnmadd213ps xmm, xmm, [m128]",
      "vfnmadd213ps ymm, ymm, [m256]", "vfnmadd213sd xmm, xmm, [m64]",
      "vfnmadd213ss xmm, xmm, [m32]", "vfnmadd231pd xmm, xmm, [m128]",
      "vfnmadd231pd ymm, ymm, [m256]", "vfnmadd231ps xmm, xmm, [m128]",
      "vfnmadd231ps ymm, ymm, [m256]", "vfnmadd231sd xmm, xmm, [m64]",
      "vfnmadd231ss xmm, xmm, [m32]", "vfnmsub132pd xmm, xmm, [m128]",
      "vfnmsub132pd ymm, ymm, [m256]", "vfnmsub132ps xmm, xmm, [m128]",
      "vfnmsub132ps ymm, ymm, [m256]", "vfnmsub132sd xmm, xmm, [m64]",
      "vfnmsub132ss xmm, xmm, [m32]", "vfnmsub213pd xmm, xmm, [m128]",
      "vfnmsub213pd ymm, ymm, [m256]", "vfnmsub213ps xmm, xmm, [m128]",
      "vfnmsub213ps ymm, ymm, [m256]", "vfnmsub213sd xmm, xmm, [m64]",
      "vfnmsub213ss xmm, xmm, [m32]", "vfnmsub231pd xmm, xmm, [m128]",
      "vfnmsub231pd ymm, ymm, [m256]", "vfnmsub231ps xmm, xmm, [m128]",
      "vfnmsub231ps ymm, ymm, [m256]", "vfnmsub231sd xmm, xmm, [m64]",
      "vfnmsub231ss xmm, xmm, [m32]"]
  - slots: 1
    uops: {FP0123: 1, FP01: 1}
    latency: 5
    domain: float
    forms: ["vfmadd132pd xmm, xmm, xmm", "vfmadd132pd ymm, ymm, ymm", "vfmadd132ps xmm, xmm, xmm",
      "vfmadd132ps ymm, ymm, ymm", "vfmadd132sd xmm, xmm, xmm", "vfmadd132ss xmm, xmm, xmm",
      "vfmadd213pd xmm, xmm, xmm", "vfmadd213pd ymm, ymm, ymm", "vfmadd213ps xmm, xmm, xmm",
      "vfmadd213ps ymm, ymm, ymm", "vfmadd213sd xmm, xmm, xmm", "vfmadd213ss xmm, xmm, xmm",
      "vfmadd231pd xmm, xmm, xmm", "vfmadd231pd ymm, ymm, ymm", "vfmadd231ps xmm, xmm, xmm",
      "vfmadd231ps ymm, ymm, ymm", "vfmadd231sd xmm, xmm, xmm", "vfmadd231ss xmm, xmm, xmm",
      "vfmaddsub132pd xmm, xmm, xmm", "vfmaddsub132pd ymm, ymm, ymm",
      "vfmaddsub132ps xmm, xmm, xmm", "vfmaddsub132ps ymm, ymm, ymm",
      "vfmaddsub213pd xmm, xmm, xmm", "vfmaddsub213pd ymm, ymm, ymm",
      "vfmaddsub213ps xmm, xmm, xmm", "vfmaddsub213ps ymm, ymm, ymm",
      "vfmaddsub231pd xmm, xmm, xmm", "vfmaddsub231pd ymm, ymm, ymm",
      "vfmaddsub231ps xmm, xmm, xmm", "vfmaddsub231ps ymm, ymm, ymm", "vfmsub132pd xmm, xmm, xmm",
      "vfmsub132pd ymm, ymm, ymm", "vfmsub132ps xmm, xmm, xmm", "vfmsub132ps ymm, ymm, ymm",
      "vfmsub132sd xmm, xmm, xmm", "vfmsub132ss xmm, xmm, xmm", "vfmsub213pd xmm, xmm, xmm",
      "vfmsub213pd ymm, ymm, ymm", "vfmsub213ps xmm, xmm, xmm", "vfmsub213ps ymm, ymm, ymm",
      "vfmsub213sd xmm, xmm, xmm", "vfmsub213ss xmm, xmm, xmm", "vfmsub231pd xmm, xmm, xmm",
      "vfmsub231pd ymm, ymm, ymm", "vfmsub231ps xmm, xmm, xmm", "vfmsub231ps ymm, ymm, ymm",
      "vfmsub231sd xmm, xmm, xmm", "vfmsub231ss xmm, xmm, xmm", "vfmsubadd132pd xmm, xmm, xmm",
      "vfmsubadd132pd ymm, ymm, ymm", "vfmsubadd132ps xmm, xmm, xmm",
      "vfmsubadd132ps ymm, ymm, ymm", "vfmsubadd213pd xmm, xmm, xmm",
      "vfmsubadd213pd ymm, ymm, ymm", "vfmsubadd213ps xmm, xmm, xmm",
      "vfmsubadd213ps ymm, ymm, ymm", "vfmsubadd231pd xmm, xmm, xmm",
      "vfmsubadd231pd ymm, ymm, ymm", "vfmsubadd231ps xmm, xmm, xmm",
      "vfmsubadd231ps ymm, ymm, ymm", "vfnmadd132pd xmm, xmm, xmm", "vfnmadd132pd ymm, ymm, ymm",
      "vfnmadd132ps xmm, xmm, xmm", "vfnmadd132ps ymm, ymm, ymm", "vfnmadd132sd xmm, xmm, xmm",
      "vfnmadd132ss xmm, xmm, xmm", "vfnmadd213pd xmm, xmm, xmm", "vfnmadd213pd ymm, ymm, ymm",
      "vfnmadd213ps xmm, xmm, xmm", "vfnmadd213ps ymm, ymm, ymm", "vfnmadd213sd xmm, xmm, xmm",
      "vfnmadd213ss xmm, xmm, xmm", "vfnmadd231pd xmm, xmm, xmm", "vfnmadd231pd ymm, ymm, ymm",
      "vfnmadd231ps xmm, xmm, xmm", "vfnmadd231ps ymm, ymm, ymm", "vfnmadd231sd xmm, xmm, xmm",
      "vfnmadd231ss xmm, xmm, xmm", "vfnmsub132pd xmm, xmm, xmm", "vfnmsub132pd ymm, ymm, ymm",
      "vfnmsub132ps xmm, xmm, xmm", "vfnmsub132ps ymm, ymm, ymm", "vfnmsub132sd xmm, xmm, xmm",
      "vfnmsub132ss xmm, xmm, xmm", "vfnmsub213pd xmm, xmm, xmm", "vfnmsub213pd ymm, ymm, ymm",
      "vfnmsub213ps xmm, xmm, xmm", "vfnmsub213ps ymm, ymm, ymm", "vfnmsub213sd xmm, xmm, xmm",
      "vfnmsub213ss xmm, xmm, xmm", "vfnmsub231pd xmm, xmm, xmm", "vfnmsub231pd ymm, ymm, ymm",
      "vfnmsub231ps xmm, xmm, xmm", "vfnmsub231ps ymm, ymm, ymm", "vfnmsub231sd xmm, xmm, xmm",
      "vfnmsub231ss xmm, xmm, xmm"]
  - slots: 28
    load: MEM01
    uops: {FP12: 1, FP23: 1, FP2: 5}
    latency: {op1 -> op1: 6, memory -> op1: 9, index -> op1: 18, op3 -> op1: 17}
    forms: ["vgatherdpd xmm, [vsib_xmm], xmm", "vgatherqpd xmm, [vsib_xmm], xmm",
      "vpgatherdq xmm, [vsib_xmm], xmm", "vpgatherqq xmm, [vsib_xmm], xmm"]
  - slots: 44
    load: MEM01
    uops: {FP12: 1, FP23: 2, FP2: 7}
    latency: {op1 -> op1: 9, memory -> op1: 11, index -> op1: 20, op3 -> op1: 19}
    forms: ["vgatherdpd ymm, [vsib_xmm], ymm", "vpgatherdd xmm, [vsib_xmm], xmm",
      "vpgatherdq ymm, [vsib_xmm], ymm"]
  - slots: 45
    load: MEM01
    uops: {FP23: 2, FP2: 7}
    latency: {op1 -> op1: 9, memory -> op1: 11, index -> op1: 20, op3 -> op1: 19}
    forms: ["vgatherdps xmm, [vsib_xmm], xmm"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 4, FP2: 16, FP0: 5, FP3: 4, ALU2: 10, ALU3: 5}
    latency: {op1 -> op1: 16, memory -> op1: 16, index -> op1: 28, op3 -> op1: 22}
    uncertain: true
    forms: ["vgatherdps ymm, [vsib_ymm], ymm"]
  - slots: 44
    load: MEM01
    uops: {FP12: 1, FP23: 2, FP2: 8}
    latency: {op1 -> op1: 9, memory -> op1: 11, index -> op1: 24, op3 -> op1: 20}
    forms: ["vgatherqpd ymm, [vsib_ymm], ymm", "vpgatherqq ymm, [vsib_ymm], ymm"]
  - slots: 28
    load: MEM01
    uops: {FP12: 1, FP23: 1, FP2: 5}
    latency: {op1 -> op1: 6, memory -> op1: 13, index -> op1: 18, op3 -> op1: 17}
    forms: ["vgatherqps xmm, [vsib_xmm], xmm", "vpgatherqd xmm, [vsib_xmm], xmm"]
  - slots: 44
    load: MEM01
    uops: {FP12: 1, FP23: 2, FP2: 7}
    latency: {op1 -> op1: 9, memory -> op1: 11, index -> op1: 20, op3 -> op1: 20}
    forms: ["vgatherqps xmm, [vsib_ymm], xmm", "vpgatherqd xmm, [vsib_ymm], xmm"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP23: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 6, memory -> op1: 7}
    forms: ["vhaddpd xmm, xmm, [m128]", "vhaddps xmm, xmm, [m128]", "vhsubpd xmm, xmm, [m128]",
      "vhsubps xmm, xmm, [m128]"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP23: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 6, memory -> op1: 7}
    forms: ["vhaddpd ymm, ymm, [m256]", "vhaddps ymm, ymm, [m256]", "vhsubpd ymm, ymm, [m256]",
      "vhsubps ymm, ymm, [m256]"]
  - slots: 7
    uops: {FP12: 2, FP23: 1}
    busy: {own: 2}
    latency: 6
    forms: ["vhaddpd ymm, ymm, ymm", "vhaddps ymm, ymm, ymm", "vhsubpd ymm, ymm, ymm",
      "vhsubps ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vinsertf128 ymm, ymm, [m128], imm8", "vinserti128 ymm, ymm, [m128], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vinsertps xmm, xmm, [m32], imm8", "vpackssdw xmm, xmm, [m128]",
      "vpackssdw ymm, ymm, [m256]", "vpacksswb xmm, xmm, [m128]", "vpacksswb ymm, ymm, [m256]",
      "vpackusdw xmm, xmm, [m128]", "vpackusdw ymm, ymm, [m256]", "vpackuswb xmm, xmm, [m128]",
      "vpackuswb ymm, ymm, [m256]", "vpalignr xmm, xmm, [m128], imm8",
      "vpalignr ymm, ymm, [m256], imm8", "vpshufb xmm, xmm, [m128]", "vpshufb ymm, ymm, [m256]",
      "vpunpckhbw xmm, xmm, [m128]", "vpunpckhbw ymm, ymm, [m256]", "vpunpckhdq xmm, xmm, [m128]",
      "vpunpckhdq ymm, ymm, [m256]", "vpunpckhqdq xmm, xmm, [m128]", "vpunpckhqdq ymm, ymm, [m256]",
      "vpunpckhwd xmm, xmm, [m128]", "vpunpckhwd ymm, ymm, [m256]", "vpunpcklbw xmm, xmm, [m128]",
      "vpunpcklbw ymm, ymm, [m256]", "vpunpckldq xmm, xmm, [m128]", "vpunpckldq ymm, ymm, [m256]",
      "vpunpcklqdq xmm, xmm, [m128]", "vpunpcklqdq ymm, ymm, [m256]", "vpunpcklwd xmm, xmm, [m128]",
      "vpunpcklwd ymm, ymm, [m256]", "vshufpd xmm, xmm, [m128], imm8",
      "vshufpd ymm, ymm, [m256], imm8", "vshufps xmm, xmm, [m128], imm8",
      "vshufps ymm, ymm, [m256], imm8", "vunpckhpd xmm, xmm, [m128]", "vunpckhpd ymm, ymm, [m256]",
      "vunpckhps xmm, xmm, [m128]", "vunpckhps ymm, ymm, [m256]", "vunpcklpd xmm, xmm, [m128]",
      "vunpcklpd ymm, ymm, [m256]", "vunpcklps xmm, xmm, [m128]", "vunpcklps ymm, ymm, [m256]"]
  - slots: 6
    load: MEM01
    busy: {own: 2}
    latency: 0
    forms: ["vldmxcsr [m32]"]
  - slots: 1
    uops: {FP01: 9, FP2: 11, FP0: 2, FP3: 2, ALU2: 12, ALU3: 12}
    store: MEM2
    busy: {own: 18}
    latency: 18
    uncertain: true
    forms: ["vmaskmovdqu xmm, xmm"]
  - slots: 16
    uops: {MEM2: 1, FP12: 1, FP2: 3, ALU2: 1, ALU3: 1}
    store: MEM2
    latency: 3
    forms: ["vmaskmovpd [m128], xmm, xmm", "vpmaskmovq [m128], xmm, xmm"]
  - slots: 24
    uops: {MEM2: 3, FP2: 6, FP0: 1, FP3: 1, ALU2: 2, ALU3: 1}
    store: MEM2
    latency: 5
    forms: ["vmaskmovpd [m256], ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vmaskmovpd xmm, xmm, [m128]", "vmaskmovpd ymm, ymm, [m256]",
      "vmaskmovps xmm, xmm, [m128]", "vmaskmovps ymm, ymm, [m256]", "vpmaskmovd xmm, xmm, [m128]",
      "vpmaskmovd ymm, ymm, [m256]", "vpmaskmovq xmm, xmm, [m128]", "vpmaskmovq ymm, ymm, [m256]"]
  - slots: 24
    uops: {MEM2: 3, FP12: 3, FP2: 5, FP0: 1, ALU2: 1, ALU3: 1}
    store: MEM2
    latency: 5
    forms: ["vmaskmovps [m128], xmm, xmm", "vpmaskmovd [m128], xmm, xmm"]
  - slots: 59
    uops: {FP12: 4, FP23: 1, FP2: 11}
    store: MEM2
    latency: 11
    forms: ["vmaskmovps [m256], ymm, ymm"]
  - slots: 1
    uops: {ALU2: 1}
    latency: 3
    forms: ["vmovd xmm, r32", "vperm2f128 ymm, ymm, ymm, imm8", "vperm2i128 ymm, ymm, ymm, imm8"]
  - slots: 1
    load: MEM01
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vmovhpd xmm, xmm, [m64]", "vmovhps xmm, xmm, [m64]", "vmovlpd xmm, xmm, [m64]",
      "vmovlps xmm, xmm, [m64]"]
  - slots: 1
    store: MEM2
    busy: {own: 48}
    latency: 0
    uncertain: true
    forms: ["vmovntdq [m128], xmm", "vmovntdq [m256], ymm", "vmovntpd [m128], xmm",
      "vmovntpd [m256], ymm", "vmovntps [m128], xmm", "vmovntps [m256], ymm"]
  - slots: 1
    uops: {ALU2: 1}
    latency: 3
    domain: integer
    forms: ["vmovq xmm, r64"]
  - slots: 13
    load: MEM01
    uops: {MEM01: 1, FP01: 1, FP03: 1, FP0: 1, ALU2: 1}
    busy: {own: 3}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vmpsadbw xmm, xmm, [m128], imm8"]
  - slots: 7
    uops: {FP12: 2, FP0: 1}
    busy: {own: 2}
    latency: 4
    domain: integer
    forms: ["vmpsadbw xmm, xmm, xmm, imm8", "vmpsadbw ymm, ymm, ymm, imm8"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2, FP0: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vmpsadbw ymm, ymm, [m256], imm8"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    domain: float
    forms: ["vmulpd xmm, xmm, [m128]", "vmulpd ymm, ymm, [m256]", "vmulps xmm, xmm, [m128]",
      "vmulps ymm, ymm, [m256]", "vmulsd xmm, xmm, [m64]", "vmulss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM01
    uops: {FP03: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vpaddsb xmm, xmm, [m128]", "vpaddsb ymm, ymm, [m256]", "vpaddsw xmm, xmm, [m128]",
      "vpaddsw ymm, ymm, [m256]", "vpaddusb xmm, xmm, [m128]", "vpaddusb ymm, ymm, [m256]",
      "vpaddusw xmm, xmm, [m128]", "vpaddusw ymm, ymm, [m256]", "vpavgb xmm, xmm, [m128]",
      "vpavgb ymm, ymm, [m256]", "vpavgw xmm, xmm, [m128]", "vpavgw ymm, ymm, [m256]",
      "vpcmpeqq xmm, xmm, [m128]", "vpcmpeqq ymm, ymm, [m256]", "vpsignb xmm, xmm, [m128]",
      "vpsignb ymm, ymm, [m256]", "vpsignd xmm, xmm, [m128]", "vpsignd ymm, ymm, [m256]",
      "vpsignw xmm, xmm, [m128]", "vpsignw ymm, ymm, [m256]", "vpsubsb xmm, xmm, [m128]",
      "vpsubsb ymm, ymm, [m256]", "vpsubsw xmm, xmm, [m128]", "vpsubsw ymm, ymm, [m256]",
      "vpsubusb xmm, xmm, [m128]", "vpsubusb ymm, ymm, [m256]", "vpsubusw xmm, xmm, [m128]",
      "vpsubusw ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP0123: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vpand xmm, xmm, [m128]", "vpand ymm, ymm, [m256]", "vpandn xmm, xmm, [m128]",
      "vpandn ymm, ymm, [m256]", "vpor xmm, xmm, [m128]", "vpor ymm, ymm, [m256]",
      "vpxor xmm, xmm, [m128]", "vpxor ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3, op4 -> op1: 1}
    domain: integer
    forms: ["vpblendvb xmm, xmm, [m128], xmm", "vpblendvb ymm, ymm, [m256], ymm"]
  - slots: 6
    load: MEM01
    uops: {FP12: 3, FP2: 1, ALU2: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vpclmulqdq xmm, xmm, [m128], imm8"]
  - slots: 7
    uops: {FP12: 3, FP2: 1, ALU2: 1}
    latency: 4
    domain: integer
    forms: ["vpclmulqdq xmm, xmm, xmm, imm8"]
  - slots: 16
    load: MEM01
    uops: {FP12: 3, FP2: 1, ALU2: 2, ALU3: 1}
    busy: {own: 4}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    forms: ["vpcmpestri xmm, [m128], imm8"]
  - slots: 13
    uops: {FP12: 3, FP2: 1, ALU2: 2}
    busy: {own: 3}
    latency: {op1 -> ecx: 8, op2 -> ecx: 8, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["vpcmpestri xmm, xmm, imm8"]
  - slots: 17
    load: MEM01
    uops: {FP12: 3, FP23: 1, FP2: 2, ALU2: 4, ALU3: 1}
    latency: {op1 -> xmm0: 7, memory -> xmm0: 9, eax -> xmm0: 12, edx -> xmm0: 11, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    forms: ["vpcmpestrm xmm, [m128], imm8"]
  - slots: 13
    uops: {FP12: 3, FP01: 1, FP2: 2, ALU2: 3}
    latency: {op1 -> xmm0: 7, op2 -> xmm0: 7, eax -> xmm0: 12, edx -> xmm0: 11, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["vpcmpestrm xmm, xmm, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vpcmpgtq xmm, xmm, [m128]", "vpcmpgtq ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {ALU2: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vperm2f128 ymm, ymm, [m256], imm8", "vperm2i128 ymm, ymm, [m256], imm8"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2, FP23: 1, FP2: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 3, memory -> op1: 9}
    forms: ["vpermd ymm, ymm, [m256]", "vpermps ymm, ymm, [m256]"]
  - slots: 1
    uops: {FP01: 1, FP2: 1, FP3: 1, ALU2: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 3, op3 -> op1: 8}
    uncertain: true
    forms: ["vpermd ymm, ymm, ymm", "vpermps ymm, ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {FP01: 1, FP3: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    domain: integer
    forms: ["vpermilpd xmm, xmm, [m128]", "vpermilpd ymm, ymm, [m256]",
      "vpermilps xmm, xmm, [m128]", "vpermilps ymm, ymm, [m256]", "vpsllvd xmm, xmm, [m128]",
      "vpsllvd ymm, ymm, [m256]", "vpsllvq xmm, xmm, [m128]", "vpsllvq ymm, ymm, [m256]",
      "vpsravd xmm, xmm, [m128]", "vpsravd ymm, ymm, [m256]", "vpsrlvd xmm, xmm, [m128]",
      "vpsrlvd ymm, ymm, [m256]", "vpsrlvq xmm, xmm, [m128]", "vpsrlvq ymm, ymm, [m256]"]
  - slots: 6
    load: MEM01
    uops: {FP12: 1, FP2: 1, ALU2: 1}
    busy: {own: 2}
    latency: 7
    forms: ["vpermpd ymm, [m256], imm8", "vpermq ymm, [m256], imm8"]
  - slots: 1
    uops: {FP12: 1, FP2: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: 6
    forms: ["vpermpd ymm, ymm, imm8", "vpermq ymm, ymm, imm8"]
  - slots: 1
    load: MEM01
    uops: {MEM2: 4, FP2: 16, FP0: 5, FP3: 4, ALU2: 5, ALU3: 5}
    latency: {op1 -> op1: 16, memory -> op1: 16, index -> op1: 28, op3 -> op1: 23}
    uncertain: true
    forms: ["vpgatherdd ymm, [vsib_ymm], ymm"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2}
    busy: {own: 2}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    forms: ["vphaddd xmm, xmm, [m128]", "vphaddw xmm, xmm, [m128]", "vphsubd xmm, xmm, [m128]",
      "vphsubw xmm, xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2}
    busy: {own: 2}
    latency: 2
    forms: ["vphaddd xmm, xmm, xmm", "vphaddd ymm, ymm, ymm", "vphaddw xmm, xmm, xmm",
      "vphaddw ymm, ymm, ymm", "vphsubd xmm, xmm, xmm", "vphsubd ymm, ymm, ymm",
      "vphsubw xmm, xmm, xmm", "vphsubw ymm, ymm, ymm"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2}
    busy: {own: 2}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    forms: ["vphaddd ymm, ymm, [m256]", "vphaddw ymm, ymm, [m256]", "vphsubd ymm, ymm, [m256]",
      "vphsubw ymm, ymm, [m256]"]
  - slots: 7
    load: MEM01
    uops: {FP12: 2, FP03: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    forms: ["vphaddsw xmm, xmm, [m128]", "vphsubsw xmm, xmm, [m128]"]
  - slots: 7
    uops: {FP12: 2, FP03: 1}
    busy: {own: 2}
    latency: 2
    forms: ["vphaddsw xmm, xmm, xmm", "vphaddsw ymm, ymm, ymm", "vphsubsw xmm, xmm, xmm",
      "vphsubsw ymm, ymm, ymm"]
  - slots: 6
    load: MEM01
    uops: {FP12: 2, FP03: 1}
    busy: {own: 2}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    forms: ["vphaddsw ymm, ymm, [m256]", "vphsubsw ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP12: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vpinsrb xmm, xmm, [m8], imm8", "vpinsrd xmm, xmm, [m32], imm8",
      "vpinsrq xmm, xmm, [m64], imm8", "vpinsrw xmm, xmm, [m16], imm8"]
  - slots: 1
    uops: {FP12: 1, FP23: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: {op2 -> op1: 2, op3 -> op1: 4}
    forms: ["vpinsrb xmm, xmm, r32, imm8", "vpinsrw xmm, xmm, r32, imm8"]
  - slots: 1
    uops: {FP12: 1, FP23: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: {op2 -> op1: 1, op3 -> op1: 4}
    uncertain: true
    forms: ["vpinsrd xmm, xmm, r32, imm8", "vpinsrq xmm, xmm, r64, imm8"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vpmaddubsw xmm, xmm, [m128]", "vpmaddubsw ymm, ymm, [m256]",
      "vpmulhrsw xmm, xmm, [m128]", "vpmulhrsw ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP0: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    domain: integer
    forms: ["vpmaddwd xmm, xmm, [m128]", "vpmaddwd ymm, ymm, [m256]", "vpmuldq xmm, xmm, [m128]",
      "vpmuldq ymm, ymm, [m256]", "vpmulhuw xmm, xmm, [m128]", "vpmulhuw ymm, ymm, [m256]",
      "vpmulhw xmm, xmm, [m128]", "vpmulhw ymm, ymm, [m256]", "vpmullw xmm, xmm, [m128]",
      "vpmullw ymm, ymm, [m256]", "vpmuludq xmm, xmm, [m128]", "vpmuludq ymm, ymm, [m256]",
      "vpsadbw xmm, xmm, [m128]", "vpsadbw ymm, ymm, [m256]"]
  - slots: 1
    uops: {FP01: 9, FP2: 11, FP0: 2, FP3: 2, ALU2: 3, ALU3: 3}
    store: MEM2
    latency: 12
    uncertain: true
    forms: ["vpmaskmovd [m256], ymm, ymm"]
  - slots: 24
    uops: {MEM2: 3, FP2: 6, FP0: 1, FP3: 1, ALU2: 2, ALU3: 1}
    store: MEM2
    latency: 6
    forms: ["vpmaskmovq [m256], ymm, ymm"]
  - slots: 1
    uops: {FP12: 1, FP2: 1, ALU2: 1}
    busy: {own: 1.25}
    latency: 4
    domain: integer
    forms: ["vpmovsxbd ymm, xmm", "vpmovsxbq ymm, xmm", "vpmovsxbw ymm, xmm", "vpmovsxdq ymm, xmm",
      "vpmovsxwd ymm, xmm", "vpmovsxwq ymm, xmm", "vpmovzxbd ymm, xmm", "vpmovzxbq ymm, xmm",
      "vpmovzxbw ymm, xmm", "vpmovzxdq ymm, xmm", "vpmovzxwd ymm, xmm", "vpmovzxwq ymm, xmm"]
  - slots: 1
    load: MEM01
    uops: {FP0: 2}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    domain: integer
    forms: ["vpmulld xmm, xmm, [m128]", "vpmulld ymm, ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    domain: integer
    forms: ["vpslld xmm, xmm, [m128]", "vpslld ymm, ymm, [m128]", "vpsllq xmm, xmm, [m128]",
      "vpsllq ymm, ymm, [m128]", "vpsllw xmm, xmm, [m128]", "vpsllw ymm, ymm, [m128]",
      "vpsrad xmm, xmm, [m128]", "vpsrad ymm, ymm, [m128]", "vpsraw xmm, xmm, [m128]",
      "vpsraw ymm, ymm, [m128]", "vpsrld xmm, xmm, [m128]", "vpsrld ymm, ymm, [m128]",
      "vpsrlq xmm, xmm, [m128]", "vpsrlq ymm, ymm, [m128]", "vpsrlw xmm, xmm, [m128]",
      "vpsrlw ymm, ymm, [m128]"]
  - slots: 1
    load: MEM01
    uops: {FP2: 1}
    busy: {own: 2}
    latency: {op1 -> flags: 6, memory -> flags: 8}
    forms: ["vptest ymm, [m256]", "vtestpd ymm, [m256]", "vtestps ymm, [m256]"]
  - slots: 1
    load: MEM01
    uops: {FP01: 2}
    latency: {op2 -> op1: 5, memory -> op1: 7}
    domain: float
    forms: ["vrcpss xmm, xmm, [m32]", "vrsqrtss xmm, xmm, [m32]"]
  - slots: 3
    load: MEM01
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 22
    domain: float
    uncertain: true
    forms: ["vsqrtpd xmm, [m128]"]
  - slots: 3
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 20
    domain: float
    uncertain: true
    forms: ["vsqrtpd xmm, xmm"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, FP03: 1, FP23: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 22
    domain: float
    uncertain: true
    forms: ["vsqrtpd ymm, [m256]"]
  - slots: 1
    uops: {ALU0123: 1, FP03: 1, FP23: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: 20
    domain: float
    uncertain: true
    forms: ["vsqrtpd ymm, ymm"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 1, FP03: 1, FP3: 2}
    busy: {vector_divider: 8.5}
    latency: {op2 -> op1: 20, memory -> op1: 22}
    domain: float
    uncertain: true
    forms: ["vsqrtsd xmm, xmm, [m64]"]
  - slots: 1
    load: MEM01
    uops: {FP3: 2}
    busy: {vector_divider: 5.5}
    latency: {op2 -> op1: 14, memory -> op1: 16}
    domain: float
    uncertain: true
    forms: ["vsqrtss xmm, xmm, [m32]"]
  - slots: 24
    uops: {ALU3: 1}
    busy: {own: 6}
    latency: 0
    forms: ["vzeroall"]
  - slots: 15
    uops: {ALU3: 1}
    busy: {own: 5}
    latency: 0
    forms: ["vzeroupper"]
  - slots: 6
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: {memory -> memory: 2, memory -> op2: 2, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m16], r16"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: {memory -> memory: 2, memory -> op2: 1, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m32], r32", "xadd [m64], r64"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    busy: {own: 2}
    latency: {memory -> memory: 2, memory -> op2: 2, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m8], r8"]
  - slots: 7
    load: MEM01
    uops: {ALU0123: 1}
    store: MEM2
    latency: {memory -> memory: 2, memory -> op2: 2, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m8], r8h"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.35}
    latency: {op1 -> op1: 1, op2 -> op1: 1, op1 -> flags: 1, op2 -> flags: 1}
    forms: ["xadd r32, r32", "xadd r64, r64"]
  - slots: 1
    uops: {ALU0123: 2}
    latency: 1
    uncertain: true
    forms: ["xadd r8, r8h", "xadd r8h, r8", "xadd r8h, r8h", "xchg r16, ax", "xchg r8, r8h",
      "xchg r8h, r8", "xchg r8h, r8h"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 2}
    store: MEM2
    busy: {own: 18}
    latency: {memory -> memory: 12, memory -> op2: 11, op2 -> op2: 18}
    uncertain: true
    forms: ["xchg [m8], r8h"]
  - slots: 1
    busy: {own: 0.35}
    latency: 0
    eliminated: true
    forms: ["xchg r32, eax", "xchg r32, r32", "xchg r64, r64", "xchg r64, rax"]
  - slots: 1
    busy: {own: 48}
    latency: 50
    uncertain: true
    forms: ["xgetbv"]
  - slots: 1
    load: MEM01
    uops: {ALU0123: 2}
    latency: {rbx -> al: 5, al -> al: 6}
    forms: ["xlat"]
  - slots: 1
    load: MEM01
    store: MEM2
    latency: 131
    uncertain: true
    forms: ["xsave [m4608]", "xsave64 [m4608]"]
  - slots: 1
    store: MEM2
    busy: {own: 128}
    latency: 124
    uncertain: true
    forms: ["xsavec [m4608]"]
  - slots: 1
    store: MEM2
    busy: {own: 120}
    latency: 123
    uncertain: true
    forms: ["xsavec64 [m4608]"]
  - slots: 1
    load: MEM01
    store: MEM2
    latency: 110
    uncertain: true
    forms: ["xsaveopt [m4608]", "xsaveopt64 [m4608]"]
  - slots: 1
    uops: {ALU01: 1}
    latency: 0
    uncertain: true
    forms: ["jmp"]
  - slots: 2
    uops: {ALU01: 1}
    store: MEM2
    latency: 0
    uncertain: true
    forms: ["call"]
  - slots: 1
    load: MEM01
    uops: {ALU01: 1}
    latency: 0
    uncertain: true
    forms: ["ret"]
