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
 *     executed: number, retired: number | null}} Flight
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
 * @property {(Listed & {uops: number, latency: number})[]} listing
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
 *     quality: string, pairs: number, a: Measurement, b: Measurement, host: Origin}} Comparison
 * @typedef {{pipeline: Record<string, number>, unavailable: {what: string, reason: string}[],
 *     warnings: Note[], host: Origin}} Probe
 * @typedef {{findings: {counter: string, verdict: string, detail: string}[],
 *     host: Origin}} Verification
 * @typedef {{name: string, forms: number, classes: number, text: string, host: Origin}} Learning
 * @typedef {Note & {line?: number, side?: string, instruction?: string, signal?: string,
 *     address?: string, choices?: Choice[]}} Failure
 * @typedef {{id: string, kind: string, user: string, state: string, created: string,
 *     request: JobRequest, result?: any, error?: Failure}} Job
 * @typedef {{name: string, extension: string, skipped: string | null}} Form
 */

/**
 * @typedef {object} Host
 * @property {string} cpu
 * @property {string} architecture
 * @property {string | null} mapping
 * @property {boolean} pmu
 * @property {{core: number, cpu: string, mapping: string | null, pmu: boolean}[]} core_details
 * @property {number} queued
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
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(job?: Job) => void} enter Called when it is shown, with the job that a link names
 * @property {() => void} [submit] What Ctrl-Enter does
 */
