// The loops or regions of a text, and the choice of the main loop.
import { batchPath, get, getItems, isPending, post } from './api.js';
import { fill, h } from './dom.js';
import { counted, cyclesOf, gist, heading } from './format.js';
import { badge, button, section, table } from './widgets.js';

const MOST_MEASURED = 24;

/** @param {Choice} choice */
export function nameOf(choice) {
    const { name, kind, number } = choice;
    if (kind === 'function')
        return `function ${choice.function ?? 'without a name'}`;
    return (name || `${kind} ${number}`) + (choice.function ? ` in ${choice.function}` : '');
}

/** @param {Choice} choice */
export function describe(choice) {
    const { first_line: first, last_line: last, instructions, depth = 1, main } = choice;
    const lines = first ? `lines ${first} to ${last}, ` : '';
    return `${nameOf(choice)}: ${lines}${counted(instructions, 'instruction')}` +
        (depth > 1 ? `, depth ${depth}` : '') + (main ? ' (main)' : '');
}

/**
 * @param {Choice[]} choices
 * @param {(region: string) => void} choose
 */
export function choiceButtons(choices, choose) {
    return choices.map(each => button(describe(each), () => choose(String(each.number))));
}

/**
 * The request to send in place of one whose job wants a loop chosen, or null.
 * @param {Job} job
 * @returns {JobRequest | null}
 */
export function withMainLoop({ request, error }) {
    const side = error?.side;
    const own = side ? request[side] : request;
    if (error?.code !== 'choose_loop' || own.region)
        return null;
    const chosen = { ...own, region: 'main' };
    return side ? { ...request, [side]: chosen } : chosen;
}

/** @param {JobRequest | undefined} request What its loops depend on */
function codeOf(request) {
    const { asm, hex, source, object, compiler, flags } = request ?? {};
    return JSON.stringify([asm, hex, source, object, compiler, flags]);
}

/** @param {Job | undefined} job */
function resultCells(job) {
    const { result, error } = job ?? {};
    if (!result?.cycles)
        return [error ? heading(error.code) : '', ''];
    return [cyclesOf(result), badge(result.quality ?? 'predicted')];
}

/**
 * @param {Batch} sent It is cancelled once nobody waits for it
 * @param {AbortSignal} signal
 */
async function awaitBatch(sent, signal) {
    let batch = sent;
    while (isPending(batch) && !signal.aborted)
        batch = await get(`${batchPath(sent.id)}?wait=0.3`);
    if (isPending(batch))
        await post(`${batchPath(sent.id)}/cancel`).catch(() => null);
    return !signal.aborted;
}

/** The loops that the daemon last offered for each side's code. A lone snippet's side is ''. */
export class OfferedLoops {
    constructor() {
        /** @type {Map<string, {code: string, loops: Choice[]}>} */
        this.sides = new Map();
        /** @type {((jobs: Job[]) => void) | null} Fills in the lone snippet's list */
        this.showResults = null;
    }

    /** @param {Job} job One that wants a loop chosen */
    keep({ request, error }) {
        const side = error?.side ?? '';
        this.sides.set(side, { code: codeOf(side ? request[side] : request),
                               loops: error?.choices ?? [] });
    }

    /**
     * A list for each side whose code has other loops than the one that the job took.
     * @param {Job} job
     * @param {(region: string, side?: string) => void} choose
     */
    parts(job, choose) {
        this.showResults = null;
        const lists = Array.from(job.error?.choices ? [] : this.sides, ([side, { code, loops }]) =>
            codeOf(side ? job.request?.[side] : job.request) === code &&
                this.list(job, side, loops, region => choose(region, side || undefined)));
        // A stored job has no list of the loops that it did not take.
        const isUnlisted = job.result && job.request.region && !lists.some(Boolean);
        return isUnlisted ? [h('p', {}, button('Measure every loop', () => choose('')))] : lists;
    }

    /**
     * @param {Job} job
     * @param {string} side
     * @param {Choice[]} loops
     * @param {(region: string) => void} choose
     */
    list(job, side, loops, choose) {
        const result = side ? job.result?.[side] : job.result;
        const taken = loops.findIndex(each => each.number === result?.region?.number);
        const buttons = choiceButtons(loops, choose);
        buttons[taken]?.setAttribute('aria-current', 'true');
        const cells = loops.map(() => [h('span'), h('span')]);
        /** @param {(Job | undefined)[]} jobs */
        const show = jobs => cells.forEach((pair, i) => resultCells(
            i === taken ? { ...job, result } : jobs[i]).forEach((cell, j) => fill(pair[j], cell)));
        show([]);
        this.showResults = side ? null : show;
        const owner = side && `${side.toUpperCase()} has `;
        return section(owner + counted(loops.length, 'loop'),
                       table('numbers choices', ['Loop', 'Cycles per iteration', 'Verdict'],
                             buttons.map((each, i) => [each, ...cells[i]])));
    }

    /**
     * @param {Job} job Whose parts are shown
     * @param {AbortSignal} signal
     */
    async measureOthers({ kind, request, result }, signal) {
        const show = this.showResults;
        if (!show || !result)
            return;
        const own = { ...request, samples: undefined,
                      predict: kind === 'prediction' ? 'only' : undefined,
                      ...kind !== 'prediction' && { engine: undefined, pipeline: undefined } };
        const loops = this.sides.get('')?.loops.slice(0, MOST_MEASURED) ?? [];
        const items = loops.map(({ number }) => ({ ...own, region: String(number) }));
        const defaults = { label: `The loops of ${gist(request).slice(0, 60)}` };
        const batch = await post('/v1/batches', { defaults, items }).catch(() => null);
        if (batch && await awaitBatch(batch, signal))
            show(await getItems(batch.id, 0, items.length, signal));
    }
}
