// The instructions that ran, and the state that they started from.
import { wasSkipped } from './details.js';
import { h } from './dom.js';
import { counted, decimal } from './format.js';
import { highlight } from './highlight.js';
import { valueText } from './values.js';
import { badge, table } from './widgets.js';

const MOST_ROWS = 1000;
const OPEN_UP_TO = 40;

/** @param {Record<string, unknown>} registers */
function startingState(registers) {
    const values = Object.entries(registers).map(([name, value]) => `${name}=${valueText(value)}`);
    return values.length > 0 &&
        h('p', { class: 'method muted' }, 'Started from ', h('code', {}, values.join(' ')));
}

/** @param {Listed} instruction */
function timesRun(instruction) {
    const { executed: count } = instruction;
    if (wasSkipped(instruction))
        return badge('skipped', 'never');
    if (typeof count !== 'number')
        return '–';
    return Number.isInteger(count) ? String(count) : count < 5e-4 ? '<0.001' : decimal(count);
}

/** @param {Prediction['listing'][number] | undefined} predicted */
function modelCells(predicted) {
    return [predicted?.uops, predicted?.latency].map(value => String(value ?? '–'));
}

/**
 * @param {Listed[]} listing
 * @param {Prediction | null | undefined} prediction
 * @param {Record<string, unknown>} [registers]
 */
export function listingPart(listing, prediction, registers = {}, title = 'Listing',
                            open = listing.length <= OPEN_UP_TO) {
    // A prediction lists the path that ran. Code for another architecture has no offsets.
    const model = prediction &&
        new Map(prediction.listing.map((each, i) => [each.offset ?? i, each]));
    const isUneven = listing.some(({ executed }) => (executed ?? 1) !== 1);
    const rows = listing.slice(0, MOST_ROWS).map((each, i) => [
        String(each.line ?? ''), each.hex, highlight(each.text),
        ...isUneven ? [timesRun(each)] : [],
        ...model ? modelCells(model.get(each.offset ?? i)) : []]);
    const headings = ['Line', 'Bytes', 'Instruction', ...isUneven ? ['Times run'] : [],
                      ...model ? ['Model uops', 'Model latency'] : []];
    const drawn = table('listing', headings, rows);
    drawn.querySelectorAll('tbody tr').forEach(
        (row, i) => listing[i].line && row.setAttribute('data-line', String(listing[i].line)));
    return listing.length > 0 && h(
        'details', { class: 'part', open },
        h('summary', {}, `${title}: ${counted(listing.length, 'instruction')}`), drawn,
        listing.length > MOST_ROWS && h('p', { class: 'muted' }, 'Save JSON has the rest.'),
        startingState(registers));
}
