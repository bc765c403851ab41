# A model of one kind of core, from `uop model learn`.
model_version: 1
name: "znver3"
match: {vendor: "AuthenticAMD", family: 0x19, model: 0x01}
learnt:
  cpu: "AMD EPYC"
  date: "2026-12-31"
  uopd: "0.1.0"
  method: "cycles from the timer"
  experiments: 34589
  seconds: 34

front_end:
  fetch_bytes: none
  predecode_width: none
  length_prefix_cycles: none
  decoders: 4
  uop_cache: 4096
  uop_cache_width: 8
  uop_cache_window: 64
  uop_cache_joins_windows: true
  uop_cache_density: none
  branch_boundary: none
  loop_buffer: none
  taken_branch_cycles: 1
  return_cycles: 3
  straight_cycles_per_kib: 1

rename:
  width: 6
  fuses_nops: false
  merges_flags: false
  binds_ports: true
  scheduler_release_cycles: 11
  vector_release_cycles: 11
  division_latency_per_byte: 0.875
  division_cycles_per_byte: 0.25
  indexed_load_slots: 1
  indexed_vector_load_slots: none
  indexed_store_slots: 1
  indexed_vector_store_slots: none
  stack_sync_slots: 2
  stack_sync_cycles: 1
  syncs_stack_for_reads: false

memory:
  load_latency: 4
  indexed_load_latency: none
  complex_load_latency: 5
  load_release_cycles: 18
  split_load_bytes: 64
  forwarding_latency: 7
  copy_forwarding_latency: 5.75
  update_forwarding_latency: 5.375
  update_run_forwarding_latency: 6.25
  vector_forwarding_latency: none
  failed_forwarding_cycles: 12
  forwarding_splits_commits: true
  renamed_loads: 16
  renames_stack_loads: true
  renames_updates: true
  renames_operands: false
  stores_per_commit: 5
  commit_bytes: 32
  split_store_bytes: 32
  split_store_cycles: 2
  partial_write_latency: 5

sizes:
  reorder_buffer: 253
  scheduler: 91
  vector_scheduler: 60
  load_queue: 68
  store_queue: 64
  integer_registers: 168
  vector_registers: 148

uncertain: []

ports: [ALU0, ALU1, ALU2, ALU3, FP0, FP1, FP2, FP3, MEM0, MEM1, MEM2]
port_sets:
  MEM012: {ports: [MEM0, MEM1, MEM2], blocker: "mov r64, [m64]"}
  MEM01: {ports: [MEM0, MEM1], blocker: "mov [m64], r64"}
  MEM02: {ports: [MEM0, MEM2], blocker: "vmovups xmm, [m128]"}
  MEM1: {ports: [MEM1], blocker: "vmovups [m128], xmm"}
  ALU0123: {ports: [ALU0, ALU1, ALU2, ALU3], blocker: "cmp r32, imm32"}
  FP0123: {ports: [FP0, FP1, FP2, FP3], blocker: "vandnpd xmm, xmm, xmm"}
  ALU01: {ports: [ALU0, ALU1], blocker: "bt r32, imm8"}
  FP01: {ports: [FP0, FP1], blocker: "vblendvpd xmm, xmm, xmm, xmm"}
  FP12: {ports: [FP1, FP2], blocker: "vbroadcastss xmm, xmm"}
  FP23: {ports: [FP2, FP3], blocker: "vcmppd xmm, xmm, xmm, imm8"}
  FP03: {ports: [FP0, FP3], blocker: "vpmaddubsw xmm, xmm, xmm"}
  ALU23: {ports: [ALU2, ALU3], blocker: "cmovb r32, r32"}
  ALU0: {ports: [ALU0], blocker: "pdep r32, r32, r32"}
  FP2: {ports: [FP2], blocker: "vmovd xmm, r32"}

classes:
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 2}
    forms: ["adc [m16], imm16", "adc [m16], imm8", "adc [m8], imm8", "sbb [m16], imm16",
      "sbb [m16], imm8", "sbb [m8], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 1, flags -> flags: 2}
    forms: ["adc [m16], r16", "adc [m8], r8", "adc [m8], r8h", "sbb [m16], r16", "sbb [m8], r8",
      "sbb [m8], r8h"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 2}
    uncertain: true
    forms: ["adc [m32], imm32", "adc [m32], imm8", "adc [m64], imm32", "adc [m64], imm8",
      "sbb [m32], imm32", "sbb [m32], imm8", "sbb [m64], imm32", "sbb [m64], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 1, flags -> flags: 2}
    uncertain: true
    forms: ["adc [m32], r32", "sbb [m32], r32", "sbb [m64], r64"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 1, flags -> flags: 2}
    uncertain: true
    forms: ["adc [m64], r64"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    forms: ["adc al, imm8", "adc ax, imm16", "adc eax, imm32", "adc r16, imm16", "adc r16, imm8",
      "adc r16, r16", "adc r32, imm32", "adc r32, imm8", "adc r32, r32", "adc r64, imm32",
      "adc r64, imm8", "adc r64, r64", "adc r8, imm8", "adc r8, r8", "adc r8, r8h", "adc r8h, imm8",
      "adc r8h, r8", "adc r8h, r8h", "adc rax, imm32", "adcx r32, r32", "adcx r64, r64",
      "add r16, imm16", "add r16, imm8", "add r16, r16", "add r32, imm32", "add r32, imm8",
      "add r32, r32", "add r64, imm32", "add r64, imm8", "add r64, r64", "add r8, imm8",
      "add r8, r8", "add r8, r8h", "add r8h, imm8", "add r8h, r8", "add r8h, r8h", "and r16, imm16",
      "and r16, imm8", "and r16, r16", "and r32, imm32", "and r32, imm8", "and r32, r32",
      "and r64, imm32", "and r64, imm8", "and r64, r64", "and r8, imm8", "and r8, r8",
      "and r8, r8h", "and r8h, imm8", "and r8h, r8", "and r8h, r8h", "cmp al, imm8",
      "cmp ax, imm16", "cmp eax, imm32", "cmp r16, imm16", "cmp r16, imm8", "cmp r16, r16",
      "cmp r32, imm32", "cmp r32, imm8", "cmp r32, r32", "cmp r64, imm32", "cmp r64, imm8",
      "cmp r64, r64", "cmp r8, imm8", "cmp r8, r8", "cmp r8, r8h", "cmp r8h, imm8", "cmp r8h, r8",
      "cmp r8h, r8h", "cmp rax, imm32", "dec r16", "dec r32", "dec r64", "dec r8", "dec r8h",
      "inc r16", "inc r32", "inc r64", "inc r8", "inc r8h", "or r16, imm16", "or r16, imm8",
      "or r16, r16", "or r32, imm32", "or r32, imm8", "or r32, r32", "or r64, imm32",
      "or r64, imm8", "or r64, r64", "or r8, imm8", "or r8, r8", "or r8, r8h", "or r8h, imm8",
      "or r8h, r8", "or r8h, r8h", "sbb al, imm8", "sbb ax, imm16", "sbb eax, imm32",
      "sbb r16, imm16", "sbb r16, imm8", "sbb r16, r16", "sbb r32, imm32", "sbb r32, imm8",
      "sbb r32, r32", "sbb r64, imm32", "sbb r64, imm8", "sbb r64, r64", "sbb r8, imm8",
      "sbb r8, r8", "sbb r8, r8h", "sbb r8h, imm8", "sbb r8h, r8", "sbb r8h, r8h", "sbb rax, imm32",
      "sub r16, imm16", "sub r16, imm8", "sub r16, r16", "sub r32, imm32", "sub r32, imm8",
      "sub r32, r32", "sub r64, imm32", "sub r64, imm8", "sub r64, r64", "sub r8, imm8",
      "sub r8, r8", "sub r8, r8h", "sub r8h, imm8", "sub r8h, r8", "sub r8h, r8h", "test al, imm8",
      "test ax, imm16", "test eax, imm32", "test r16, imm16", "test r16, r16", "test r32, imm32",
      "test r32, r32", "test r64, imm32", "test r64, r64", "test r8, imm8", "test r8, r8",
      "test r8, r8h", "test r8h, imm8", "test r8h, r8", "test r8h, r8h", "test rax, imm32",
      "xor r16, imm16", "xor r16, imm8", "xor r16, r16", "xor r32, imm32", "xor r32, imm8",
      "xor r32, r32", "xor r64, imm32", "xor r64, imm8", "xor r64, r64", "xor r8, imm8",
      "xor r8, r8", "xor r8, r8h", "xor r8h, imm8", "xor r8h, r8", "xor r8h, r8h"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    forms: ["adc r16, [m16]", "adc r32, [m32]", "adc r64, [m64]", "adc r8, [m8]", "adc r8h, [m8]",
      "adcx r32, [m32]", "adcx r64, [m64]", "sbb r16, [m16]", "sbb r32, [m32]", "sbb r64, [m64]",
      "sbb r8, [m8]", "sbb r8h, [m8]"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: 1
    forms: ["add [m16], imm16", "add [m16], imm8", "add [m16], r16", "add [m32], imm32",
      "add [m32], imm8", "add [m32], r32", "add [m64], imm32", "add [m64], imm8", "add [m64], r64",
      "add [m8], imm8", "add [m8], r8", "add [m8], r8h", "and [m16], imm16", "and [m16], imm8",
      "and [m16], r16", "and [m32], imm32", "and [m32], imm8", "and [m32], r32", "and [m64], imm32",
      "and [m64], imm8", "and [m64], r64", "and [m8], imm8", "and [m8], r8", "and [m8], r8h",
      "dec [m16]", "dec [m32]", "dec [m64]", "dec [m8]", "inc [m16]", "inc [m32]", "inc [m64]",
      "inc [m8]", "neg [m16]", "neg [m32]", "neg [m64]", "neg [m8]", "not [m16]", "not [m32]",
      "not [m64]", "not [m8]", "or [m16], imm16", "or [m16], imm8", "or [m16], r16",
      "or [m32], imm32", "or [m32], imm8", "or [m32], r32", "or [m64], imm32", "or [m64], imm8",
      "or [m64], r64", "or [m8], imm8", "or [m8], r8", "or [m8], r8h", "sub [m16], imm16",
      "sub [m16], imm8", "sub [m16], r16", "sub [m32], imm32", "sub [m32], imm8", "sub [m32], r32",
      "sub [m64], imm32", "sub [m64], imm8", "sub [m64], r64", "sub [m8], imm8", "sub [m8], r8",
      "sub [m8], r8h", "xor [m16], imm16", "xor [m16], imm8", "xor [m16], r16", "xor [m32], imm32",
      "xor [m32], imm8", "xor [m32], r32", "xor [m64], imm32", "xor [m64], imm8", "xor [m64], r64",
      "xor [m8], imm8", "xor [m8], r8", "xor [m8], r8h"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    forms: ["add al, imm8", "add ax, imm16", "add eax, imm32", "add rax, imm32", "and al, imm8",
      "and ax, imm16", "and eax, imm32", "and rax, imm32", "andn r32, r32, r32",
      "andn r64, r64, r64", "bswap r16", "bswap r32", "bswap r64", "cbw", "cdqe", "cwde",
      "lea r32, [disp32]", "lea r32, [r64*1+disp32]", "lea r32, [r64*8+disp32]",
      "lea r32, [r64+disp32]", "lea r32, [r64+disp8]", "lea r32, [r64+r64*8]", "lea r32, [r64+r64]",
      "lea r64, [disp32]", "lea r64, [r64*1+disp32]", "lea r64, [r64*8+disp32]",
      "lea r64, [r64+disp32]", "lea r64, [r64+disp8]", "lea r64, [r64+r64*8]", "lea r64, [r64+r64]",
      "lzcnt r16, r16", "lzcnt r32, r32", "lzcnt r64, r64", "mov r16, imm16", "mov r16, r16",
      "mov r32, imm32", "mov r64, imm32", "mov r64, rsp", "mov r8, imm8", "mov r8, r8",
      "mov r8, r8h", "mov r8h, imm8", "mov r8h, r8", "mov r8h, r8h", "movsx r16, r16",
      "movsx r16, r8", "movsx r16, r8h", "movsx r32, r16", "movsx r32, r8", "movsx r32, r8h",
      "movsx r64, r16", "movsx r64, r8", "movsxd r16, r16", "movsxd r64, r32", "movzx r16, r16",
      "movzx r16, r8", "movzx r16, r8h", "movzx r32, r16", "movzx r32, r8", "movzx r32, r8h",
      "movzx r64, r16", "movzx r64, r8", "neg r16", "neg r32", "neg r64", "neg r8", "neg r8h",
      "not r16", "not r32", "not r64", "not r8", "not r8h", "or al, imm8", "or ax, imm16",
      "or eax, imm32", "or rax, imm32", "popcnt r16, r16", "popcnt r32, r32", "popcnt r64, r64",
      "sahf", "sub al, imm8", "sub ax, imm16", "sub eax, imm32", "sub rax, imm32", "xor al, imm8",
      "xor ax, imm16", "xor eax, imm32", "xor rax, imm32"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    latency: 1
    forms: ["add r16, [m16]", "add r32, [m32]", "add r64, [m64]", "add r8, [m8]", "add r8h, [m8]",
      "and r16, [m16]", "and r32, [m32]", "and r64, [m64]", "and r8, [m8]", "and r8h, [m8]",
      "andn r32, r32, [m32]", "andn r64, r64, [m64]", "cmp [m16], imm16", "cmp [m16], imm8",
      "cmp [m16], r16", "cmp [m32], imm32", "cmp [m32], imm8", "cmp [m32], r32", "cmp [m64], imm32",
      "cmp [m64], imm8", "cmp [m64], r64", "cmp [m8], imm8", "cmp [m8], r8", "cmp [m8], r8h",
      "cmp r16, [m16]", "cmp r32, [m32]", "cmp r64, [m64]", "cmp r8, [m8]", "cmp r8h, [m8]",
      "lzcnt r16, [m16]", "lzcnt r32, [m32]", "lzcnt r64, [m64]", "mov r16, [m16]", "mov r8, [m8]",
      "mov r8h, [m8]", "movbe r16, [m16]", "movsx r16, [m16]", "movsx r16, [m8]",
      "movsx r32, [m16]", "movsx r32, [m8]", "movsx r64, [m16]", "movsx r64, [m8]",
      "movsxd r16, [m32]", "movsxd r64, [m32]", "movzx r16, [m16]", "movzx r16, [m8]",
      "or r16, [m16]", "or r32, [m32]", "or r64, [m64]", "or r8, [m8]", "or r8h, [m8]",
      "popcnt r16, [m16]", "popcnt r32, [m32]", "popcnt r64, [m64]", "sub r16, [m16]",
      "sub r32, [m32]", "sub r64, [m64]", "sub r8, [m8]", "sub r8h, [m8]", "test [m16], imm16",
      "test [m16], r16", "test [m32], imm32", "test [m32], r32", "test [m64], imm32",
      "test [m64], r64", "test [m8], imm8", "test [m8], r8", "test [m8], r8h", "xor r16, [m16]",
      "xor r32, [m32]", "xor r64, [m64]", "xor r8, [m8]", "xor r8h, [m8]"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    forms: ["addpd xmm, [m128]", "addps xmm, [m128]", "addsd xmm, [m64]", "addss xmm, [m32]",
      "addsubpd xmm, [m128]", "addsubps xmm, [m128]", "cvtsd2ss xmm, [m64]", "cvtss2sd xmm, [m32]",
      "roundsd xmm, [m64], imm8", "roundss xmm, [m32], imm8", "subpd xmm, [m128]",
      "subps xmm, [m128]", "subsd xmm, [m64]", "subss xmm, [m32]"]
  - slots: 1
    uops: {FP23: 1}
    latency: 3
    forms: ["addpd xmm, xmm", "addps xmm, xmm", "addsd xmm, xmm", "addss xmm, xmm",
      "addsubpd xmm, xmm", "addsubps xmm, xmm", "cvtdq2pd xmm, xmm", "cvtdq2ps xmm, xmm",
      "cvtpd2dq xmm, xmm", "cvtpd2ps xmm, xmm", "cvtps2dq xmm, xmm", "cvtps2pd xmm, xmm",
      "cvtsd2ss xmm, xmm", "cvtss2sd xmm, xmm", "cvttpd2dq xmm, xmm", "cvttps2dq xmm, xmm",
      "roundpd xmm, xmm, imm8", "roundps xmm, xmm, imm8", "roundsd xmm, xmm, imm8",
      "roundss xmm, xmm, imm8", "subpd xmm, xmm", "subps xmm, xmm", "subsd xmm, xmm",
      "subss xmm, xmm", "vaddpd xmm, xmm, xmm", "vaddpd ymm, ymm, ymm", "vaddps xmm, xmm, xmm",
      "vaddps ymm, ymm, ymm", "vaddsd xmm, xmm, xmm", "vaddss xmm, xmm, xmm",
      "vaddsubpd xmm, xmm, xmm", "vaddsubpd ymm, ymm, ymm", "vaddsubps xmm, xmm, xmm",
      "vaddsubps ymm, ymm, ymm", "vcvtdq2pd xmm, xmm", "vcvtdq2ps xmm, xmm", "vcvtdq2ps ymm, ymm",
      "vcvtpd2dq xmm, xmm", "vcvtpd2ps xmm, xmm", "vcvtph2ps xmm, xmm", "vcvtps2dq xmm, xmm",
      "vcvtps2dq ymm, ymm", "vcvtps2pd xmm, xmm", "vcvtps2ph xmm, xmm, imm8",
      "vcvtsd2ss xmm, xmm, xmm", "vcvtss2sd xmm, xmm, xmm", "vcvttpd2dq xmm, xmm",
      "vcvttps2dq xmm, xmm", "vcvttps2dq ymm, ymm", "vroundpd xmm, xmm, imm8",
      "vroundpd ymm, ymm, imm8", "vroundps xmm, xmm, imm8", "vroundps ymm, ymm, imm8",
      "vroundsd xmm, xmm, xmm, imm8", "vroundss xmm, xmm, xmm, imm8", "vsubpd xmm, xmm, xmm",
      "vsubpd ymm, ymm, ymm", "vsubps xmm, xmm, xmm", "vsubps ymm, ymm, ymm",
      "vsubsd xmm, xmm, xmm", "vsubss xmm, xmm, xmm"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    uncertain: true
    forms: ["adox r32, [m32]", "adox r64, [m64]"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 1
    fuses: true
    uncertain: true
    forms: ["adox r32, r32", "adox r64, r64"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    forms: ["aesdec xmm, [m128]", "aesdeclast xmm, [m128]", "aesenc xmm, [m128]",
      "aesenclast xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    latency: 4
    forms: ["aesdec xmm, xmm", "aesdeclast xmm, xmm", "aesenc xmm, xmm", "aesenclast xmm, xmm",
      "aesimc xmm, xmm", "aeskeygenassist xmm, xmm, imm8", "vaesdec xmm, xmm, xmm",
      "vaesdec ymm, ymm, ymm", "vaesdeclast xmm, xmm, xmm", "vaesdeclast ymm, ymm, ymm",
      "vaesenc xmm, xmm, xmm", "vaesenc ymm, ymm, ymm", "vaesenclast xmm, xmm, xmm",
      "vaesenclast ymm, ymm, ymm", "vaesimc xmm, xmm", "vaeskeygenassist xmm, xmm, imm8",
      "vfmadd132pd xmm, xmm, xmm", "vfmadd132pd ymm, ymm, ymm", "vfmadd132ps xmm, xmm, xmm",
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
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: 6
    forms: ["aesimc xmm, [m128]", "aeskeygenassist xmm, [m128], imm8", "vaesimc xmm, [m128]",
      "vaeskeygenassist xmm, [m128], imm8"]
  - slots: 1
    load: MEM02
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["andnpd xmm, [m128]", "andnps xmm, [m128]", "andpd xmm, [m128]", "andps xmm, [m128]",
      "blendpd xmm, [m128], imm8", "blendps xmm, [m128], imm8", "movlpd xmm, [m64]",
      "movlps xmm, [m64]", "orpd xmm, [m128]", "orps xmm, [m128]", "paddb xmm, [m128]",
      "paddd xmm, [m128]", "paddq xmm, [m128]", "paddw xmm, [m128]", "pand xmm, [m128]",
      "pandn xmm, [m128]", "pblendw xmm, [m128], imm8", "pcmpeqb xmm, [m128]",
      "pcmpeqd xmm, [m128]", "pcmpeqw xmm, [m128]", "pcmpgtb xmm, [m128]", "pcmpgtd xmm, [m128]",
      "pcmpgtq xmm, [m128]", "pcmpgtw xmm, [m128]", "pmaxsb xmm, [m128]", "pmaxsd xmm, [m128]",
      "pmaxsw xmm, [m128]", "pmaxub xmm, [m128]", "pmaxud xmm, [m128]", "pmaxuw xmm, [m128]",
      "pminsb xmm, [m128]", "pminsd xmm, [m128]", "pminsw xmm, [m128]", "pminub xmm, [m128]",
      "pminud xmm, [m128]", "pminuw xmm, [m128]", "por xmm, [m128]", "psubb xmm, [m128]",
      "psubd xmm, [m128]", "psubq xmm, [m128]", "psubw xmm, [m128]", "pxor xmm, [m128]",
      "xorpd xmm, [m128]", "xorps xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 1
    forms: ["andnpd xmm, xmm", "andnps xmm, xmm", "andpd xmm, xmm", "andps xmm, xmm",
      "blendpd xmm, xmm, imm8", "blendps xmm, xmm, imm8", "movdq2q mm, xmm", "movq mm, mm",
      "movq xmm, xmm", "movsd xmm, xmm", "movss xmm, xmm", "orpd xmm, xmm", "orps xmm, xmm",
      "paddb xmm, xmm", "paddd xmm, xmm", "paddq xmm, xmm", "paddw xmm, xmm", "pand xmm, xmm",
      "pandn xmm, xmm", "pblendw xmm, xmm, imm8", "pcmpeqb xmm, xmm", "pcmpeqd xmm, xmm",
      "pcmpeqw xmm, xmm", "pcmpgtb xmm, xmm", "pcmpgtd xmm, xmm", "pcmpgtq xmm, xmm",
      "pcmpgtw xmm, xmm", "pmaxsb xmm, xmm", "pmaxsd xmm, xmm", "pmaxsw xmm, xmm",
      "pmaxub xmm, xmm", "pmaxud xmm, xmm", "pmaxuw xmm, xmm", "pminsb xmm, xmm", "pminsd xmm, xmm",
      "pminsw xmm, xmm", "pminub xmm, xmm", "pminud xmm, xmm", "pminuw xmm, xmm", "por xmm, xmm",
      "psubb xmm, xmm", "psubd xmm, xmm", "psubq xmm, xmm", "psubw xmm, xmm", "pxor xmm, xmm",
      "vandnpd xmm, xmm, xmm", "vandnpd ymm, ymm, ymm", "vandnps xmm, xmm, xmm",
      "vandnps ymm, ymm, ymm", "vandpd xmm, xmm, xmm", "vandpd ymm, ymm, ymm",
      "vandps xmm, xmm, xmm", "vandps ymm, ymm, ymm", "vblendpd xmm, xmm, xmm, imm8",
      "vblendpd ymm, ymm, ymm, imm8", "vblendps xmm, xmm, xmm, imm8",
      "vblendps ymm, ymm, ymm, imm8", "vmovq xmm, xmm", "vmovsd xmm, xmm, xmm",
      "vmovss xmm, xmm, xmm", "vorpd xmm, xmm, xmm", "vorpd ymm, ymm, ymm", "vorps xmm, xmm, xmm",
      "vorps ymm, ymm, ymm", "vpaddb xmm, xmm, xmm", "vpaddb ymm, ymm, ymm", "vpaddd xmm, xmm, xmm",
      "vpaddd ymm, ymm, ymm", "vpaddq xmm, xmm, xmm", "vpaddq ymm, ymm, ymm",
      "vpaddw xmm, xmm, xmm", "vpaddw ymm, ymm, ymm", "vpand xmm, xmm, xmm", "vpand ymm, ymm, ymm",
      "vpandn xmm, xmm, xmm", "vpandn ymm, ymm, ymm", "vpblendd xmm, xmm, xmm, imm8",
      "vpblendd ymm, ymm, ymm, imm8", "vpblendw xmm, xmm, xmm, imm8",
      "vpblendw ymm, ymm, ymm, imm8", "vpcmpeqb xmm, xmm, xmm", "vpcmpeqb ymm, ymm, ymm",
      "vpcmpeqd xmm, xmm, xmm", "vpcmpeqd ymm, ymm, ymm", "vpcmpeqw xmm, xmm, xmm",
      "vpcmpeqw ymm, ymm, ymm", "vpcmpgtb xmm, xmm, xmm", "vpcmpgtb ymm, ymm, ymm",
      "vpcmpgtd xmm, xmm, xmm", "vpcmpgtd ymm, ymm, ymm", "vpcmpgtq xmm, xmm, xmm",
      "vpcmpgtq ymm, ymm, ymm", "vpcmpgtw xmm, xmm, xmm", "vpcmpgtw ymm, ymm, ymm",
      "vpmaxsb xmm, xmm, xmm", "vpmaxsb ymm, ymm, ymm", "vpmaxsd xmm, xmm, xmm",
      "vpmaxsd ymm, ymm, ymm", "vpmaxsw xmm, xmm, xmm", "vpmaxsw ymm, ymm, ymm",
      "vpmaxub xmm, xmm, xmm", "vpmaxub ymm, ymm, ymm", "vpmaxud xmm, xmm, xmm",
      "vpmaxud ymm, ymm, ymm", "vpmaxuw xmm, xmm, xmm", "vpmaxuw ymm, ymm, ymm",
      "vpminsb xmm, xmm, xmm", "vpminsb ymm, ymm, ymm", "vpminsd xmm, xmm, xmm",
      "vpminsd ymm, ymm, ymm", "vpminsw xmm, xmm, xmm", "vpminsw ymm, ymm, ymm",
      "vpminub xmm, xmm, xmm", "vpminub ymm, ymm, ymm", "vpminud xmm, xmm, xmm",
      "vpminud ymm, ymm, ymm", "vpminuw xmm, xmm, xmm", "vpminuw ymm, ymm, ymm",
      "vpor xmm, xmm, xmm", "vpor ymm, ymm, ymm", "vpsubb xmm, xmm, xmm", "vpsubb ymm, ymm, ymm",
      "vpsubd xmm, xmm, xmm", "vpsubd ymm, ymm, ymm", "vpsubq xmm, xmm, xmm",
      "vpsubq ymm, ymm, ymm", "vpsubw xmm, xmm, xmm", "vpsubw ymm, ymm, ymm", "vpxor xmm, xmm, xmm",
      "vpxor ymm, ymm, ymm", "vxorpd xmm, xmm, xmm", "vxorpd ymm, ymm, ymm", "vxorps xmm, xmm, xmm",
      "vxorps ymm, ymm, ymm", "xorpd xmm, xmm", "xorps xmm, xmm"]
  - slots: 1
    uops: {FP0123: 1}
    forms: ["andnpd xmm, xmm {same}", "andnps xmm, xmm {same}", "pandn xmm, xmm {same}",
      "pcmpeqb xmm, xmm {same}", "pcmpeqd xmm, xmm {same}", "pcmpeqw xmm, xmm {same}",
      "pcmpgtb xmm, xmm {same}", "pcmpgtd xmm, xmm {same}", "pcmpgtq xmm, xmm {same}",
      "pcmpgtw xmm, xmm {same}", "psubb xmm, xmm {same}", "psubd xmm, xmm {same}",
      "psubq xmm, xmm {same}", "psubw xmm, xmm {same}", "pxor xmm, xmm {same}",
      "vpcmpeqb xmm, xmm, xmm {same}", "vpcmpeqb ymm, ymm, ymm {same}",
      "vpcmpeqd xmm, xmm, xmm {same}", "vpcmpeqd ymm, ymm, ymm {same}",
      "vpcmpeqw xmm, xmm, xmm {same}", "vpcmpeqw ymm, ymm, ymm {same}", "xorpd xmm, xmm {same}",
      "xorps xmm, xmm {same}"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1}
    latency: 1
    forms: ["bextr r32, [m32], r32", "bextr r64, [m64], r64", "bt [m16], imm8", "bt [m32], imm8",
      "bt [m64], imm8", "bzhi r32, [m32], r32", "bzhi r64, [m64], r64", "rorx r32, [m32], imm8",
      "rorx r64, [m64], imm8", "sarx r32, [m32], r32", "sarx r64, [m64], r64",
      "shlx r32, [m32], r32", "shlx r64, [m64], r64", "shrx r32, [m32], r32",
      "shrx r64, [m64], r64"]
  - slots: 1
    uops: {ALU01: 1}
    latency: 1
    forms: ["bextr r32, r32, r32", "bextr r64, r64, r64", "bt r16, imm8", "bt r16, r16",
      "bt r32, imm8", "bt r32, r32", "bt r64, imm8", "bt r64, r64", "bzhi r32, r32, r32",
      "bzhi r64, r64, r64", "cdq", "cqo", "rol r16, 1", "rol r16, imm8", "rol r32, 1",
      "rol r32, imm8", "rol r64, 1", "rol r64, imm8", "rol r8, 1", "rol r8, imm8", "rol r8h, 1",
      "rol r8h, imm8", "ror r16, 1", "ror r16, imm8", "ror r32, 1", "ror r32, imm8", "ror r64, 1",
      "ror r64, imm8", "ror r8, 1", "ror r8, imm8", "ror r8h, 1", "ror r8h, imm8",
      "rorx r32, r32, imm8", "rorx r64, r64, imm8", "sar r16, 1", "sar r16, imm8", "sar r32, 1",
      "sar r32, imm8", "sar r64, 1", "sar r64, imm8", "sar r8, 1", "sar r8, imm8", "sar r8h, 1",
      "sar r8h, imm8", "sarx r32, r32, r32", "sarx r64, r64, r64", "shl r16, 1", "shl r16, imm8",
      "shl r32, 1", "shl r64, 1", "shl r64, imm8", "shl r8, 1", "shl r8, imm8", "shl r8h, 1",
      "shl r8h, imm8", "shlx r32, r32, r32", "shlx r64, r64, r64", "shr r16, 1", "shr r16, imm8",
      "shr r32, 1", "shr r32, imm8", "shr r64, 1", "shr r64, imm8", "shr r8, 1", "shr r8, imm8",
      "shr r8h, 1", "shr r8h, imm8", "shrx r32, r32, r32", "shrx r64, r64, r64"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3, xmm0 -> op1: 3}
    forms: ["blendvpd xmm, [m128]", "blendvps xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, xmm0 -> op1: 3}
    forms: ["blendvpd xmm, xmm", "blendvps xmm, xmm"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 2, ALU01: 2, ALU23: 2}
    busy: {own: 2}
    latency: 2
    forms: ["blsi r32, [m32]", "blsi r64, [m64]", "pop r16"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: 2
    forms: ["blsi r32, r32", "blsi r64, r64", "tzcnt r32, r32", "tzcnt r64, r64"]
  - slots: 5
    load: MEM012
    uops: {MEM012: 2, ALU01: 2, ALU23: 2}
    busy: {own: 2}
    latency: {memory -> op1: 2, memory -> flags: 1}
    forms: ["blsmsk r32, [m32]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op2 -> op1: 2, op2 -> flags: 1}
    forms: ["blsmsk r32, r32", "blsmsk r64, r64", "blsr r32, r32", "blsr r64, r64"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 2, ALU01: 2, ALU23: 2}
    busy: {own: 2}
    latency: {memory -> op1: 2, memory -> flags: 1}
    forms: ["blsmsk r64, [m64]", "blsr r32, [m32]", "blsr r64, [m64]"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    busy: {own: 4}
    latency: {op1 -> op1: 4, memory -> op1: 3, op1 -> flags: 3, memory -> flags: 3}
    forms: ["bsf r16, [m16]"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: {op1 -> op1: 3, op2 -> op1: 3, op1 -> flags: 2, op2 -> flags: 3}
    forms: ["bsf r16, r16"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    busy: {own: 4}
    latency: 3
    forms: ["bsf r32, [m32]", "bsf r64, [m64]"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: 3
    forms: ["bsf r32, r32", "bsf r64, r64"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 5, ALU0: 1}
    busy: {own: 5}
    latency: {op1 -> op1: 5, memory -> op1: 4, op1 -> flags: 4, memory -> flags: 3}
    forms: ["bsr r16, [m16]"]
  - slots: 20
    uops: {ALU01: 5, ALU0: 1}
    busy: {own: 4}
    latency: {op1 -> op1: 4, op2 -> op1: 4, op1 -> flags: 3, op2 -> flags: 4}
    uncertain: true
    forms: ["bsr r16, r16"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 5, ALU0: 1}
    busy: {own: 5}
    latency: {memory -> op1: 4, memory -> flags: 3}
    forms: ["bsr r32, [m32]"]
  - slots: 20
    uops: {ALU01: 5, ALU0: 1}
    busy: {own: 4}
    latency: 4
    uncertain: true
    forms: ["bsr r32, r32"]
  - slots: 19
    load: MEM012
    uops: {ALU0123: 16}
    busy: {own: 5}
    latency: {memory -> op1: 4, memory -> flags: 3}
    forms: ["bsr r64, [m64]"]
  - slots: 20
    uops: {ALU0123: 16}
    latency: 4
    uncertain: true
    forms: ["bsr r64, r64"]
  - slots: 15
    load: MEM012
    uops: {ALU01: 3, ALU0: 1}
    busy: {own: 3}
    latency: {memory -> flags: 3, op2 -> flags: 8}
    uncertain: true
    forms: ["bt [m16], r16", "bt [m32], r32", "bt [m64], r64"]
  - slots: 6
    load: MEM012
    uops: {MEM01: 1, ALU01: 1, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 2}
    latency: 1
    forms: ["btc [m16], imm8", "btc [m32], imm8", "btr [m16], imm8", "btr [m32], imm8",
      "btr [m64], imm8", "bts [m16], imm8", "bts [m32], imm8", "bts [m64], imm8"]
  - slots: 15
    load: MEM012
    uops: {MEM012: 3, MEM01: 1, ALU01: 1, ALU0: 3}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["btc [m16], r16", "btc [m32], r32", "btc [m64], r64", "btr [m16], r16",
      "btr [m32], r32", "bts [m32], r32", "bts [m64], r64"]
  - slots: 5
    load: MEM012
    uops: {MEM01: 1, ALU01: 1, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 2}
    latency: 1
    forms: ["btc [m64], imm8"]
  - slots: 2
    uops: {ALU01: 1, ALU0: 1}
    latency: {op1 -> op1: 2, op1 -> flags: 1}
    forms: ["btc r16, imm8", "btc r32, imm8", "btc r64, imm8", "btr r16, imm8", "btr r32, imm8",
      "btr r64, imm8", "bts r16, imm8", "bts r32, imm8", "bts r64, imm8"]
  - slots: 2
    uops: {ALU01: 1, ALU0: 1}
    latency: {op1 -> op1: 2, op2 -> op1: 2, op1 -> flags: 1, op2 -> flags: 1}
    forms: ["btc r16, r16", "btc r32, r32", "btc r64, r64", "btr r16, r16", "btr r32, r32",
      "btr r64, r64", "bts r16, r16", "bts r32, r32", "bts r64, r64"]
  - slots: 16
    load: MEM012
    uops: {MEM012: 3, MEM01: 1, ALU01: 1, ALU0: 3}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["btr [m64], r64", "bts [m16], r16"]
  - slots: 1
    latency: 0
    forms: ["clc", "nop", "nop [m16]", "nop [m32]", "nop [m64]", "nop r16", "nop r32", "nop r64",
      "vzeroupper"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: 0
    uncertain: true
    forms: ["cld"]
  - slots: 1
    load: MEM012
    busy: {own: 36}
    latency: 0
    uncertain: true
    forms: ["clflush [m512]", "clflushopt [m512]", "clwb [m512]"]
  - slots: 1
    busy: {own: 288}
    latency: 0
    uncertain: true
    forms: ["clzero rax"]
  - slots: 1
    uops: {ALU23: 1}
    latency: 1
    fuses: true
    forms: ["cmc"]
  - slots: 2
    load: MEM012
    uops: {ALU23: 1}
    latency: 1
    forms: ["cmovb r16, [m16]", "cmovb r32, [m32]", "cmovb r64, [m64]", "cmovbe r16, [m16]",
      "cmovbe r32, [m32]", "cmovbe r64, [m64]", "cmovl r16, [m16]", "cmovl r32, [m32]",
      "cmovl r64, [m64]", "cmovle r16, [m16]", "cmovle r32, [m32]", "cmovle r64, [m64]",
      "cmovnb r16, [m16]", "cmovnb r32, [m32]", "cmovnb r64, [m64]", "cmovnbe r16, [m16]",
      "cmovnbe r32, [m32]", "cmovnbe r64, [m64]", "cmovnl r16, [m16]", "cmovnl r32, [m32]",
      "cmovnl r64, [m64]", "cmovnle r16, [m16]", "cmovnle r32, [m32]", "cmovnle r64, [m64]",
      "cmovno r16, [m16]", "cmovno r32, [m32]", "cmovno r64, [m64]", "cmovnp r16, [m16]",
      "cmovnp r32, [m32]", "cmovnp r64, [m64]", "cmovns r16, [m16]", "cmovns r32, [m32]",
      "cmovns r64, [m64]", "cmovnz r16, [m16]", "cmovnz r32, [m32]", "cmovnz r64, [m64]",
      "cmovo r16, [m16]", "cmovo r32, [m32]", "cmovo r64, [m64]", "cmovp r16, [m16]",
      "cmovp r32, [m32]", "cmovp r64, [m64]", "cmovs r16, [m16]", "cmovs r32, [m32]",
      "cmovs r64, [m64]", "cmovz r16, [m16]", "cmovz r32, [m32]", "cmovz r64, [m64]"]
  - slots: 1
    uops: {ALU23: 1}
    latency: 1
    forms: ["cmovb r16, r16", "cmovb r32, r32", "cmovb r64, r64", "cmovbe r16, r16",
      "cmovbe r32, r32", "cmovbe r64, r64", "cmovl r16, r16", "cmovl r32, r32", "cmovl r64, r64",
      "cmovle r16, r16", "cmovle r32, r32", "cmovle r64, r64", "cmovnb r16, r16", "cmovnb r32, r32",
      "cmovnb r64, r64", "cmovnbe r16, r16", "cmovnbe r32, r32", "cmovnbe r64, r64",
      "cmovnl r16, r16", "cmovnl r32, r32", "cmovnl r64, r64", "cmovnle r16, r16",
      "cmovnle r32, r32", "cmovnle r64, r64", "cmovno r16, r16", "cmovno r32, r32",
      "cmovno r64, r64", "cmovnp r16, r16", "cmovnp r32, r32", "cmovnp r64, r64", "cmovns r16, r16",
      "cmovns r32, r32", "cmovns r64, r64", "cmovnz r16, r16", "cmovnz r32, r32", "cmovnz r64, r64",
      "cmovo r16, r16", "cmovo r32, r32", "cmovo r64, r64", "cmovp r16, r16", "cmovp r32, r32",
      "cmovp r64, r64", "cmovs r16, r16", "cmovs r32, r32", "cmovs r64, r64", "cmovz r16, r16",
      "cmovz r32, r32", "cmovz r64, r64", "lahf", "setb r8", "setb r8h", "setbe r8", "setbe r8h",
      "setl r8", "setl r8h", "setle r8", "setle r8h", "setnb r8", "setnb r8h", "setnbe r8",
      "setnbe r8h", "setnl r8", "setnl r8h", "setnle r8", "setnle r8h", "setno r8", "setno r8h",
      "setnp r8", "setnp r8h", "setns r8", "setns r8h", "setnz r8", "setnz r8h", "seto r8",
      "seto r8h", "setp r8", "setp r8h", "sets r8", "sets r8h", "setz r8", "setz r8h"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["cmppd xmm, [m128], imm8", "cmpps xmm, [m128], imm8", "cmpsd xmm, [m64], imm8",
      "cmpss xmm, [m32], imm8", "maxpd xmm, [m128]", "maxps xmm, [m128]", "maxsd xmm, [m64]",
      "maxss xmm, [m32]", "minpd xmm, [m128]", "minps xmm, [m128]", "minsd xmm, [m64]",
      "minss xmm, [m32]"]
  - slots: 1
    uops: {FP23: 1}
    latency: 1
    forms: ["cmppd xmm, xmm, imm8", "cmpps xmm, xmm, imm8", "cmpsd xmm, xmm, imm8",
      "cmpss xmm, xmm, imm8", "maxpd xmm, xmm", "maxps xmm, xmm", "maxsd xmm, xmm",
      "maxss xmm, xmm", "minpd xmm, xmm", "minps xmm, xmm", "minsd xmm, xmm", "minss xmm, xmm",
      "vcmppd xmm, xmm, xmm, imm8", "vcmppd ymm, ymm, ymm, imm8", "vcmpps xmm, xmm, xmm, imm8",
      "vcmpps ymm, ymm, ymm, imm8", "vcmpsd xmm, xmm, xmm, imm8", "vcmpss xmm, xmm, xmm, imm8",
      "vmaxpd xmm, xmm, xmm", "vmaxpd ymm, ymm, ymm", "vmaxps xmm, xmm, xmm",
      "vmaxps ymm, ymm, ymm", "vmaxsd xmm, xmm, xmm", "vmaxss xmm, xmm, xmm",
      "vminpd xmm, xmm, xmm", "vminpd ymm, ymm, ymm", "vminps xmm, xmm, xmm",
      "vminps ymm, ymm, ymm", "vminsd xmm, xmm, xmm", "vminss xmm, xmm, xmm"]
  - slots: 15
    load: MEM012
    uops: {ALU0123: 6, ALU23: 5}
    latency: {rsi -> flags: 5, rdi -> flags: 5}
    uncertain: true
    forms: ["cmpsb", "cmpsw"]
  - slots: 15
    load: MEM012
    uops: {ALU0123: 12}
    latency: {rsi -> flags: 5, rdi -> flags: 5}
    uncertain: true
    forms: ["cmpsd", "cmpsq"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    store: MEM01
    latency: {memory -> memory: 2, memory -> ax: 3, ax -> ax: 3, memory -> flags: 1,
      op2 -> flags: 2, ax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg [m16], r16"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    store: MEM01
    latency: {memory -> memory: 2, memory -> eax: 3, op2 -> eax: 1, eax -> eax: 3,
      memory -> flags: 1, op2 -> flags: 2, eax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg [m32], r32"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    store: MEM01
    latency: {memory -> memory: 2, memory -> rax: 3, op2 -> rax: 1, rax -> rax: 3,
      memory -> flags: 1, op2 -> flags: 2, rax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg [m64], r64"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 12}
    store: MEM01
    latency: {memory -> memory: 2, memory -> al: 3, op2 -> al: 2, al -> al: 3, memory -> flags: 1,
      op2 -> flags: 2, al -> flags: 2}
    uncertain: true
    forms: ["cmpxchg [m8], r8", "cmpxchg [m8], r8h"]
  - slots: 14
    uops: {ALU0123: 12}
    latency: {op1 -> op1: 3, op2 -> op1: 3, ax -> op1: 2, op1 -> ax: 2, op2 -> ax: 1, ax -> ax: 3,
      op1 -> flags: 2, op2 -> flags: 2, ax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg r16, r16"]
  - slots: 14
    uops: {ALU0123: 12}
    latency: {op1 -> op1: 3, op2 -> op1: 3, eax -> op1: 2, op1 -> eax: 2, op2 -> eax: 1,
      eax -> eax: 3, op1 -> flags: 2, op2 -> flags: 2, eax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg r32, r32"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: {op1 -> op1: 3, op2 -> op1: 3, rax -> op1: 2, op1 -> rax: 2, op2 -> rax: 1,
      rax -> rax: 3, op1 -> flags: 2, op2 -> flags: 2, rax -> flags: 2}
    uncertain: true
    forms: ["cmpxchg r64, r64"]
  - slots: 10
    uops: {ALU23: 2}
    busy: {own: 2}
    latency: {op1 -> op1: 2, op2 -> op1: 2, al -> op1: 2, op1 -> al: 3, op2 -> al: 2, al -> al: 3,
      op1 -> flags: 1, op2 -> flags: 1, al -> flags: 1}
    forms: ["cmpxchg r8, r8", "cmpxchg r8, r8h", "cmpxchg r8h, r8", "cmpxchg r8h, r8h"]
  - slots: 51
    load: MEM012
    uops: {ALU0123: 39}
    store: MEM01
    latency: {memory -> memory: 8, memory -> rdx: 15, rdx -> rdx: 14, rax -> rdx: 15, rcx -> rdx: 8,
      rbx -> rdx: 8, memory -> rax: 13, rdx -> rax: 14, rax -> rax: 13, rcx -> rax: 8,
      rbx -> rax: 8, memory -> flags: 11, rdx -> flags: 12, rax -> flags: 12, rcx -> flags: 9,
      rbx -> flags: 9}
    uncertain: true
    forms: ["cmpxchg16b [m128]"]
  - slots: 32
    load: MEM012
    uops: {ALU01: 6, ALU0: 4}
    store: MEM01
    latency: {memory -> memory: 3, memory -> edx: 5, edx -> edx: 6, eax -> edx: 4, ecx -> edx: 4,
      ebx -> edx: 4, memory -> eax: 5, edx -> eax: 5, eax -> eax: 6, ecx -> eax: 4, ebx -> eax: 4,
      memory -> flags: 7, edx -> flags: 7, eax -> flags: 6, ecx -> flags: 5, ebx -> flags: 5}
    uncertain: true
    forms: ["cmpxchg8b [m64]"]
  - slots: 2
    load: MEM02
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: {op1 -> flags: 5, memory -> flags: 6}
    forms: ["comisd xmm, [m64]", "comiss xmm, [m32]", "ucomisd xmm, [m64]", "ucomiss xmm, [m32]",
      "vcomisd xmm, [m64]", "vcomiss xmm, [m32]", "vucomisd xmm, [m64]", "vucomiss xmm, [m32]"]
  - slots: 2
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: 5
    uncertain: true
    forms: ["comisd xmm, xmm", "comiss xmm, xmm", "ucomisd xmm, xmm", "ucomiss xmm, xmm",
      "vcomisd xmm, xmm", "vcomiss xmm, xmm", "vucomisd xmm, xmm", "vucomiss xmm, xmm"]
  - slots: 1
    busy: {own: 3072}
    latency: {eax -> eax: 2977, ecx -> eax: 2936, eax -> ebx: 2915, ecx -> ebx: 2941,
      eax -> ecx: 2943, ecx -> ecx: 2930, eax -> edx: 2932, ecx -> edx: 2936}
    uncertain: true
    forms: ["cpuid"]
  - slots: 1
    load: MEM012
    uops: {ALU0: 1}
    latency: 3
    forms: ["crc32 r32, [m16]", "crc32 r32, [m32]", "crc32 r32, [m8]", "crc32 r64, [m64]",
      "crc32 r64, [m8]", "imul [m8]", "imul r16, [m16]", "imul r32, [m32]",
      "imul r32, [m32], imm32", "imul r32, [m32], imm8", "imul r64, [m64]",
      "imul r64, [m64], imm32", "imul r64, [m64], imm8", "mul [m8]", "pdep r32, r32, [m32]",
      "pdep r64, r64, [m64]", "pext r32, r32, [m32]", "pext r64, r64, [m64]"]
  - slots: 1
    uops: {ALU0: 1}
    latency: 3
    forms: ["crc32 r32, r16", "crc32 r32, r32", "crc32 r32, r8", "crc32 r32, r8h", "crc32 r64, r64",
      "crc32 r64, r8", "imul r16, r16", "imul r32, r32", "imul r32, r32, imm32",
      "imul r32, r32, imm8", "imul r64, r64", "imul r64, r64, imm32", "imul r64, r64, imm8",
      "imul r8", "imul r8h", "mul r8", "mul r8h", "pdep r32, r32, r32", "pdep r64, r64, r64",
      "pext r32, r32, r32", "pext r64, r64, r64"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1}
    latency: 5
    forms: ["cvtdq2pd xmm, [m64]", "cvtdq2ps xmm, [m128]", "cvtpd2dq xmm, [m128]",
      "cvtpd2ps xmm, [m128]", "cvtps2dq xmm, [m128]", "cvtps2pd xmm, [m64]",
      "cvttpd2dq xmm, [m128]", "cvttps2dq xmm, [m128]", "roundpd xmm, [m128], imm8",
      "roundps xmm, [m128], imm8", "vcvtdq2pd xmm, [m64]", "vcvtdq2ps xmm, [m128]",
      "vcvtdq2ps ymm, [m256]", "vcvtpd2dq xmm, [m128]", "vcvtpd2ps xmm, [m128]",
      "vcvtph2ps xmm, [m64]", "vcvtps2dq xmm, [m128]", "vcvtps2dq ymm, [m256]",
      "vcvtps2pd xmm, [m64]", "vcvttpd2dq xmm, [m128]", "vcvttps2dq xmm, [m128]",
      "vcvttps2dq ymm, [m256]", "vroundpd xmm, [m128], imm8", "vroundpd ymm, [m256], imm8",
      "vroundps xmm, [m128], imm8", "vroundps ymm, [m256], imm8"]
  - slots: 3
    load: MEM02
    uops: {FP12: 1, FP23: 1}
    latency: 6
    uncertain: true
    forms: ["cvtpd2pi mm, [m128]", "cvttpd2pi mm, [m128]"]
  - slots: 3
    uops: {FP12: 1, FP23: 1}
    latency: 6
    uncertain: true
    forms: ["cvtpd2pi mm, xmm", "cvttpd2pi mm, xmm"]
  - slots: 3
    load: MEM02
    uops: {FP12: 1, FP23: 1}
    latency: {memory -> op1: 7, op1 -> op1: 3}
    uncertain: true
    forms: ["cvtpi2pd xmm, [m64]"]
  - slots: 3
    uops: {FP12: 1, FP23: 1}
    latency: {op2 -> op1: 5, op1 -> op1: 3}
    uncertain: true
    forms: ["cvtpi2pd xmm, mm"]
  - slots: 1
    load: MEM02
    uops: {FP0123: 1, FP23: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    uncertain: true
    forms: ["cvtpi2ps xmm, [m64]"]
  - slots: 3
    uops: {FP0123: 1, FP23: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 5}
    forms: ["cvtpi2ps xmm, mm"]
  - slots: 2
    load: MEM02
    uops: {FP23: 1}
    latency: 4
    forms: ["cvtps2pi mm, [m64]", "cvttps2pi mm, [m64]"]
  - slots: 2
    uops: {FP23: 1}
    latency: 5
    forms: ["cvtps2pi mm, xmm", "cvttps2pi mm, xmm"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1, FP01: 1}
    busy: {own: 1}
    latency: 8
    forms: ["cvtsd2si r32, [m64]", "cvtss2si r32, [m32]", "cvttsd2si r32, [m64]",
      "cvttss2si r32, [m32]", "vcvtsd2si r32, [m64]", "vcvtss2si r32, [m32]",
      "vcvttsd2si r32, [m64]", "vcvttss2si r32, [m32]"]
  - slots: 2
    uops: {ALU01: 1, FP01: 1}
    busy: {own: 1}
    latency: 7
    uncertain: true
    forms: ["cvtsd2si r32, xmm", "cvtss2si r32, xmm", "cvttsd2si r32, xmm", "cvttss2si r32, xmm",
      "vcvtsd2si r32, xmm", "vcvtss2si r32, xmm", "vcvttsd2si r32, xmm", "vcvttss2si r32, xmm"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1, FP01: 1}
    busy: {own: 1}
    latency: 8
    forms: ["cvtsd2si r64, [m64]", "cvtss2si r64, [m32]", "cvttsd2si r64, [m64]",
      "cvttss2si r64, [m32]", "vcvtsd2si r64, [m64]", "vcvtss2si r64, [m32]",
      "vcvttsd2si r64, [m64]", "vcvttss2si r64, [m32]"]
  - slots: 2
    uops: {ALU0123: 1, FP01: 1}
    busy: {own: 1}
    latency: 7
    uncertain: true
    forms: ["cvtsd2si r64, xmm", "cvtss2si r64, xmm", "cvttsd2si r64, xmm", "cvttss2si r64, xmm",
      "vcvtsd2si r64, xmm", "vcvtss2si r64, xmm", "vcvttsd2si r64, xmm", "vcvttss2si r64, xmm"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    uncertain: true
    forms: ["cvtsi2sd xmm, [m32]", "cvtsi2sd xmm, [m64]", "cvtsi2ss xmm, [m32]",
      "cvtsi2ss xmm, [m64]"]
  - slots: 2
    uops: {FP23: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 3, op2 -> op1: 7}
    forms: ["cvtsi2sd xmm, r32", "cvtsi2sd xmm, r64", "cvtsi2ss xmm, r32", "cvtsi2ss xmm, r64"]
  - slots: 3
    uops: {ALU0123: 1, ALU01: 1}
    latency: {dx -> dx: 1, ax -> dx: 2}
    uncertain: true
    forms: ["cwd"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 5, ALU0: 1}
    busy: {divider: 4}
    latency: {memory -> ax: 11, ax -> ax: 10, dx -> ax: 11, memory -> dx: 11, ax -> dx: 11,
      dx -> dx: 12}
    uncertain: true
    forms: ["div [m16]"]
  - slots: 9
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 4, ALU0: 1}
    busy: {divider: 6}
    latency: {memory -> eax: 13, eax -> eax: 12, edx -> eax: 13, memory -> edx: 13, eax -> edx: 13,
      edx -> edx: 14}
    uncertain: true
    forms: ["div [m32]", "idiv [m32]"]
  - slots: 11
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 5, ALU0: 1}
    busy: {divider: 9}
    latency: {memory -> rax: 16, rax -> rax: 15, rdx -> rax: 16, memory -> rdx: 16, rax -> rdx: 16,
      rdx -> rdx: 17}
    uncertain: true
    forms: ["div [m64]"]
  - slots: 7
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 4, ALU0: 1}
    busy: {divider: 4}
    latency: 10
    uncertain: true
    forms: ["div [m8]", "idiv [m8]"]
  - slots: 2
    uops: {ALU01: 1, ALU23: 4, ALU0: 1}
    busy: {divider: 4}
    latency: {op1 -> ax: 10, ax -> ax: 10, dx -> ax: 11, op1 -> dx: 11, ax -> dx: 11, dx -> dx: 12}
    uncertain: true
    forms: ["div r16", "idiv r16"]
  - slots: 1
    uops: {ALU01: 1, ALU23: 4, ALU0: 1}
    busy: {divider: 6}
    latency: {op1 -> eax: 12, eax -> eax: 12, edx -> eax: 13, op1 -> edx: 13, eax -> edx: 13,
      edx -> edx: 14}
    uncertain: true
    forms: ["div r32", "idiv r32"]
  - slots: 2
    uops: {ALU01: 1, ALU23: 5, ALU0: 1}
    busy: {divider: 9}
    latency: {op1 -> rax: 15, rax -> rax: 15, rdx -> rax: 16, op1 -> rdx: 16, rax -> rdx: 16,
      rdx -> rdx: 17}
    uncertain: true
    forms: ["div r64", "idiv r64"]
  - slots: 1
    uops: {ALU23: 1, ALU0: 1}
    busy: {divider: 4}
    latency: 10
    uncertain: true
    forms: ["div r8", "div r8h"]
  - slots: 1
    load: MEM02
    uops: {FP01: 2}
    busy: {vector_divider: 4.5}
    latency: {op1 -> op1: 13, memory -> op1: 15}
    uncertain: true
    forms: ["divpd xmm, [m128]", "divsd xmm, [m64]"]
  - slots: 1
    uops: {FP01: 2}
    busy: {vector_divider: 4.5}
    latency: 13
    uncertain: true
    forms: ["divpd xmm, xmm", "divsd xmm, xmm", "vdivpd xmm, xmm, xmm", "vdivsd xmm, xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {FP01: 2}
    busy: {vector_divider: 3.5}
    latency: {op1 -> op1: 10, memory -> op1: 12}
    uncertain: true
    forms: ["divps xmm, [m128]", "divss xmm, [m32]"]
  - slots: 1
    uops: {FP01: 2}
    busy: {vector_divider: 3.5}
    latency: 10
    uncertain: true
    forms: ["divps xmm, xmm", "divss xmm, xmm", "vdivps xmm, xmm, xmm", "vdivps ymm, ymm, ymm",
      "vdivss xmm, xmm, xmm"]
  - slots: 14
    load: MEM02
    uops: {ALU0123: 12, FP2: 1}
    latency: {op1 -> op1: 10, memory -> op1: 11}
    uncertain: true
    forms: ["dppd xmm, [m128], imm8"]
  - slots: 15
    uops: {ALU0123: 12, FP2: 1}
    latency: 9
    uncertain: true
    forms: ["dppd xmm, xmm, imm8", "vdppd xmm, xmm, xmm, imm8"]
  - slots: 19
    load: MEM02
    uops: {ALU0123: 16, FP2: 2}
    latency: {op1 -> op1: 16, memory -> op1: 17}
    uncertain: true
    forms: ["dpps xmm, [m128], imm8"]
  - slots: 20
    uops: {ALU0123: 16, FP2: 2}
    latency: 15
    uncertain: true
    forms: ["dpps xmm, xmm, imm8", "vdpps ymm, ymm, ymm, imm8"]
  - slots: 1
    busy: {own: 0.25}
    latency: 0
    uncertain: true
    forms: ["emms", "fdecstp", "fincstp", "fnop", "fwait"]
  - slots: 2
    uops: {ALU01: 1, FP01: 1}
    store: MEM1
    latency: 1
    forms: ["extractps [m32], xmm, imm8", "pextrb [m8], xmm, imm8", "pextrd [m32], xmm, imm8",
      "pextrq [m64], xmm, imm8", "pextrw [m16], xmm, imm8", "vextractps [m32], xmm, imm8",
      "vpextrb [m8], xmm, imm8", "vpextrd [m32], xmm, imm8", "vpextrq [m64], xmm, imm8",
      "vpextrw [m16], xmm, imm8"]
  - slots: 2
    uops: {ALU01: 1, FP01: 1}
    busy: {own: 1}
    latency: 4
    uncertain: true
    forms: ["extractps r32, xmm, imm8", "pextrb r32, xmm, imm8", "pextrd r32, xmm, imm8",
      "pextrq r64, xmm, imm8", "pextrw r32, xmm, imm8", "vextractps r32, xmm, imm8",
      "vpextrb r32, xmm, imm8", "vpextrd r32, xmm, imm8", "vpextrq r64, xmm, imm8",
      "vpextrw r32, xmm, imm8"]
  - slots: 2
    uops: {FP0123: 1, FP01: 1}
    latency: 3
    forms: ["extrq xmm, imm8, imm8", "insertq xmm, xmm, imm8, imm8"]
  - slots: 1
    uops: {FP01: 1}
    latency: 3
    forms: ["extrq xmm, xmm", "insertq xmm, xmm", "mulpd xmm, xmm", "mulps xmm, xmm",
      "mulsd xmm, xmm", "mulss xmm, xmm", "phminposuw xmm, xmm", "rcpps xmm, xmm", "rcpss xmm, xmm",
      "rsqrtps xmm, xmm", "rsqrtss xmm, xmm", "vmulpd xmm, xmm, xmm", "vmulpd ymm, ymm, ymm",
      "vmulps xmm, xmm, xmm", "vmulps ymm, ymm, ymm", "vmulsd xmm, xmm, xmm",
      "vmulss xmm, xmm, xmm", "vpermilpd xmm, xmm, xmm", "vpermilpd ymm, ymm, ymm",
      "vpermilps xmm, xmm, xmm", "vpermilps ymm, ymm, ymm", "vphminposuw xmm, xmm",
      "vrcpps xmm, xmm", "vrcpps ymm, ymm", "vrcpss xmm, xmm, xmm", "vrsqrtps xmm, xmm",
      "vrsqrtps ymm, ymm", "vrsqrtss xmm, xmm, xmm"]
  - slots: 1
    busy: {own: 22}
    latency: 87
    uncertain: true
    forms: ["f2xm1"]
  - slots: 2
    uops: {FP01: 3}
    latency: 1
    uncertain: true
    forms: ["fabs"]
  - slots: 2
    load: MEM02
    uops: {FP01: 1}
    latency: 6
    uncertain: true
    forms: ["fadd [m32]", "fadd [m64]", "fmul [m64]", "fsub [m32]", "fsub [m64]"]
  - slots: 3
    uops: {MEM01: 1, ALU0123: 1, ALU01: 1, FP01: 5, ALU23: 1}
    latency: 6
    uncertain: true
    forms: ["fadd st, st0"]
  - slots: 2
    uops: {FP01: 3}
    latency: 6
    uncertain: true
    forms: ["fadd st0, st"]
  - slots: 3
    uops: {FP01: 4}
    latency: 2
    uncertain: true
    forms: ["faddp st, st0"]
  - slots: 1
    load: MEM02
    busy: {own: 60}
    latency: 60
    uncertain: true
    forms: ["fbld [m80]"]
  - slots: 1
    store: MEM1
    busy: {own: 160}
    latency: 165
    uncertain: true
    forms: ["fbstp [m80]"]
  - slots: 1
    uops: {ALU0123: 2, FP01: 3}
    latency: 1
    uncertain: true
    forms: ["fchs"]
  - slots: 14
    uops: {MEM1: 1, ALU0123: 11, ALU0: 1, FP2: 2}
    latency: 4
    uncertain: true
    forms: ["fcmovb st0, st", "fcmovbe st0, st", "fcmove st0, st", "fcmovnb st0, st",
      "fcmovnu st0, st", "fcmovu st0, st"]
  - slots: 13
    uops: {MEM01: 1, MEM1: 1, ALU0123: 11, ALU0: 1, FP2: 2}
    latency: 4
    uncertain: true
    forms: ["fcmovnbe st0, st", "fcmovne st0, st"]
  - slots: 1
    load: MEM02
    busy: {own: 1}
    latency: 0
    uncertain: true
    forms: ["fcom [m32]", "fcom [m64]"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 0
    uncertain: true
    forms: ["fcom st", "ftst", "fucom st"]
  - slots: 3
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: 1
    uncertain: true
    forms: ["fcomi st0, st", "fucomi st0, st"]
  - slots: 3
    uops: {FP0123: 1, FP01: 2, ALU23: 1}
    latency: 1
    uncertain: true
    forms: ["fcomip st0, st"]
  - slots: 1
    load: MEM02
    latency: 0
    uncertain: true
    forms: ["fcomp [m32]", "fcomp [m64]"]
  - slots: 1
    uops: {FP01: 2}
    latency: 0
    uncertain: true
    forms: ["fcomp st"]
  - slots: 2
    uops: {FP01: 3}
    latency: 0
    uncertain: true
    forms: ["fcompp"]
  - slots: 1
    busy: {own: 144}
    latency: 149
    uncertain: true
    forms: ["fcos"]
  - slots: 1
    busy: {own: 48}
    latency: 0
    uncertain: true
    forms: ["fdisi8087_nop", "feni8087_nop", "fnclex", "fsetpm287_nop"]
  - slots: 2
    load: MEM02
    uops: {ALU0123: 4, FP01: 2}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv [m32]", "fdiv [m64]", "fdivr [m32]", "fdivr [m64]"]
  - slots: 3
    uops: {MEM01: 1, ALU0123: 4, FP01: 5, FP12: 1, FP03: 1}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv st, st0"]
  - slots: 2
    uops: {MEM01: 1, ALU0123: 4, FP01: 4}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdiv st0, st", "fdivr st0, st"]
  - slots: 3
    uops: {MEM01: 2, ALU0123: 3, FP01: 5}
    busy: {vector_divider: 6}
    latency: 6
    uncertain: true
    forms: ["fdivp st, st0"]
  - slots: 3
    uops: {MEM01: 1, ALU0123: 4, FP01: 4, FP12: 1, FP03: 2}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fdivr st, st0"]
  - slots: 2
    uops: {MEM01: 2, ALU0123: 3, FP01: 5}
    busy: {vector_divider: 6}
    latency: 5
    uncertain: true
    forms: ["fdivrp st, st0"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 0
    uncertain: true
    forms: ["ffree st"]
  - slots: 2
    uops: {FP01: 1}
    latency: 0
    uncertain: true
    forms: ["ffreep st", "fxam"]
  - slots: 4
    load: MEM02
    uops: {MEM01: 1, ALU0123: 1, FP01: 2}
    latency: 7
    uncertain: true
    forms: ["fiadd [m16]", "fiadd [m32]", "fimul [m16]", "fimul [m32]", "fisub [m32]",
      "fisubr [m16]"]
  - slots: 3
    load: MEM02
    uops: {ALU0123: 2, FP01: 2}
    busy: {own: 2}
    latency: 0
    uncertain: true
    forms: ["ficom [m16]"]
  - slots: 3
    load: MEM02
    uops: {ALU0123: 2, FP01: 1, FP03: 1}
    busy: {own: 2}
    latency: 0
    uncertain: true
    forms: ["ficom [m32]"]
  - slots: 5
    load: MEM02
    uops: {FP01: 1}
    latency: 0
    uncertain: true
    forms: ["ficomp [m16]", "ficomp [m32]"]
  - slots: 4
    load: MEM02
    uops: {MEM01: 1, ALU0123: 7, FP01: 3}
    busy: {vector_divider: 6}
    latency: 15
    uncertain: true
    forms: ["fidiv [m16]", "fidiv [m32]", "fidivr [m16]", "fidivr [m32]"]
  - slots: 2
    load: MEM02
    uops: {FP01: 2}
    busy: {own: 1.25}
    latency: 1
    uncertain: true
    forms: ["fild [m16]", "fild [m32]", "fild [m64]"]
  - slots: 3
    uops: {FP01: 1}
    store: MEM1
    latency: 1
    uncertain: true
    forms: ["fist [m16]", "fist [m32]", "fst [m32]", "fst [m64]"]
  - slots: 3
    uops: {MEM01: 1, FP0123: 1}
    store: MEM1
    latency: 1
    uncertain: true
    forms: ["fistp [m16]", "fistp [m32]", "fistp [m64]", "fisttp [m16]", "fisttp [m32]",
      "fisttp [m64]", "fstp [m32]", "fstp [m64]"]
  - slots: 3
    load: MEM02
    uops: {MEM01: 1, FP01: 2}
    latency: 7
    forms: ["fisub [m16]", "fisubr [m32]"]
  - slots: 2
    load: MEM02
    uops: {FP0123: 1, FP01: 1}
    latency: 1
    uncertain: true
    forms: ["fld [m32]", "fld [m64]"]
  - slots: 19
    load: MEM02
    uops: {MEM01: 2, MEM02: 5, MEM1: 1, ALU01: 4, ALU0: 2, FP2: 2}
    latency: 4
    uncertain: true
    forms: ["fld [m80]"]
  - slots: 1
    uops: {FP01: 2}
    latency: 1
    uncertain: true
    forms: ["fld st"]
  - slots: 2
    uops: {FP01: 2}
    busy: {own: 1.25}
    latency: 1
    uncertain: true
    forms: ["fld1", "fldl2e", "fldl2t", "fldlg2", "fldln2", "fldpi", "fldz"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 2, ALU01: 2, ALU23: 2}
    busy: {own: 2}
    latency: 0
    forms: ["fldcw [m16]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: 6
    uncertain: true
    forms: ["fmul [m32]", "fsubr [m32]", "fsubr [m64]"]
  - slots: 3
    uops: {MEM01: 1, ALU0123: 1, ALU01: 1, FP01: 1, ALU23: 1}
    latency: 6
    uncertain: true
    forms: ["fmul st, st0"]
  - slots: 2
    uops: {MEM01: 1, FP01: 1}
    latency: 6
    uncertain: true
    forms: ["fmul st0, st", "fsubr st0, st"]
  - slots: 3
    uops: {ALU0123: 2}
    latency: 2
    uncertain: true
    forms: ["fmulp st, st0"]
  - slots: 1
    busy: {own: 104}
    latency: 0
    uncertain: true
    forms: ["fninit"]
  - slots: 1
    store: MEM01
    busy: {own: 160}
    latency: 159
    uncertain: true
    forms: ["fnsave [m752]"]
  - slots: 1
    store: MEM01
    busy: {own: 160}
    latency: 160
    uncertain: true
    forms: ["fnsave [m864]"]
  - slots: 6
    uops: {ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 2}
    latency: 2
    forms: ["fnstcw [m16]"]
  - slots: 1
    store: MEM01
    busy: {own: 104}
    latency: 106
    uncertain: true
    forms: ["fnstenv [m112]", "fnstenv [m224]"]
  - slots: 1
    uops: {MEM01: 9, ALU0123: 11, ALU01: 5, ALU23: 6, ALU0: 1}
    store: MEM01
    latency: 15
    uncertain: true
    forms: ["fnstsw [m16]", "stmxcsr [m32]"]
  - slots: 1
    uops: {ALU0123: 16, ALU01: 5, ALU23: 6, ALU0: 1}
    latency: 19
    uncertain: true
    forms: ["fnstsw ax"]
  - slots: 1
    busy: {own: 192}
    latency: 186
    uncertain: true
    forms: ["fpatan"]
  - slots: 1
    uops: {MEM01: 7, ALU0123: 17, FP0123: 4, FP01: 3}
    latency: 23
    uncertain: true
    forms: ["fprem", "fprem1"]
  - slots: 1
    busy: {own: 96}
    latency: 99
    uncertain: true
    forms: ["fptan"]
  - slots: 2
    uops: {FP01: 1}
    latency: 4
    uncertain: true
    forms: ["frndint"]
  - slots: 15
    uops: {FP01: 5, FP2: 1}
    latency: 11
    uncertain: true
    forms: ["fscale"]
  - slots: 1
    busy: {own: 36}
    latency: 175
    uncertain: true
    forms: ["fsin"]
  - slots: 1
    busy: {own: 48}
    latency: 49
    uncertain: true
    forms: ["fsincos"]
  - slots: 2
    uops: {MEM01: 6, ALU0123: 15, FP01: 2, FP23: 1, FP03: 2}
    busy: {vector_divider: 11}
    latency: 22
    uncertain: true
    forms: ["fsqrt"]
  - slots: 3
    uops: {MEM01: 1, ALU0123: 1, ALU01: 1, FP01: 1, ALU23: 1}
    latency: 2
    uncertain: true
    forms: ["fst st"]
  - slots: 30
    uops: {MEM01: 4, MEM1: 3, ALU01: 9}
    store: MEM1
    latency: 5
    uncertain: true
    forms: ["fstp [m80]"]
  - slots: 3
    uops: {ALU0123: 2}
    latency: 1
    uncertain: true
    forms: ["fstp st"]
  - slots: 3
    uops: {ALU0123: 1}
    latency: 2
    uncertain: true
    forms: ["fstpnce st", "fsubrp st, st0"]
  - slots: 3
    uops: {MEM01: 1, ALU01: 1, FP01: 1}
    latency: 7
    uncertain: true
    forms: ["fsub st, st0"]
  - slots: 1
    uops: {FP01: 1}
    latency: 6
    uncertain: true
    forms: ["fsub st0, st"]
  - slots: 3
    uops: {ALU0123: 1}
    latency: 1
    uncertain: true
    forms: ["fsubp st, st0"]
  - slots: 3
    uops: {MEM01: 1, FP01: 1, ALU23: 1}
    latency: 6
    forms: ["fsubr st, st0"]
  - slots: 3
    uops: {ALU0123: 1, FP0123: 1, ALU23: 1}
    latency: 1
    uncertain: true
    forms: ["fucomip st0, st"]
  - slots: 1
    latency: 0
    uncertain: true
    forms: ["fucomp st0, st"]
  - slots: 2
    latency: 0
    uncertain: true
    forms: ["fucompp"]
  - slots: 3
    uops: {FP0123: 1}
    forms: ["fxch st"]
  - slots: 1
    store: MEM01
    busy: {own: 88}
    latency: 85
    uncertain: true
    forms: ["fxsave [m4096]", "fxsave64 [m4096]"]
  - slots: 27
    uops: {ALU0123: 17}
    latency: 5
    uncertain: true
    forms: ["fxtract"]
  - slots: 1
    busy: {own: 52}
    latency: 53
    uncertain: true
    forms: ["fyl2x"]
  - slots: 1
    busy: {own: 160}
    latency: 163
    uncertain: true
    forms: ["fyl2xp1"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 6, memory -> op1: 7}
    forms: ["haddpd xmm, [m128]", "haddps xmm, [m128]", "hsubps xmm, [m128]"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 6
    forms: ["haddpd xmm, xmm", "haddps xmm, xmm", "hsubps xmm, xmm", "vhaddpd xmm, xmm, xmm",
      "vhsubpd xmm, xmm, xmm", "vhsubpd ymm, ymm, ymm", "vhsubps xmm, xmm, xmm"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 6, memory -> op1: 7}
    uncertain: true
    forms: ["hsubpd xmm, [m128]"]
  - slots: 6
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 6
    forms: ["hsubpd xmm, xmm", "vhaddpd ymm, ymm, ymm", "vhaddps xmm, xmm, xmm",
      "vhaddps ymm, ymm, ymm", "vhsubps ymm, ymm, ymm"]
  - slots: 7
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 5, ALU0: 1}
    busy: {divider: 4}
    latency: {memory -> ax: 11, ax -> ax: 10, dx -> ax: 11, memory -> dx: 11, ax -> dx: 11,
      dx -> dx: 12}
    uncertain: true
    forms: ["idiv [m16]"]
  - slots: 12
    load: MEM012
    uops: {MEM012: 2, ALU01: 1, ALU23: 6, ALU0: 1}
    busy: {divider: 9}
    latency: {memory -> rax: 16, rax -> rax: 15, rdx -> rax: 16, memory -> rdx: 16, rax -> rdx: 16,
      rdx -> rdx: 17}
    uncertain: true
    forms: ["idiv [m64]"]
  - slots: 2
    uops: {ALU23: 1, ALU0: 1}
    busy: {divider: 4}
    latency: 10
    uncertain: true
    forms: ["idiv r8", "idiv r8h"]
  - slots: 9
    load: MEM012
    uops: {ALU0123: 1, ALU23: 4, ALU0: 1}
    latency: {memory -> ax: 3, ax -> ax: 3, memory -> dx: 5, ax -> dx: 5, dx -> dx: 2,
      memory -> flags: 4, ax -> flags: 3, dx -> flags: 1}
    forms: ["imul [m16]"]
  - slots: 2
    load: MEM012
    uops: {ALU23: 1, ALU0: 1}
    busy: {own: 1.25}
    latency: {memory -> eax: 3, eax -> eax: 3, memory -> edx: 4, eax -> edx: 4, memory -> flags: 3,
      eax -> flags: 3}
    forms: ["imul [m32]", "mul [m32]"]
  - slots: 2
    load: MEM012
    uops: {ALU23: 1, ALU0: 1}
    busy: {own: 1.25}
    latency: {memory -> rax: 3, rax -> rax: 3, memory -> rdx: 4, rax -> rdx: 4, memory -> flags: 3,
      rax -> flags: 3}
    forms: ["imul [m64]", "mul [m64]"]
  - slots: 9
    uops: {ALU0123: 1, ALU23: 4, ALU0: 1}
    latency: {op1 -> ax: 3, ax -> ax: 3, op1 -> dx: 5, ax -> dx: 5, dx -> dx: 2, op1 -> flags: 3,
      ax -> flags: 3, dx -> flags: 1}
    forms: ["imul r16", "mul r16"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1, ALU0: 1}
    latency: 4
    forms: ["imul r16, [m16], imm16", "imul r16, [m16], imm8"]
  - slots: 2
    uops: {ALU01: 1, ALU0: 1}
    latency: 4
    forms: ["imul r16, r16, imm16", "imul r16, r16, imm8"]
  - slots: 2
    uops: {ALU23: 1, ALU0: 1}
    busy: {own: 1.25}
    latency: {op1 -> eax: 3, eax -> eax: 3, op1 -> edx: 4, eax -> edx: 4, op1 -> flags: 3,
      eax -> flags: 3}
    forms: ["imul r32", "mul r32"]
  - slots: 2
    uops: {ALU23: 1, ALU0: 1}
    busy: {own: 1.25}
    latency: {op1 -> rax: 3, rax -> rax: 3, op1 -> rdx: 4, rax -> rdx: 4, op1 -> flags: 3,
      rax -> flags: 3}
    forms: ["imul r64", "mul r64"]
  - slots: 1
    load: MEM02
    uops: {FP12: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["insertps xmm, [m32], imm8", "movhpd xmm, [m64]", "movhps xmm, [m64]",
      "packssdw xmm, [m128]", "packsswb xmm, [m128]", "packusdw xmm, [m128]",
      "packuswb xmm, [m128]", "palignr xmm, [m128], imm8", "pshufb xmm, [m128]",
      "pslld xmm, [m128]", "psllq xmm, [m128]", "psllw xmm, [m128]", "psrad xmm, [m128]",
      "psraw xmm, [m128]", "psrld xmm, [m128]", "psrlq xmm, [m128]", "psrlw xmm, [m128]",
      "punpckhbw xmm, [m128]", "punpckhdq xmm, [m128]", "punpckhqdq xmm, [m128]",
      "punpckhwd xmm, [m128]", "punpcklbw xmm, [m128]", "punpckldq xmm, [m128]",
      "punpcklqdq xmm, [m128]", "punpcklwd xmm, [m128]", "sha1msg2 xmm, [m128]",
      "shufpd xmm, [m128], imm8", "shufps xmm, [m128], imm8", "unpckhpd xmm, [m128]",
      "unpckhps xmm, [m128]", "unpcklpd xmm, [m128]", "unpcklps xmm, [m128]"]
  - slots: 1
    uops: {FP12: 1}
    latency: 1
    forms: ["insertps xmm, xmm, imm8", "movddup xmm, xmm", "movhlps xmm, xmm", "movlhps xmm, xmm",
      "movshdup xmm, xmm", "movsldup xmm, xmm", "packssdw xmm, xmm", "packsswb xmm, xmm",
      "packusdw xmm, xmm", "packuswb xmm, xmm", "palignr xmm, xmm, imm8", "pmovsxbd xmm, xmm",
      "pmovsxbq xmm, xmm", "pmovsxbw xmm, xmm", "pmovsxdq xmm, xmm", "pmovsxwd xmm, xmm",
      "pmovsxwq xmm, xmm", "pmovzxbd xmm, xmm", "pmovzxbq xmm, xmm", "pmovzxbw xmm, xmm",
      "pmovzxdq xmm, xmm", "pmovzxwd xmm, xmm", "pmovzxwq xmm, xmm", "pshufb xmm, xmm",
      "pshufd xmm, xmm, imm8", "pshufhw xmm, xmm, imm8", "pshuflw xmm, xmm, imm8",
      "pslld xmm, imm8", "pslld xmm, xmm", "pslldq xmm, imm8", "psllq xmm, imm8", "psllq xmm, xmm",
      "psllw xmm, imm8", "psllw xmm, xmm", "psrad xmm, imm8", "psrad xmm, xmm", "psraw xmm, imm8",
      "psraw xmm, xmm", "psrld xmm, imm8", "psrld xmm, xmm", "psrldq xmm, imm8", "psrlq xmm, imm8",
      "psrlq xmm, xmm", "psrlw xmm, imm8", "psrlw xmm, xmm", "punpckhbw xmm, xmm",
      "punpckhdq xmm, xmm", "punpckhqdq xmm, xmm", "punpckhwd xmm, xmm", "punpcklbw xmm, xmm",
      "punpckldq xmm, xmm", "punpcklqdq xmm, xmm", "punpcklwd xmm, xmm", "sha1msg2 xmm, xmm",
      "shufpd xmm, xmm, imm8", "shufps xmm, xmm, imm8", "unpckhpd xmm, xmm", "unpckhps xmm, xmm",
      "unpcklpd xmm, xmm", "unpcklps xmm, xmm", "vbroadcastss xmm, xmm",
      "vinsertps xmm, xmm, xmm, imm8", "vmovddup xmm, xmm", "vmovddup ymm, ymm",
      "vmovhlps xmm, xmm, xmm", "vmovlhps xmm, xmm, xmm", "vmovshdup xmm, xmm",
      "vmovshdup ymm, ymm", "vmovsldup xmm, xmm", "vmovsldup ymm, ymm", "vpackssdw xmm, xmm, xmm",
      "vpackssdw ymm, ymm, ymm", "vpacksswb xmm, xmm, xmm", "vpacksswb ymm, ymm, ymm",
      "vpackusdw xmm, xmm, xmm", "vpackusdw ymm, ymm, ymm", "vpackuswb xmm, xmm, xmm",
      "vpackuswb ymm, ymm, ymm", "vpalignr xmm, xmm, xmm, imm8", "vpalignr ymm, ymm, ymm, imm8",
      "vpbroadcastb xmm, xmm", "vpbroadcastd xmm, xmm", "vpbroadcastq xmm, xmm",
      "vpbroadcastw xmm, xmm", "vpermilpd xmm, xmm, imm8", "vpermilpd ymm, ymm, imm8",
      "vpermilps xmm, xmm, imm8", "vpermilps ymm, ymm, imm8", "vpmovsxbd xmm, xmm",
      "vpmovsxbq xmm, xmm", "vpmovsxbw xmm, xmm", "vpmovsxdq xmm, xmm", "vpmovsxwd xmm, xmm",
      "vpmovsxwq xmm, xmm", "vpmovzxbd xmm, xmm", "vpmovzxbq xmm, xmm", "vpmovzxbw xmm, xmm",
      "vpmovzxdq xmm, xmm", "vpmovzxwd xmm, xmm", "vpmovzxwq xmm, xmm", "vpshufb xmm, xmm, xmm",
      "vpshufb ymm, ymm, ymm", "vpshufd xmm, xmm, imm8", "vpshufd ymm, ymm, imm8",
      "vpshufhw xmm, xmm, imm8", "vpshufhw ymm, ymm, imm8", "vpshuflw xmm, xmm, imm8",
      "vpshuflw ymm, ymm, imm8", "vpslld xmm, xmm, imm8", "vpslld xmm, xmm, xmm",
      "vpslld ymm, ymm, imm8", "vpslld ymm, ymm, xmm", "vpslldq xmm, xmm, imm8",
      "vpslldq ymm, ymm, imm8", "vpsllq xmm, xmm, imm8", "vpsllq xmm, xmm, xmm",
      "vpsllq ymm, ymm, imm8", "vpsllq ymm, ymm, xmm", "vpsllvd xmm, xmm, xmm",
      "vpsllvd ymm, ymm, ymm", "vpsllvq xmm, xmm, xmm", "vpsllvq ymm, ymm, ymm",
      "vpsllw xmm, xmm, imm8", "vpsllw xmm, xmm, xmm", "vpsllw ymm, ymm, imm8",
      "vpsllw ymm, ymm, xmm", "vpsrad xmm, xmm, imm8", "vpsrad xmm, xmm, xmm",
      "vpsrad ymm, ymm, imm8", "vpsrad ymm, ymm, xmm", "vpsravd xmm, xmm, xmm",
      "vpsravd ymm, ymm, ymm", "vpsraw xmm, xmm, imm8", "vpsraw xmm, xmm, xmm",
      "vpsraw ymm, ymm, imm8", "vpsraw ymm, ymm, xmm", "vpsrld xmm, xmm, imm8",
      "vpsrld xmm, xmm, xmm", "vpsrld ymm, ymm, imm8", "vpsrld ymm, ymm, xmm",
      "vpsrldq xmm, xmm, imm8", "vpsrldq ymm, ymm, imm8", "vpsrlq xmm, xmm, imm8",
      "vpsrlq xmm, xmm, xmm", "vpsrlq ymm, ymm, imm8", "vpsrlq ymm, ymm, xmm",
      "vpsrlvd xmm, xmm, xmm", "vpsrlvd ymm, ymm, ymm", "vpsrlvq xmm, xmm, xmm",
      "vpsrlvq ymm, ymm, ymm", "vpsrlw xmm, xmm, imm8", "vpsrlw xmm, xmm, xmm",
      "vpsrlw ymm, ymm, imm8", "vpsrlw ymm, ymm, xmm", "vpunpckhbw xmm, xmm, xmm",
      "vpunpckhbw ymm, ymm, ymm", "vpunpckhdq xmm, xmm, xmm", "vpunpckhdq ymm, ymm, ymm",
      "vpunpckhqdq xmm, xmm, xmm", "vpunpckhqdq ymm, ymm, ymm", "vpunpckhwd xmm, xmm, xmm",
      "vpunpckhwd ymm, ymm, ymm", "vpunpcklbw xmm, xmm, xmm", "vpunpcklbw ymm, ymm, ymm",
      "vpunpckldq xmm, xmm, xmm", "vpunpckldq ymm, ymm, ymm", "vpunpcklqdq xmm, xmm, xmm",
      "vpunpcklqdq ymm, ymm, ymm", "vpunpcklwd xmm, xmm, xmm", "vpunpcklwd ymm, ymm, ymm",
      "vshufpd xmm, xmm, xmm, imm8", "vshufpd ymm, ymm, ymm, imm8", "vshufps xmm, xmm, xmm, imm8",
      "vshufps ymm, ymm, ymm, imm8", "vunpckhpd xmm, xmm, xmm", "vunpckhpd ymm, ymm, ymm",
      "vunpckhps xmm, xmm, xmm", "vunpckhps ymm, ymm, ymm", "vunpcklpd xmm, xmm, xmm",
      "vunpcklpd ymm, ymm, ymm", "vunpcklps xmm, xmm, xmm", "vunpcklps ymm, ymm, ymm"]
  - slots: 1
    uops: {ALU23: 1}
    latency: 0
    forms: ["jcc"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 111, memory -> op1: 108, op1 -> flags: 114, memory -> flags: 109}
    uncertain: true
    forms: ["lar r16, [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: {op1 -> op1: 109, op2 -> op1: 110, op1 -> flags: 110, op2 -> flags: 110}
    uncertain: true
    forms: ["lar r16, r16"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 113, memory -> op1: 107, op1 -> flags: 114, memory -> flags: 111}
    uncertain: true
    forms: ["lar r32, [m16]"]
  - slots: 1
    busy: {own: 104}
    latency: {op1 -> op1: 111, op2 -> op1: 111, op1 -> flags: 112, op2 -> flags: 112}
    uncertain: true
    forms: ["lar r32, r32"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 113, memory -> op1: 106, op1 -> flags: 112, memory -> flags: 109}
    uncertain: true
    forms: ["lar r64, [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: {op1 -> op1: 110, op2 -> op1: 109, op1 -> flags: 110, op2 -> flags: 110}
    uncertain: true
    forms: ["lar r64, r64"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1}
    latency: 2
    forms: ["lddqu xmm, [m128]", "movntdqa xmm, [m128]", "vlddqu xmm, [m128]", "vlddqu ymm, [m256]"]
  - slots: 9
    load: MEM012
    uops: {ALU23: 3}
    latency: 0
    uncertain: true
    forms: ["ldmxcsr [m32]", "vldmxcsr [m32]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: 1
    forms: ["lea r16, [disp32]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op1 -> op1: 1, index -> op1: 2}
    forms: ["lea r16, [r64*1+disp32]", "lea r16, [r64*8+disp32]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op1 -> op1: 1, base -> op1: 2}
    forms: ["lea r16, [r64+disp32]", "lea r16, [r64+disp8]"]
  - slots: 6
    uops: {ALU01: 1, ALU23: 2, ALU0: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 2, base -> op1: 3, index -> op1: 2}
    forms: ["lea r16, [r64+r64*8+disp32]", "lea r16, [r64+r64*8+disp8]",
      "lea r16, [r64+r64+disp32]", "lea r16, [r64+r64+disp8]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op1 -> op1: 1, base -> op1: 2, index -> op1: 2}
    forms: ["lea r16, [r64+r64*8]", "lea r16, [r64+r64]"]
  - slots: 2
    uops: {ALU0123: 1}
    latency: 1
    forms: ["lea r16, [r64]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {base -> op1: 2, index -> op1: 1}
    forms: ["lea r32, [r64+r64*8+disp32]", "lea r32, [r64+r64*8+disp8]",
      "lea r32, [r64+r64+disp32]", "lea r32, [r64+r64+disp8]", "lea r64, [r64+r64*8+disp32]",
      "lea r64, [r64+r64*8+disp8]", "lea r64, [r64+r64+disp32]", "lea r64, [r64+r64+disp8]"]
  - slots: 1
    latency: 0
    eliminated: true
    forms: ["lea r32, [r64]", "lea r64, [r64]", "mov r32, r32", "mov r64, r64", "movapd xmm, xmm",
      "movaps xmm, xmm", "movdqa xmm, xmm", "movdqu xmm, xmm", "movsxd r32, r32", "movupd xmm, xmm",
      "movups xmm, xmm", "vmovapd xmm, xmm", "vmovapd ymm, ymm", "vmovaps xmm, xmm",
      "vmovaps ymm, ymm", "vmovdqa xmm, xmm", "vmovdqa ymm, ymm", "vmovdqu xmm, xmm",
      "vmovdqu ymm, ymm", "vmovupd xmm, xmm", "vmovupd ymm, ymm", "vmovups xmm, xmm",
      "vmovups ymm, ymm"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    latency: {rbp -> rbp: 4}
    forms: ["leave"]
  - slots: 52
    uops: {ALU01: 10, ALU0: 10}
    latency: 0
    uncertain: true
    forms: ["lfence"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 3, ALU0123: 1, ALU0: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 7}
    forms: ["lock adc [m16], imm16"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 7}
    forms: ["lock adc [m16], imm8", "lock sbb [m16], imm16"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7, flags -> flags: 7}
    forms: ["lock adc [m16], r16", "lock sbb [m16], r16"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 7}
    forms: ["lock adc [m32], imm32", "lock adc [m32], imm8", "lock adc [m64], imm32",
      "lock adc [m64], imm8", "lock adc [m8], imm8", "lock sbb [m32], imm32",
      "lock sbb [m64], imm32", "lock sbb [m64], imm8", "lock sbb [m8], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7, flags -> flags: 7}
    uncertain: true
    forms: ["lock adc [m32], r32", "lock adc [m64], r64", "lock adc [m8], r8", "lock adc [m8], r8h",
      "lock sbb [m8], r8", "lock sbb [m8], r8h"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock add [m16], imm16", "lock add [m8], imm8", "lock and [m16], imm16",
      "lock and [m16], imm8", "lock and [m8], imm8", "lock dec [m16]", "lock dec [m8]",
      "lock inc [m16]", "lock inc [m8]", "lock neg [m16]", "lock neg [m8]", "lock not [m16]",
      "lock or [m16], imm16", "lock or [m8], imm8", "lock sub [m16], imm16", "lock sub [m16], imm8",
      "lock sub [m8], imm8", "lock xor [m16], imm16", "lock xor [m16], imm8", "lock xor [m8], imm8"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU0123: 1, ALU01: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock add [m16], imm8"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    forms: ["lock add [m16], r16", "lock add [m8], r8", "lock add [m8], r8h", "lock and [m16], r16",
      "lock or [m16], r16", "lock or [m8], r8", "lock or [m8], r8h", "lock sub [m8], r8h",
      "lock xor [m16], r16"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock add [m32], imm32", "lock add [m64], imm8", "lock and [m32], imm32",
      "lock and [m32], imm8", "lock and [m64], imm32", "lock dec [m32]", "lock dec [m64]",
      "lock inc [m32]", "lock inc [m64]", "lock neg [m64]", "lock not [m64]",
      "lock or [m32], imm32", "lock or [m64], imm32", "lock or [m64], imm8",
      "lock sub [m32], imm32", "lock sub [m64], imm8", "lock xor [m32], imm32",
      "lock xor [m32], imm8", "lock xor [m64], imm32", "lock xor [m64], imm8"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 1, ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock add [m32], imm8", "lock add [m64], imm32", "lock and [m64], imm8",
      "lock not [m32]", "lock or [m32], imm8", "lock sub [m32], imm8", "lock sub [m64], imm32"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    uncertain: true
    forms: ["lock add [m32], r32"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    forms: ["lock add [m64], r64", "lock or [m32], r32", "lock or [m64], r64"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 1, ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    uncertain: true
    forms: ["lock and [m32], r32", "lock sub [m32], r32", "lock xor [m32], r32"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 1, ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    forms: ["lock and [m64], r64", "lock sub [m64], r64", "lock xor [m64], r64"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7}
    uncertain: true
    forms: ["lock and [m8], r8", "lock and [m8], r8h", "lock sub [m16], r16", "lock sub [m8], r8",
      "lock xor [m8], r8", "lock xor [m8], r8h"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 3, ALU0123: 1, ALU01: 2, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 8.5}
    latency: 1
    forms: ["lock btc [m16], imm8", "lock btr [m16], imm8", "lock bts [m16], imm8"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU01: 2, ALU23: 5, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btc [m16], r16"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 2, ALU0123: 2, ALU01: 1, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 8}
    latency: 1
    forms: ["lock btc [m32], imm8", "lock bts [m32], imm8"]
  - slots: 14
    load: MEM012
    uops: {MEM012: 4, ALU01: 1, ALU23: 5, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btc [m32], r32"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 2, ALU0123: 1, ALU01: 2, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 8.5}
    latency: 1
    forms: ["lock btc [m64], imm8", "lock btr [m64], imm8", "lock bts [m64], imm8"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU0123: 1, ALU01: 1, ALU23: 5, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btc [m64], r64"]
  - slots: 14
    load: MEM012
    uops: {MEM012: 4, MEM01: 1, ALU01: 1, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btr [m16], r16"]
  - slots: 9
    load: MEM012
    uops: {MEM012: 1, ALU01: 1, ALU23: 2, ALU0: 1}
    store: MEM01
    busy: {own: 8}
    latency: 1
    forms: ["lock btr [m32], imm8"]
  - slots: 14
    load: MEM012
    uops: {MEM012: 4, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btr [m32], r32"]
  - slots: 12
    load: MEM012
    uops: {MEM012: 5, ALU01: 2, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8.5}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock btr [m64], r64"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU01: 2, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock bts [m16], r16"]
  - slots: 15
    load: MEM012
    uops: {MEM012: 4, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock bts [m32], r32"]
  - slots: 16
    load: MEM012
    uops: {MEM012: 5, ALU01: 1, ALU23: 6, ALU0: 3}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> flags: 3, op2 -> flags: 8}
    forms: ["lock bts [m64], r64"]
  - slots: 11
    load: MEM012
    uops: {MEM012: 5, ALU01: 5, ALU23: 5}
    store: MEM01
    latency: {memory -> memory: 2, memory -> ax: 3, op2 -> ax: 5, ax -> ax: 8, memory -> flags: 1,
      op2 -> flags: 7, ax -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg [m16], r16"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU0123: 1, ALU01: 4, ALU23: 4}
    store: MEM01
    latency: {memory -> memory: 2, memory -> eax: 3, op2 -> eax: 6, eax -> eax: 8,
      memory -> flags: 1, op2 -> flags: 7, eax -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg [m32], r32"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU0123: 1, ALU01: 4, ALU23: 4}
    store: MEM01
    latency: {memory -> memory: 2, memory -> rax: 3, op2 -> rax: 6, rax -> rax: 8,
      memory -> flags: 1, op2 -> flags: 7, rax -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg [m64], r64"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 5, ALU0123: 1, ALU01: 4, ALU23: 4}
    store: MEM01
    latency: {memory -> memory: 2, memory -> al: 3, op2 -> al: 5, al -> al: 8, memory -> flags: 1,
      op2 -> flags: 7, al -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg [m8], r8"]
  - slots: 11
    load: MEM012
    uops: {MEM012: 5, ALU01: 5, ALU23: 5}
    store: MEM01
    latency: {memory -> memory: 2, memory -> al: 3, op2 -> al: 5, al -> al: 8, memory -> flags: 1,
      op2 -> flags: 7, al -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg [m8], r8h"]
  - slots: 51
    load: MEM012
    uops: {ALU0123: 39}
    store: MEM01
    latency: {memory -> memory: 8, memory -> rdx: 15, rdx -> rdx: 14, rax -> rdx: 15, rcx -> rdx: 8,
      rbx -> rdx: 8, memory -> rax: 14, rdx -> rax: 14, rax -> rax: 13, rcx -> rax: 8,
      rbx -> rax: 8, memory -> flags: 11, rdx -> flags: 12, rax -> flags: 12, rcx -> flags: 9,
      rbx -> flags: 9}
    uncertain: true
    forms: ["lock cmpxchg16b [m128]"]
  - slots: 32
    load: MEM012
    uops: {MEM012: 9, MEM01: 4, ALU0123: 10, ALU01: 7, ALU0: 4}
    store: MEM01
    latency: {memory -> memory: 3, memory -> edx: 5, edx -> edx: 7, eax -> edx: 5, ecx -> edx: 6,
      ebx -> edx: 6, memory -> eax: 5, edx -> eax: 6, eax -> eax: 7, ecx -> eax: 6, ebx -> eax: 6,
      memory -> flags: 7, edx -> flags: 7, eax -> flags: 7, ecx -> flags: 7, ebx -> flags: 7}
    uncertain: true
    forms: ["lock cmpxchg8b [m64]"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock neg [m32]"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 2, ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock not [m8]"]
  - slots: 1
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: 1
    forms: ["lock or [m16], imm8"]
  - slots: 1
    load: MEM012
    uops: {MEM012: 2, ALU01: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 7}
    forms: ["lock sbb [m16], imm8"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, flags -> flags: 7}
    forms: ["lock sbb [m32], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7, flags -> flags: 7}
    forms: ["lock sbb [m32], r32"]
  - slots: 1
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 1, op2 -> flags: 7, flags -> flags: 7}
    uncertain: true
    forms: ["lock sbb [m64], r64"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 2, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 8, memory -> flags: 1,
      op2 -> flags: 8}
    forms: ["lock xadd [m16], r16"]
  - slots: 9
    load: MEM012
    uops: {MEM012: 2, ALU0123: 3, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 8, memory -> flags: 1,
      op2 -> flags: 7}
    forms: ["lock xadd [m32], r32"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 2, ALU0123: 2, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 8, memory -> flags: 1,
      op2 -> flags: 8}
    forms: ["lock xadd [m64], r64"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 3, ALU0123: 1, ALU01: 3, ALU23: 2}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 8, memory -> flags: 1,
      op2 -> flags: 7}
    forms: ["lock xadd [m8], r8"]
  - slots: 8
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 2, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 8, memory -> flags: 1,
      op2 -> flags: 7}
    forms: ["lock xadd [m8], r8h"]
  - slots: 10
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 2, ALU01: 2, ALU23: 4}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 3, op2 -> op2: 8}
    forms: ["lock xchg [m16], r16", "lock xchg [m8], r8"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> op2: 0, op2 -> op2: 7}
    forms: ["lock xchg [m32], r32", "xchg [m32], r32", "xchg [m64], r64"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 1, ALU0123: 1}
    store: MEM01
    busy: {own: 7.5}
    latency: {memory -> memory: 1, memory -> op2: 0, op2 -> op2: 7}
    forms: ["lock xchg [m64], r64"]
  - slots: 9
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 1, ALU01: 2, ALU23: 4}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 3, op2 -> op2: 8}
    forms: ["lock xchg [m8], r8h", "xchg [m8], r8h"]
  - slots: 13
    load: MEM012
    uops: {ALU0123: 6, ALU01: 3, ALU0: 1}
    latency: {al -> al: 3, rsi -> al: 5, rsi -> rsi: 3}
    uncertain: true
    forms: ["lodsb"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 10, ALU0: 1}
    latency: {rsi -> eax: 5, rsi -> rsi: 3}
    forms: ["lodsd"]
  - slots: 14
    load: MEM012
    uops: {ALU0123: 10, ALU0: 1}
    latency: {rsi -> rax: 5, rsi -> rsi: 3}
    forms: ["lodsq"]
  - slots: 13
    load: MEM012
    uops: {ALU0123: 6, ALU01: 3, ALU0: 1}
    latency: {ax -> ax: 3, rsi -> ax: 5, rsi -> rsi: 3}
    uncertain: true
    forms: ["lodsw"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 110, memory -> op1: 108, op1 -> flags: 112, memory -> flags: 109}
    uncertain: true
    forms: ["lsl r16, [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: {op1 -> op1: 107, op2 -> op1: 109, op1 -> flags: 110, op2 -> flags: 110}
    uncertain: true
    forms: ["lsl r16, r16"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 113, memory -> op1: 107, op1 -> flags: 113, memory -> flags: 110}
    uncertain: true
    forms: ["lsl r32, [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: {op1 -> op1: 111, op2 -> op1: 111, op1 -> flags: 112, op2 -> flags: 112}
    uncertain: true
    forms: ["lsl r32, r32"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: {op1 -> op1: 110, memory -> op1: 109, op1 -> flags: 112, memory -> flags: 109}
    uncertain: true
    forms: ["lsl r64, [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: {op1 -> op1: 107, op2 -> op1: 108, op1 -> flags: 110, op2 -> flags: 110}
    uncertain: true
    forms: ["lsl r64, r32"]
  - slots: 1
    store: MEM1
    busy: {own: 18}
    latency: 0
    uncertain: true
    forms: ["maskmovdqu xmm, xmm"]
  - slots: 49
    uops: {MEM01: 13, MEM1: 4, ALU01: 11, ALU0: 5, FP2: 5}
    store: MEM1
    latency: 0
    uncertain: true
    forms: ["maskmovq mm, mm"]
  - slots: 1
    busy: {own: 60}
    latency: 0
    uncertain: true
    forms: ["mfence"]
  - slots: 1
    uops: {ALU0123: 1}
    store: MEM01
    latency: 0
    forms: ["mov [m16], imm16", "mov [m32], imm32", "mov [m64], imm32"]
  - slots: 1
    store: MEM01
    latency: 0
    forms: ["mov [m16], r16", "mov [m32], r32", "mov [m64], r64", "mov [m8], imm8", "mov [m8], r8",
      "mov [m8], r8h", "push imm32", "push imm8", "push r64"]
  - slots: 2
    uops: {MEM01: 1}
    store: MEM01
    latency: 0
    forms: ["mov [m16], sreg", "push fs", "push gs"]
  - slots: 2
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 1
    forms: ["mov r16, sreg"]
  - slots: 1
    load: MEM012
    latency: 0
    forms: ["mov r32, [m32]", "mov r64, [m64]", "movsxd r32, [m32]", "movzx r32, [m16]",
      "movzx r32, [m8]", "movzx r64, [m16]", "movzx r64, [m8]", "pop r64", "prefetch [m8]",
      "prefetchnta [m8]", "prefetcht0 [m8]", "prefetcht1 [m8]", "prefetcht2 [m8]", "prefetchw [m8]"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 1
    forms: ["mov r32, sreg", "mov r64, sreg"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 0.35}
    latency: 1
    forms: ["mov r64, imm64"]
  - slots: 1
    store: MEM1
    latency: 0
    forms: ["movapd [m128], xmm", "movaps [m128], xmm", "movd [m32], mm", "movd [m32], xmm",
      "movdqa [m128], xmm", "movdqu [m128], xmm", "movlpd [m64], xmm", "movlps [m64], xmm",
      "movntss [m32], xmm", "movq [m64], mm", "movq [m64], xmm", "movsd [m64], xmm",
      "movss [m32], xmm", "movupd [m128], xmm", "movups [m128], xmm", "vmovapd [m128], xmm",
      "vmovapd [m256], ymm", "vmovaps [m128], xmm", "vmovaps [m256], ymm", "vmovd [m32], xmm",
      "vmovdqa [m128], xmm", "vmovdqa [m256], ymm", "vmovdqu [m128], xmm", "vmovdqu [m256], ymm",
      "vmovlpd [m64], xmm", "vmovlps [m64], xmm", "vmovq [m64], xmm", "vmovsd [m64], xmm",
      "vmovss [m32], xmm", "vmovupd [m128], xmm", "vmovupd [m256], ymm", "vmovups [m128], xmm",
      "vmovups [m256], ymm"]
  - slots: 1
    load: MEM02
    latency: 2
    forms: ["movapd xmm, [m128]", "movaps xmm, [m128]", "movd xmm, [m32]", "movddup xmm, [m64]",
      "movdqa xmm, [m128]", "movdqu xmm, [m128]", "movq xmm, [m64]", "movsd xmm, [m64]",
      "movshdup xmm, [m128]", "movsldup xmm, [m128]", "movss xmm, [m32]", "movupd xmm, [m128]",
      "movups xmm, [m128]", "vbroadcastf128 ymm, [m128]", "vbroadcasti128 ymm, [m128]",
      "vbroadcastsd ymm, [m64]", "vbroadcastss xmm, [m32]", "vbroadcastss ymm, [m32]",
      "vmovapd xmm, [m128]", "vmovapd ymm, [m256]", "vmovaps xmm, [m128]", "vmovaps ymm, [m256]",
      "vmovd xmm, [m32]", "vmovddup xmm, [m64]", "vmovddup ymm, [m256]", "vmovdqa xmm, [m128]",
      "vmovdqa ymm, [m256]", "vmovdqu xmm, [m128]", "vmovdqu ymm, [m256]", "vmovntdqa xmm, [m128]",
      "vmovntdqa ymm, [m256]", "vmovq xmm, [m64]", "vmovsd xmm, [m64]", "vmovshdup xmm, [m128]",
      "vmovshdup ymm, [m256]", "vmovsldup xmm, [m128]", "vmovsldup ymm, [m256]",
      "vmovss xmm, [m32]", "vmovupd xmm, [m128]", "vmovupd ymm, [m256]", "vmovups xmm, [m128]",
      "vmovups ymm, [m256]", "vpbroadcastb xmm, [m8]", "vpbroadcastb ymm, [m8]",
      "vpbroadcastd xmm, [m32]", "vpbroadcastd ymm, [m32]", "vpbroadcastq xmm, [m64]",
      "vpbroadcastq ymm, [m64]", "vpbroadcastw xmm, [m16]", "vpbroadcastw ymm, [m16]"]
  - slots: 2
    uops: {ALU0123: 1}
    store: MEM01
    latency: 0
    forms: ["movbe [m16], r16", "movbe [m32], r32", "movbe [m64], r64"]
  - slots: 1
    load: MEM012
    latency: 1
    forms: ["movbe r32, [m32]", "movbe r64, [m64]"]
  - slots: 2
    load: MEM02
    uops: {FP0123: 1}
    latency: 1
    forms: ["movd mm, [m32]", "movq mm, [m64]"]
  - slots: 3
    uops: {FP0123: 1, ALU23: 1, FP2: 1}
    latency: 3
    forms: ["movd mm, r32", "movq mm, r64"]
  - slots: 1
    uops: {ALU01: 1}
    busy: {own: 1}
    latency: 3
    uncertain: true
    forms: ["movd r32, mm", "movq r64, mm"]
  - slots: 1
    uops: {MEM1: 1}
    latency: 3
    forms: ["movd r32, xmm", "movq r64, xmm", "pmovmskb r32, xmm", "vmovd r32, xmm",
      "vmovq r64, xmm", "vpmovmskb r32, xmm"]
  - slots: 1
    uops: {FP2: 1}
    latency: 3
    forms: ["movd xmm, r32", "vmovd xmm, r32", "vmovq xmm, r64"]
  - slots: 2
    uops: {FP01: 1, FP12: 1}
    store: MEM1
    latency: 0
    forms: ["movhpd [m64], xmm", "vmovhps [m64], xmm"]
  - slots: 2
    uops: {FP01: 1}
    store: MEM1
    latency: 0
    forms: ["movhps [m64], xmm", "vmovhpd [m64], xmm"]
  - slots: 1
    uops: {ALU23: 2}
    latency: 3
    forms: ["movmskpd r32, xmm", "movmskpd r64, xmm", "movmskps r32, xmm", "movmskps r64, xmm",
      "pmovmskb r32, mm", "vmovmskpd r32, xmm", "vmovmskps r32, xmm"]
  - slots: 1
    store: MEM1
    busy: {own: 40}
    latency: 0
    uncertain: true
    forms: ["movntdq [m128], xmm", "movntpd [m128], xmm"]
  - slots: 1
    store: MEM01
    busy: {own: 1}
    latency: 0
    forms: ["movnti [m32], r32"]
  - slots: 1
    store: MEM01
    busy: {own: 40}
    latency: 0
    uncertain: true
    forms: ["movnti [m64], r64"]
  - slots: 1
    store: MEM1
    busy: {own: 32}
    latency: 0
    uncertain: true
    forms: ["movntps [m128], xmm", "movntsd [m64], xmm", "vmovntdq [m256], ymm",
      "vmovntpd [m128], xmm", "vmovntpd [m256], ymm", "vmovntps [m128], xmm",
      "vmovntps [m256], ymm"]
  - slots: 1
    store: MEM1
    busy: {own: 30}
    latency: 0
    uncertain: true
    forms: ["movntq [m64], mm", "vmovntdq [m128], xmm"]
  - slots: 1
    uops: {ALU23: 1, FP2: 1}
    latency: 3
    forms: ["movq xmm, r64"]
  - slots: 3
    uops: {FP0123: 2}
    latency: 1
    forms: ["movq2dq xmm, mm"]
  - slots: 13
    load: MEM012
    uops: {MEM01: 3, ALU0123: 6, ALU01: 3, ALU0: 1}
    store: MEM01
    latency: {rdi -> rdi: 3, rsi -> rsi: 3}
    uncertain: true
    forms: ["movsb", "movsw"]
  - slots: 13
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 6, ALU01: 3, ALU0: 1}
    store: MEM01
    latency: {rdi -> rdi: 3, rsi -> rsi: 3}
    uncertain: true
    forms: ["movsd", "movsq"]
  - slots: 15
    load: MEM02
    uops: {MEM012: 3, MEM02: 2, ALU0123: 12, FP12: 1, FP2: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    uncertain: true
    forms: ["mpsadbw xmm, [m128], imm8"]
  - slots: 6
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP03: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 4
    forms: ["mpsadbw xmm, xmm, imm8"]
  - slots: 10
    load: MEM012
    uops: {ALU0123: 1, ALU23: 4, ALU0: 1}
    latency: {memory -> ax: 3, ax -> ax: 3, memory -> dx: 5, ax -> dx: 5, dx -> dx: 2,
      memory -> flags: 4, ax -> flags: 3, dx -> flags: 1}
    forms: ["mul [m16]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    forms: ["mulpd xmm, [m128]", "mulps xmm, [m128]", "mulsd xmm, [m64]", "mulss xmm, [m32]",
      "rcpss xmm, [m32]", "rsqrtss xmm, [m32]"]
  - slots: 2
    load: MEM012
    uops: {ALU23: 1, ALU0: 1}
    latency: {memory -> op1: 4, edx -> op1: 4, memory -> op2: 3, edx -> op2: 3}
    forms: ["mulx r32, r32, [m32]"]
  - slots: 2
    uops: {ALU23: 1, ALU0: 1}
    latency: {op3 -> op1: 4, edx -> op1: 4, op3 -> op2: 3, edx -> op2: 3}
    forms: ["mulx r32, r32, r32"]
  - slots: 2
    load: MEM012
    uops: {ALU23: 1, ALU0: 1}
    latency: {memory -> op1: 4, rdx -> op1: 4, memory -> op2: 3, rdx -> op2: 3}
    forms: ["mulx r64, r64, [m64]"]
  - slots: 2
    uops: {ALU23: 1, ALU0: 1}
    latency: {op3 -> op1: 4, rdx -> op1: 4, op3 -> op2: 3, rdx -> op2: 3}
    forms: ["mulx r64, r64, r64"]
  - slots: 2
    load: MEM02
    uops: {FP01: 1}
    latency: 2
    forms: ["pabsb mm, [m64]", "pabsd mm, [m64]", "pabsw mm, [m64]"]
  - slots: 2
    uops: {FP01: 1}
    latency: 1
    forms: ["pabsb mm, mm", "pabsd mm, mm", "pabsw mm, mm", "paddsb mm, mm", "paddsw mm, mm",
      "paddusb mm, mm", "paddusw mm, mm", "pavgb mm, mm", "pavgw mm, mm", "psignb mm, mm",
      "psignd mm, mm", "psignw mm, mm", "psubsb mm, mm", "psubsw mm, mm", "psubusb mm, mm",
      "psubusw mm, mm"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: 3
    forms: ["pabsb xmm, [m128]", "pabsd xmm, [m128]", "pabsw xmm, [m128]", "vpabsb xmm, [m128]",
      "vpabsb ymm, [m256]", "vpabsd xmm, [m128]", "vpabsd ymm, [m256]", "vpabsw xmm, [m128]",
      "vpabsw ymm, [m256]"]
  - slots: 1
    uops: {FP01: 1}
    latency: 1
    forms: ["pabsb xmm, xmm", "pabsd xmm, xmm", "pabsw xmm, xmm", "paddsb xmm, xmm",
      "paddsw xmm, xmm", "paddusb xmm, xmm", "paddusw xmm, xmm", "pavgb xmm, xmm", "pavgw xmm, xmm",
      "pblendvb xmm, xmm", "pcmpeqq xmm, xmm", "psignb xmm, xmm", "psignd xmm, xmm",
      "psignw xmm, xmm", "psubsb xmm, xmm", "psubsw xmm, xmm", "psubusb xmm, xmm",
      "psubusw xmm, xmm", "sha1nexte xmm, xmm", "vblendvpd xmm, xmm, xmm, xmm",
      "vblendvpd ymm, ymm, ymm, ymm", "vblendvps xmm, xmm, xmm, xmm",
      "vblendvps ymm, ymm, ymm, ymm", "vpabsb xmm, xmm", "vpabsb ymm, ymm", "vpabsd xmm, xmm",
      "vpabsd ymm, ymm", "vpabsw xmm, xmm", "vpabsw ymm, ymm", "vpaddsb xmm, xmm, xmm",
      "vpaddsb ymm, ymm, ymm", "vpaddsw xmm, xmm, xmm", "vpaddsw ymm, ymm, ymm",
      "vpaddusb xmm, xmm, xmm", "vpaddusb ymm, ymm, ymm", "vpaddusw xmm, xmm, xmm",
      "vpaddusw ymm, ymm, ymm", "vpavgb xmm, xmm, xmm", "vpavgb ymm, ymm, ymm",
      "vpavgw xmm, xmm, xmm", "vpavgw ymm, ymm, ymm", "vpblendvb xmm, xmm, xmm, xmm",
      "vpblendvb ymm, ymm, ymm, ymm", "vpcmpeqq xmm, xmm, xmm", "vpcmpeqq ymm, ymm, ymm",
      "vpsignb xmm, xmm, xmm", "vpsignb ymm, ymm, ymm", "vpsignd xmm, xmm, xmm",
      "vpsignd ymm, ymm, ymm", "vpsignw xmm, xmm, xmm", "vpsignw ymm, ymm, ymm",
      "vpsubsb xmm, xmm, xmm", "vpsubsb ymm, ymm, ymm", "vpsubsw xmm, xmm, xmm",
      "vpsubsw ymm, ymm, ymm", "vpsubusb xmm, xmm, xmm", "vpsubusb ymm, ymm, ymm",
      "vpsubusw xmm, xmm, xmm", "vpsubusw ymm, ymm, ymm"]
  - slots: 2
    load: MEM02
    uops: {FP12: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["packssdw mm, [m64]", "packsswb mm, [m64]", "packuswb mm, [m64]",
      "palignr mm, [m64], imm8", "pshufb mm, [m64]", "pslld mm, [m64]", "psllq mm, [m64]",
      "psllw mm, [m64]", "psrad mm, [m64]", "psraw mm, [m64]", "psrld mm, [m64]", "psrlq mm, [m64]",
      "psrlw mm, [m64]", "punpckhbw mm, [m64]", "punpckhdq mm, [m64]", "punpckhwd mm, [m64]",
      "punpcklbw mm, [m32]", "punpckldq mm, [m32]", "punpcklwd mm, [m32]"]
  - slots: 2
    uops: {FP12: 1}
    latency: 1
    forms: ["packssdw mm, mm", "packsswb mm, mm", "packuswb mm, mm", "palignr mm, mm, imm8",
      "pshufb mm, mm", "pshufw mm, mm, imm8", "pslld mm, imm8", "pslld mm, mm", "psllq mm, imm8",
      "psllq mm, mm", "psllw mm, imm8", "psllw mm, mm", "psrad mm, imm8", "psrad mm, mm",
      "psraw mm, imm8", "psraw mm, mm", "psrld mm, imm8", "psrld mm, mm", "psrlq mm, imm8",
      "psrlq mm, mm", "psrlw mm, imm8", "psrlw mm, mm", "punpckhbw mm, mm", "punpckhdq mm, mm",
      "punpckhwd mm, mm", "punpcklbw mm, mm", "punpckldq mm, mm", "punpcklwd mm, mm"]
  - slots: 2
    load: MEM02
    uops: {FP0123: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["paddb mm, [m64]", "paddd mm, [m64]", "paddq mm, [m64]", "paddw mm, [m64]",
      "pand mm, [m64]", "pandn mm, [m64]", "pcmpeqb mm, [m64]", "pcmpeqd mm, [m64]",
      "pcmpeqw mm, [m64]", "pcmpgtb mm, [m64]", "pcmpgtd mm, [m64]", "pcmpgtw mm, [m64]",
      "pmaxsw mm, [m64]", "pmaxub mm, [m64]", "pminsw mm, [m64]", "pminub mm, [m64]",
      "por mm, [m64]", "psubb mm, [m64]", "psubd mm, [m64]", "psubq mm, [m64]", "psubw mm, [m64]",
      "pxor mm, [m64]"]
  - slots: 1
    uops: {FP0123: 1}
    latency: 1
    uncertain: true
    forms: ["paddb mm, mm", "paddd mm, mm", "paddq mm, mm", "paddw mm, mm", "pand mm, mm",
      "pandn mm, mm", "pcmpeqb mm, mm", "pcmpeqd mm, mm", "pcmpeqw mm, mm", "pcmpgtb mm, mm",
      "pcmpgtd mm, mm", "pcmpgtw mm, mm", "pmaxsw mm, mm", "pmaxub mm, mm", "pminsw mm, mm",
      "pminub mm, mm", "por mm, mm", "psubb mm, mm", "psubd mm, mm", "psubq mm, mm", "psubw mm, mm",
      "pxor mm, mm"]
  - slots: 2
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    forms: ["paddsb mm, [m64]", "paddsw mm, [m64]", "paddusb mm, [m64]", "paddusw mm, [m64]",
      "pavgb mm, [m64]", "pavgw mm, [m64]", "psignb mm, [m64]", "psignd mm, [m64]",
      "psignw mm, [m64]", "psubsb mm, [m64]", "psubsw mm, [m64]", "psubusb mm, [m64]",
      "psubusw mm, [m64]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    forms: ["paddsb xmm, [m128]", "paddsw xmm, [m128]", "paddusb xmm, [m128]",
      "paddusw xmm, [m128]", "pavgb xmm, [m128]", "pavgw xmm, [m128]", "pcmpeqq xmm, [m128]",
      "psignb xmm, [m128]", "psignd xmm, [m128]", "psignw xmm, [m128]", "psubsb xmm, [m128]",
      "psubsw xmm, [m128]", "psubusb xmm, [m128]", "psubusw xmm, [m128]", "sha1nexte xmm, [m128]"]
  - slots: 1
    uops: {FP0123: 1}
    uncertain: true
    forms: ["pandn mm, mm {same}", "pcmpeqb mm, mm {same}", "pcmpeqd mm, mm {same}",
      "pcmpeqw mm, mm {same}", "pcmpgtb mm, mm {same}", "pcmpgtd mm, mm {same}",
      "pcmpgtw mm, mm {same}", "psubb mm, mm {same}", "psubd mm, mm {same}", "psubq mm, mm {same}",
      "psubw mm, mm {same}", "pxor mm, mm {same}"]
  - slots: 1
    busy: {own: 80}
    latency: 0
    uncertain: true
    forms: ["pause"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3, xmm0 -> op1: 1}
    forms: ["pblendvb xmm, [m128]"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6}
    forms: ["pclmulqdq xmm, [m128], imm8"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 4
    forms: ["pclmulqdq xmm, xmm, imm8"]
  - slots: 1
    uops: {FP01: 1}
    forms: ["pcmpeqq xmm, xmm {same}", "psubsb xmm, xmm {same}", "psubsw xmm, xmm {same}",
      "psubusb xmm, xmm {same}", "psubusw xmm, xmm {same}", "vpcmpeqq xmm, xmm, xmm {same}",
      "vpcmpeqq ymm, ymm, ymm {same}", "vpsubsb xmm, xmm, xmm {same}",
      "vpsubsb ymm, ymm, ymm {same}", "vpsubsw xmm, xmm, xmm {same}",
      "vpsubsw ymm, ymm, ymm {same}", "vpsubusb xmm, xmm, xmm {same}",
      "vpsubusb ymm, ymm, ymm {same}", "vpsubusw xmm, xmm, xmm {same}",
      "vpsubusw ymm, ymm, ymm {same}"]
  - slots: 20
    load: MEM02
    uops: {MEM01: 2, MEM02: 5, MEM1: 1, ALU01: 5, ALU0: 1, FP2: 2}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 14, edx -> flags: 12}
    uncertain: true
    forms: ["pcmpestri xmm, [m128], imm8"]
  - slots: 15
    uops: {MEM01: 1, MEM1: 1, ALU0123: 12, FP2: 2}
    latency: {op1 -> ecx: 8, op2 -> ecx: 8, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    uncertain: true
    forms: ["pcmpestri xmm, xmm, imm8"]
  - slots: 20
    load: MEM02
    uops: {MEM012: 4, MEM02: 5, ALU01: 5, FP12: 1, ALU0: 1, FP2: 2}
    latency: {op1 -> xmm0: 6, memory -> xmm0: 8, eax -> xmm0: 11, edx -> xmm0: 10, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    uncertain: true
    forms: ["pcmpestrm xmm, [m128], imm8", "vpcmpestrm xmm, [m128], imm8"]
  - slots: 15
    uops: {FP2: 3}
    latency: {op1 -> xmm0: 6, op2 -> xmm0: 6, eax -> xmm0: 11, edx -> xmm0: 10, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["pcmpestrm xmm, xmm, imm8"]
  - slots: 6
    load: MEM02
    uops: {MEM1: 1, ALU01: 2, FP01: 2, ALU23: 2}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, op1 -> flags: 8, memory -> flags: 10}
    forms: ["pcmpistri xmm, [m128], imm8", "vpcmpistri xmm, [m128], imm8"]
  - slots: 6
    uops: {MEM1: 1, ALU01: 2, FP01: 2, ALU23: 2}
    busy: {own: 2}
    latency: 8
    forms: ["pcmpistri xmm, xmm, imm8", "vpcmpistri xmm, xmm, imm8"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2}
    latency: {op1 -> xmm0: 6, memory -> xmm0: 8, op1 -> flags: 8, memory -> flags: 10}
    forms: ["pcmpistrm xmm, [m128], imm8"]
  - slots: 6
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2}
    busy: {own: 2}
    latency: {op1 -> xmm0: 6, op2 -> xmm0: 6, op1 -> flags: 8, op2 -> flags: 8}
    forms: ["pcmpistrm xmm, xmm, imm8"]
  - slots: 3
    uops: {ALU0123: 1, ALU01: 1, FP12: 1}
    busy: {own: 1}
    latency: 4
    uncertain: true
    forms: ["pextrw r32, mm, imm8"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    uncertain: true
    forms: ["phaddd mm, [m64]", "phaddsw mm, [m64]", "phaddw mm, [m64]", "phsubd mm, [m64]",
      "phsubsw mm, [m64]", "phsubw mm, [m64]"]
  - slots: 6
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddd mm, mm", "phaddsw mm, mm", "phaddw mm, mm", "phaddw xmm, xmm", "phsubd mm, mm",
      "phsubsw mm, mm", "phsubw mm, mm", "vphaddd ymm, ymm, ymm", "vphaddsw ymm, ymm, ymm",
      "vphsubd ymm, ymm, ymm", "vphsubsw ymm, ymm, ymm", "vphsubw ymm, ymm, ymm"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 2, memory -> op1: 5}
    uncertain: true
    forms: ["phaddd xmm, [m128]", "phsubd xmm, [m128]", "phsubw xmm, [m128]"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 2
    forms: ["phaddd xmm, xmm", "phaddsw xmm, xmm", "phsubd xmm, xmm", "phsubsw xmm, xmm",
      "phsubw xmm, xmm", "vphaddd xmm, xmm, xmm", "vphaddsw xmm, xmm, xmm", "vphaddw xmm, xmm, xmm",
      "vphaddw ymm, ymm, ymm", "vphsubd xmm, xmm, xmm", "vphsubsw xmm, xmm, xmm",
      "vphsubw xmm, xmm, xmm"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    forms: ["phaddsw xmm, [m128]", "phsubsw xmm, [m128]"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op1 -> op1: 2, memory -> op1: 5}
    uncertain: true
    forms: ["phaddw xmm, [m128]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: 5
    forms: ["phminposuw xmm, [m128]", "rcpps xmm, [m128]", "rsqrtps xmm, [m128]",
      "vphminposuw xmm, [m128]", "vrcpps xmm, [m128]", "vrcpps ymm, [m256]", "vrsqrtps xmm, [m128]",
      "vrsqrtps ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {FP12: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 1, memory -> op1: 3}
    uncertain: true
    forms: ["pinsrb xmm, [m8], imm8", "pinsrd xmm, [m32], imm8", "pinsrq xmm, [m64], imm8",
      "pinsrw xmm, [m16], imm8"]
  - slots: 2
    uops: {FP12: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 4}
    forms: ["pinsrb xmm, r32, imm8", "pinsrd xmm, r32, imm8", "pinsrq xmm, r64, imm8",
      "pinsrw xmm, r32, imm8"]
  - slots: 2
    load: MEM02
    uops: {FP0123: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2}
    uncertain: true
    forms: ["pinsrw mm, [m16], imm8"]
  - slots: 3
    uops: {FP0123: 1, ALU23: 1, FP2: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 3}
    forms: ["pinsrw mm, r32, imm8"]
  - slots: 2
    load: MEM02
    uops: {FP03: 1}
    latency: {op1 -> op1: 3, memory -> op1: 4}
    forms: ["pmaddubsw mm, [m64]", "pmaddwd mm, [m64]", "pmulhrsw mm, [m64]", "pmulhuw mm, [m64]",
      "pmulhw mm, [m64]", "pmullw mm, [m64]", "pmuludq mm, [m64]", "psadbw mm, [m64]"]
  - slots: 2
    uops: {FP03: 1}
    latency: 3
    forms: ["pmaddubsw mm, mm", "pmaddwd mm, mm", "pmulhrsw mm, mm", "pmulhuw mm, mm",
      "pmulhw mm, mm", "pmullw mm, mm", "pmuludq mm, mm", "psadbw mm, mm"]
  - slots: 1
    load: MEM02
    uops: {FP03: 1}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    forms: ["pmaddubsw xmm, [m128]", "pmaddwd xmm, [m128]", "pmuldq xmm, [m128]",
      "pmulhrsw xmm, [m128]", "pmulhuw xmm, [m128]", "pmulhw xmm, [m128]", "pmulld xmm, [m128]",
      "pmullw xmm, [m128]", "pmuludq xmm, [m128]", "psadbw xmm, [m128]"]
  - slots: 1
    uops: {FP03: 1}
    latency: 3
    forms: ["pmaddubsw xmm, xmm", "pmaddwd xmm, xmm", "pmuldq xmm, xmm", "pmulhrsw xmm, xmm",
      "pmulhuw xmm, xmm", "pmulhw xmm, xmm", "pmulld xmm, xmm", "pmullw xmm, xmm",
      "pmuludq xmm, xmm", "psadbw xmm, xmm", "vpmaddubsw xmm, xmm, xmm", "vpmaddubsw ymm, ymm, ymm",
      "vpmaddwd xmm, xmm, xmm", "vpmaddwd ymm, ymm, ymm", "vpmuldq xmm, xmm, xmm",
      "vpmuldq ymm, ymm, ymm", "vpmulhrsw xmm, xmm, xmm", "vpmulhrsw ymm, ymm, ymm",
      "vpmulhuw xmm, xmm, xmm", "vpmulhuw ymm, ymm, ymm", "vpmulhw xmm, xmm, xmm",
      "vpmulhw ymm, ymm, ymm", "vpmulld xmm, xmm, xmm", "vpmulld ymm, ymm, ymm",
      "vpmullw xmm, xmm, xmm", "vpmullw ymm, ymm, ymm", "vpmuludq xmm, xmm, xmm",
      "vpmuludq ymm, ymm, ymm", "vpsadbw xmm, xmm, xmm", "vpsadbw ymm, ymm, ymm"]
  - slots: 1
    load: MEM02
    uops: {FP12: 1}
    latency: 3
    forms: ["pmovsxbd xmm, [m32]", "pmovsxbq xmm, [m16]", "pmovsxbw xmm, [m64]",
      "pmovsxdq xmm, [m64]", "pmovsxwd xmm, [m64]", "pmovsxwq xmm, [m32]", "pmovzxbd xmm, [m32]",
      "pmovzxbq xmm, [m16]", "pmovzxbw xmm, [m64]", "pmovzxdq xmm, [m64]", "pmovzxwd xmm, [m64]",
      "pmovzxwq xmm, [m32]", "pshufd xmm, [m128], imm8", "pshufhw xmm, [m128], imm8",
      "pshuflw xmm, [m128], imm8", "vpermilpd xmm, [m128], imm8", "vpermilpd ymm, [m256], imm8",
      "vpermilps xmm, [m128], imm8", "vpermilps ymm, [m256], imm8", "vpmovsxbd xmm, [m32]",
      "vpmovsxbq xmm, [m16]", "vpmovsxbw xmm, [m64]", "vpmovsxdq xmm, [m64]",
      "vpmovsxwd xmm, [m64]", "vpmovsxwq xmm, [m32]", "vpmovzxbd xmm, [m32]",
      "vpmovzxbq xmm, [m16]", "vpmovzxbw xmm, [m64]", "vpmovzxdq xmm, [m64]",
      "vpmovzxwd xmm, [m64]", "vpmovzxwq xmm, [m32]", "vpshufd xmm, [m128], imm8",
      "vpshufd ymm, [m256], imm8", "vpshufhw xmm, [m128], imm8", "vpshufhw ymm, [m256], imm8",
      "vpshuflw xmm, [m128], imm8", "vpshuflw ymm, [m256], imm8"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 1, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 2}
    latency: 0
    forms: ["pop [m16]", "push [m16]"]
  - slots: 2
    load: MEM012
    uops: {MEM012: 1}
    store: MEM01
    latency: 0
    forms: ["pop [m64]", "push [m64]"]
  - slots: 2
    load: MEM02
    uops: {FP12: 1}
    latency: 2
    forms: ["pshufw mm, [m64], imm8"]
  - slots: 2
    uops: {FP01: 1}
    forms: ["psubsb mm, mm {same}", "psubsw mm, mm {same}", "psubusb mm, mm {same}",
      "psubusw mm, mm {same}"]
  - slots: 2
    load: MEM02
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: {op1 -> flags: 4, memory -> flags: 6}
    forms: ["ptest xmm, [m128]", "vptest xmm, [m128]", "vtestpd xmm, [m128]", "vtestps xmm, [m128]"]
  - slots: 2
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: 4
    uncertain: true
    forms: ["ptest xmm, xmm", "vptest xmm, xmm", "vtestpd xmm, xmm", "vtestps xmm, xmm"]
  - slots: 4
    store: MEM01
    busy: {own: 1}
    latency: 0
    forms: ["push r16"]
  - slots: 20
    uops: {MEM01: 4, ALU0123: 16}
    store: MEM01
    latency: 0
    uncertain: true
    forms: ["pushf"]
  - slots: 20
    uops: {MEM01: 3, ALU0123: 16}
    store: MEM01
    latency: 0
    forms: ["pushfq"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1}
    store: MEM01
    latency: 1
    forms: ["rcl [m16], 1", "rcr [m16], 1", "rcr [m8], 1", "rol [m8], 1", "ror [m8], 1",
      "sar [m8], 1", "shl [m8], 1", "shr [m8], 1"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 4, ALU0: 2}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 9, cl -> flags: 3, flags -> flags: 4}
    uncertain: true
    forms: ["rcl [m16], cl", "rcl [m8], cl", "rcr [m16], cl", "rcr [m8], cl"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 4, ALU0: 2}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 9, flags -> flags: 4}
    forms: ["rcl [m16], imm8", "rcl [m8], imm8", "rcr [m16], imm8", "rcr [m8], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1}
    store: MEM01
    latency: 1
    uncertain: true
    forms: ["rcl [m32], 1", "rcl [m64], 1", "rcl [m8], 1", "rcr [m32], 1", "rcr [m64], 1",
      "rol [m16], cl", "rol [m32], 1", "rol [m32], cl", "rol [m64], cl", "rol [m8], cl",
      "ror [m16], cl", "ror [m32], 1", "ror [m32], cl", "ror [m64], cl", "ror [m8], cl",
      "sar [m16], cl", "sar [m32], 1", "sar [m32], cl", "sar [m64], cl", "sar [m8], cl",
      "shl [m16], cl", "shl [m32], 1", "shl [m32], cl", "shl [m32], imm8", "shl [m64], 1",
      "shl [m64], cl", "shl [m64], imm8", "shl [m8], cl", "shr [m16], cl", "shr [m32], 1",
      "shr [m32], cl", "shr [m64], 1", "shr [m64], cl", "shr [m8], cl"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 4, ALU0: 2}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 2, cl -> flags: 3, flags -> flags: 4}
    uncertain: true
    forms: ["rcl [m32], cl", "rcl [m64], cl", "rcr [m32], cl", "rcr [m64], cl"]
  - slots: 19
    load: MEM012
    uops: {ALU01: 4, ALU0: 2}
    store: MEM01
    latency: {memory -> memory: 1, memory -> flags: 2, flags -> flags: 4}
    uncertain: true
    forms: ["rcl [m32], imm8", "rcl [m64], imm8", "rcr [m32], imm8", "rcr [m64], imm8"]
  - slots: 1
    uops: {ALU01: 1}
    latency: 1
    fuses: true
    forms: ["rcl r16, 1", "rcl r32, 1", "rcl r64, 1", "rcl r8, 1", "rcl r8h, 1", "rcr r16, 1",
      "rcr r32, 1", "rcr r64, 1", "rcr r8, 1", "rcr r8h, 1", "shl r32, imm8"]
  - slots: 19
    uops: {ALU01: 4, ALU0: 2}
    latency: {op1 -> op1: 4, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 3, cl -> flags: 4,
      flags -> flags: 4}
    uncertain: true
    forms: ["rcl r16, cl", "rcl r8, cl", "rcl r8h, cl"]
  - slots: 19
    uops: {ALU01: 4, ALU0: 2}
    latency: {op1 -> op1: 4, flags -> op1: 2, op1 -> flags: 3, flags -> flags: 4}
    uncertain: true
    forms: ["rcl r16, imm8", "rcl r8, imm8", "rcl r8h, imm8"]
  - slots: 19
    uops: {ALU01: 4, ALU0: 2}
    latency: {op1 -> op1: 4, cl -> op1: 4, flags -> op1: 3, op1 -> flags: 3, cl -> flags: 4,
      flags -> flags: 4}
    uncertain: true
    forms: ["rcl r32, cl", "rcl r64, cl"]
  - slots: 19
    uops: {ALU01: 4, ALU0: 2}
    latency: {op1 -> op1: 4, flags -> op1: 3, op1 -> flags: 3, flags -> flags: 4}
    uncertain: true
    forms: ["rcl r32, imm8", "rcl r64, imm8"]
  - slots: 15
    uops: {ALU01: 3, ALU0: 1}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    uncertain: true
    forms: ["rcr r16, cl", "rcr r64, cl", "rcr r8, cl"]
  - slots: 14
    uops: {ALU01: 2, ALU0: 2}
    latency: {op1 -> op1: 3, flags -> op1: 2, op1 -> flags: 2, flags -> flags: 3}
    uncertain: true
    forms: ["rcr r16, imm8", "rcr r64, imm8", "rcr r8, imm8", "rcr r8h, imm8"]
  - slots: 14
    uops: {ALU01: 3, ALU0: 1}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    uncertain: true
    forms: ["rcr r32, cl"]
  - slots: 15
    uops: {ALU01: 2, ALU0: 2}
    latency: {op1 -> op1: 3, flags -> op1: 2, op1 -> flags: 2, flags -> flags: 3}
    uncertain: true
    forms: ["rcr r32, imm8"]
  - slots: 14
    uops: {ALU01: 2, ALU0: 2}
    latency: {op1 -> op1: 3, cl -> op1: 3, flags -> op1: 2, op1 -> flags: 2, cl -> flags: 3,
      flags -> flags: 3}
    uncertain: true
    forms: ["rcr r8h, cl"]
  - slots: 14
    uops: {ALU01: 4, ALU23: 4}
    busy: {own: 4}
    latency: 4
    forms: ["rdfsbase r32", "rdfsbase r64"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: 3
    uncertain: true
    forms: ["rdgsbase r32", "rdgsbase r64"]
  - slots: 6
    uops: {ALU01: 2, ALU23: 2}
    busy: {own: 2}
    latency: 1
    forms: ["rdpid r64"]
  - slots: 15
    uops: {ALU0123: 12}
    latency: 1
    uncertain: true
    forms: ["rdpkru"]
  - slots: 1
    busy: {own: 72}
    latency: {op1 -> op1: 70, op1 -> flags: 69}
    uncertain: true
    forms: ["rdrand r16"]
  - slots: 1
    busy: {own: 72}
    latency: 70
    uncertain: true
    forms: ["rdrand r32"]
  - slots: 1
    busy: {own: 72}
    latency: 69
    uncertain: true
    forms: ["rdrand r64"]
  - slots: 1
    busy: {own: 1664}
    latency: {op1 -> op1: 1685, op1 -> flags: 1684}
    uncertain: true
    forms: ["rdseed r16"]
  - slots: 1
    busy: {own: 1664}
    latency: 1688
    uncertain: true
    forms: ["rdseed r32"]
  - slots: 1
    busy: {own: 3328}
    latency: 3406
    uncertain: true
    forms: ["rdseed r64"]
  - slots: 1
    busy: {own: 36}
    latency: 36
    uncertain: true
    forms: ["rdtsc"]
  - slots: 1
    busy: {own: 72}
    latency: 68
    uncertain: true
    forms: ["rdtscp"]
  - slots: 1
    load: MEM012
    latency: 71
    uncertain: true
    forms: ["rep cmpsb", "rep cmpsd", "rep cmpsq", "rep cmpsw"]
  - slots: 1
    load: MEM012
    latency: 54
    uncertain: true
    forms: ["rep lodsb", "rep lodsd", "repne lodsb", "repne lodsw"]
  - slots: 1
    load: MEM012
    latency: 55
    uncertain: true
    forms: ["rep lodsq", "rep lodsw", "repne lodsd", "repne lodsq"]
  - slots: 1
    load: MEM012
    store: MEM01
    busy: {own: 24}
    latency: 23
    uncertain: true
    forms: ["rep movsb", "repne movsb"]
  - slots: 1
    load: MEM012
    store: MEM01
    busy: {own: 36}
    latency: 34
    uncertain: true
    forms: ["rep movsd", "rep movsq", "repne movsw"]
  - slots: 1
    load: MEM012
    store: MEM01
    busy: {own: 32}
    latency: 33
    uncertain: true
    forms: ["rep movsw", "repne movsd", "repne movsq"]
  - slots: 1
    load: MEM012
    latency: 31
    uncertain: true
    forms: ["rep scasb", "rep scasd", "rep scasq", "rep scasw", "repne cmpsd", "repne cmpsw"]
  - slots: 1
    store: MEM01
    busy: {own: 40}
    latency: 40
    uncertain: true
    forms: ["rep stosb", "rep stosd", "rep stosw", "repne stosb", "repne stosd", "repne stosw"]
  - slots: 1
    store: MEM01
    busy: {own: 40}
    latency: 39
    uncertain: true
    forms: ["rep stosq", "repne stosq"]
  - slots: 1
    load: MEM012
    latency: 30
    uncertain: true
    forms: ["repne cmpsb", "repne cmpsq"]
  - slots: 1
    load: MEM012
    latency: 56
    uncertain: true
    forms: ["repne scasb", "repne scasd", "repne scasw"]
  - slots: 1
    load: MEM012
    latency: 57
    uncertain: true
    forms: ["repne scasq"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 1}
    forms: ["rol [m16], 1", "rol [m16], imm8", "rol [m8], imm8", "ror [m16], imm8",
      "ror [m8], imm8", "sar [m16], 1", "sar [m16], imm8", "sar [m8], imm8", "shl [m16], 1",
      "shl [m16], imm8", "shl [m8], imm8", "shr [m16], 1", "shr [m16], imm8", "shr [m8], imm8"]
  - slots: 2
    load: MEM012
    uops: {ALU01: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 1}
    uncertain: true
    forms: ["rol [m32], imm8", "rol [m64], 1", "rol [m64], imm8", "ror [m16], 1", "ror [m32], imm8",
      "ror [m64], 1", "ror [m64], imm8", "sar [m32], imm8", "sar [m64], 1", "sar [m64], imm8",
      "shr [m32], imm8", "shr [m64], imm8"]
  - slots: 1
    uops: {ALU01: 1}
    latency: {op1 -> op1: 1, cl -> op1: 1, op1 -> flags: 1, cl -> flags: 1}
    fuses: true
    forms: ["rol r16, cl", "rol r32, cl", "rol r64, cl", "rol r8, cl", "rol r8h, cl", "ror r16, cl",
      "ror r32, cl", "ror r64, cl", "ror r8, cl", "ror r8h, cl", "sar r16, cl", "sar r32, cl",
      "sar r64, cl", "sar r8, cl", "sar r8h, cl", "shl r16, cl", "shl r32, cl", "shl r64, cl",
      "shl r8, cl", "shl r8h, cl", "shr r16, cl", "shr r32, cl", "shr r64, cl", "shr r8, cl",
      "shr r8h, cl"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: {flags -> op1: 1, flags -> flags: 1}
    forms: ["sbb r32, r32 {same}", "sbb r64, r64 {same}"]
  - slots: 15
    load: MEM012
    uops: {ALU0123: 12}
    latency: {al -> flags: 2, rdi -> flags: 5}
    uncertain: true
    forms: ["scasb"]
  - slots: 15
    load: MEM012
    uops: {ALU0123: 12}
    latency: {eax -> flags: 2, rdi -> flags: 5}
    uncertain: true
    forms: ["scasd"]
  - slots: 16
    load: MEM012
    uops: {MEM012: 1}
    busy: {own: 3}
    latency: {rax -> flags: 2, rdi -> flags: 5}
    uncertain: true
    forms: ["scasq"]
  - slots: 16
    load: MEM012
    uops: {ALU23: 4}
    busy: {own: 3}
    latency: {ax -> flags: 2, rdi -> flags: 5}
    forms: ["scasw"]
  - slots: 2
    uops: {ALU23: 1}
    store: MEM01
    busy: {own: 1}
    latency: 1
    forms: ["setb [m8]", "setbe [m8]", "setl [m8]", "setle [m8]", "setnb [m8]", "setnbe [m8]",
      "setnl [m8]", "setnle [m8]", "setno [m8]", "setnp [m8]", "setns [m8]", "setnz [m8]",
      "seto [m8]", "setp [m8]", "sets [m8]", "setz [m8]"]
  - slots: 1
    busy: {own: 1}
    latency: 0
    forms: ["sfence"]
  - slots: 2
    load: MEM02
    uops: {FP0123: 1, FP12: 1}
    latency: {op1 -> op1: 2, memory -> op1: 4}
    forms: ["sha1msg1 xmm, [m128]", "sha256msg1 xmm, [m128]"]
  - slots: 2
    uops: {FP0123: 1, FP12: 1}
    busy: {own: 0.6}
    latency: 2
    forms: ["sha1msg1 xmm, xmm", "sha256msg1 xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {FP03: 1}
    busy: {own: 2}
    latency: {op1 -> op1: 6, memory -> op1: 8}
    forms: ["sha1rnds4 xmm, [m128], imm8"]
  - slots: 1
    uops: {FP03: 1}
    busy: {own: 2}
    latency: 6
    forms: ["sha1rnds4 xmm, xmm, imm8"]
  - slots: 15
    load: MEM02
    uops: {MEM012: 3, MEM02: 2, ALU0123: 12, FP2: 2}
    latency: {op1 -> op1: 3, memory -> op1: 5}
    uncertain: true
    forms: ["sha256msg2 xmm, [m128]"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP12: 1, FP23: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 3
    forms: ["sha256msg2 xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    busy: {own: 1}
    latency: {op1 -> op1: 4, memory -> op1: 6, xmm0 -> op1: 4}
    forms: ["sha256rnds2 xmm, [m128]"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 4
    forms: ["sha256rnds2 xmm, xmm"]
  - slots: 10
    load: MEM012
    uops: {MEM01: 1, ALU0123: 7, ALU0: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 4, op2 -> flags: 1, cl -> flags: 1,
      flags -> flags: 2}
    uncertain: true
    forms: ["shld [m16], r16, cl", "shrd [m16], r16, cl"]
  - slots: 11
    load: MEM012
    uops: {MEM01: 1, ALU0123: 7, ALU0: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 4, op2 -> flags: 1}
    uncertain: true
    forms: ["shld [m16], r16, imm8", "shrd [m16], r16, imm8"]
  - slots: 10
    load: MEM012
    uops: {MEM01: 1, ALU0123: 7, ALU0: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 2, op2 -> flags: 1, cl -> flags: 1,
      flags -> flags: 2}
    uncertain: true
    forms: ["shld [m32], r32, cl", "shld [m64], r64, cl", "shrd [m32], r32, cl",
      "shrd [m64], r64, cl"]
  - slots: 11
    load: MEM012
    uops: {MEM01: 1, ALU0123: 7, ALU0: 1}
    store: MEM01
    latency: {memory -> memory: 2, memory -> flags: 2, op2 -> flags: 1}
    uncertain: true
    forms: ["shld [m32], r32, imm8", "shld [m64], r64, imm8", "shrd [m32], r32, imm8",
      "shrd [m64], r64, imm8"]
  - slots: 8
    uops: {ALU01: 2, ALU0: 1}
    latency: {op1 -> op1: 2, op2 -> op1: 2, cl -> op1: 2, op1 -> flags: 1, op2 -> flags: 1,
      cl -> flags: 1, flags -> flags: 2}
    uncertain: true
    forms: ["shld r16, r16, cl", "shrd r16, r16, cl"]
  - slots: 9
    uops: {ALU01: 2, ALU0: 1}
    latency: {op1 -> op1: 2, op2 -> op1: 2, op1 -> flags: 1, op2 -> flags: 1}
    forms: ["shld r16, r16, imm8", "shld r32, r32, imm8", "shld r64, r64, imm8",
      "shrd r16, r16, imm8", "shrd r32, r32, imm8", "shrd r64, r64, imm8"]
  - slots: 8
    uops: {ALU01: 2, ALU0: 1}
    latency: {op1 -> op1: 2, op2 -> op1: 2, cl -> op1: 2, flags -> op1: 1, op1 -> flags: 1,
      op2 -> flags: 1, cl -> flags: 1, flags -> flags: 2}
    uncertain: true
    forms: ["shld r32, r32, cl", "shld r64, r64, cl", "shrd r32, r32, cl", "shrd r64, r64, cl"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 3, ALU0123: 5, ALU01: 1, FP01: 2, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 22
    uncertain: true
    forms: ["sqrtpd xmm, [m128]"]
  - slots: 1
    uops: {MEM01: 3, ALU0123: 5, ALU01: 1, FP01: 2, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 20
    uncertain: true
    forms: ["sqrtpd xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 5}
    latency: 17
    uncertain: true
    forms: ["sqrtps xmm, [m128]"]
  - slots: 1
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 5}
    latency: 14
    uncertain: true
    forms: ["sqrtps xmm, xmm", "sqrtss xmm, xmm", "vsqrtps xmm, xmm", "vsqrtss xmm, xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 3, ALU0123: 5, ALU01: 1, FP01: 2, FP12: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: {op1 -> op1: 20, memory -> op1: 22}
    uncertain: true
    forms: ["sqrtsd xmm, [m64]"]
  - slots: 1
    uops: {MEM01: 3, ALU0123: 5, ALU01: 1, FP01: 2, FP12: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 20
    uncertain: true
    forms: ["sqrtsd xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 5}
    latency: {op1 -> op1: 14, memory -> op1: 16}
    uncertain: true
    forms: ["sqrtss xmm, [m32]"]
  - slots: 1
    uops: {ALU0123: 1}
    latency: 0
    forms: ["stc"]
  - slots: 14
    uops: {ALU01: 4, ALU23: 4}
    busy: {own: 4}
    latency: 0
    forms: ["std"]
  - slots: 14
    uops: {MEM01: 3, ALU0123: 10, ALU0: 1}
    store: MEM01
    latency: {rdi -> rdi: 3}
    uncertain: true
    forms: ["stosb", "stosw"]
  - slots: 14
    uops: {MEM01: 1, ALU0123: 10, ALU0: 1}
    store: MEM01
    latency: {rdi -> rdi: 3}
    forms: ["stosd", "stosq"]
  - slots: 1
    forms: ["sub r32, r32 {same}", "sub r64, r64 {same}", "vandnpd xmm, xmm, xmm {same}",
      "vandnpd ymm, ymm, ymm {same}", "vandnps xmm, xmm, xmm {same}",
      "vandnps ymm, ymm, ymm {same}", "vpandn xmm, xmm, xmm {same}", "vpandn ymm, ymm, ymm {same}",
      "vpcmpgtb xmm, xmm, xmm {same}", "vpcmpgtb ymm, ymm, ymm {same}",
      "vpcmpgtd xmm, xmm, xmm {same}", "vpcmpgtd ymm, ymm, ymm {same}",
      "vpcmpgtq xmm, xmm, xmm {same}", "vpcmpgtq ymm, ymm, ymm {same}",
      "vpcmpgtw xmm, xmm, xmm {same}", "vpcmpgtw ymm, ymm, ymm {same}",
      "vpsubb xmm, xmm, xmm {same}", "vpsubb ymm, ymm, ymm {same}", "vpsubd xmm, xmm, xmm {same}",
      "vpsubd ymm, ymm, ymm {same}", "vpsubq xmm, xmm, xmm {same}", "vpsubq ymm, ymm, ymm {same}",
      "vpsubw xmm, xmm, xmm {same}", "vpsubw ymm, ymm, ymm {same}", "vpxor xmm, xmm, xmm {same}",
      "vpxor ymm, ymm, ymm {same}", "vxorpd xmm, xmm, xmm {same}", "vxorpd ymm, ymm, ymm {same}",
      "vxorps xmm, xmm, xmm {same}", "vxorps ymm, ymm, ymm {same}", "xor r32, r32 {same}",
      "xor r64, r64 {same}"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op1 -> op1: 1, memory -> op1: 2, op1 -> flags: 1, memory -> flags: 2}
    forms: ["tzcnt r16, [m16]"]
  - slots: 2
    uops: {ALU0123: 1, ALU01: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 2, op1 -> flags: 1, op2 -> flags: 2}
    forms: ["tzcnt r16, r16"]
  - slots: 2
    load: MEM012
    uops: {ALU0123: 1, ALU01: 1}
    latency: 2
    forms: ["tzcnt r32, [m32]", "tzcnt r64, [m64]"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vaddpd xmm, xmm, [m128]", "vaddpd ymm, ymm, [m256]", "vaddps xmm, xmm, [m128]",
      "vaddps ymm, ymm, [m256]", "vaddsd xmm, xmm, [m64]", "vaddss xmm, xmm, [m32]",
      "vaddsubpd xmm, xmm, [m128]", "vaddsubpd ymm, ymm, [m256]", "vaddsubps xmm, xmm, [m128]",
      "vaddsubps ymm, ymm, [m256]", "vcvtsd2ss xmm, xmm, [m64]", "vcvtss2sd xmm, xmm, [m32]",
      "vroundsd xmm, xmm, [m64], imm8", "vroundss xmm, xmm, [m32], imm8", "vsubpd xmm, xmm, [m128]",
      "vsubpd ymm, ymm, [m256]", "vsubps xmm, xmm, [m128]", "vsubps ymm, ymm, [m256]",
      "vsubsd xmm, xmm, [m64]", "vsubss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    forms: ["vaesdec xmm, xmm, [m128]", "vaesdec ymm, ymm, [m256]", "vaesdeclast xmm, xmm, [m128]",
      "vaesdeclast ymm, ymm, [m256]", "vaesenc xmm, xmm, [m128]", "vaesenc ymm, ymm, [m256]",
      "vaesenclast xmm, xmm, [m128]", "vaesenclast ymm, ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {FP0123: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vandnpd xmm, xmm, [m128]", "vandnpd ymm, ymm, [m256]", "vandnps xmm, xmm, [m128]",
      "vandnps ymm, ymm, [m256]", "vandpd xmm, xmm, [m128]", "vandpd ymm, ymm, [m256]",
      "vandps xmm, xmm, [m128]", "vandps ymm, ymm, [m256]", "vblendpd xmm, xmm, [m128], imm8",
      "vblendpd ymm, ymm, [m256], imm8", "vblendps xmm, xmm, [m128], imm8",
      "vblendps ymm, ymm, [m256], imm8", "vmaskmovpd xmm, xmm, [m128]",
      "vmaskmovpd ymm, ymm, [m256]", "vmaskmovps xmm, xmm, [m128]", "vmaskmovps ymm, ymm, [m256]",
      "vorpd xmm, xmm, [m128]", "vorpd ymm, ymm, [m256]", "vorps xmm, xmm, [m128]",
      "vorps ymm, ymm, [m256]", "vpaddb xmm, xmm, [m128]", "vpaddb ymm, ymm, [m256]",
      "vpaddd xmm, xmm, [m128]", "vpaddd ymm, ymm, [m256]", "vpaddq xmm, xmm, [m128]",
      "vpaddq ymm, ymm, [m256]", "vpaddw xmm, xmm, [m128]", "vpaddw ymm, ymm, [m256]",
      "vpand xmm, xmm, [m128]", "vpand ymm, ymm, [m256]", "vpandn xmm, xmm, [m128]",
      "vpandn ymm, ymm, [m256]", "vpblendd xmm, xmm, [m128], imm8",
      "vpblendd ymm, ymm, [m256], imm8", "vpblendw xmm, xmm, [m128], imm8",
      "vpblendw ymm, ymm, [m256], imm8", "vpcmpeqb xmm, xmm, [m128]", "vpcmpeqb ymm, ymm, [m256]",
      "vpcmpeqd xmm, xmm, [m128]", "vpcmpeqd ymm, ymm, [m256]", "vpcmpeqw xmm, xmm, [m128]",
      "vpcmpeqw ymm, ymm, [m256]", "vpcmpgtb xmm, xmm, [m128]", "vpcmpgtb ymm, ymm, [m256]",
      "vpcmpgtd xmm, xmm, [m128]", "vpcmpgtd ymm, ymm, [m256]", "vpcmpgtq xmm, xmm, [m128]",
      "vpcmpgtq ymm, ymm, [m256]", "vpcmpgtw xmm, xmm, [m128]", "vpcmpgtw ymm, ymm, [m256]",
      "vpmaskmovd xmm, xmm, [m128]", "vpmaskmovd ymm, ymm, [m256]", "vpmaskmovq xmm, xmm, [m128]",
      "vpmaskmovq ymm, ymm, [m256]", "vpmaxsb xmm, xmm, [m128]", "vpmaxsb ymm, ymm, [m256]",
      "vpmaxsd xmm, xmm, [m128]", "vpmaxsd ymm, ymm, [m256]", "vpmaxsw xmm, xmm, [m128]",
      "vpmaxsw ymm, ymm, [m256]", "vpmaxub xmm, xmm, [m128]", "vpmaxub ymm, ymm, [m256]",
      "vpmaxud xmm, xmm, [m128]", "vpmaxud ymm, ymm, [m256]", "vpmaxuw xmm, xmm, [m128]",
      "vpmaxuw ymm, ymm, [m256]", "vpminsb xmm, xmm, [m128]", "vpminsb ymm, ymm, [m256]",
      "vpminsd xmm, xmm, [m128]", "vpminsd ymm, ymm, [m256]", "vpminsw xmm, xmm, [m128]",
      "vpminsw ymm, ymm, [m256]", "vpminub xmm, xmm, [m128]", "vpminub ymm, ymm, [m256]",
      "vpminud xmm, xmm, [m128]", "vpminud ymm, ymm, [m256]", "vpminuw xmm, xmm, [m128]",
      "vpminuw ymm, ymm, [m256]", "vpor xmm, xmm, [m128]", "vpor ymm, ymm, [m256]",
      "vpsubb xmm, xmm, [m128]", "vpsubb ymm, ymm, [m256]", "vpsubd xmm, xmm, [m128]",
      "vpsubd ymm, ymm, [m256]", "vpsubq xmm, xmm, [m128]", "vpsubq ymm, ymm, [m256]",
      "vpsubw xmm, xmm, [m128]", "vpsubw ymm, ymm, [m256]", "vpxor xmm, xmm, [m128]",
      "vpxor ymm, ymm, [m256]", "vxorpd xmm, xmm, [m128]", "vxorpd ymm, ymm, [m256]",
      "vxorps xmm, xmm, [m128]", "vxorps ymm, ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3, op4 -> op1: 1}
    forms: ["vblendvpd xmm, xmm, [m128], xmm", "vblendvpd ymm, ymm, [m256], ymm",
      "vblendvps xmm, xmm, [m128], xmm", "vblendvps ymm, ymm, [m256], ymm",
      "vpblendvb xmm, xmm, [m128], xmm", "vpblendvb ymm, ymm, [m256], ymm"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 1
    uncertain: true
    forms: ["vbroadcastsd ymm, xmm", "vpbroadcastw ymm, xmm"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 2
    uncertain: true
    forms: ["vbroadcastss ymm, xmm", "vinsertf128 ymm, ymm, xmm, imm8",
      "vinserti128 ymm, ymm, xmm, imm8", "vpbroadcastb ymm, xmm", "vpbroadcastd ymm, xmm",
      "vpbroadcastq ymm, xmm"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vcmppd xmm, xmm, [m128], imm8", "vcmppd ymm, ymm, [m256], imm8",
      "vcmpps xmm, xmm, [m128], imm8", "vcmpps ymm, ymm, [m256], imm8",
      "vcmpsd xmm, xmm, [m64], imm8", "vcmpss xmm, xmm, [m32], imm8", "vmaxpd xmm, xmm, [m128]",
      "vmaxpd ymm, ymm, [m256]", "vmaxps xmm, xmm, [m128]", "vmaxps ymm, ymm, [m256]",
      "vmaxsd xmm, xmm, [m64]", "vmaxss xmm, xmm, [m32]", "vminpd xmm, xmm, [m128]",
      "vminpd ymm, ymm, [m256]", "vminps xmm, xmm, [m128]", "vminps ymm, ymm, [m256]",
      "vminsd xmm, xmm, [m64]", "vminss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1, FP23: 1}
    latency: 5
    forms: ["vcvtdq2pd ymm, [m128]", "vcvtph2ps ymm, [m128]", "vcvtps2pd ymm, [m128]"]
  - slots: 2
    uops: {FP01: 1, FP23: 1}
    busy: {own: 1}
    latency: 4
    forms: ["vcvtdq2pd ymm, xmm", "vcvtph2ps ymm, xmm", "vcvtps2pd ymm, xmm"]
  - slots: 2
    load: MEM02
    uops: {FP01: 1, FP23: 1}
    busy: {own: 1}
    latency: 8
    forms: ["vcvtpd2dq xmm, [m256]", "vcvtpd2ps xmm, [m256]", "vcvttpd2dq xmm, [m256]"]
  - slots: 2
    uops: {FP01: 1, FP23: 1}
    busy: {own: 1}
    latency: 6
    forms: ["vcvtpd2dq xmm, ymm", "vcvtpd2ps xmm, ymm", "vcvttpd2dq xmm, ymm"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP23: 1, ALU23: 2}
    store: MEM1
    busy: {own: 2}
    latency: 2
    forms: ["vcvtps2ph [m128], ymm, imm8"]
  - slots: 2
    uops: {FP23: 1}
    store: MEM1
    latency: 1
    forms: ["vcvtps2ph [m64], xmm, imm8"]
  - slots: 2
    uops: {FP0123: 1, FP01: 1, FP23: 1}
    busy: {own: 1}
    latency: 6
    forms: ["vcvtps2ph xmm, ymm, imm8"]
  - slots: 1
    load: MEM02
    uops: {FP23: 1, ALU23: 1, FP2: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    uncertain: true
    forms: ["vcvtsi2sd xmm, xmm, [m32]", "vcvtsi2sd xmm, xmm, [m64]", "vcvtsi2ss xmm, xmm, [m32]",
      "vcvtsi2ss xmm, xmm, [m64]"]
  - slots: 2
    uops: {FP23: 1, ALU23: 1, FP2: 1}
    latency: {op2 -> op1: 3, op3 -> op1: 7}
    forms: ["vcvtsi2sd xmm, xmm, r32", "vcvtsi2sd xmm, xmm, r64", "vcvtsi2ss xmm, xmm, r32",
      "vcvtsi2ss xmm, xmm, r64"]
  - slots: 1
    load: MEM02
    uops: {FP01: 2}
    busy: {vector_divider: 4.5}
    latency: {op2 -> op1: 13, memory -> op1: 15}
    uncertain: true
    forms: ["vdivpd xmm, xmm, [m128]", "vdivsd xmm, xmm, [m64]"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 4.5}
    latency: {op2 -> op1: 13, memory -> op1: 15}
    uncertain: true
    forms: ["vdivpd ymm, ymm, [m256]"]
  - slots: 1
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 4.5}
    latency: 13
    uncertain: true
    forms: ["vdivpd ymm, ymm, ymm"]
  - slots: 1
    load: MEM02
    uops: {FP01: 2}
    busy: {vector_divider: 3.5}
    latency: {op2 -> op1: 10, memory -> op1: 13}
    uncertain: true
    forms: ["vdivps xmm, xmm, [m128]", "vdivps ymm, ymm, [m256]", "vdivss xmm, xmm, [m32]"]
  - slots: 14
    load: MEM02
    uops: {ALU0123: 12, FP2: 1}
    latency: {op2 -> op1: 9, memory -> op1: 11}
    uncertain: true
    forms: ["vdppd xmm, xmm, [m128], imm8"]
  - slots: 19
    load: MEM02
    uops: {ALU01: 5, ALU0: 1, FP2: 2}
    busy: {own: 5}
    latency: {op2 -> op1: 15, memory -> op1: 17}
    forms: ["vdpps xmm, xmm, [m128], imm8"]
  - slots: 20
    uops: {ALU01: 5, ALU0: 1, FP2: 2}
    busy: {own: 4}
    latency: 15
    forms: ["vdpps xmm, xmm, xmm, imm8"]
  - slots: 20
    load: MEM02
    uops: {ALU0123: 16, FP2: 2}
    latency: {op2 -> op1: 15, memory -> op1: 17}
    uncertain: true
    forms: ["vdpps ymm, ymm, [m256], imm8"]
  - slots: 1
    load: MEM012
    busy: {own: 112}
    latency: 108
    uncertain: true
    forms: ["verr [m16]"]
  - slots: 1
    busy: {own: 112}
    latency: 107
    uncertain: true
    forms: ["verr r16", "verw r16"]
  - slots: 1
    load: MEM012
    busy: {own: 160}
    latency: 148
    uncertain: true
    forms: ["verw [m16]"]
  - slots: 2
    uops: {FP01: 1}
    store: MEM1
    latency: 1
    forms: ["vextractf128 [m128], ymm, imm8", "vextracti128 [m128], ymm, imm8"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 3
    forms: ["vextractf128 xmm, ymm, imm8", "vextracti128 xmm, ymm, imm8"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op1 -> op1: 4, op2 -> op1: 4, memory -> op1: 6}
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
  - slots: 20
    load: MEM02
    uops: {MEM01: 1, MEM02: 5, MEM1: 3, ALU01: 4, ALU0: 2, FP2: 2}
    latency: {op1 -> op1: 4, memory -> op1: 6, index -> op1: 14, op3 -> op1: 13}
    uncertain: true
    forms: ["vgatherdpd xmm, [vsib_xmm], xmm", "vpgatherdq xmm, [vsib_xmm], xmm"]
  - slots: 29
    load: MEM02
    uops: {MEM01: 1, MEM1: 5}
    latency: {op1 -> op1: 5, memory -> op1: 12, index -> op1: 16, op3 -> op1: 15}
    uncertain: true
    forms: ["vgatherdpd ymm, [vsib_xmm], ymm"]
  - slots: 29
    load: MEM02
    uops: {MEM01: 1, MEM1: 5}
    latency: {op1 -> op1: 5, memory -> op1: 11, index -> op1: 16, op3 -> op1: 15}
    uncertain: true
    forms: ["vgatherdps xmm, [vsib_xmm], xmm", "vpgatherdd xmm, [vsib_xmm], xmm"]
  - slots: 42
    load: MEM02
    uops: {MEM012: 13, MEM1: 10, ALU01: 8, FP12: 2, ALU0: 6, FP2: 5}
    latency: {op1 -> op1: 8, memory -> op1: 19, index -> op1: 30, op3 -> op1: 19}
    uncertain: true
    forms: ["vgatherdps ymm, [vsib_ymm], ymm"]
  - slots: 19
    load: MEM02
    uops: {MEM01: 1, MEM02: 5, MEM1: 3, ALU01: 4, ALU0: 2, FP2: 2}
    latency: {op1 -> op1: 4, memory -> op1: 6, index -> op1: 14, op3 -> op1: 13}
    uncertain: true
    forms: ["vgatherqpd xmm, [vsib_xmm], xmm"]
  - slots: 28
    load: MEM02
    uops: {MEM01: 1, MEM1: 5, ALU01: 6, FP12: 1, ALU0: 3, FP2: 3}
    latency: {op1 -> op1: 5, memory -> op1: 13, index -> op1: 19, op3 -> op1: 15}
    uncertain: true
    forms: ["vgatherqpd ymm, [vsib_ymm], ymm"]
  - slots: 20
    load: MEM02
    uops: {MEM02: 5, MEM1: 3, ALU01: 4, ALU0: 2, FP2: 2}
    latency: {op1 -> op1: 4, memory -> op1: 9, index -> op1: 14, op3 -> op1: 14}
    uncertain: true
    forms: ["vgatherqps xmm, [vsib_xmm], xmm", "vpgatherqd xmm, [vsib_xmm], xmm"]
  - slots: 28
    load: MEM02
    uops: {MEM012: 9, MEM01: 1, MEM1: 5, ALU01: 6, ALU0: 3, FP2: 4}
    latency: {op1 -> op1: 5, memory -> op1: 8, index -> op1: 19, op3 -> op1: 15}
    uncertain: true
    forms: ["vgatherqps xmm, [vsib_ymm], xmm", "vpgatherqd xmm, [vsib_ymm], xmm"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 6, memory -> op1: 7}
    forms: ["vhaddpd xmm, xmm, [m128]", "vhsubpd xmm, xmm, [m128]", "vhsubpd ymm, ymm, [m256]",
      "vhsubps xmm, xmm, [m128]"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 6, memory -> op1: 7}
    uncertain: true
    forms: ["vhaddpd ymm, ymm, [m256]", "vhaddps xmm, xmm, [m128]", "vhaddps ymm, ymm, [m256]",
      "vhsubps ymm, ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    busy: {own: 1}
    latency: {op2 -> op1: 2, memory -> op1: 3}
    forms: ["vinsertf128 ymm, ymm, [m128], imm8"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    busy: {own: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    uncertain: true
    forms: ["vinserti128 ymm, ymm, [m128], imm8"]
  - slots: 1
    load: MEM02
    uops: {FP12: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vinsertps xmm, xmm, [m32], imm8", "vpackssdw xmm, xmm, [m128]",
      "vpackssdw ymm, ymm, [m256]", "vpacksswb xmm, xmm, [m128]", "vpacksswb ymm, ymm, [m256]",
      "vpackusdw xmm, xmm, [m128]", "vpackusdw ymm, ymm, [m256]", "vpackuswb xmm, xmm, [m128]",
      "vpackuswb ymm, ymm, [m256]", "vpalignr xmm, xmm, [m128], imm8",
      "vpalignr ymm, ymm, [m256], imm8", "vpshufb xmm, xmm, [m128]", "vpshufb ymm, ymm, [m256]",
      "vpslld xmm, xmm, [m128]", "vpslld ymm, ymm, [m128]", "vpsllq xmm, xmm, [m128]",
      "vpsllq ymm, ymm, [m128]", "vpsllvd xmm, xmm, [m128]", "vpsllvd ymm, ymm, [m256]",
      "vpsllvq xmm, xmm, [m128]", "vpsllvq ymm, ymm, [m256]", "vpsllw xmm, xmm, [m128]",
      "vpsllw ymm, ymm, [m128]", "vpsrad xmm, xmm, [m128]", "vpsrad ymm, ymm, [m128]",
      "vpsravd xmm, xmm, [m128]", "vpsravd ymm, ymm, [m256]", "vpsraw xmm, xmm, [m128]",
      "vpsraw ymm, ymm, [m128]", "vpsrld xmm, xmm, [m128]", "vpsrld ymm, ymm, [m128]",
      "vpsrlq xmm, xmm, [m128]", "vpsrlq ymm, ymm, [m128]", "vpsrlvd xmm, xmm, [m128]",
      "vpsrlvd ymm, ymm, [m256]", "vpsrlvq xmm, xmm, [m128]", "vpsrlvq ymm, ymm, [m256]",
      "vpsrlw xmm, xmm, [m128]", "vpsrlw ymm, ymm, [m128]", "vpunpckhbw xmm, xmm, [m128]",
      "vpunpckhbw ymm, ymm, [m256]", "vpunpckhdq xmm, xmm, [m128]", "vpunpckhdq ymm, ymm, [m256]",
      "vpunpckhqdq xmm, xmm, [m128]", "vpunpckhqdq ymm, ymm, [m256]", "vpunpckhwd xmm, xmm, [m128]",
      "vpunpckhwd ymm, ymm, [m256]", "vpunpcklbw xmm, xmm, [m128]", "vpunpcklbw ymm, ymm, [m256]",
      "vpunpckldq xmm, xmm, [m128]", "vpunpckldq ymm, ymm, [m256]", "vpunpcklqdq xmm, xmm, [m128]",
      "vpunpcklqdq ymm, ymm, [m256]", "vpunpcklwd xmm, xmm, [m128]", "vpunpcklwd ymm, ymm, [m256]",
      "vshufpd xmm, xmm, [m128], imm8", "vshufpd ymm, ymm, [m256], imm8",
      "vshufps xmm, xmm, [m128], imm8", "vshufps ymm, ymm, [m256], imm8",
      "vunpckhpd xmm, xmm, [m128]", "vunpckhpd ymm, ymm, [m256]", "vunpckhps xmm, xmm, [m128]",
      "vunpckhps ymm, ymm, [m256]", "vunpcklpd xmm, xmm, [m128]", "vunpcklpd ymm, ymm, [m256]",
      "vunpcklps xmm, xmm, [m128]", "vunpcklps ymm, ymm, [m256]"]
  - slots: 1
    uops: {MEM1: 10, FP01: 6, FP03: 6, ALU23: 8, ALU0: 7, FP2: 11}
    store: MEM1
    latency: 18
    uncertain: true
    forms: ["vmaskmovdqu xmm, xmm"]
  - slots: 20
    uops: {MEM01: 2, MEM1: 1, ALU0123: 16, FP2: 1}
    store: MEM1
    latency: 4
    uncertain: true
    forms: ["vmaskmovpd [m128], xmm, xmm"]
  - slots: 28
    uops: {MEM01: 4, MEM1: 3, ALU0123: 8, ALU01: 12, FP2: 2}
    store: MEM1
    latency: 6
    uncertain: true
    forms: ["vmaskmovpd [m256], ymm, ymm"]
  - slots: 28
    uops: {MEM01: 4, MEM1: 3, ALU0123: 9, ALU01: 9, ALU0: 3, FP2: 3}
    store: MEM1
    latency: 5
    uncertain: true
    forms: ["vmaskmovps [m128], xmm, xmm"]
  - slots: 67
    uops: {MEM01: 8, MEM1: 7, ALU01: 23}
    store: MEM1
    latency: 11
    uncertain: true
    forms: ["vmaskmovps [m256], ymm, ymm"]
  - slots: 1
    load: MEM02
    latency: {op2 -> op1: 1, memory -> op1: 3}
    forms: ["vmovhpd xmm, xmm, [m64]", "vmovhps xmm, xmm, [m64]", "vmovlpd xmm, xmm, [m64]",
      "vmovlps xmm, xmm, [m64]"]
  - slots: 1
    uops: {ALU23: 2}
    latency: 5
    forms: ["vmovmskpd r32, ymm", "vmovmskps r32, ymm"]
  - slots: 15
    load: MEM02
    uops: {MEM012: 3, MEM02: 2, ALU0123: 12, FP12: 1, FP2: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    uncertain: true
    forms: ["vmpsadbw xmm, xmm, [m128], imm8"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP03: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 4
    forms: ["vmpsadbw xmm, xmm, xmm, imm8", "vmpsadbw ymm, ymm, ymm, imm8"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP03: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    forms: ["vmpsadbw ymm, ymm, [m256], imm8"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vmulpd xmm, xmm, [m128]", "vmulpd ymm, ymm, [m256]", "vmulps xmm, xmm, [m128]",
      "vmulps ymm, ymm, [m256]", "vmulsd xmm, xmm, [m64]", "vmulss xmm, xmm, [m32]",
      "vpermilpd xmm, xmm, [m128]", "vpermilpd ymm, ymm, [m256]", "vpermilps xmm, xmm, [m128]",
      "vpermilps ymm, ymm, [m256]", "vrcpss xmm, xmm, [m32]", "vrsqrtss xmm, xmm, [m32]"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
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
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 4, memory -> op1: 6}
    uncertain: true
    forms: ["vpclmulqdq xmm, xmm, [m128], imm8", "vpclmulqdq ymm, ymm, [m256], imm8"]
  - slots: 6
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    busy: {own: 2}
    latency: 4
    forms: ["vpclmulqdq xmm, xmm, xmm, imm8", "vpclmulqdq ymm, ymm, ymm, imm8"]
  - slots: 20
    load: MEM02
    uops: {MEM01: 2, MEM02: 5, MEM1: 1, ALU01: 5, ALU0: 1, FP2: 2}
    latency: {op1 -> ecx: 8, memory -> ecx: 10, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      memory -> flags: 10, eax -> flags: 13, edx -> flags: 12}
    uncertain: true
    forms: ["vpcmpestri xmm, [m128], imm8"]
  - slots: 15
    uops: {MEM01: 1, MEM1: 1, FP2: 2}
    busy: {own: 3}
    latency: {op1 -> ecx: 8, op2 -> ecx: 8, eax -> ecx: 13, edx -> ecx: 12, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    uncertain: true
    forms: ["vpcmpestri xmm, xmm, imm8"]
  - slots: 16
    uops: {FP2: 3}
    latency: {op1 -> xmm0: 6, op2 -> xmm0: 6, eax -> xmm0: 11, edx -> xmm0: 10, op1 -> flags: 8,
      op2 -> flags: 8, eax -> flags: 13, edx -> flags: 12}
    forms: ["vpcmpestrm xmm, xmm, imm8"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2}
    busy: {own: 2}
    latency: {op1 -> xmm0: 6, memory -> xmm0: 8, op1 -> flags: 8, memory -> flags: 10}
    forms: ["vpcmpistrm xmm, [m128], imm8"]
  - slots: 6
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2}
    busy: {own: 2}
    latency: {op1 -> xmm0: 6, op2 -> xmm0: 6, op1 -> flags: 8, op2 -> flags: 8}
    forms: ["vpcmpistrm xmm, xmm, imm8"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1}
    busy: {own: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vperm2f128 ymm, ymm, [m256], imm8", "vperm2i128 ymm, ymm, [m256], imm8"]
  - slots: 1
    uops: {FP01: 1}
    busy: {own: 1}
    latency: 3
    uncertain: true
    forms: ["vperm2f128 ymm, ymm, ymm, imm8", "vperm2i128 ymm, ymm, ymm, imm8"]
  - slots: 6
    load: MEM02
    uops: {MEM012: 2, ALU01: 2, FP01: 2, ALU23: 2}
    latency: {op2 -> op1: 3, memory -> op1: 9}
    uncertain: true
    forms: ["vpermd ymm, ymm, [m256]", "vpermps ymm, ymm, [m256]"]
  - slots: 2
    uops: {FP01: 2}
    busy: {own: 1.25}
    latency: {op2 -> op1: 3, op3 -> op1: 8}
    forms: ["vpermd ymm, ymm, ymm", "vpermps ymm, ymm, ymm"]
  - slots: 6
    load: MEM02
    uops: {MEM012: 2, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2}
    latency: 7
    uncertain: true
    forms: ["vpermpd ymm, [m256], imm8", "vpermq ymm, [m256], imm8"]
  - slots: 2
    uops: {FP01: 1, FP12: 1}
    busy: {own: 1.25}
    latency: 6
    forms: ["vpermpd ymm, ymm, imm8", "vpermq ymm, ymm, imm8"]
  - slots: 42
    load: MEM02
    uops: {MEM02: 10, MEM1: 9, FP01: 19, ALU0: 6, FP2: 4}
    latency: {op1 -> op1: 8, memory -> op1: 19, index -> op1: 30, op3 -> op1: 19}
    uncertain: true
    forms: ["vpgatherdd ymm, [vsib_ymm], ymm"]
  - slots: 28
    load: MEM02
    uops: {MEM01: 1, MEM1: 5, ALU01: 4, FP12: 1, ALU0: 4, FP2: 4}
    latency: {op1 -> op1: 5, memory -> op1: 12, index -> op1: 16, op3 -> op1: 15}
    uncertain: true
    forms: ["vpgatherdq ymm, [vsib_xmm], ymm"]
  - slots: 18
    load: MEM02
    uops: {MEM012: 1, MEM02: 5, MEM1: 3, ALU01: 4, ALU0: 2, FP2: 2}
    latency: {op1 -> op1: 4, memory -> op1: 6, index -> op1: 14, op3 -> op1: 13}
    uncertain: true
    forms: ["vpgatherqq xmm, [vsib_xmm], xmm"]
  - slots: 27
    load: MEM02
    uops: {MEM012: 8, MEM1: 5, ALU01: 6, FP12: 1, ALU0: 3, FP2: 3}
    latency: {op1 -> op1: 5, memory -> op1: 13, index -> op1: 19, op3 -> op1: 15}
    uncertain: true
    forms: ["vpgatherqq ymm, [vsib_ymm], ymm"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 2, memory -> op1: 5}
    uncertain: true
    forms: ["vphaddd xmm, xmm, [m128]", "vphaddw xmm, xmm, [m128]", "vphaddw ymm, ymm, [m256]",
      "vphsubd xmm, xmm, [m128]", "vphsubw xmm, xmm, [m128]"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 2, memory -> op1: 5}
    uncertain: true
    forms: ["vphaddd ymm, ymm, [m256]", "vphsubd ymm, ymm, [m256]", "vphsubw ymm, ymm, [m256]"]
  - slots: 6
    load: MEM02
    uops: {ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    forms: ["vphaddsw xmm, xmm, [m128]", "vphsubsw xmm, xmm, [m128]"]
  - slots: 6
    load: MEM02
    uops: {MEM01: 1, ALU01: 2, FP01: 1, FP12: 1, ALU23: 2, FP2: 1}
    latency: {op2 -> op1: 2, memory -> op1: 4}
    uncertain: true
    forms: ["vphaddsw ymm, ymm, [m256]", "vphsubsw ymm, ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {FP12: 1, ALU23: 1, FP2: 1}
    latency: {op2 -> op1: 1, memory -> op1: 3}
    uncertain: true
    forms: ["vpinsrb xmm, xmm, [m8], imm8", "vpinsrd xmm, xmm, [m32], imm8",
      "vpinsrq xmm, xmm, [m64], imm8", "vpinsrw xmm, xmm, [m16], imm8"]
  - slots: 2
    uops: {FP12: 1, ALU23: 1, FP2: 1}
    latency: {op2 -> op1: 1, op3 -> op1: 4}
    forms: ["vpinsrb xmm, xmm, r32, imm8", "vpinsrd xmm, xmm, r32, imm8",
      "vpinsrq xmm, xmm, r64, imm8", "vpinsrw xmm, xmm, r32, imm8"]
  - slots: 1
    load: MEM02
    uops: {FP03: 1}
    latency: {op2 -> op1: 3, memory -> op1: 5}
    forms: ["vpmaddubsw xmm, xmm, [m128]", "vpmaddubsw ymm, ymm, [m256]",
      "vpmaddwd xmm, xmm, [m128]", "vpmaddwd ymm, ymm, [m256]", "vpmuldq xmm, xmm, [m128]",
      "vpmuldq ymm, ymm, [m256]", "vpmulhrsw xmm, xmm, [m128]", "vpmulhrsw ymm, ymm, [m256]",
      "vpmulhuw xmm, xmm, [m128]", "vpmulhuw ymm, ymm, [m256]", "vpmulhw xmm, xmm, [m128]",
      "vpmulhw ymm, ymm, [m256]", "vpmulld xmm, xmm, [m128]", "vpmulld ymm, ymm, [m256]",
      "vpmullw xmm, xmm, [m128]", "vpmullw ymm, ymm, [m256]", "vpmuludq xmm, xmm, [m128]",
      "vpmuludq ymm, ymm, [m256]", "vpsadbw xmm, xmm, [m128]", "vpsadbw ymm, ymm, [m256]"]
  - slots: 28
    uops: {MEM01: 3, MEM1: 3, ALU0123: 9, ALU01: 9, ALU0: 3, FP2: 3}
    store: MEM1
    latency: 6
    uncertain: true
    forms: ["vpmaskmovd [m128], xmm, xmm"]
  - slots: 1
    uops: {MEM1: 7, FP01: 12, FP03: 5, ALU23: 13, ALU0: 5, FP2: 6}
    store: MEM1
    latency: 12
    uncertain: true
    forms: ["vpmaskmovd [m256], ymm, ymm"]
  - slots: 20
    uops: {MEM01: 2, MEM1: 1, ALU01: 4, ALU0: 2, FP2: 1}
    store: MEM1
    latency: 3
    uncertain: true
    forms: ["vpmaskmovq [m128], xmm, xmm"]
  - slots: 29
    uops: {MEM01: 4, MEM1: 3, ALU0123: 9, ALU01: 9, ALU0: 3, FP2: 2}
    store: MEM1
    latency: 6
    uncertain: true
    forms: ["vpmaskmovq [m256], ymm, ymm"]
  - slots: 1
    uops: {ALU0123: 1}
    busy: {own: 1}
    latency: 5
    uncertain: true
    forms: ["vpmovmskb r32, ymm"]
  - slots: 1
    load: MEM02
    uops: {FP01: 1, FP12: 1}
    latency: 3
    uncertain: true
    forms: ["vpmovsxbd ymm, [m64]", "vpmovsxbq ymm, [m32]", "vpmovsxbw ymm, [m128]",
      "vpmovsxdq ymm, [m128]", "vpmovsxwd ymm, [m128]", "vpmovsxwq ymm, [m64]",
      "vpmovzxbd ymm, [m64]", "vpmovzxbq ymm, [m32]", "vpmovzxbw ymm, [m128]",
      "vpmovzxdq ymm, [m128]", "vpmovzxwd ymm, [m128]", "vpmovzxwq ymm, [m64]"]
  - slots: 2
    uops: {FP01: 1, FP12: 1}
    busy: {own: 1.25}
    latency: 4
    forms: ["vpmovsxbd ymm, xmm", "vpmovsxbq ymm, xmm", "vpmovsxbw ymm, xmm", "vpmovsxdq ymm, xmm",
      "vpmovsxwd ymm, xmm", "vpmovsxwq ymm, xmm", "vpmovzxbd ymm, xmm", "vpmovzxbq ymm, xmm",
      "vpmovzxbw ymm, xmm", "vpmovzxdq ymm, xmm", "vpmovzxwd ymm, xmm", "vpmovzxwq ymm, xmm"]
  - slots: 2
    load: MEM02
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: {op1 -> flags: 6, memory -> flags: 8}
    forms: ["vptest ymm, [m256]", "vtestpd ymm, [m256]", "vtestps ymm, [m256]"]
  - slots: 2
    uops: {ALU0123: 1, FP01: 1, ALU23: 1}
    busy: {own: 1}
    latency: 6
    uncertain: true
    forms: ["vptest ymm, ymm", "vtestpd ymm, ymm", "vtestps ymm, ymm"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 3, ALU01: 1, FP01: 1, FP12: 1, FP23: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 22
    uncertain: true
    forms: ["vsqrtpd xmm, [m128]"]
  - slots: 1
    uops: {MEM01: 3, ALU01: 1, FP01: 1, FP12: 1, FP23: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 20
    uncertain: true
    forms: ["vsqrtpd xmm, xmm", "vsqrtpd ymm, ymm", "vsqrtsd xmm, xmm, xmm"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 3, ALU01: 1, FP01: 1, FP12: 1, FP23: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: 23
    uncertain: true
    forms: ["vsqrtpd ymm, [m256]"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 5}
    latency: 16
    uncertain: true
    forms: ["vsqrtps xmm, [m128]"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 1, ALU0123: 2, FP01: 2}
    busy: {vector_divider: 5}
    latency: 17
    uncertain: true
    forms: ["vsqrtps ymm, [m256]"]
  - slots: 1
    uops: {MEM01: 1, ALU0123: 2, FP01: 2}
    busy: {vector_divider: 5}
    latency: 14
    uncertain: true
    forms: ["vsqrtps ymm, ymm"]
  - slots: 1
    load: MEM02
    uops: {MEM01: 3, ALU01: 1, FP01: 1, FP12: 1, FP23: 1, ALU23: 1}
    busy: {vector_divider: 8.5}
    latency: {op2 -> op1: 20, memory -> op1: 23}
    uncertain: true
    forms: ["vsqrtsd xmm, xmm, [m64]"]
  - slots: 1
    load: MEM02
    uops: {ALU0123: 1, FP01: 2}
    busy: {vector_divider: 5}
    latency: {op2 -> op1: 14, memory -> op1: 16}
    uncertain: true
    forms: ["vsqrtss xmm, xmm, [m32]"]
  - slots: 1
    uops: {MEM01: 9, ALU0123: 12, ALU01: 5, ALU23: 6, ALU0: 1}
    store: MEM01
    busy: {own: 15}
    latency: 15
    uncertain: true
    forms: ["vstmxcsr [m32]"]
  - slots: 28
    uops: {ALU0123: 14, ALU01: 8, ALU0: 2}
    latency: 0
    uncertain: true
    forms: ["vzeroall"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 1, ALU01: 2, ALU23: 2}
    store: MEM01
    busy: {own: 2}
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m16], r16", "xadd [m32], r32", "xadd [m64], r64", "xadd [m8], r8"]
  - slots: 6
    load: MEM012
    uops: {MEM012: 1, ALU01: 2, ALU23: 2}
    store: MEM01
    latency: {memory -> memory: 1, memory -> op2: 1, op2 -> op2: 2, memory -> flags: 1,
      op2 -> flags: 1}
    forms: ["xadd [m8], r8h"]
  - slots: 2
    uops: {ALU0123: 2}
    latency: 1
    forms: ["xadd r16, r16", "xadd r8, r8", "xchg r16, r16", "xchg r8, r8"]
  - slots: 2
    uops: {ALU0123: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 1, op1 -> flags: 1, op2 -> flags: 1}
    forms: ["xadd r32, r32", "xadd r64, r64"]
  - slots: 2
    uops: {ALU0123: 2}
    latency: 1
    uncertain: true
    forms: ["xadd r8, r8h", "xadd r8h, r8", "xadd r8h, r8h", "xchg r8, r8h", "xchg r8h, r8",
      "xchg r8h, r8h"]
  - slots: 11
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU01: 2, ALU23: 4}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 3, op2 -> op2: 8}
    forms: ["xchg [m16], r16"]
  - slots: 10
    load: MEM012
    uops: {MEM012: 2, MEM01: 1, ALU0123: 1, ALU01: 2, ALU23: 4}
    store: MEM01
    busy: {own: 8}
    latency: {memory -> memory: 1, memory -> op2: 3, op2 -> op2: 8}
    forms: ["xchg [m8], r8"]
  - slots: 3
    uops: {ALU0123: 2}
    latency: 1
    forms: ["xchg r16, ax"]
  - slots: 2
    latency: 0
    eliminated: true
    forms: ["xchg r32, eax", "xchg r32, r32", "xchg r64, r64", "xchg r64, rax"]
  - slots: 1
    busy: {own: 48}
    latency: {ecx -> edx: 50, ecx -> eax: 49}
    uncertain: true
    forms: ["xgetbv"]
  - slots: 10
    load: MEM012
    uops: {ALU23: 2}
    busy: {own: 2}
    latency: {rbx -> al: 5, al -> al: 6}
    forms: ["xlat"]
  - slots: 1
    load: MEM012
    store: MEM01
    latency: 128
    uncertain: true
    forms: ["xsave [m4608]"]
  - slots: 1
    load: MEM012
    store: MEM01
    latency: 127
    uncertain: true
    forms: ["xsave64 [m4608]"]
  - slots: 1
    store: MEM01
    busy: {own: 128}
    latency: 135
    uncertain: true
    forms: ["xsavec [m4608]", "xsavec64 [m4608]"]
  - slots: 1
    load: MEM012
    store: MEM01
    latency: 112
    uncertain: true
    forms: ["xsaveopt [m4608]", "xsaveopt64 [m4608]"]
  - slots: 1
    uops: {ALU23: 1}
    latency: 0
    uncertain: true
    forms: ["jmp"]
  - slots: 2
    uops: {ALU23: 1}
    store: MEM01
    latency: 0
    uncertain: true
    forms: ["call"]
  - slots: 1
    load: MEM012
    uops: {ALU23: 1}
    latency: 0
    uncertain: true
    forms: ["ret"]
