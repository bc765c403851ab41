// A dot for each sample, stacked over its cycles, with the result and its interval behind.
import { svg } from './dom.js';
import { decimal, range } from './format.js';
import { legend, section } from './widgets.js';

const WIDTH = 360;
const MARGIN = 22;
const LANE = 76;
const AXIS = 20;
const DOT = 7;
/** The axis spans at least this share of the value, so that a tight cluster looks tight. */
const LEAST_SPAN = 0.03;

/** @typedef {{name?: string, cycles: Figure, samples: Samples}} Series */

/**
 * An axis that ends on round numbers.
 * @param {number[]} values
 */
function axisFor(values) {
    const least = Math.min(...values);
    const most = Math.max(...values);
    const span = Math.max(most - least, LEAST_SPAN * Math.abs(most), 1e-3);
    const power = 10 ** Math.floor(Math.log10(span / 4));
    const step = power * ([1, 2, 5].find(factor => power * factor >= span / 4) ?? 10);
    const slack = Math.max(0, span - (most - least)) / 2;
    const first = Math.floor((least - Math.min(slack, Math.max(least, 0))) / step);
    const count = Math.max(1, Math.ceil((most + slack) / step) - first);
    const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    return {
        ticks: Array.from({ length: count + 1 }, (_, i) => ((first + i) * step).toFixed(digits)),
        /** @param {number} value */
        place: value => Math.min(WIDTH - DOT, Math.max(
            DOT, MARGIN + (value / step - first) / count * (WIDTH - 2 * MARGIN))),
    };
}

/**
 * @param {Samples} samples
 * @param {(value: number) => number} place
 * @param {number} floor
 */
function dots(samples, place, floor) {
    /** @type {Map<number, number>} */
    const heights = new Map();
    const stacked = Object.entries(samples).flatMap(([kind, values]) => values.map(value => {
        const column = Math.round(place(value) / DOT);
        const level = heights.get(column) ?? 0;
        heights.set(column, level + 1);
        return { kind, value, column, level };
    }));
    const rise = Math.min(DOT, (LANE - 2 * DOT) / Math.max(...heights.values()));
    return stacked.map(({ kind, value, column, level }) => svg(
        'circle', { class: kind, cx: column * DOT, cy: floor - DOT * 0.7 - level * rise, r: 3 },
        svg('title', {}, `${value.toPrecision(4)} cycles, ${kind}`)));
}

/**
 * @param {Series} series
 * @param {number} index
 * @param {(value: number) => number} place
 */
function lane({ name, cycles, samples }, index, place) {
    const top = index * LANE + 4;
    const floor = (index + 1) * LANE;
    const middle = place(cycles.value);
    return svg('g', {},
               svg('rect', { class: 'interval', x: place(cycles.low), y: top, height: floor - top,
                             width: Math.max(1, place(cycles.high) - place(cycles.low)) }),
               svg('path', { class: 'estimate', d: `M${middle} ${top}V${floor}` }),
               svg('path', { class: 'axis', d: `M0 ${floor}H${WIDTH}` }),
               name && svg('text', { class: 'name', x: 0, y: top + 12 }, name),
               dots(samples, place, floor));
}

/** @param {number[]} values One far from the middle half, or negative, would ruin the axis */
function withoutOutliers(values) {
    const sorted = [...values].sort((a, b) => a - b);
    const [low, high] = [0.25, 0.75].map(share => sorted[Math.round(share * (sorted.length - 1))]);
    const reach = Math.max(3 * (high - low), LEAST_SPAN * high);
    return sorted.filter(value => value >= Math.max(low - reach, 0) && value <= high + reach);
}

/** @param {Series[]} all They share the axis */
export function samplesPart(all) {
    const typical = all.flatMap(({ cycles, samples }) => [
        cycles.value,
        ...withoutOutliers([...samples.clean, ...samples.disturbed, cycles.low, cycles.high])]);
    const { ticks, place } = axisFor(typical);
    const outliers = all.flatMap(({ samples }) => [...samples.clean, ...samples.disturbed]).filter(
        value => value < Number(ticks[0]) || value > Number(ticks[ticks.length - 1])).length;
    const floor = all.length * LANE;
    const spoken = all.map(({ name = '', cycles, samples }) =>
        `${name} ${samples.clean.length} clean and ${samples.disturbed.length} disturbed samples ` +
        `around ${decimal(cycles.value)} cycles, interval ${range(cycles)}`);
    /** @type {[string, string][]} */
    const keys = [['clean', 'on a quiet core'], ['interval', '95% interval']];
    if (all.some(({ samples }) => samples.disturbed.length))
        keys.splice(1, 0, ['disturbed', 'disturbed']);
    return section(
        'Samples, in cycles',
        svg('svg', { class: 'samples', viewBox: `0 0 ${WIDTH} ${floor + AXIS}`, role: 'img',
                     'aria-label': spoken.join('; ').trim() },
            ticks.map(tick => svg('path', { class: 'axis', d: `M${place(+tick)} ${floor}v4` })),
            ticks.map(tick => svg('text', { x: place(+tick), y: floor + 16 }, tick)),
            all.map((series, i) => lane(series, i, place))),
        legend(outliers ? [...keys, ['none', `${outliers} beyond the axis, at its ends`]] : keys));
}
