// The model's pipeline, cycle by cycle: a row for each instruction of the first few passes.
import { h } from './dom.js';
import { frontEndSentence } from './explanation.js';
import { highlight } from './highlight.js';
import { legend, section } from './widgets.js';

const MOST_ROWS = 300;
const CYCLES_A_TICK = 5;
/** @type {[string, string][]} */
const KEYS = [['queued', 'waiting to issue'], ['executing', 'executing'],
              ['finished', 'waiting to retire'], ['retired', 'retired']];

/**
 * @param {string} look
 * @param {number} from
 * @param {number} to
 * @param {string} [text]
 */
function span(look, from, to, text) {
    const element = h('i', { class: look }, text);
    element.style.left = `calc(${from} * var(--cycle))`;
    element.style.width = `calc(${to - from} * var(--cycle))`;
    return to > from && element;
}

/**
 * @param {Flight} flight
 * @param {string} text
 * @param {number} cycles
 */
function row(flight, text, cycles) {
    const { pass, instruction, delivered, dispatched, issued, executed, retired } = flight;
    const story = `dispatched in cycle ${dispatched}, issued in ${issued}, done in ${executed}` +
        (retired === null ? '' : `, retired in ${retired}`);
    return h('div', { class: pass > 0 && instruction === 0 ? 'flight first' : 'flight' },
             h('code', { title: text }, highlight(text)),
             h('div', { class: 'lane', role: 'img', title: story, 'aria-label': story },
               span('decoded', delivered ?? dispatched, dispatched),
               span('queued', dispatched, issued), span('executing', issued, executed),
               span('finished', executed, retired ?? cycles),
               retired !== null && span('retired', retired, retired + 1)));
}

/** @param {Prediction} prediction */
export function timelinePart(prediction) {
    const { timeline, listing } = prediction;
    if (!timeline?.length)
        return null;
    const flights = timeline.slice(0, MOST_ROWS);
    const cycles = 1 + Math.max(...flights.map(each => each.retired ?? each.executed));
    const ticks = Array.from({ length: Math.ceil(cycles / CYCLES_A_TICK) }, (_, i) =>
        span('tick', i * CYCLES_A_TICK, i * CYCLES_A_TICK + 1, String(i * CYCLES_A_TICK)));
    const chart = h('div', { class: 'timeline scroller', tabindex: 0, role: 'group',
                             'aria-label': 'Timeline' },
                    h('div', { class: 'flight ruler' }, h('span', {}, 'cycle'),
                      h('div', { class: 'lane' }, ticks)),
                    flights.map(each => row(each, listing[each.instruction]?.text ?? '', cycles)));
    chart.style.setProperty('--cycles', String(cycles));
    const cut = timeline.length > MOST_ROWS ? `: the first ${MOST_ROWS} instructions` : '';
    return section(`Timeline, predicted${cut}`, chart,
                   legend(prediction.front_end ? [['decoded', 'decoded'], ...KEYS] : KEYS),
                   frontEndSentence(prediction));
}
