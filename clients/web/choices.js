// The loops or regions of a text, and the choice of the main loop.
import { h } from './dom.js';
import { counted } from './format.js';
import { button, notice } from './widgets.js';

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

/** The loops that the daemon last offered for each side's text. A lone snippet's side is ''. */
export class OfferedLoops {
    constructor() {
        /** @type {Map<string, {text: string, loops: Choice[]}>} */
        this.sides = new Map();
    }

    /** @param {Job} job One that wants a loop chosen */
    keep({ request, error }) {
        const side = error?.side ?? '';
        const { asm, hex } = side ? request[side] : request;
        this.sides.set(side, { text: asm ?? hex, loops: error?.choices ?? [] });
    }

    /**
     * A notice for each side whose text has other loops than the one that the job took.
     * @param {Job} job
     * @param {(region: string, side?: string) => void} choose
     */
    notices({ request, result, error }, choose) {
        return Array.from(error?.choices ? [] : this.sides, ([side, { text, loops }]) => {
            const own = side ? request?.[side] : request;
            const taken = (side ? result?.[side] : result)?.region;
            const others = loops.filter(each => each.number !== taken?.number);
            const what = own?.region === 'main' ? 'the likely main loop' : 'one loop';
            return (own?.asm ?? own?.hex) === text && notice(
                'plain', `${side ? side.toUpperCase() : 'This'} is ${what} of ${loops.length}`,
                h('div', { class: 'actions choices' },
                  choiceButtons(others, region => choose(region, side || undefined))));
        });
    }
}
