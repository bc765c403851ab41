components:
  schemas:
    ProbeRequest:
      type: object
      additionalProperties: false
      properties:
        parts:
          description: By default, all four. With none, it only calibrates, and can do so on Arm too.
          type: array
          items: {enum: [width, reorder_buffer, load_queue, store_queue]}
        core: &core {description: "By default, the first measuring core of the type.", type: integer}
        core_type: &type {$ref: "#/components/schemas/CoreType"}
        budget_ms: &budget {description: For each of its measurements., type: integer, default: 1000}
        label: {type: string}
    VerificationRequest:
      type: object
      additionalProperties: false
      properties:
        core: *core
        core_type: *type
        budget_ms: *budget
        label: {type: string}
    LearningRequest:
      type: object
      additionalProperties: false
      properties:
        name: {description: "Of the model; by default, that of the core's mapping.", type: string}
        mnemonics:
          description: Learn only these, and the few that the experiments are made of.
          type: array
          maxItems: 32
          items: {type: string}
        core: *core
        core_type: *type
        budget_ms: *budget
        label: {type: string}
    Learning:
      type: object
      required: [name, forms, classes, experiments, seconds, text, host]
      properties:
        name: {type: string}
        forms: {type: integer}
        classes: {type: integer}
        experiments: {type: integer}
        seconds: {type: integer}
        text: {description: The model's file., type: string}
        host: {$ref: "#/components/schemas/Origin"}
    Probe:
      description: A part that was asked for and not found is null, and is listed in `unavailable`.
      type: object
      required: [pipeline, calibration, curves, unavailable, warnings, host]
      properties:
        pipeline:
          description: The sizes that were found, as a mapping states them.
          type: object
          additionalProperties: {type: integer}
        calibration:
          description: In the keys of a mapping's. A rate that is not yet believed is null.
          type: object
          additionalProperties: {type: [number, "null"]}
        width: &part
          type: [object, "null"]
          required: [value, low, high, source]
          properties:
            value: {type: integer}
            low: {type: integer}
            high: {type: integer}
            source: {enum: [timer]}
            sustained: {description: Of the width; instructions per cycle., type: number}
        reorder_buffer: *part
        load_queue: *part
        store_queue: *part
        curves:
          type: object
          additionalProperties:
            type: object
            required: [points, step]
            properties:
              points:
                description: Pairs of fillers and cycles.
                type: array
                items: {type: array, items: {type: number}}
              step:
                description: The fillers at its bottom and its top.
                type: [array, "null"]
                items: {type: integer}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
        warnings: {$ref: "#/components/schemas/Notes"}
        host: {$ref: "#/components/schemas/Origin"}
    VerificationResult:
      type: object
      required: [findings, host]
      properties:
        findings:
          type: array
          items:
            type: object
            required: [mapping, counter, check, verdict, detail]
            properties:
              mapping: {type: string}
              counter: {type: string}
              check: {description: The name of the `verify` entry., type: [string, "null"]}
              verdict: {enum: [ok, unsure, wrong, uncounted, unchecked]}
              detail: {type: string}
        host: {$ref: "#/components/schemas/Origin"}
