// A against B.
import { detailNotices, passName, workOf } from './details.js';
import { h } from './dom.js';
import { counted, cyclesOf, decimal, provenance, range } from './format.js';
import { listingPart } from './listing.js';
import { caveat, headline, noteList } from './result.js';
import { samplesPart } from './samples.js';
import { badge, notice, prose, section, table } from './widgets.js';

/** @param {Comparison} comparison */
function unitOfWork({ per, a }) {
    return `per ${per === 'element' || per === 'byte' ? per : passName(a)}`;
}

/**
 * @param {Comparison} comparison
 * @returns {[string, string]}
 */
export function verdictOf(comparison) {
    const { verdict, ratio, a, b } = comparison;
    const bound = a.upper_bound || b.upper_bound ? 'at least ' : '';
    if (verdict === 'b_faster') {
        return ['B is faster',
                ratio.value > 0 ? `${bound}${decimal(1 / ratio.value)}× as fast as A` : ''];
    }
    if (verdict === 'a_faster')
        return ['A is faster', `${bound}${decimal(ratio.value)}× as fast as B`];
    if (!verdict)
        return ['No verdict', ''];
    return [verdict === 'same' ? 'No difference' : 'Too noisy to tell', ''];
}

/**
 * Empty where the ratio says nothing of which is faster.
 * @param {Comparison} comparison
 */
function ratioSentence(comparison) {
    const { ratio, per, quality, a, b } = comparison;
    if (per === null || (a.upper_bound && b.upper_bound))
        return '';
    const bound = a.upper_bound ? 'at least ' : b.upper_bound ? 'at most ' : '';
    return `${caveat(quality)}B takes ${bound}${decimal(ratio.value)} of A's time ` +
        `${unitOfWork(comparison)}; 95% interval ${range(ratio)}`;
}

/** @param {Note} reason */
function noVerdictNotice({ code, detail }) {
    return notice('warn', 'Why there is no verdict', prose(detail),
                  code === 'unknown_work' &&
                      prose('Under each side\'s Options, set Elements to the units of work that ' +
                            'its figure covers.'));
}

/**
 * @param {Comparison} comparison
 * @returns {Child[]}
 */
export function comparisonParts(comparison) {
    const { quality, pairs, host, no_verdict: noVerdict } = comparison;
    const sides = [{ name: 'A', ...comparison.a }, { name: 'B', ...comparison.b }];
    const series = sides.flatMap(({ name, cycles, samples }) =>
        (cycles && samples ? [{ name, cycles, samples }] : []));
    const rows = sides.map(side => [
        side.name, cyclesOf(side), passName(side), side.cycles && range(side.cycles),
        side.uops ? decimal(side.uops.value) : '–', badge(side.quality)]);
    return [
        headline(...verdictOf(comparison), badge(quality), ratioSentence(comparison),
                 ...sides.map(side => workOf(side) && `${side.name}: ${workOf(side)}`)),
        noVerdict && noVerdictNotice(noVerdict),
        quality === 'noisy' && sides.every(side => side.quality === 'trusted') && notice(
            'warn', 'Why this is noisy',
            prose(`Each side had a quiet run, but the ${counted(pairs, 'pair')} of runs ` +
                  'were too few, or did not agree. Raise `budget_ms` under Options.')),
        ...(comparison.mismatches ?? []).map(
            ({ what, detail }) => notice('warn', `A and B differ: ${what}`, prose(detail))),
        ...sides.flatMap(side => detailNotices(side, `${side.name}: `)),
        ...sides.flatMap(side => noteList(side.warnings, 'warn', `${side.name}: `)),
        h('div', { class: 'columns' }, series.length > 0 && samplesPart(series),
          section('Best run of each',
                  table('numbers', ['Side', 'Cycles', 'Per', 'Interval', 'Uops', 'Verdict'],
                        rows))),
        ...sides.flatMap(side => noteList(side.changes, 'plain', `${side.name}: `)),
        h('div', { class: 'columns' }, sides.map(side => h(
            'div', { 'data-side': side.name },
            listingPart(side.hottest_loop?.listing ?? side.listing, null,
                        side.call ? {} : side.initial_state?.registers,
                        `${side.hottest_loop ? 'The hottest loop of' : 'What ran as'} ` +
                        side.name)))),
        h('p', { class: 'method muted' },
          `${provenance(host)}; ${counted(pairs, 'pair')} of runs.`),
    ];
}
