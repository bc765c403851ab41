paths:
  /v1/mappings:
    get:
      operationId: listMappings
      summary: The mapped CPUs, and faults in their files
      responses: &catalog
        "200":
          description: What is loaded.
          content:
            application/json:
              schema:
                type: object
                required: [cpus, errors]
                properties:
                  cpus: {type: array, items: {$ref: "#/components/schemas/MappingSummary"}}
                  errors: {$ref: "#/components/schemas/MappingErrors"}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /v1/reload:
    post:
      operationId: reload
      summary: Read the mapping files now; for administrators
      responses: *catalog
  /v1/mappings/{cpu}:
    parameters: [{name: cpu, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getMapping
      summary: One mapping, resolved
      responses:
        "200":
          description: The mapping.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Mapping"}}
        default: *refusal
  /v1/events:
    get:
      operationId: listEvents
      summary: The events of this host's libpfm table, and the generic and software ones
      parameters: [{name: q, in: query, description: A word to look for., schema: {type: string}}]
      responses:
        "200":
          description: Those that match.
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties:
                  events: {$ref: "#/components/schemas/Events"}
        default: *refusal

components:
  schemas:
    MappingErrors:
      type: array
      items:
        type: object
        required: [file, line, detail]
        properties: {file: {type: string}, line: {type: integer}, detail: {type: string}}
    MappingSummary:
      type: object
      required: [name, file, line, hash, match, counters, pmu, llvm_model]
      properties:
        name: {type: string}
        file: {type: string}
        line: {type: integer}
        hash: {type: string}
        match: {type: array, items: {$ref: "#/components/schemas/Match"}}
        counters: {description: The counter set's name., type: [string, "null"]}
        pmu: {description: The libpfm table's name., type: [string, "null"]}
        llvm_model: {type: [string, "null"]}
    Match:
      description: An absent key matches anything.
      type: object
      properties:
        vendor: {type: string}
        family: &ranges {type: array, items: {type: string, examples: ["0x47", "0x30-0x3f"]}}
        model: *ranges
        stepping: *ranges
        implementer: *ranges
        part: *ranges
        core_type: {type: array, items: {enum: [performance, efficiency, low-power]}}
    Mapping:
      allOf:
        - $ref: "#/components/schemas/MappingSummary"
        - type: object
          required: [cycles, instructions, uops, resources, groups, validation, verify, model_units,
                     own_model_unit, calibration, pipeline, ports, uops_domain, model_uops_domain,
                     hybrid_pmu]
          properties:
            cycles: &sum {$ref: "#/components/schemas/Events"}
            instructions: *sum
            uops: *sum
            uops_domain:
              description: >-
                Whether `uops` counts a fused pair once, or each of its parts. Null where the mapping
                does not say.
              enum: &domains [fused, unfused, null]
            model_uops_domain:
              description: The same for LLVM's model of an instruction. Null stands for unfused.
              enum: *domains
            hybrid_pmu:
              description: The libpfm table of this type of core, which is used if libpfm detects it.
              type: [string, "null"]
            resources: {type: object, additionalProperties: *sum}
            groups: &groups {type: object, additionalProperties: {$ref: "#/components/schemas/Names"}}
            validation: {type: object, additionalProperties: *sum}
            verify: {type: array, items: {$ref: "#/components/schemas/VerifyEntry"}}
            model_units: *groups
            own_model_unit:
              description: A unit that tells this CPU's LLVM model from a borrowed one.
              type: [string, "null"]
            calibration:
              type: object
              required: [nops_per_cycle, loads_per_cycle, stores_per_cycle, integer_ops_per_cycle,
                         vector_ops_per_cycle, mixed_ops_per_cycle, multiply_latency,
                         straight_instructions, loop_instructions]
              properties:
                nops_per_cycle: {type: [number, "null"]}
                loads_per_cycle: {type: [number, "null"]}
                stores_per_cycle: {type: [number, "null"]}
                integer_ops_per_cycle: {type: [number, "null"]}
                vector_ops_per_cycle: {type: [number, "null"]}
                mixed_ops_per_cycle: {type: [number, "null"]}
                multiply_latency: {type: [number, "null"]}
                straight_instructions: &size {type: [integer, "null"]}
                loop_instructions: *size
            pipeline:
              type: object
              required: [width, reorder_buffer, load_queue, store_queue]
              properties: {width: *size, reorder_buffer: *size, load_queue: *size, store_queue: *size}
            ports: {$ref: "#/components/schemas/PortMap"}
    Events:
      description: >-
        A counter is the sum of its events. One of another architecture is not encoded, and has nulls.
      type: array
      items:
        type: object
        required: [event, type, config, config1]
        properties:
          event: {type: string}
          type: {description: As in perf_event_attr., type: [integer, "null"]}
          config: &config {oneOf: [{$ref: "#/components/schemas/Hex"}, {type: "null"}]}
          config1: *config
          description: {description: Only in /v1/events., type: string}
    VerifyEntry:
      description: A snippet with known counts.
      type: object
      required: [name, asm, expect]
      properties:
        name: {type: string}
        asm: {type: string}
        expect:
          type: object
          additionalProperties:
            type: object
            required: [low, high]
            properties: {low: {type: number}, high: {type: number}}
    PortMap:
      description: How the ports of a form are found.
      type: [object, "null"]
      required: [prefix, divider_turns, filler, blockers, counted_by]
      properties:
        prefix: {type: string}
        divider_turns: {type: integer}
        filler: {type: [string, "null"]}
        blockers:
          description: Forms that each keep a set of ports busy.
          type: array
          items:
            type: object
            required: [ports, form]
            properties: {ports: {type: string}, form: {type: string}, partner: {type: string}}
        counted_by:
          description: The ports of each resource.
          type: object
          additionalProperties: {type: string}
