// A measurement or a prediction, from its headline down to the bytes that ran.
import { callOf, detailNotices, passName, workOf } from './details.js';
import { h, printable } from './dom.js';
import { helpPart } from './explanation.js';
import { eventsPart, figuresPart, pressurePart } from './figures.js';
import { counted, cyclesOf, heading, provenance, range } from './format.js';
import { listingPart } from './listing.js';
import { samplesPart } from './samples.js';
import { timelinePart } from './timeline.js';
import { badge, notice, prose } from './widgets.js';

/**
 * @param {string} value
 * @param {string} unit
 * @param {HTMLElement} verdict
 * @param {string[]} details A line each, unless it is empty
 */
export function headline(value, unit, verdict, ...details) {
    return h('div', { class: 'headline' },
             h('p', {}, h('b', { class: 'value' }, value), ' ', h('span', {}, unit), ' ', verdict),
             details.map(detail => detail && h('p', { class: 'muted' }, detail)));
}

/** @param {{measures?: string, loop_body?: boolean, repetition?: string}} result */
function unitOf(result) {
    if (result.measures)
        return result.measures === 'latency' ? 'cycles of latency' : 'cycles each, at best';
    return `cycles per ${passName(result)}`;
}

/** @param {string} quality */
export function caveat(quality) {
    return quality === 'noisy' ? 'Only an estimate. ' : '';
}

/** @param {Measurement} result */
function measuredHeadline(result) {
    const { cycles } = result;
    if (!cycles)
        return headline('–', unitOf(result), badge('unavailable'));
    return headline(cyclesOf(result), unitOf(result),
                    badge(result.quality),
                    `${caveat(result.quality)}95% interval ${range(cycles)}, by ${cycles.source}`,
                    workOf(result), callOf(result));
}

/**
 * @param {Note[]} notes
 * @param {'warn' | 'plain'} tone
 */
export function noteList(notes, tone, prefix = '') {
    return notes.map(note => notice(tone, prefix + heading(note.code), prose(note.detail)));
}

/** @param {Absence[]} absences Those with one reason share a notice */
function absenceList(absences) {
    return Array.from(new Set(absences.map(each => each.reason)), reason => {
        const names = absences.filter(each => each.reason === reason).map(each => each.what);
        const few = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
        const item = notice('plain', `Unavailable: ${few.join(', ')}`, prose(reason));
        item.title = printable(names.join(', '));
        return item;
    });
}

/** @param {Prediction} prediction */
function modelName({ model }) {
    const lender = model.borrowed_from ? `, borrowed from ${model.borrowed_from}` : '';
    const owner = model.llvm_version ? `LLVM ${model.llvm_version}` : 'uopd';
    return `${owner}'s model of ${model.cpu}${lender}`;
}

/** @param {Measurement} result */
function method({ host, sampling, prediction }) {
    const clock = sampling.core_ghz ? ` at ${sampling.core_ghz.toFixed(2)} GHz` : '';
    return h('p', { class: 'method muted' },
             `${provenance(host)}; ${counted(sampling.rounds, 'round')}${clock}.`,
             prediction && ` Predicted by ${modelName(prediction)}.`);
}

/** @param {Measurement} result A call's prediction is of its hottest loop */
function listings({ call, hottest_loop: loop, listing, prediction, initial_state: state }) {
    return [
        loop && listingPart(loop.listing, prediction, {},
                            `Hottest loop, with ${Math.round(100 * loop.share)}% of the time`,
                            true),
        listingPart(listing, call ? null : prediction, call ? {} : state?.registers,
                    call ? call.function : undefined, loop ? false : undefined),
    ];
}

/**
 * @param {Measurement} result
 * @param {string} [unpredicted] Why no prediction was asked for
 * @returns {Child[]}
 */
export function measurementParts(result, unpredicted = result.prediction_error?.detail) {
    const { prediction, explanation, cycles, samples } = result;
    const absences = unpredicted ? [{ what: 'prediction', reason: unpredicted }] : [];
    const isCompiled = Boolean(result.language || result.call);
    return [
        measuredHeadline(result),
        ...detailNotices(result),
        explanation && cycles && prose(explanation.sentence),
        ...noteList(result.warnings, 'warn'),
        prediction && helpPart(prediction),
        ...isCompiled ? listings(result) : [],
        h('div', { class: 'columns' },
          cycles && samples && samplesPart([{ cycles, samples }]),
          figuresPart(result, result.call ? null : prediction)),
        pressurePart(result.call ? null : result, prediction),
        eventsPart(result.events),
        prediction && timelinePart(prediction),
        ...absenceList([...result.unavailable, ...absences]),
        ...noteList(prediction?.warnings ?? [], 'plain', 'Model: '),
        ...noteList(result.changes, 'plain'),
        ...isCompiled ? [] : listings(result),
        method(result),
    ];
}

/**
 * @param {Prediction & {changes?: Note[], loop_body?: boolean, measures?: string}} prediction
 * @returns {Child[]}
 */
export function predictionParts(prediction) {
    return [
        headline(cyclesOf(prediction), unitOf(prediction),
                 badge('predicted'), `Not measured. By ${modelName(prediction)}`),
        prose(prediction.limit.sentence),
        ...noteList(prediction.warnings, 'warn'),
        helpPart(prediction),
        figuresPart(null, prediction),
        pressurePart(null, prediction),
        timelinePart(prediction),
        ...noteList(prediction.changes ?? [], 'plain'),
        listingPart(prediction.listing, prediction),
    ];
}
