// A batch's results: a plot for a sweep, a row for each item, and its files.
import { getItems } from './api.js';
import { passName } from './details.js';
import { h } from './dom.js';
import { download, footer } from './footer.js';
import { counted, decimal, gist } from './format.js';
import { outcomeOf, verdictBadge } from './job_parts.js';
import { crossovers, LINE_LOOKS, plot } from './plot.js';
import { sweepNotices } from './sweep_notices.js';
import { settingsText, wholeText } from './values.js';
import { badge, button, legend, prose, section, table } from './widgets.js';

export const MOST_SHOWN = 1000;
const PAGE_ITEMS = 1000;

/** @param {Batch[]} batches @param {'total' | 'finished' | 'failed' | 'noisy' | 'cancelled'} key */
const sum = (batches, key) => batches.reduce((count, batch) => count + batch[key], 0);

/**
 * @param {Batch[]} batches
 * @returns {[string, number]}
 */
export function batchProgress(batches) {
    const [finished, total] = [sum(batches, 'finished'), sum(batches, 'total')];
    return [`${finished.toLocaleString('en')} of ${counted(total, 'item')}`, finished / total];
}

/** @param {Batch[]} batches */
export function batchSummary(batches) {
    const kinds = /** @type {const} */ (['noisy', 'failed', 'cancelled'])
        .filter(key => sum(batches, key));
    return [counted(sum(batches, 'total'), 'item'),
            ...kinds.map(key => `${sum(batches, key)} ${key}`)]
        .join(', ');
}

/** @param {Job[]} jobs The parameters that vary, with that of most values first */
function sweptOf(jobs) {
    /** @param {string} name */
    const count = name => new Set(jobs.map(job => job.request?.parameters?.[name])).size;
    const isSweep = jobs.every(job => job.request?.parameters);
    return Object.keys(isSweep && jobs[0]?.request.parameters || {})
        .filter(name => count(name) > 1).sort((a, b) => count(b) - count(a));
}

/**
 * A line for each side, and for each value of the other parameters.
 * @param {Job[][]} sides
 * @param {string[]} swept
 * @param {'cycles' | 'cycles_per_element'} key
 */
function linesOf(sides, [parameter, ...others], key) {
    /** @type {Map<string, import('./plot.js').Line>} */
    const lines = new Map();
    sides.forEach((jobs, side) => jobs.filter(job => job.result?.[key]).forEach(job => {
        const { parameters } = job.request;
        const name = [sides.length > 1 ? 'AB'[side] : '',
                      ...others.map(other => `${other}=${wholeText(parameters[other])}`)]
            .join(' ').trim();
        lines.set(name, lines.get(name) ?? { name, points: [] });
        lines.get(name)?.points.push({ x: parameters[parameter], figure: job.result[key], job,
                                       isNoisy: job.result.quality === 'noisy' });
    }));
    return Array.from(lines.values());
}

/**
 * @param {import('./plot.js').Line} line
 * @param {number} x
 */
function pointCell(line, x) {
    const point = line.points.find(each => each.x === x);
    return point ? [point.isNoisy && badge('noisy'), ' ',
                    h('a', { href: `#/jobs/${point.job.id}` }, decimal(point.figure.value))] : '–';
}

/**
 * @param {Job[][]} sides
 * @param {string[]} swept
 * @returns {Child[]}
 */
function sweepParts(sides, swept) {
    const results = sides.flat().flatMap(job => job.result ?? []);
    const hasElements = results.every(result => result.cycles_per_element);
    const key = hasElements ? 'cycles_per_element' : 'cycles';
    const lines = linesOf(sides, swept, key);
    if (!lines.length)
        return [];
    const unit = `Cycles per ${key === 'cycles' ? passName(results[0]) : 'element'}`;
    const xs = Array.from(new Set(lines.flatMap(line => line.points.map(point => point.x))));
    // The iterations of two loops need not do the same work.
    const areEqual = key !== 'cycles' || results.every(result => !result.loop_body);
    return [
        sides.length === 2 && lines.length === 2 && prose(
            areEqual ? crossovers(lines[0], lines[1], swept[0])
                : "These are for one iteration. Set each side's Elements to compare equal work."),
        h('div', { class: 'sweep' },
          section(unit, plot(lines, swept[0], unit), lines.length > 1 &&
                  legend(lines.map(({ name }, i) => [`line-${i % LINE_LOOKS}`, name]))),
          table('numbers points', [swept[0], ...lines.map(line => line.name || unit)],
                xs.map(x => [wholeText(x), ...lines.map(line => pointCell(line, x))]))),
    ];
}

/** @param {Job[]} jobs */
function itemTable(jobs) {
    return table('history', ['Code', 'Result', 'Verdict'], jobs.map(job => [
        h('a', { href: `#/jobs/${job.id}` }, gist(job.request) || `item ${job.index}`),
        outcomeOf(job), verdictBadge(job)]));
}

/** @param {unknown} value A spreadsheet must not take text for a formula */
function csvCell(value) {
    if (typeof value !== 'string')
        return String(value ?? '');
    const text = value.replace(/[\p{Control}\p{Bidi_Control}]/gu, '?')
        .replace(/^(?=\s*[-=+@])/, "'");
    return `"${text.replace(/"/g, '""')}"`;
}

/** @type {Record<string, {head: string, line: (job: Job) => string}>} */
const FORMATS = {
    csv: {
        head: 'batch,index,code,parameters,state,quality,cycles,low,high,upper_bound,' +
            'cycles_per_element,error\n',
        line: ({ batch, index, request, state, result, error }) => [
            batch, index, gist(request), settingsText(request?.parameters ?? {}), state,
            result?.quality, result?.cycles?.value, result?.cycles?.low, result?.cycles?.high,
            result?.upper_bound, result?.cycles_per_element?.value, error?.detail,
        ].map(csvCell).join(),
    },
    jsonl: { head: '', line: job => JSON.stringify(job) },
};

/**
 * @param {Batch[]} batches
 * @param {string} ending
 */
async function save(batches, ending) {
    const { head, line } = FORMATS[ending];
    const parts = [head];
    for (const { id, total } of batches) {
        for (let from = 0; from < total; from += PAGE_ITEMS) {
            const jobs = await getItems(id, from, PAGE_ITEMS);
            parts.push(jobs.map(job => `${line(job)}\n`).join(''));
        }
    }
    download(`${batches[0].id}.${ending}`, parts);
}

/**
 * @param {Batch[]} batches One, or the sweeps of A and B
 * @param {Job[][]} sides The first items of each
 * @returns {Child[]}
 */
export function batchParts(batches, sides) {
    const swept = sweptOf(sides.flat());
    const [{ label, total, created }] = batches;
    const title = sides.length > 1 ? `A and B, by ${swept.join()}` : label || 'A batch';
    return [
        h('div', { class: 'headline' }, h('h2', {}, title),
          h('p', { class: 'muted' }, batchSummary(batches),
            total > MOST_SHOWN && `. The first ${MOST_SHOWN} are shown, and the files have all.`)),
        ...swept.length ? [...sweepNotices(sides), ...sweepParts(sides, swept)]
            : [itemTable(sides.flat())],
        footer(`#/batches/${batches.map(batch => batch.id).join('+')}`, created,
               button('Save CSV', () => save(batches, 'csv'), 'quiet'),
               button('Save JSON Lines', () => save(batches, 'jsonl'), 'quiet')),
    ];
}
