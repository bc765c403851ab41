paths:
  /v1/models:
    get:
      operationId: listModels
      summary: The models that uopd's simulator can use
      responses:
        "200":
          description: What is loaded. Faults in their files are listed with the mappings'.
          content:
            application/json:
              schema:
                type: object
                required: [models, host]
                properties:
                  models:
                    type: array
                    items:
                      type: object
                      required: [name, file, hash, match]
                      properties:
                        name: &text {type: string}
                        file: *text
                        hash: *text
                        match: &match {type: array, items: {$ref: "#/components/schemas/Match"}}
                  host: {description: The name of this host's model., type: [string, "null"]}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /v1/models/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getModel
      summary: One model
      responses: &model
        "200":
          description: The model.
          content:
            application/json: {schema: {$ref: "#/components/schemas/CoreModel"}}
        default: *refusal
  /v1/model-texts:
    post:
      operationId: readModel
      summary: Check the text of a model's file and give it as JSON, without loading it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              additionalProperties: false
              properties: {text: *text}
      responses: *model

components:
  schemas:
    CoreModel:
      type: object
      required: [name, file, hash, match, learnt, parameters, uncertain, ports, port_sets, classes]
      properties:
        name: *text
        file: {description: Empty for a text that was sent., type: string}
        hash: *text
        match: *match
        learnt:
          type: object
          properties:
            cpu: &optional {type: [string, "null"]}
            date: *optional
            uopd: *optional
            method: *optional
            experiments: {type: integer}
            seconds: {type: integer}
        parameters:
          description: By section and name. Null is a mechanism that the core lacks, or no bound.
          type: object
          additionalProperties:
            type: object
            additionalProperties: {type: [number, boolean, "null"]}
        uncertain: {description: Of the parameters., $ref: "#/components/schemas/Names"}
        ports: &names {$ref: "#/components/schemas/Names"}
        port_sets:
          type: object
          additionalProperties:
            type: object
            required: [ports, blocker]
            properties: {ports: *names, blocker: *optional}
        classes: {type: array, items: {$ref: "#/components/schemas/FormClass"}}
    FormClass:
      type: object
      required: [slots, load, uops, store, busy, latency, latencies, throughput, eliminated, fuses,
                 uncertain, domain, forms]
      properties:
        slots: {type: integer}
        load: *optional
        uops:
          description: On each port set, besides the load and the store.
          type: object
          additionalProperties: {type: integer}
        store: *optional
        busy: {description: Cycles on a serial unit., type: object, additionalProperties: {type: number}}
        latency: {description: The longest., type: integer}
        latencies:
          description: Null where every input has `latency` to every output.
          type: [array, "null"]
          items:
            type: object
            required: [from, to, cycles]
            properties: {from: *text, to: *text, cycles: {type: integer}}
        domain: {enum: [integer, float, null]}
        throughput: {description: Cycles for each independent copy., type: number}
        eliminated: {type: boolean}
        fuses: {type: boolean}
        uncertain: {type: boolean}
        forms: *names
