// Lines over a swept parameter, and where two of them cross.
import { svg } from './dom.js';
import { decimal } from './format.js';
import { wholeText } from './values.js';

const WIDTH = 640, HEIGHT = 280;
const LEFT = 52, RIGHT = 18, TOP = 12, BOTTOM = 40;
const MOST_TICKS = 9;
export const LINE_LOOKS = 4;

/**
 * @typedef {{x: number, figure: Figure, isNoisy: boolean, job: Job}} Point
 * @typedef {{name: string, points: Point[]}} Line
 */

/**
 * Logarithmic where the values span a wide range.
 * @param {number[]} values
 * @param {boolean} startsAtZero
 */
function scaleFor(values, startsAtZero) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const isLog = least > 0 && most / least > 16;
    const map = isLog ? Math.log : Number;
    const [from, to] = isLog || !startsAtZero ? [least, most] : [0, most * 1.05];
    /** @param {number} value */
    const share = value => (to > from ? (map(value) - map(from)) / (map(to) - map(from)) : 0.5);
    return { isLog, from, to, share };
}

/** @param {ReturnType<scaleFor>} scale */
function roundTicks({ isLog, from, to }) {
    const power = 10 ** Math.floor(Math.log10(isLog ? from : (to || 1) / 5));
    const step = power * ([1, 2, 5].find(factor => power * factor >= to / 5) ?? 10);
    const factors = to / from > 1000 ? [1] : [1, 2, 5];
    const all = Array.from({ length: 20 }, (_, i) =>
        (isLog ? factors.map(factor => factor * power * 10 ** i) : [i * step])).flat();
    return all.filter(tick => tick >= from && tick <= to).map(tick => Number(tick.toPrecision(3)));
}

/**
 * @param {Line[]} lines
 * @param {string} parameter
 * @param {string} unit
 */
export function plot(lines, parameter, unit) {
    const all = lines.flatMap(line => line.points);
    const xs = Array.from(new Set(all.map(point => point.x))).sort((a, b) => a - b);
    const across = scaleFor(xs, false), up = scaleFor(all.map(point => point.figure.value), true);
    /** @param {number} x */
    const left = x => LEFT + across.share(x) * (WIDTH - LEFT - RIGHT);
    /** @param {number} y */
    const top = y => HEIGHT - BOTTOM - up.share(y) * (HEIGHT - TOP - BOTTOM);
    const stride = Math.ceil(xs.length / MOST_TICKS);
    return svg(
        'svg', { class: 'plot', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img',
                 'aria-label': `${unit} by ${parameter}; the table below has the figures` },
        roundTicks(up).flatMap(tick => [
            svg('path', { class: 'grid', d: `M${LEFT} ${top(tick)}H${WIDTH - RIGHT}` }),
            svg('text', { class: 'y', x: LEFT - 8, y: top(tick) + 4 }, String(tick))]),
        xs.filter((_, i) => i % stride === 0).map(
            x => svg('text', { x: left(x), y: HEIGHT - BOTTOM + 18 }, wholeText(x))),
        svg('text', { x: (LEFT + WIDTH - RIGHT) / 2, y: HEIGHT - 4 }, parameter),
        lines.map(({ name, points }, i) => svg(
            'g', { class: `line-${i % LINE_LOOKS}` },
            svg('polyline',
                { points: points.map(p => `${left(p.x)},${top(p.figure.value)}`).join(' ') }),
            points.map(({ x, figure, isNoisy }) => svg(
                'circle', { class: isNoisy && 'noisy', cx: left(x), cy: top(figure.value), r: 3.5 },
                svg('title', {},
                    `${name} ${parameter}=${wholeText(x)}: ${decimal(figure.value)}`))))));
}

/**
 * Only trusted points whose intervals lie apart tell which is faster.
 * @param {Line} a
 * @param {Line} b
 * @param {string} parameter
 */
export function crossovers(a, b, parameter) {
    const leads = a.points.flatMap(({ x, figure, isNoisy }) => {
        const other = b.points.find(point => point.x === x);
        if (!other || isNoisy || other.isNoisy)
            return [];
        const leader = figure.high < other.figure.low ? a
            : other.figure.high < figure.low ? b : null;
        return leader ? [{ x, name: leader.name }] : [];
    });
    const turns = leads.filter((lead, i) => lead.name !== leads[i - 1]?.name);
    if (turns.length < 2)
        return turns.length ? `${turns[0].name} is faster at every point that tells them apart.`
            : 'No point tells them apart.';
    const later = turns.slice(1).map(({ x, name }) => `${name} from ${parameter}=${wholeText(x)}`);
    return `${turns[0].name} is faster at first, ${later.join(', ')}.`;
}
