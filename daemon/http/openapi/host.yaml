paths:
  /v1/host:
    get:
      operationId: getHost
      summary: The machine, and who the caller is
      responses:
        "200":
          description: The first measuring core of the default type speaks for the host.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Host"}}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /v1/doctor:
    get:
      operationId: getDoctor
      summary: How fit the machine is for measuring
      responses:
        "200":
          description: The checks, and short trials on each core.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Checkup"}}
        default: *refusal
  /v1/llvm:
    get:
      operationId: getLlvm
      summary: The LLVM that makes this daemon's predictions
      responses:
        "200":
          description: Its version, and the `-mcpu` that it finds nearest to this host.
          content:
            application/json:
              schema:
                type: object
                required: [version, host_cpu]
                properties:
                  version: {type: string}
                  host_cpu: {type: [string, "null"]}
        default: *refusal
  /v1/llvm/tables/{cpu}:
    get:
      operationId: getLlvmTable
      summary: What LLVM's model of a mapped x86-64 CPU says of each form. It needs LLVM 21.
      parameters:
        - {name: cpu, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The model's resources, and the forms that it covers.
          content:
            application/json:
              schema:
                type: object
                required: [llvm_model, llvm_version, dispatch_width, resources, forms]
                properties:
                  llvm_model: {type: string}
                  llvm_version: {type: string}
                  dispatch_width: {type: integer}
                  resources:
                    type: object
                    additionalProperties:
                      type: object
                      required: [units, members]
                      properties:
                        units: {type: integer}
                        members: {$ref: "#/components/schemas/Names"}
                  forms:
                    type: object
                    additionalProperties:
                      type: object
                      required: [uops, latency, register_latency, throughput, resources]
                      properties:
                        uops: {type: integer}
                        latency: {type: integer}
                        register_latency: {description: Less its ReadAdvance., type: integer}
                        throughput: {type: number}
                        resources:
                          description: Its cycles on each, the enclosing groups included.
                          type: object
                          additionalProperties: {type: integer}
        default: *refusal
  /v1/instructions:
    get:
      operationId: listInstructions
      summary: The instruction forms that this host has
      parameters:
        - {name: q, in: query, description: A mnemonic or a pattern., schema: {type: string}}
        - name: llvm
          in: query
          description: Whether each form also says what LLVM calls it. It needs LLVM.
          schema: {type: boolean, default: false}
        - name: all
          in: query
          description: Whether to list the forms that this host lacks too.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: Those that match.
          content:
            application/json:
              schema:
                type: object
                required: [instructions]
                properties:
                  instructions: {type: array, items: {$ref: "#/components/schemas/Form"}}
        default: *refusal
  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      responses:
        "200":
          description: In its text format.
          content:
            text/plain: {schema: {type: string}}
        default: *refusal
  /:
    get:
      operationId: getPage
      summary: The web page
      security: []
      responses:
        "200":
          description: Its scripts and styles are under /page/, and may change with any version.
          content:
            text/html: {schema: {type: string}}
        default: *refusal
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the server answers, and has found no damage in its store
      security: []
      responses:
        "200":
          description: Both hold.
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {const: ok}}}
        default: *refusal
  /v1/openapi.json:
    get:
      operationId: getOpenApi
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json: {schema: {type: object, additionalProperties: true}}
        default: *refusal

components:
  schemas:
    Host:
      type: object
      required: [cpu, identity, mapping, pmu, architecture, cores, core_details, shares_core,
                 microcode, kernel, version, timer, queued, findings, mapping_errors, user]
      properties:
        cpu: {type: string}
        identity: {$ref: "#/components/schemas/Identity"}
        mapping: {type: [string, "null"]}
        pmu: {description: Whether hardware counters can be read., type: boolean}
        architecture: {enum: [x86_64, aarch64]}
        cores: {description: The measuring cores., type: array, items: {type: integer}}
        core_details:
          type: array
          items:
            type: object
            required: [core, cpu, identity, mapping, pmu]
            properties:
              core: {type: integer}
              cpu: {type: string}
              identity: {$ref: "#/components/schemas/Identity"}
              mapping: {type: [string, "null"]}
              pmu: {type: boolean}
        shares_core: {description: No core is left for housekeeping., type: boolean}
        microcode: {type: [string, "null"]}
        compilers:
          description: For a request's `compiler`, with the default first.
          type: array
          items: {type: string}
        kernel: {type: string}
        version: {type: string}
        timer:
          type: object
          required: [ghz, step_ticks]
          properties: {ghz: {type: number}, step_ticks: {type: number}}
        queued: {description: Unfinished jobs and items of batches of all users., type: integer}
        findings:
          description: What limits this host.
          type: array
          items:
            type: object
            required: [code, detail]
            properties: {code: {type: string}, detail: {type: string}, fix: {type: string}}
        mapping_errors: {$ref: "#/components/schemas/MappingErrors"}
        user:
          type: object
          required: [name, admin]
          properties: {name: {type: string}, admin: {type: boolean}}
    Identity:
      description: In the keys of a mapping's `match`. The first four are x86-64's, the next two Arm's.
      type: object
      properties:
        vendor: {type: string}
        family: {type: integer}
        model: {type: integer}
        stepping: {type: integer}
        implementer: {type: integer}
        part: {type: integer}
        core_type: {enum: [performance, efficiency, low-power]}
    Checkup:
      type: object
      required: [checks, noise]
      properties:
        checks:
          type: array
          items:
            type: object
            required: [name, status, detail, fix]
            properties:
              name: {type: string}
              status: {enum: [ok, warning, unknown]}
              detail: {type: string}
              fix: {type: [string, "null"]}
        noise:
          type: array
          items:
            type: object
            required: [core, trials, trusted, spread, least_ghz, most_ghz]
            properties:
              core: {type: integer}
              trials: {type: integer}
              trusted: {type: integer}
              spread: {description: Of the trials; a share of the slowest., type: [number, "null"]}
              least_ghz: {type: [number, "null"]}
              most_ghz: {type: [number, "null"]}
    Form:
      type: object
      required: [name, mnemonic, extension, skipped]
      properties:
        name: {type: string, examples: ["imul r64, r64"]}
        mnemonic: {type: string}
        extension: {type: string}
        skipped: {description: Why it cannot be measured., type: [string, "null"]}
        llvm:
          description: >-
            With `llvm=true`: one instruction of the form, as LLVM reads it. Null if the form is
            skipped, has a prefix such as `lock`, or is unknown to this LLVM.
          type: [object, "null"]
          required: [opcode, operands, hex]
          properties:
            opcode: {type: string, examples: [IMUL64rr]}
            operands: {$ref: "#/components/schemas/Names"}
            reads:
              description: The label of each operand that LLVM reads, in its order.
              type: array
              items: {type: [string, "null"]}
            hex: {type: string}
            text: {type: string}
