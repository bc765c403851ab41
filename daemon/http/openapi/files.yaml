paths:
  /v1/files:
    post:
      operationId: uploadFile
      summary: Store a file of up to 1 GiB, for the caller's requests to name
      requestBody:
        required: true
        content:
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        "201":
          description: The file, whether or not it was stored before.
          content:
            application/json: {schema: {$ref: "#/components/schemas/File"}}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /v1/files/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getFile
      summary: Whether the caller has the file with this SHA-256; it counts as a use
      responses:
        "200":
          description: Its name and size, without its content.
          content:
            application/json: {schema: {$ref: "#/components/schemas/File"}}
        default: *refusal

components:
  schemas:
    File:
      type: object
      required: [file, size]
      properties:
        file: {description: Its SHA-256., type: string, pattern: "^[0-9a-f]{64}$"}
        size: {type: integer}
