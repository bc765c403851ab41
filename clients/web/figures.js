// Measured figures beside predicted ones: as a table, and for the ports as bars.
import { h } from './dom.js';
import { decimal, range } from './format.js';
import { badge, legend, section, table } from './widgets.js';

/** Less pressure than this is an idle unit. */
const IDLE = 0.005;

/**
 * @typedef {{name: string, measured?: Figure | null, predicted?: Figure | null, isBound?: boolean,
 *     isPredictedBound?: boolean, isNoisy?: boolean}} Row
 */

/**
 * @param {Measurement | null} result
 * @param {string} name
 */
function differenceMark(result, name) {
    const differs = result?.differences?.some(each => each.figure === name && each.flagged);
    return differs && badge('differs');
}

/** @param {Figure | null | undefined} figure */
function cell(figure) {
    return figure
        ? h('span', { title: `${range(figure)}, by ${figure.source}` }, decimal(figure.value))
        : h('span', { class: 'muted', title: 'unavailable' }, '–');
}

/** @param {Latency} latency As `differences` names it */
const nameOf = ({ from, to }) => `latency ${from} -> ${to}`;

/**
 * @param {Measurement | null} result
 * @param {Prediction | null | undefined} prediction
 * @returns {Row[]}
 */
function figureRows(result, prediction) {
    const latencies = result?.latencies ?? prediction?.latencies ?? [];
    if (!latencies.length) {
        return [{ name: 'cycles', measured: result?.cycles, predicted: prediction?.cycles,
                  isBound: result?.upper_bound, isPredictedBound: prediction?.upper_bound },
                { name: 'uops', measured: result?.uops, predicted: prediction?.uops },
                { name: 'instructions', measured: result?.instructions }];
    }
    return latencies.map(latency => {
        const modelled = prediction?.latencies?.find(each => nameOf(each) === nameOf(latency));
        return {
            name: nameOf(latency),
            measured: result && latency.cycles,
            predicted: modelled?.cycles,
            isBound: latency.upper_bound,
            isPredictedBound: modelled?.upper_bound,
            isNoisy: latency.quality === 'noisy',
        };
    });
}

/**
 * @param {Measurement | null} result
 * @param {Prediction | null | undefined} prediction
 */
export function figuresPart(result, prediction) {
    const known = figureRows(result, prediction).filter(row => row.measured || row.predicted);
    const rows = known.map(({ name, measured, predicted, isBound, isPredictedBound, isNoisy }) => [
        [name.replace('->', '→'), ' ', differenceMark(result, name), isNoisy && badge('noisy')],
        ...result ? [[isBound && '≤ ', cell(measured)]] : [],
        ...prediction ? [[isPredictedBound && '≤ ', cell(predicted)]] : []]);
    const headings = ['Figure', ...result ? ['Measured'] : [], ...prediction ? ['Predicted'] : []];
    const ports = result?.ports;
    return rows.length > 0 && section(
        'Figures', table('numbers figures', headings, rows),
        ports && h('p', {}, 'Ports: ', h('code', {}, ports.value),
                   ` (${ports.source}${ports.uncertain ? ', uncertain' : ''})`));
}

/** @param {Figures} events */
export function eventsPart(events) {
    const rows = Object.entries(events).map(
        ([name, figure]) => [name, cell(figure), figure && range(figure)]);
    return rows.length > 0 &&
        section('Events', table('numbers', ['Event', 'Count', 'Interval'], rows));
}

/**
 * By the mapping's resources where any was counted, and otherwise by the model's own units.
 * @param {Measurement | null} result
 * @param {Prediction | null | undefined} prediction
 * @returns {{name: string, measured?: number, predicted?: number}[]}
 */
function pressures(result, prediction) {
    const resources = Object.entries(result?.resources ?? {});
    if (resources.some(([, figure]) => figure)) {
        return resources.map(([name, figure]) => (
            { name, measured: figure?.value, predicted: prediction?.resources[name]?.value }));
    }
    if (!prediction?.instruction)
        return Object.entries(prediction?.pressure ?? {})
            .map(([name, predicted]) => ({ name, predicted }));
    // A form's code has several copies of it, and may have other instructions between them.
    const mnemonic = prediction.instruction.replace('{evex} ', '').split(' ')[0];
    const own = prediction.listing.filter(each => each.text.split(' ')[0] === mnemonic);
    return Object.keys(prediction.pressure).map(name => ({
        name,
        predicted: own.reduce((sum, each) => sum + (each.pressure[name] ?? 0) / own.length, 0) }));
}

/**
 * @param {string} kind
 * @param {number | undefined} value
 * @param {number} full
 */
function bar(kind, value, full) {
    const filled = h('i', { class: kind });
    filled.style.width = `${100 * (value ?? 0) / full}%`;
    return h('div', { class: 'bar' }, h('span', { class: 'track' }, filled),
             h('span', { class: 'spoken' }, `${kind} `),
             value === undefined ? '–' : decimal(value, 2));
}

/**
 * @param {Measurement | null} result
 * @param {Prediction | null | undefined} prediction
 */
export function pressurePart(result, prediction) {
    const all = pressures(result, prediction);
    const busy = all.filter(each => Math.max(each.measured ?? 0, each.predicted ?? 0) >= IDLE);
    const kinds = /** @type {const} */ (['measured', 'predicted'])
        .filter(kind => all.some(each => each[kind] !== undefined));
    // A full bar is a unit that is busy in every cycle.
    const full = Math.max((result ?? prediction)?.cycles?.value ?? 0,
                          ...busy.flatMap(each => kinds.map(kind => each[kind] ?? 0)));
    const rows = busy.map(each => h(
        'li', {}, h('span', { title: each.name }, each.name, ' ',
                    differenceMark(result, each.name)),
        h('div', {}, kinds.map(kind => bar(kind, each[kind], full)))));
    const keys = legend(kinds.map(kind => [kind, kind]));
    const idle = all.length - busy.length;
    keys.append(h('span', {}, `a full bar is ${decimal(full)}`,
                  idle > 0 && `; ${idle} more idle`));
    return busy.length > 0 && section('Port pressure', h('ul', { class: 'bars' }, rows), keys);
}
