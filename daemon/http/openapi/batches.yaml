paths:
  /v1/batches:
    post:
      operationId: submitBatch
      summary: Measure or predict many snippets; a bad item fails alone
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/idempotency_key"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              description: It needs either `items` or a `sweep`.
              properties:
                defaults: {$ref: "#/components/schemas/Request"}
                items: {type: array, maxItems: 500000, items: {$ref: "#/components/schemas/Request"}}
                sweep: &sweep
                  description: >-
                    In place of items, values by parameter. Each combination gives an item from the
                    defaults, and the last parameter changes fastest.
                  type: object
                  minProperties: 1
                  additionalProperties: {type: array, minItems: 1, items: {type: integer}}
                  examples: [{"n": [16, 32]}]
          application/x-ndjson: &lines
            schema:
              description: Each line is a request. The first may hold the defaults, and a sweep, instead.
              anyOf:
                - $ref: "#/components/schemas/Request"
                - type: object
                  required: [defaults]
                  properties:
                    defaults: {$ref: "#/components/schemas/Request"}
                    sweep: *sweep
          application/jsonl: *lines
      responses:
        "202":
          description: The batch. It is on the disk.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content: &batch_content
            application/json: {schema: {$ref: "#/components/schemas/Batch"}}
        default: {$ref: "#/components/responses/Refusal"}
    get:
      operationId: listBatches
      summary: A page of history, newest first
      parameters:
        - $ref: "#/components/parameters/label"
        - $ref: "#/components/parameters/search"
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/before"
      responses:
        "200":
          description: The page.
          content:
            application/json:
              schema:
                type: object
                required: [batches, next]
                properties:
                  batches: {type: array, items: {$ref: "#/components/schemas/Batch"}}
                  next: {description: The next page's path., type: [string, "null"]}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/batches/{id}:
    parameters: &id [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getBatch
      summary: A batch's progress
      parameters: &wait [{$ref: "#/components/parameters/wait"}]
      responses: &batch
        "200": {description: The batch., content: *batch_content}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: removeBatch
      summary: Remove a batch that has ended, with its items
      responses: *batch
  /v1/batches/{id}/cancel:
    parameters: *id
    post:
      operationId: cancelBatch
      summary: Cancel the unfinished items; results stay
      parameters: *wait
      responses: *batch
  /v1/batches/{id}/results:
    parameters: *id
    get:
      operationId: getBatchResults
      summary: The items' jobs as they stand, in input order
      parameters:
        - {name: from, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, description: All by default., schema: {type: integer, minimum: 0}}
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: A job on each line.
          content:
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Job"}}
        default: {$ref: "#/components/responses/Refusal"}

components:
  schemas:
    Batch:
      type: object
      required: [id, state, kind, user, label, created, ended, total, finished, failed, noisy,
                 cancelled, retrying, ready]
      properties:
        id: {type: string}
        state: {description: Done even if items failed., enum: [queued, running, done, cancelled]}
        kind: {const: batch}
        user: {type: string}
        label: {description: That of its defaults., type: [string, "null"]}
        created: {$ref: "#/components/schemas/Time"}
        ended: {$ref: "#/components/schemas/OptionalTime"}
        total: {type: integer}
        finished: {description: "With the failed, noisy and cancelled.", type: integer}
        failed: {type: integer}
        noisy: {type: integer}
        cancelled: {type: integer}
        retrying: {description: Unfinished items that have had an attempt., type: integer}
        ready: {description: Every item before this index has finished., type: integer}
