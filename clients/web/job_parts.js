// How a job of any kind ended: in full, and in a few words.
import { comparisonParts, verdictOf } from './comparison.js';
import { passName } from './details.js';
import { failureNotice } from './failure.js';
import { counted, cyclesOf, heading } from './format.js';
import { learningParts, probeParts, probeSummary, verificationParts,
    verificationSummary } from './procedure.js';
import { measurementParts, predictionParts } from './result.js';
import { badge, notice, prose } from './widgets.js';

/** @type {Record<string, (result: any) => Child[]>} */
const PARTS = { comparison: comparisonParts, prediction: predictionParts, learning: learningParts,
                probe: probeParts, verification: verificationParts };
/** @type {Record<string, (result: any) => string>} */
const SUMMARIES = { comparison: result => verdictOf(result)[0], probe: probeSummary,
                    verification: verificationSummary,
                    learning: result => `${result.forms} forms` };

/**
 * @param {Job} job
 * @param {import('./job_pane.js').Hooks} hooks
 * @param {string} [unpredicted] Why no prediction was asked for
 * @returns {Child[]}
 */
export function jobParts({ kind, result, error }, hooks, unpredicted) {
    if (error)
        return [failureNotice(error, hooks)];
    if (!result)
        return [notice('plain', 'Cancelled', prose('The job was stopped before it ended.'))];
    return PARTS[kind]?.(result) ?? measurementParts(result, unpredicted);
}

/** @param {Job} job */
export function outcomeOf({ kind, result, error }) {
    if (error?.code === 'choose_loop')
        return `has ${counted(error.choices?.length ?? 0, 'loop')}`;
    if (error || !result)
        return error ? heading(error.code) : '';
    if (kind in SUMMARIES)
        return SUMMARIES[kind](result);
    if (!result.cycles)
        return 'no latency';
    const each = passName(result) === 'pass' ? '' : ` per ${passName(result)}`;
    return `${cyclesOf(result)} cycles${result.measures === 'latency' ? ' of latency' : each}`;
}

/** @param {Job} job */
export function verdictBadge({ kind, state, result, error }) {
    if (error?.code === 'choose_loop')
        return badge('cancelled', 'not run');
    if (result?.cycles === null)
        return badge(state);
    return badge(result && kind === 'prediction' ? 'predicted' : result?.quality ?? state);
}
