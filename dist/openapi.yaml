openapi: 3.1.0
info:
  title: Greenroom web service
  version: "1"
  description: Starts evaluations of a project's agents, and reads their results. `greenroom serve` runs it.
servers:
  - url: /
security:
  - token: []
paths:
  /api/agent/{project}/{agent}/evaluate:
    post:
      operationId: evaluate
      summary: Start a run of an agent, one of its suites or one case
      description: Replies as soon as the run has begun. Up to 64 runs may be in progress.
      parameters:
        - { name: project, in: path, required: true, schema: { type: string }, description: The name of the repository's folder. }
        - { name: agent, in: path, required: true, schema: { type: string } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              dependentRequired: { id: [suiteName] }
              properties:
                suiteName: { type: string, description: "A suite, or a published version such as `refunds@2`." }
                id: { type: [string, integer], description: A case of that suite. }
      responses:
        "200":
          description: The run has begun.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Started" }
        4XX: { $ref: "#/components/responses/Refused" }
  /api/agent/case/evaluation-status:
    get:
      operationId: evaluationStatus
      summary: The status of each enabled case of a run
      parameters:
        - { name: luName, in: query, required: true, schema: { type: string }, description: The project. }
        - { name: agentName, in: query, required: true, schema: { type: string } }
        - { name: runId, in: query, required: true, schema: { type: string } }
        - { name: suiteName, in: query, schema: { type: string }, description: Only this suite. }
        - { name: id, in: query, schema: { type: string }, description: Only this case. }
      responses:
        "200":
          description: A row for each case. It is never empty.
          content:
            application/json:
              schema: { type: array, minItems: 1, items: { $ref: "#/components/schemas/CaseStatus" } }
        4XX: { $ref: "#/components/responses/Refused" }
  /api/case/conversation:
    get:
      operationId: conversation
      summary: One attempt at a case, with its ratings
      parameters:
        - { name: sessionid, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: The conversation.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Conversation" }
        4XX: { $ref: "#/components/responses/Refused" }
  /api/runs/{runId}:
    get:
      operationId: run
      summary: A run as a whole, with its verdict
      parameters:
        - $ref: "#/components/parameters/runId"
      responses:
        "200": { $ref: "#/components/responses/Run" }
        4XX: { $ref: "#/components/responses/Refused" }
  /api/runs/{runId}/stop:
    post:
      operationId: stopRun
      summary: Stop a run, keeping the cases that have finished
      description: Replies once the run has ended. A run that has ended already is left as it is.
      parameters:
        - $ref: "#/components/parameters/runId"
      responses:
        "200": { $ref: "#/components/responses/Run" }
        4XX: { $ref: "#/components/responses/Refused" }
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: GREENROOM_TOKEN, or the token in the link that `greenroom serve` prints.
  parameters:
    runId: { name: runId, in: path, required: true, schema: { type: string } }
  responses:
    Run:
      description: The run.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Run" }
    Refused:
      description: |
        400 a malformed query or body; 401 a missing or wrong token; 403 another origin or host name;
        404 no such project, agent, suite, case, run or conversation; 409 the service is shutting down;
        413 a body over 32 MiB; 422 the project has a problem, or nothing selected is enabled; 429 too many runs.
      content:
        application/json:
          schema:
            type: object
            required: [message]
            properties:
              message: { type: string, description: "What was wrong, and what to do." }
  schemas:
    Started:
      type: object
      required: [message, runId]
      properties:
        message: { type: string }
        runId: { type: string, description: It is also the id of the run's batch. }
    CaseStatus:
      type: object
      required: [id, suiteName, process_status, evaluation_result, sessionid, error]
      properties:
        id: { type: string }
        suiteName: { type: string }
        process_status:
          enum: [running, completed, fail, stopped, unknown]
          description: |
            `running`: waiting or under way. `completed`: it has a result. `fail`: the agent, the judge or a hook ended in an
            error. `stopped`: the run was stopped or interrupted first. `unknown`: the run gave up before it reached the case.
        evaluation_result: { enum: [passed, failed, null], description: Null unless `completed`. }
        sessionid: { type: [string, "null"], description: "Of the attempt that the report shows, once the case has finished." }
        error: { type: [string, "null"] }
    Run:
      type: object
      required: [runId, startedAt, process_status, cases, settled, verdict, headline, counts, errors]
      properties:
        runId: { type: string }
        startedAt: { type: string, format: date-time }
        process_status: { enum: [running, completed, stopped] }
        cases: { type: integer }
        settled: { type: integer, description: The cases that are no longer waiting or under way. }
        verdict: { enum: [passed, failed, error, null], description: "The gate's, with `passRate` applied. Null while it runs." }
        headline: { type: [string, "null"] }
        counts:
          type: [object, "null"]
          properties:
            passed: { type: integer }
            failed: { type: integer }
            error: { type: integer }
            skipped: { type: integer }
            flaky: { type: integer }
        errors: { type: array, items: { type: string }, description: Faults of the run as a whole. }
    Conversation:
      type: object
      required: [sessionid, runId, agentName, suiteName, id, evaluation_result, error, overall, aggregates, criteria, conversation]
      properties:
        sessionid: { type: string }
        runId: { type: string }
        agentName: { type: string }
        suiteName: { type: string }
        id: { type: string }
        startedAt: { type: string, format: date-time }
        params: { type: object }
        evaluation_result:
          enum: [passed, failed, null]
          description: Of this attempt alone. A flaky case passes although the attempt that is shown failed.
        error: { type: [string, "null"] }
        overall: { type: [number, "null"], description: The mean of all 1-to-5 scores. }
        aggregates:
          type: object
          description: By dimension. Tokens, time and cost are in percent above their baseline.
          additionalProperties:
            allOf:
              - $ref: "#/components/schemas/Figures"
              - type: object
                required: [thresholds, level]
                properties:
                  thresholds: { $ref: "#/components/schemas/Figures" }
                  level: { enum: [green, amber, red, none] }
        criteria:
          type: array
          items:
            type: object
            properties: { text: { type: string }, passed: { type: boolean }, reason: { type: string } }
        conversation: { type: array, items: { $ref: "#/components/schemas/Turn" } }
    Figures:
      type: object
      properties: { min: { type: number }, average: { type: number }, max: { type: number } }
    Turn:
      type: object
      required: [user, answer, expected, ratings, assertions, toolCalls, performance]
      properties:
        user: { type: string }
        answer: { type: string }
        expected: { type: [string, "null"] }
        ratings:
          type: object
          description: By dimension.
          additionalProperties:
            type: object
            required: [score, reason]
            properties: { score: { type: number }, reason: { type: string } }
        assertions:
          type: array
          items:
            type: object
            properties:
              type: { type: string }
              expected: { type: string }
              found: { type: string }
              passed: { type: boolean }
              weight: { type: number }
        toolCalls:
          type: [array, "null"]
          description: Null when the agent does not report them.
          items:
            type: object
            properties: { name: { type: string }, arguments: {}, result: {}, error: { type: string } }
        performance:
          type: object
          required: [tokens, time, cost]
          description: Time is in milliseconds, and cost in US dollars.
          additionalProperties:
            type: object
            properties:
              actual: { type: [number, "null"] }
              baseline: { type: [number, "null"] }
              deviation: { type: [number, "null"], description: Percent above the baseline. }
              limit: { type: [number, "null"], description: The highest deviation allowed on one turn. }
