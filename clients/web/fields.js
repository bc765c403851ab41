// The request's fields that have a control of their own, and how their text becomes a value.
import { flagsText, readFlags, readParameters, readPipeline, settingsText } from './values.js';

/**
 * @typedef {object} Field
 * @property {string} title
 * @property {string} [hint]
 * @property {[string, string][]} [choices] The first is the default
 * @property {boolean} [isLong] It may have several lines
 * @property {(text: string) => JobRequest} [read] Without it, the text is the value
 * @property {(value: any) => string} [write]
 */

/** @param {string} name Text that is no number goes as it is, for the daemon to judge */
const numeric = name => (/** @type {string} */ text) =>
    ({ [name]: /^\d*\.?\d+$/.test(text) ? Number(text) : text });

/** @type {Record<string, Field>} */
export const FIELDS = {
    compiler: { title: 'Compiler', choices: [['', 'default']] },
    flags: { title: 'Flags', hint: '-O2 -march=native', read: text => ({ flags: readFlags(text) }),
             write: flagsText },
    call: { title: 'Call', hint: 'dot(f32[n], f32[n], n)' },
    parameters: { title: 'Parameters', hint: 'n=16..1M', read: readParameters,
                  write: settingsText },
    elements: { title: 'Elements', hint: 'n', read: numeric('elements') },

    mode: { title: 'Mode', choices: [['', 'cycles'], ['uops', 'uops and ports'],
                                     ['latency', 'latency'],
                                     ['inverse_throughput', 'inverse throughput']],
            write: value => (value === 'cycles' ? '' : value) },
    syntax: { title: 'Syntax', choices: [['', 'from the text'], ['intel', 'Intel'], ['att', 'AT&T'],
                                         ['nasm', 'NASM'], ['masm', 'MASM']] },
    region: { title: 'Region or loop', hint: 'name or number' },
    loop_body: { title: 'What to time', read: text => ({ loop_body: text === 'true' }),
                 choices: [['', 'from the code'], ['true', 'one iteration'],
                           ['false', 'all of it']] },
    repetition: { title: 'Repetition', choices: [['', 'from the code'], ['native', 'as compiled'],
                                                 ['loop', 'a loop of copies'],
                                                 ['duplicate', 'copies in a row'],
                                                 ['min', 'the faster of those']] },
    denormals: { title: 'Denormals',
                 choices: [['', 'default'], ['flush', 'flush'], ['keep', 'keep']] },
    unroll: { title: 'Copies', hint: 'by its size', read: numeric('unroll') },
    align: { title: 'Alignment', hint: 'in bytes', read: numeric('align') },
    events: { title: 'Events', hint: 'NAME, NAME',
              read: text => ({ events: text.split(',').map(each => each.trim()) }) },
    core: { title: 'Core', choices: [['', 'any']], read: numeric('core') },
    budget_ms: { title: 'Budget in ms', hint: '1000', read: numeric('budget_ms') },
    label: { title: 'Label', hint: 'for History' },

    engine: { title: 'Model', choices: [['', 'the best'], ['uopd', "uopd's"], ['llvm', "LLVM's"]] },
    cpu: { title: 'CPU, for Predict', choices: [['', 'this host']] },
    pipeline: { title: 'What if, for Predict', hint: 'load_queue=32', write: settingsText,
                read: text => ({ pipeline: readPipeline(text) }) },
    setup: { title: 'Set-up code', hint: 'It runs first, and is not timed.', isLong: true },
};

/** @type {Map<string, string>} */
const TITLES = new Map([['registers', 'Registers'], ['memory', 'Memory']]);
Object.entries(FIELDS).forEach(([name, { title }]) => TITLES.set(name, title));

/** @param {string} name Of a field, as the daemon's messages have it */
export function titleOf(name) {
    return TITLES.get(name);
}
