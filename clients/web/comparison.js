// A against B.
import { h } from './dom.js';
import { counted, cyclesOf, decimal, provenance, range } from './format.js';
import { listingPart } from './listing.js';
import { caveat, headline, noteList } from './result.js';
import { samplesPart } from './samples.js';
import { badge, section, table } from './widgets.js';

/**
 * @param {Comparison} comparison
 * @returns {[string, string]}
 */
export function verdictOf({ verdict, ratio }) {
    if (verdict === 'b_faster')
        return ['B is faster', ratio.value > 0 ? `${decimal(1 / ratio.value)}× as fast as A` : ''];
    if (verdict === 'a_faster')
        return ['A is faster', `${decimal(ratio.value)}× as fast as B`];
    return [verdict === 'same' ? 'No difference' : 'Too noisy to tell', ''];
}

/**
 * @param {Comparison} comparison
 * @returns {Child[]}
 */
export function comparisonParts(comparison) {
    const { ratio, quality, pairs, host } = comparison;
    const sides = [{ name: 'A', ...comparison.a }, { name: 'B', ...comparison.b }];
    const series = sides.flatMap(({ name, cycles, samples }) =>
        (cycles && samples ? [{ name, cycles, samples }] : []));
    const rows = sides.map(side => [
        side.name, cyclesOf(side), side.cycles && range(side.cycles),
        side.uops ? decimal(side.uops.value) : '–', badge(side.quality)]);
    return [
        headline(...verdictOf(comparison), badge(quality),
                 `${caveat(quality)}B takes ${decimal(ratio.value)} of A's time; ` +
                 `95% interval ${range(ratio)}`),
        ...sides.flatMap(side => noteList(side.warnings, 'warn', `${side.name}: `)),
        h('div', { class: 'columns' }, series.length > 0 && samplesPart(series),
          section('Best run of each',
                  table('numbers', ['Side', 'Cycles', 'Interval', 'Uops', 'Verdict'], rows))),
        ...sides.flatMap(side => noteList(side.changes, 'plain', `${side.name}: `)),
        h('div', { class: 'columns' }, sides.map(({ name, listing, initial_state: state }) =>
            listingPart(listing, null, state?.registers, `What ran as ${name}`))),
        h('p', { class: 'method muted' },
          `${provenance(host)}; ${counted(pairs, 'pair')} of runs.`),
    ];
}
