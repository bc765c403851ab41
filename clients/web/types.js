// The API's documents, as far as the page reads them. Only the type checker loads this file.

/**
 * @typedef {{value: number, low: number, high: number, source: string}} Figure
 * @typedef {Record<string, Figure | null>} Figures
 * @typedef {{code: string, detail: string, fix?: string}} Note
 * @typedef {{what: string, reason: string}} Absence
 * @typedef {{offset?: number | null, hex: string | null, text: string, line?: number,
 *     executed?: number | null}} Listed
 * @typedef {{number: number, name: string, kind: string, first_line?: number, last_line?: number,
 *     function?: string, instructions: number, main?: boolean, depth?: number}} Choice
 * @typedef {{cpu: string, core: number, mapping: string | null, kernel: string}} Origin
 * @typedef {{clean: number[], disturbed: number[]}} Samples
 * @typedef {{from: string, to: string, cycles: Figure, upper_bound: boolean,
 *     quality?: string}} Latency
 * @typedef {{pass: number, instruction: number, dispatched: number, issued: number,
 *     delivered?: number | null, executed: number, retired: number | null}} Flight
 * @typedef {Record<string, any>} JobRequest A request's fields
 */

/**
 * @typedef {object} Prediction
 * @property {Figure | null} cycles
 * @property {Figure} uops
 * @property {Figures} resources
 * @property {Record<string, number>} pressure
 * @property {{sentence: string}} limit
 * @property {{cpu: string, llvm_version: string | null, borrowed_from: string | null}} model
 * @property {Flight[] | null} timeline
 * @property {(Listed & {uops: number, latency: number,
 *     pressure: Record<string, number>})[]} listing
 * @property {{what: string, cycles: number}[] | null} [sensitivity]
 * @property {{source: string, starved: number} | null} [front_end]
 * @property {{cycles: number, passes: number}} summary
 * @property {string} [instruction]
 * @property {Note[]} warnings
 * @property {boolean} [upper_bound]
 * @property {Latency[]} [latencies]
 * @property {number} [copies]
 */

/**
 * @typedef {object} Measurement
 * @property {Figure | null} cycles
 * @property {Figure | null} [cycles_per_element]
 * @property {number | null} [stride]
 * @property {{cycles: number, share: number, cause: string}[] | null} [modes]
 * @property {string} repetition
 * @property {string} quality
 * @property {Figure | null} instructions
 * @property {Figure | null} uops
 * @property {Figures} resources
 * @property {Figures} events
 * @property {Samples | null} [samples]
 * @property {Absence[]} unavailable
 * @property {Note[]} warnings
 * @property {Note[]} changes
 * @property {Listed[]} listing
 * @property {Choice | null} region
 * @property {boolean} loop_body
 * @property {{registers: Record<string, unknown>}} initial_state
 * @property {{rounds: number, core_ghz: number | null}} sampling
 * @property {Origin} host
 * @property {string} [language]
 * @property {Figure} [nanoseconds]
 * @property {{function: string, has_signature: boolean,
 *     cycles_on_same_data: Figure | null}} [call]
 * @property {{value: string | null, integer: string}} [returned]
 * @property {{function: string, share: number, listing: Listed[]} | null} [hottest_loop]
 * @property {string} [instruction]
 * @property {string} [measures]
 * @property {boolean} [upper_bound]
 * @property {number} [copies]
 * @property {Latency[] | null} [latencies]
 * @property {{value: string, source: string, uncertain: boolean} | null} [ports]
 * @property {Prediction | null} [prediction]
 * @property {Note} [prediction_error]
 * @property {{figure: string, flagged: boolean}[] | null} [differences]
 * @property {{explained: boolean | null, sentence: string} | null} [explanation]
 */

/**
 * @typedef {{ratio: Figure, per?: string | null, verdict: string | null, no_verdict?: Note | null,
 *     mismatches?: {what: string, detail: string}[],
 *     quality: string, pairs: number, a: Measurement, b: Measurement, host: Origin}} Comparison
 * @typedef {{pipeline: Record<string, number>, unavailable: {what: string, reason: string}[],
 *     warnings: Note[], host: Origin}} Probe
 * @typedef {{findings: {counter: string, verdict: string, detail: string}[],
 *     host: Origin}} Verification
 * @typedef {{name: string, forms: number, classes: number, text: string, host: Origin}} Learning
 * @typedef {Note & {line?: number, side?: string, instruction?: string, signal?: string,
 *     address?: string, choices?: Choice[], others?: {line: number, detail: string}[]}} Failure
 * @typedef {{id: string, kind: string, user: string, state: string, created: string,
 *     request: JobRequest, result?: any, error?: Failure, batch?: string, index?: number,
 *     progress?: {step: string, done: number, total: number}}} Job
 * @typedef {{id: string, kind: string, user: string, state: string, created: string,
 *     label: string | null, total: number, finished: number, failed: number, noisy: number,
 *     cancelled: number}} Batch
 * @typedef {{latency: number, throughput: number, load: string | null, store: string | null,
 *     uops: Record<string, number>, uncertain: boolean, forms: string[]}} FormClass
 * @typedef {{name: string, mnemonic: string, extension: string,
 *     skipped: string | null}} Form
 */

/**
 * @typedef {object} Host
 * @property {string} cpu
 * @property {string} architecture
 * @property {string | null} mapping
 * @property {boolean} pmu
 * @property {{core: number, cpu: string, mapping: string | null, pmu: boolean}[]} core_details
 * @property {number} queued
 * @property {string[]} compilers
 * @property {Note[]} findings
 * @property {{file: string, line: number, detail: string}[]} mapping_errors
 * @property {{name: string, admin: boolean}} user
 * @property {{ghz: number}} timer
 * @property {string | null} microcode
 * @property {string} kernel
 * @property {string} version
 */

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {{query: URLSearchParams, job?: Job, batches?: Batch[]}} Place
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(place: Place) => unknown} enter Called when it is shown, with what the address names
 * @property {() => void} [submit] What Ctrl-Enter does
 */
