paths:
  /v1/measurements:
    post:
      operationId: measure
      summary: Measure a snippet or an instruction form
      parameters: &submitting
        - $ref: "#/components/parameters/wait_for_new_job"
        - $ref: "#/components/parameters/idempotency_key"
      requestBody: &request
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Request"}}
      responses: &submitted
        "200": {$ref: "#/components/responses/Job"}
        "202": {$ref: "#/components/responses/AcceptedJob"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/comparisons:
    post:
      operationId: compare
      summary: Measure two snippets in turn on one core
      parameters: *submitting
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/ComparisonRequest"}}
      responses: *submitted
  /v1/predictions:
    post:
      operationId: predict
      summary: Predict a snippet's cycles on any CPU that uopd or LLVM has a model of
      parameters: *submitting
      requestBody: *request
      responses: *submitted
  /v1/probes:
    post:
      operationId: probe
      summary: Find an x86-64 core's width and the sizes of its queues
      parameters: *submitting
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/ProbeRequest"}}
      responses: *submitted
  /v1/verifications:
    post:
      operationId: verify
      summary: Test whether the counters of a core's mapping count what it claims
      parameters: *submitting
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/VerificationRequest"}}
      responses: *submitted
  /v1/learnings:
    post:
      operationId: learn
      summary: Learn the model of an x86-64 core
      parameters: *submitting
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/LearningRequest"}}
      responses: *submitted
  /v1/jobs:
    get:
      operationId: listJobs
      summary: A page of history, newest first, without the items of batches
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
          description: The page, which ends early at 1 MiB.
          content:
            application/json:
              schema:
                type: object
                required: [jobs, next]
                properties:
                  jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {description: The next page's path., type: [string, "null"]}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/jobs/{id}:
    parameters: &id [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getJob
      summary: A job
      parameters: &wait [{$ref: "#/components/parameters/wait"}]
      responses: &job
        "200": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: removeJob
      summary: Remove a job that has ended
      responses: *job
  /v1/jobs/{id}/cancel:
    parameters: *id
    post:
      operationId: cancelJob
      summary: Cancel a job, unless it has ended
      parameters: *wait
      responses: *job
  /v1/jobs/{id}/rerun:
    parameters: *id
    post:
      operationId: rerunJob
      summary: Make a new job with the same request
      parameters: *submitting
      responses: *submitted

components:
  parameters:
    wait_for_new_job:
      name: wait
      in: query
      description: Most seconds to wait for the end. With 0 the status is always 202.
      schema: {type: number, minimum: 0, maximum: 3600, default: 60}
    label: {name: label, in: query, schema: {type: string}}
    search: {name: search, in: query, description: Part of a label., schema: {type: string}}
    user:
      name: user
      in: query
      description: Only an administrator may name another user.
      schema: {type: string}
    state: {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
    since:
      name: since
      in: query
      description: Created from this RFC 3339 time or UTC date.
      schema: {type: string}
    until:
      name: until
      in: query
      description: Created before this RFC 3339 time or UTC date.
      schema: {type: string}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    before:
      name: before
      in: query
      description: A place in the history, as found in `next`.
      schema: {type: integer}
  responses:
    Job:
      description: The job.
      content: &job_content
        application/json: {schema: {$ref: "#/components/schemas/Job"}}
    AcceptedJob:
      description: The job so far. It is on the disk.
      headers:
        Location: {$ref: "#/components/headers/Location"}
      content: *job_content
  schemas:
    State: {enum: [queued, running, done, failed, cancelled]}
    Job:
      type: object
      required: [id, state, kind, user, created, ended, request]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/State"}
        kind: {enum: [measurement, comparison, prediction, probe, verification, learning]}
        user: {type: string}
        created: {$ref: "#/components/schemas/Time"}
        ended: {$ref: "#/components/schemas/OptionalTime"}
        request:
          description: As it was sent, with a batch's defaults. That of a failed item can be any JSON.
        result:
          description: Of a job that is done, by its `kind`.
          oneOf:
            - $ref: "#/components/schemas/Measurement"
            - $ref: "#/components/schemas/Comparison"
            - $ref: "#/components/schemas/Prediction"
            - $ref: "#/components/schemas/Probe"
            - $ref: "#/components/schemas/VerificationResult"
            - $ref: "#/components/schemas/Learning"
        progress:
          description: Of a learning that is running.
          type: object
          required: [step, done, total]
          properties: {step: {type: string}, done: {type: integer}, total: {type: integer}}
        error: {$ref: "#/components/schemas/Failure"}
        batch: {description: Of an item; its batch's id., type: string}
        index: {description: Of an item; its place in the input., type: integer, minimum: 0}
        attempts: {description: Of an item., type: integer, minimum: 0}
    Failure:
      description: Why a job failed.
      type: object
      required: [code, detail]
      properties:
        code:
          description: Stable, unlike `detail`. A bad item of a batch has the refusal's code.
          type: string
          examples: [assembly_error, choose_region, fault, forbidden_syscall, timeout, no_model,
                     loop_not_reached, no_single_path]
        detail: {type: string}
        line: {description: Of the text., type: integer, minimum: 1}
        others:
          description: Up to four errors on other lines of the text.
          type: array
          items:
            type: object
            required: [line, detail]
            properties:
              line: {type: integer, minimum: 1}
              detail: {type: string}
        offset: {description: Of the instruction in the code., type: integer, minimum: 0}
        instruction: {type: string}
        signal: {type: string, examples: [SIGSEGV]}
        address: {$ref: "#/components/schemas/Hex"}
        choices:
          description: What `region` may name.
          type: array
          items: {$ref: "#/components/schemas/Region"}
        side: {description: Of a comparison., enum: [a, b]}
        host: {$ref: "#/components/schemas/Origin"}
