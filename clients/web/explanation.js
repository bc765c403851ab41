// Why the model takes its time: the limit, and what would help.
import { h } from './dom.js';
import { decimal } from './format.js';
import { section, table } from './widgets.js';

const LEAST_GAIN = 0.005;

/** @param {Prediction} prediction For a form, `sensitivity` is about all its copies */
function passCycles({ cycles, copies = 1, latencies, summary }) {
    return latencies ? summary.cycles / summary.passes : (cycles?.value ?? 0) * copies;
}

/** @param {number} share */
function gainBar(share) {
    const filled = h('i', { class: 'predicted' });
    filled.style.width = `${100 * share}%`;
    return h('span', { class: 'track' }, filled);
}

/** @param {Prediction} prediction */
export function helpPart(prediction) {
    const cycles = passCycles(prediction);
    const trials = (prediction.sensitivity ?? []).map(({ what, cycles: relaxed }) =>
        ({ name: what.replace(/_/g, ' '), relaxed, gain: 1 - relaxed / cycles }));
    const rows = trials.filter(({ gain }) => gain >= LEAST_GAIN).map(({ name, relaxed, gain }) =>
        [name, decimal(relaxed), gainBar(gain), `${(100 * gain).toFixed(0)}% less`]);
    const useless = trials.filter(({ gain }) => gain < LEAST_GAIN).map(({ name }) => name);
    return trials.length > 0 && !prediction.instruction && section(
        'What would help, in the model',
        rows.length > 0 &&
            table('numbers help', ['Without this limit', 'Cycles', '', 'Gain'], rows),
        useless.length > 0 && h('p', { class: 'method muted' }, `No gain: ${useless.join(', ')}.`));
}

/** @param {Prediction} prediction */
export function frontEndSentence({ front_end: frontEnd, summary }) {
    if (!frontEnd || frontEnd.source === 'ideal')
        return null;
    const share = Math.round(100 * frontEnd.starved / summary.cycles);
    const waits = share ? `waits for it in ${share}% of cycles` : 'never waits for it';
    return h('p', { class: 'method muted' },
             `The code comes from the ${frontEnd.source.replace(/_/g, ' ')}, ` +
             `and dispatch ${waits}.`);
}
