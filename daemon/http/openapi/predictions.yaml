components:
  schemas:
    Prediction:
      description: Counts of cycles and entries are for the whole run that `summary` describes.
      type: object
      required: [cycles, uops, resources, pressure, limit, model, pipeline, unavailable, warnings,
                 listing, summary, bottleneck, timeline, stalls, dispatch, issue, schedulers, retire,
                 registers]
      properties:
        cycles:
          description: Null only for the latency of a form that has none.
          $ref: "#/components/schemas/OptionalFigure"
        uops: {$ref: "#/components/schemas/Figure"}
        uops_upper_bound:
          description: >-
            The CPU's counter may count a fused pair once where the model counts both parts, so it
            may read less than `uops`.
          type: boolean
        resources: {description: The mapping's., $ref: "#/components/schemas/Figures"}
        pressure: {$ref: "#/components/schemas/Pressure"}
        limit:
          type: object
          required: [kind, names, sentence]
          properties:
            kind: {enum: [dependency, port, front_end, queue, memory, unclear]}
            names: {description: "Registers, units or a queue.", $ref: "#/components/schemas/Names"}
            sentence: {type: string}
        sensitivity:
          description: The cycles with each resource or latency relaxed, least first. Null for LLVM.
          type: [array, "null"]
          items:
            type: object
            required: [what, cycles]
            properties: {what: {type: string}, cycles: {type: number}}
        front_end:
          description: Null for LLVM.
          type: [object, "null"]
          required: [source, starved, histogram]
          properties:
            source: {description: What delivers the uops., type: string}
            starved: {description: Cycles in which rename waited for it., type: integer}
            histogram: {description: Of uops delivered., $ref: "#/components/schemas/Histogram"}
        model: {$ref: "#/components/schemas/Model"}
        pipeline:
          type: object
          required: [load_queue, store_queue, width]
          properties:
            load_queue: {$ref: "#/components/schemas/AssumedSize"}
            store_queue: {$ref: "#/components/schemas/AssumedSize"}
            width: {$ref: "#/components/schemas/AssumedSize"}
          additionalProperties:
            description: Any other parameter that the request gave.
            type: object
            required: [size, source]
            properties: {size: {type: number}, source: {const: request}}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
        warnings: {$ref: "#/components/schemas/Notes"}
        listing: {type: array, items: {$ref: "#/components/schemas/PredictedInstruction"}}
        summary:
          type: object
          properties:
            passes: {type: integer}
            instructions: {type: integer}
            cycles: {type: integer}
            uops: {type: integer}
            dispatch_width: {type: integer}
            uops_per_cycle: {type: number}
            instructions_per_cycle: {type: number}
            block_throughput: {type: number}
        bottleneck: {$ref: "#/components/schemas/Bottleneck"}
        timeline:
          description: The cycle of each step of each instruction, up to cycle 1,000.
          type: [array, "null"]
          items:
            type: object
            required: [pass, instruction, dispatched, issued, executed, retired]
            properties:
              pass: {type: integer}
              instruction: {description: Its place in the listing., type: integer}
              delivered: {description: By the front end. Null for LLVM., type: [integer, "null"]}
              dispatched: {type: integer}
              issued: {type: integer}
              executed: {type: integer}
              retired: &count {type: [integer, "null"]}
        stalls:
          description: Cycles in which dispatch waited for each.
          type: [object, "null"]
          properties:
            registers: *count
            reorder_buffer: *count
            scheduler: *count
            load_queue: *count
            store_queue: *count
            group: *count
            other: *count
        dispatch: {description: Of uops dispatched., $ref: "#/components/schemas/Histogram"}
        issue: {description: Of uops issued., $ref: "#/components/schemas/Histogram"}
        schedulers:
          type: array
          items:
            type: object
            required: [name, size, average, most]
            properties: {name: {type: string}, size: *count, average: *count, most: *count}
        retire:
          description: The reorder buffer.
          type: [object, "null"]
          properties:
            size: *count
            average: *count
            most: *count
            histogram: {description: Of instructions retired., $ref: "#/components/schemas/Histogram"}
        registers: {$ref: "#/components/schemas/Renaming"}

        changes: {$ref: "#/components/schemas/Notes"}
        syntax: {enum: [intel, att, nasm, masm, null]}
        region:
          oneOf: [{$ref: "#/components/schemas/Region"}, {type: "null"}]
        loop_body: {type: boolean}
        stride: {$ref: "#/components/schemas/Stride"}
        trips: {$ref: "#/components/schemas/Trips"}

        instruction: {description: Of a form; its name., type: string}
        measures: {description: Of a form; what `cycles` is., enum: [latency, inverse_throughput]}
        upper_bound: {description: Of a form; the model's figure may be below `cycles`., type: boolean}
        copies: {description: Of a form; how many of it the listing holds., type: integer}
        latencies: {description: Of a form., type: array, items: {$ref: "#/components/schemas/Latency"}}

    Pressure:
      description: Busy cycles a pass, for each of the model's own units.
      type: object
      additionalProperties: {type: number}
    Histogram:
      description: The number of cycles that had 0, 1, 2 and so on.
      type: [array, "null"]
      items: {type: integer}
    Model:
      type: object
      required: [cpu, llvm_model, borrowed, borrowed_from, llvm_version, triple, mapping_hash, aliasing]
      properties:
        engine: {enum: [uopd, llvm]}
        cpu: {type: string}
        llvm_model: {type: [string, "null"]}
        borrowed: {description: LLVM used another CPU's model., type: boolean}
        borrowed_from: {type: [string, "null"]}
        llvm_version: {type: [string, "null"]}
        triple: {type: string}
        mapping_hash: {type: [string, "null"]}
        model_hash: {description: Of uopd's model., type: [string, "null"]}
        aliasing: {type: boolean}
    AssumedSize:
      description: A queue also has the `average` and `most` entries in use.
      type: object
      required: [size, source]
      properties:
        size: *count
        source: {enum: [request, mapping, model, unbounded]}
        average: *count
        most: *count
    PredictedInstruction:
      type: object
      required: [offset, hex, text, opcode, operands, llvm_text, uops, latency, throughput, pressure,
                 may_load, may_store, side_effects, waits]
      properties:
        offset: {description: Null for another architecture's code., type: [integer, "null"]}
        hex: {type: [string, "null"]}
        text: {type: string}
        line: {type: integer}
        executed: {description: As in a measurement., type: [number, "null"]}
        form: {description: Its name in uopd's model., type: [string, "null"]}
        opcode: {description: LLVM's name., type: [string, "null"]}
        operands: {description: LLVM's., type: [array, "null"], items: {type: string}}
        llvm_text: {type: [string, "null"]}
        uops: {type: integer}
        latency: {type: integer}
        throughput: {description: Cycles each., type: [number, "null"]}
        pressure: {$ref: "#/components/schemas/Pressure"}
        may_load: {type: boolean}
        may_store: {type: boolean}
        side_effects: {type: boolean}
        waits:
          description: Mean cycles in the timeline.
          type: [object, "null"]
          required: [queued, ready, retiring]
          properties: {queued: {type: number}, ready: {type: number}, retiring: {type: number}}
    Bottleneck:
      description: An in-order CPU's has no `units` or `chain`, and may be null.
      type: [object, "null"]
      required: [percent, units, chain]
      properties:
        percent:
          description: Of the cycles, with pressure on the backend and from each cause.
          type: object
          required: [backend, resources, dependencies, registers, memory]
          properties:
            backend: {type: number}
            resources: {type: number}
            dependencies: {type: number}
            registers: {type: [number, "null"]}
            memory: {type: [number, "null"]}
        units: {description: The same by unit., type: object, additionalProperties: {type: number}}
        chain:
          description: The critical sequence.
          type: array
          items:
            type: object
            required: [instruction, pass, waits_for, name, percent]
            properties:
              instruction: {description: Its place in the listing., type: integer}
              pass: {type: integer}
              waits_for: {enum: [register, memory, resource, null]}
              name: {type: [string, "null"]}
              percent: {description: For a resource; of the passes., type: [number, "null"]}
    Renaming:
      description: Register mappings created, and the most in use.
      type: [object, "null"]
      properties:
        created: *count
        most: *count
        files:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              size: *count
              created: *count
              most: *count
              moves:
                type: [object, "null"]
                properties:
                  candidates: *count
                  eliminated: *count
                  of_zero: *count
                  most_in_a_cycle: *count
