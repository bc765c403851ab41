components:
  schemas:
    Figure:
      description: >-
        For one pass through a snippet, one iteration of a loop, one call of a function, or one
        instruction of a form.
      type: object
      required: [value, low, high, source]
      properties:
        value: {type: number}
        low: {description: The start of a 95% interval., type: number}
        high: {description: Its end., type: number}
        source: {enum: [counter, timer, model, inferred]}
    OptionalFigure:
      oneOf: [{$ref: "#/components/schemas/Figure"}, {type: "null"}]
    Figures:
      description: By name. One that could not be had is null.
      type: object
      additionalProperties: {$ref: "#/components/schemas/OptionalFigure"}
    Quality: {description: A noisy result has a warning that says why., enum: [trusted, noisy]}
    Unavailable:
      description: Each figure that was asked for and is null.
      type: array
      items:
        type: object
        required: [what, reason]
        properties:
          what: {type: string}
          reason: {type: string}

    MeasuredListing:
      type: array
      items:
        type: object
        required: [offset, hex, text]
        properties:
          offset: {type: integer}
          hex: {type: string}
          text: {type: string}
          line: {description: Of the request's text., type: integer}
          executed:
            description: How often it ran in a pass, iteration or call, on average; null if unknown.
            type: [number, "null"]

    Measurement:
      type: object
      required: [cycles, quality, instructions, uops, resources, resource_groups, events, validation,
                 unavailable, warnings, listing, changes, syntax, region, loop_body, initial_state,
                 repetition, unroll, sampling, host]
      properties:
        cycles:
          description: Null only for the latency of a form that has none.
          $ref: "#/components/schemas/OptionalFigure"
        cycles_per_element:
          description: "`cycles` over the request's `elements`; null without those."
          $ref: "#/components/schemas/OptionalFigure"
        timed_cycles:
          description: What the timer gave in the same rounds, where a counter gave `cycles`; else null.
          $ref: "#/components/schemas/OptionalFigure"
        stride: {$ref: "#/components/schemas/Stride"}
        trips: {$ref: "#/components/schemas/Trips"}
        modes:
          description: >-
            The figures that the code has where they depend on a choice of the harness, and otherwise
            null. `cycles` is the typical one.
          type: [array, "null"]
          items:
            type: object
            required: [cycles, share, cause]
            properties:
              cycles: {type: number}
              share: {description: "How often it was seen, from 0 to 1.", type: number}
              cause: {type: string, examples: [alignment, copies, cache_placement]}
        quality: {$ref: "#/components/schemas/Quality"}
        instructions: {$ref: "#/components/schemas/OptionalFigure"}
        uops: {$ref: "#/components/schemas/OptionalFigure"}
        resources: {$ref: "#/components/schemas/Figures"}
        resource_groups:
          description: The resources that are sums of others.
          $ref: "#/components/schemas/Names"
        events: {$ref: "#/components/schemas/Figures"}
        validation:
          description: Counters that should stay near zero.
          $ref: "#/components/schemas/Figures"
        unavailable: {$ref: "#/components/schemas/Unavailable"}
        warnings: {$ref: "#/components/schemas/Notes"}
        listing:
          description: >-
            The code that was measured. It includes called functions, and its offsets may have gaps. For
            a `call` it is only that function, and is empty for one of the host's or of over 4 KiB.
          $ref: "#/components/schemas/MeasuredListing"
        changes: {description: Each change to the code., $ref: "#/components/schemas/Notes"}
        syntax: {enum: [intel, att, nasm, masm, null]}
        region:
          oneOf: [{$ref: "#/components/schemas/Region"}, {type: "null"}]
        loop_body: {description: The figures are for one iteration of a loop., type: boolean}
        initial_state: {$ref: "#/components/schemas/InitialState"}
        repetition:
          description: With `native` and no `loop_body`, the figures are for one call of a function.
          enum: [native, loop, duplicate]
        unroll: {type: integer}
        sampling:
          type: object
          required: [passes, rounds, clean_rounds, core_ghz]
          properties:
            passes: {description: One for each group of counters., type: integer}
            rounds: {type: integer}
            clean_rounds: {description: Those in which the core was quiet., type: integer}
            core_ghz: {type: [number, "null"]}
        samples:
          description: >-
            With `samples`; the cycles of one pass in each round behind `cycles`, up to 64 in all.
            Null where `cycles` comes from several runs, as for a form.
          type: [object, "null"]
          required: [clean, disturbed]
          properties:
            clean: {description: On a quiet core., type: array, items: {type: number}}
            disturbed: {description: Used for want of clean ones., type: array, items: {type: number}}
        host: {$ref: "#/components/schemas/Origin"}

        language: {description: Of source; the listing's lines are its own., enum: [c, c++]}
        nanoseconds: {description: Of a call., $ref: "#/components/schemas/Figure"}
        call:
          type: object
          required: [function, arguments, has_signature, cycles_on_same_data]
          properties:
            function: {description: Demangled., type: string}
            arguments: {type: array, items: {$ref: "#/components/schemas/CallValue"}}
            has_signature: {description: Debug information gave the function's type., type: boolean}
            cycles_on_same_data:
              description: Where calls on unchanging data take another time than `cycles`; else null.
              $ref: "#/components/schemas/OptionalFigure"
        returned:
          description: Of a call; the two return registers after the first call, in hex.
          type: object
          required: [integer, floating_point, value]
          properties:
            integer: {type: string}
            floating_point: {description: Its low 64 bits., type: string}
            value: {description: "As the function's type gives it, if it is known.", type: [string, "null"]}
        hottest_loop:
          description: Of a call; null if no loop has a fifth of its time.
          type: [object, "null"]
          required: [function, share, listing]
          properties:
            function: {description: "Or the library, where the code has no name.", type: string}
            share: {description: "Of the time, from a few dozen samples.", type: number}
            listing: {$ref: "#/components/schemas/MeasuredListing"}

        instruction: {description: Of a form; its name., type: string}
        measures: {description: Of a form; what `cycles` is., enum: [latency, inverse_throughput]}
        upper_bound: {description: Of a form; the truth may be below `cycles`., type: boolean}
        copies: {description: Of a form; how many of it the listing holds., type: integer}
        latencies:
          description: Of a form; one for each pair of operands.
          type: [array, "null"]
          items: {$ref: "#/components/schemas/Latency"}
        ports:
          description: Of a form, in `uops` mode.
          oneOf: [{$ref: "#/components/schemas/Ports"}, {type: "null"}]

        prediction:
          description: With `predict`; for the path that ran.
          oneOf: [{$ref: "#/components/schemas/Prediction"}, {type: "null"}]
        differences:
          description: With `predict`; one for each figure that both have.
          type: [array, "null"]
          items: {$ref: "#/components/schemas/Difference"}
        explanation:
          description: With `predict`.
          type: [object, "null"]
          required: [explained, sentence]
          properties:
            explained:
              description: False if the cycles are flagged, and null if the measurement is noisy.
              type: [boolean, "null"]
            sentence: {type: string}
        prediction_error:
          description: Why the last three are null.
          $ref: "#/components/schemas/Failure"

    CallValue:
      description: >-
        An argument, or a member of one. Only a buffer and `&{...}` have `address`, `size` and
        `written`.
      type: object
      required: [text]
      properties:
        text: {type: string}
        address: {description: In the first call., type: string}
        size: {description: In bytes., type: integer}
        written: {description: The first call changed it., type: boolean}
        members:
          description: What its braces hold.
          type: array
          items: {$ref: "#/components/schemas/CallValue"}
    Comparison:
      type: object
      required: [ratio, verdict, quality, pairs, a, b, host]
      properties:
        ratio:
          description: >-
            B's cycles over A's, for the work that `per` names. It is a lower bound if A's figure is
            an upper bound, and an upper bound if B's is.
          $ref: "#/components/schemas/Figure"
        per:
          description: >-
            The unit of equal work; `pass` also stands for an iteration or a call. It is null where there
            is none, and `ratio` then only divides the two figures.
          enum: [element, byte, pass, null]
        verdict: {enum: [a_faster, b_faster, same, unsure, null]}
        no_verdict:
          description: Why `verdict` is null.
          type: [object, "null"]
          required: [code, detail]
          properties:
            code: {enum: [unknown_work, upper_bound, different_measures]}
            detail: {type: string}
        quality: {$ref: "#/components/schemas/Quality"}
        mismatches:
          description: Only of two calls with the same arguments; how their results and buffers differ.
          type: array
          items:
            type: object
            required: [what, detail]
            properties:
              what: {type: string, examples: [returned, argument 1]}
              detail: {type: string}
        pairs: {description: The pairs of runs behind the ratio., type: integer}
        a: {$ref: "#/components/schemas/Measurement"}
        b: {$ref: "#/components/schemas/Measurement"}
        host: {$ref: "#/components/schemas/Origin"}

    Region:
      description: A marked region, a loop or a whole function.
      type: object
      required: [number, name, kind, instructions]
      properties:
        number: {type: integer, minimum: 1}
        name: {type: string}
        function: {type: string, description: 'The function that holds a loop, demangled.'}
        main: {description: Of a loop; it is the likely main loop of its function., type: boolean}
        depth: {description: Of a loop; 1 if no other holds it., type: integer}
        kind: {enum: [region, loop, function]}
        first_line: {type: integer}
        last_line: {type: integer}
        instructions: {type: integer}
    Stride:
      description: The bytes that a loop moves through its data in an iteration, where that is known.
      type: [number, "null"]
    Trips:
      description: Of a loop that ran as compiled, the trips of its two runs; otherwise null.
      type: [array, "null"]
      items: {type: integer}
    InitialState:
      type: object
      required: [registers, rewound, memory, denormals]
      properties:
        registers: {type: object, additionalProperties: {$ref: "#/components/schemas/Value"}}
        rewound:
          description: Registers that are put back on each iteration of the timing loop.
          $ref: "#/components/schemas/Names"
        memory:
          type: array
          items:
            type: object
            required: [address, size]
            properties:
              address: {$ref: "#/components/schemas/Hex"}
              size: {type: integer}
              seed: {description: Of a random fill., type: integer}
              file: {description: The SHA-256 of the file that filled it., type: string}
        denormals: {enum: [flush, keep]}
    Origin:
      description: What is needed to reproduce a result.
      type: object
      required: [cpu, core, core_type, mapping, mapping_hash, microcode, kernel, version]
      properties:
        cpu: {type: string}
        core: {type: integer}
        core_type: {enum: [performance, efficiency, low-power, null]}
        mapping: {type: [string, "null"]}
        mapping_hash: {type: [string, "null"]}
        microcode: {type: [string, "null"]}
        kernel: {type: string}
        version: {description: Of uopd., type: string}
    Latency:
      type: object
      required: [from, to, cycles, upper_bound]
      properties:
        from: {type: string}
        to: {type: string}
        cycles: {$ref: "#/components/schemas/Figure"}
        upper_bound: {type: boolean}
        shown: {description: If measured; this pair gives the result's `cycles`., type: boolean}
        quality: {$ref: "#/components/schemas/Quality"}
    Ports:
      type: object
      required: [value, sets, source, uncertain]
      properties:
        value: {type: string, examples: [1*p06+1*p15]}
        sets:
          type: array
          items:
            type: object
            required: [uops, ports]
            properties:
              uops: {type: integer}
              ports: {$ref: "#/components/schemas/Names"}
        source: {enum: [counter, inferred]}
        uncertain: {type: boolean}
    Difference:
      type: object
      required: [figure, measured, predicted, difference, tolerance, flagged]
      properties:
        figure: {type: string}
        measured: {type: number}
        predicted: {type: number}
        difference: {description: Predicted minus measured., type: number}
        tolerance: {type: number}
        flagged:
          description: >-
            The prediction is outside the interval by more than the tolerance, and the higher of the
            two is no upper bound.
          type: boolean
        measured_upper_bound: {description: The truth may be below `measured`., type: boolean}
        predicted_upper_bound: {description: The model's figure may be below `predicted`., type: boolean}
