// What a sweep's plot does not show: failures, warnings, and whether A and B do the same.
import { h } from './dom.js';
import { counted, heading } from './format.js';
import { settingsText } from './values.js';
import { notice, prose } from './widgets.js';

/** @param {Job[]} jobs @param {number} total */
function placesOf([first, ...others], total) {
    if (others.length + 1 === total)
        return 'every point';
    const more = others.length ? ` and ${counted(others.length, 'other point')}` : '';
    return settingsText(first.request.parameters) + more;
}

/**
 * One for each code, in the words of its first point.
 * @param {Job[]} jobs
 * @param {string} side
 * @param {'bad' | 'warn'} tone
 * @param {(job: Job) => Note[]} notesOf
 */
function groupedNotices(jobs, side, tone, notesOf) {
    const codes = new Set(jobs.flatMap(notesOf).map(note => note.code));
    return Array.from(codes, code => {
        /** @param {Job} job */
        const noteOf = job => notesOf(job).find(note => note.code === code);
        const own = jobs.filter(noteOf);
        return notice(tone, `${heading(code)}${side} at ${placesOf(own, jobs.length)}`,
                      prose(noteOf(own[0])?.detail ?? ''),
                      h('a', { href: `#/jobs/${own[0].id}` }, 'Open that point'));
    });
}

/** @param {Job[][]} sides */
function resultsNotice([a, b]) {
    /** @param {Job | undefined} job */
    const argumentsOf = job => job?.request.call?.replace(/^[^(]*|\s/g, '');
    if (!b || !argumentsOf(a[0]) || argumentsOf(a[0]) !== argumentsOf(b[0]))
        return null;
    /** @param {Job} job @returns {string | undefined} */
    const returned = job => job?.result?.returned?.value;
    const differing = a.filter((job, i) => returned(job) && returned(b[i]) &&
                               returned(job) !== returned(b[i]));
    const [first] = differing;
    if (!first) {
        return h('p', { class: 'muted' }, 'To check that A and B write the same, compare them ' +
                 'with one value under Parameters.');
    }
    return notice('warn', `A and B give different results at ${placesOf(differing, a.length)}`,
                  prose(`At the first, A returns ${returned(first)}, and B returns ` +
                        `${returned(b[a.indexOf(first)])}.`));
}

/**
 * @param {Job[][]} sides
 * @returns {Child[]}
 */
export function sweepNotices(sides) {
    return [resultsNotice(sides), ...sides.flatMap((jobs, i) => {
        const side = sides.length > 1 ? ` in ${'AB'[i]}` : '';
        return [...groupedNotices(jobs, side, 'bad', job => (job.error ? [job.error] : [])),
                ...groupedNotices(jobs, side, 'warn', job => job.result?.warnings ?? [])];
    })];
}
