components:
  schemas:
    Request:
      description: >-
        It needs exactly one of `asm`, `hex`, `instruction`, `source` and `object`, unless `call` names
        a function of the host's C library.
      type: object
      additionalProperties: false
      properties:
        asm: {description: GNU assembler text., type: string, examples: ["imul rax, rax"]}
        hex:
          description: Machine code. It may have spaces, commas, `0x` and `\x`.
          type: string
        instruction:
          description: >-
            A form of /v1/instructions. It takes no `setup`, `registers`, `memory`, `region`,
            `loop_body` or `parameters`.
          type: string
          examples: ["imul r64, r64"]
        source: {description: C or C++ for the daemon's host to compile., type: string}
        language: {enum: [c, c++], default: c}
        files:
          description: The headers that the source includes, by relative path.
          type: object
          additionalProperties: {type: string}
        compiler: {description: One of the host's `compilers`; the first by default., type: string}
        flags:
          description: For the compiler, in place of `-O2 -march=native`.
          type: array
          maxItems: 128
          items: {type: string}
        object:
          description: >-
            An ELF object, shared library or program: in base64, as an uploaded `file` of up to
            256 MiB, or as the name of a `library` of the daemon's host.
          type: [string, object]
          additionalProperties: false
          properties:
            file: {type: string}
            library: {type: string, examples: [libz.so.1]}
        syntax: {description: Told from the text when absent., enum: [intel, att, nasm, masm]}
        mode:
          description: >-
            `uops` adds instructions, uops and every mapped resource. `latency` and
            `inverse_throughput` choose how an `instruction` is repeated.
          enum: [cycles, uops, latency, inverse_throughput]
          default: cycles
        region:
          description: >-
            The name or number of a marked region, or else the label or number of a loop. A
            function's plain or mangled name stands for its main loop, and "main" for the likely main
            loop of the text. An only region or loop needs none.
          type: [string, integer]
        loop_body:
          description: >-
            Whether the figures are for one iteration of a loop, or for all of the code, which for a
            function is one call. Told from the code when absent.
          type: boolean
        elements:
          description: >-
            The units of work in a pass, iteration or call. It gives `cycles_per_element`, and a comparison
            whose sides both have it is by the element. A string is the name of a parameter.
          type: [number, string]
          minimum: 0.000001
          maximum: 1000000000
        call:
          description: A function of the `source` or `object`, with its arguments.
          type: string
          examples: ["dot(f32[n], f32[n], n)"]
        parameters:
          description: >-
            Whole numbers by name. They are usable in `call` and `elements`, as symbols in assembly, and
            as macros in C where `call` does not use them.
          type: object
          propertyNames: {pattern: "^[A-Za-z_][A-Za-z0-9_]{0,63}$"}
          additionalProperties: {type: integer}
          examples: [{"n": 4096}]
        setup: {description: Untimed assembly that runs first., type: string}
        registers:
          type: object
          additionalProperties: {$ref: "#/components/schemas/Value"}
          examples: [{rax: "0x10", ymm1: {f32: 1.5}}]
        memory:
          type: array
          maxItems: 32
          items:
            type: object
            additionalProperties: false
            required: [address, size]
            properties:
              address: {type: [integer, string]}
              size: {description: In bytes., type: [integer, string]}
              fill: {$ref: "#/components/schemas/Fill"}
              seed:
                description: Of a random fill; the region's address by default.
                type: [integer, string]
                minimum: 0
                maximum: 9007199254740991
        denormals: {enum: [flush, keep], default: flush}
        repetition:
          description: >-
            As compiled, which is the default for a loop; copies in a loop, the default for other code;
            copies in a straight line; or the lower of those two.
          enum: [native, loop, duplicate, min]
        events:
          description: Further libpfm names or raw codes, or sums such as `r01a1 + r02a1`.
          type: array
          maxItems: 32
          items: {type: string}
        samples:
          description: Attach the cycles of each round, to plot them.
          type: boolean
          default: false
        budget_ms: {description: Most time on the core., type: integer, minimum: 1, default: 1000}
        unroll:
          description: Time this many copies and twice as many. Chosen when absent.
          type: integer
          minimum: 1
        align:
          description: >-
            Of the first copy; a power of two. Code that runs as compiled is tried at several
            alignments unless this is given.
          type: integer
          minimum: 1
          maximum: 4096
          default: 64
        core: {description: One of the host's `cores`., type: integer, minimum: 0}
        core_type: {$ref: "#/components/schemas/CoreType"}
        label: {description: A note of up to 256 bytes., type: string}
        predict:
          description: Attach the prediction to the measurement, or "only" predict.
          enum: [false, true, only]
          default: false
        cpu: {description: The CPU to predict for; this host's by default., type: string}
        engine:
          description: By default, uopd where it has a model of the CPU.
          enum: [uopd, llvm]
        pipeline:
          description: >-
            What the prediction is to assume. LLVM takes these three, and uopd any parameter of a
            model. A size of 0 is unbounded.
          type: object
          additionalProperties: {type: [number, boolean]}
          properties:
            load_queue: {type: integer, minimum: 0}
            store_queue: {type: integer, minimum: 0}
            width: {type: integer, minimum: 1}
        aliasing:
          description: In LLVM's prediction, each load waits for earlier stores.
          type: boolean
          default: false
        timeline:
          description: The passes in the prediction's timeline; 3 by default, and 0 in a batch.
          type: integer
          minimum: 0
          maximum: 10
    CoreType:
      description: >-
        On a hybrid CPU, the type of core to use. By default, it is the first of these that measures.
      enum: [performance, efficiency, low-power]
    Value:
      description: A whole number, a hex string, or lanes of one type that repeat.
      type: [integer, string, object]
      propertyNames: {enum: [f32, f64, i8, i16, i32, i64, u8, u16, u32, u64]}
      additionalProperties: {type: [number, string, array], items: {type: [number, string]}}
    Fill:
      description: >-
        A value, bytes in `hex` or an uploaded `file`, each of which repeats; "random" for random
        bytes; one lane type with "random" or "LOW..HIGH" for uniform values; or "chain" for a random
        cycle of pointers through the cache lines. By default each word points to the region's start.
      type: [integer, string, object]
      propertyNames: {enum: [f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, hex, file]}
      additionalProperties: {type: [number, string, array], items: {type: [number, string]}}
      examples: [{f32: 1.5}, {i32: "0..255"}, {hex: "0100"}, random]
    ComparisonRequest:
      type: object
      additionalProperties: false
      required: [a, b]
      properties:
        a: {$ref: "#/components/schemas/Request"}
        b: {$ref: "#/components/schemas/Request"}
