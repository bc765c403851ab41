// How a job of any kind ended: in full, and in a few words.
import { comparisonParts, verdictOf } from './comparison.js';
import { passName } from './details.js';
import { failureNotice } from './failure.js';
import { counted, cyclesOf, heading } from './format.js';
import { learningParts, probeParts, probeSummary, verificationParts,
    verificationSummary } from './procedure.js';
import { measurementParts, predictionParts } from './result.js';
import { settingsText } from './values.js';
import { badge, notice, prose } from './widgets.js';

/** @type {Record<string, (result: any) => Child[]>} */
const PARTS = { comparison: comparisonParts, prediction: predictionParts, learning: learningParts,
                probe: probeParts, verification: verificationParts };
/** @type {Record<string, (result: any) => string>} */
const SUMMARIES = { comparison: result => verdictOf(result)[0], probe: probeSummary,
                    verification: verificationSummary,
                    learning: result => `${result.forms} forms` };

/** @param {JobRequest} request */
function whatIf(request) {
    return settingsText(request?.pipeline ?? {});
}

/**
 * @param {Job} job
 * @param {import('./job_pane.js').Hooks} hooks
 * @param {string} [unpredicted] Why no prediction was asked for
 * @returns {Child[]}
 */
export function jobParts({ kind, request, result, error }, hooks, unpredicted) {
    if (error)
        return [failureNotice(error, hooks)];
    if (!result)
        return [notice('plain', 'Cancelled', prose('The job was stopped before it ended.'))];
    const [lead, ...rest] = PARTS[kind]?.(result) ?? measurementParts(result, unpredicted);
    const changes = whatIf(request);
    return [lead, changes && notice('plain', 'What if', prose(`The model has ${changes}.`)),
            ...rest];
}

/** @param {Job} job */
export function outcomeOf({ kind, request, result, error }) {
    if (error?.code === 'choose_loop')
        return `has ${counted(error.choices?.length ?? 0, 'loop')}`;
    if (error || !result)
        return error ? heading(error.code) : '';
    if (kind in SUMMARIES)
        return SUMMARIES[kind](result);
    if (!result.cycles)
        return 'no latency';
    const each = passName(result) === 'pass' ? '' : ` per ${passName(result)}`;
    const changes = kind === 'prediction' && whatIf(request);
    return `${cyclesOf(result)} cycles${result.measures === 'latency' ? ' of latency' : each}` +
        (changes ? `, if ${changes}` : '');
}

/** @param {Job} job */
export function verdictBadge({ kind, state, result, error }) {
    if (error?.code === 'choose_loop')
        return badge('cancelled', 'not run');
    if (result?.cycles === null)
        return badge(state);
    return badge(result && kind === 'prediction' ? 'predicted' : result?.quality ?? state);
}
