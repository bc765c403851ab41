// An editor with its options: one request.
import { BinaryChooser } from './binary.js';
import { h } from './dom.js';
import { Editor } from './editor.js';
import { marksOf } from './marks.js';
import { Options, settingsOf } from './options.js';
import { optionsOf } from './widgets.js';

/**
 * All that the user sees of it, whether or not that makes a request.
 * @typedef {{language: string, text: string, binary: import('./binary.js').Binary,
 *     settings: import('./options.js').Settings}} Input
 */

/** @type {[string, string][]} */
const LANGUAGES = [['asm', 'Assembly'], ['c', 'C'], ['c++', 'C++'], ['object', 'Binary'],
                   ['hex', 'Hex'], ['instruction', 'Form']];
/** The fields that hold code, and those that the page sets itself. */
const NOT_OPTIONS = ['asm', 'hex', 'instruction', 'source', 'language', 'object', 'samples',
                     'predict'];

/**
 * @param {JobRequest} stored A batch's failed item may have any JSON here
 * @returns {Input}
 */
export function inputOf(stored) {
    const request = stored?.constructor === Object ? stored : {};
    const field = ['hex', 'instruction', 'source', 'object'].find(name => request[name]) ?? 'asm';
    const options = Object.entries(request).filter(
        ([name, value]) => value !== null && !NOT_OPTIONS.includes(name));
    return {
        language: field !== 'source' ? field : request.language === 'c++' ? 'c++' : 'c',
        text: field === 'object' ? '' : String(request[field] ?? '').replace(/\r\n?/g, '\n'),
        binary: field === 'object' ? { object: request.object } : {},
        settings: settingsOf(Object.fromEntries(options)),
    };
}

export class Snippet {
    /**
     * @param {string} name
     * @param {boolean} predicts
     */
    constructor(name, predicts) {
        this.name = name;
        this.editor = new Editor(name);
        this.chooser = new BinaryChooser();
        this.options = new Options(predicts);
        this.language = h('select', { class: 'language', 'aria-label': `Language of ${name}` },
                          optionsOf(LANGUAGES));
        this.toolbar = h('div', { class: 'toolbar' }, h('h2', {}, name), this.language);
        this.element = h('section', { class: 'card snippet' }, this.toolbar, this.editor.element,
                         this.chooser.element, this.options.element);
        this.language.addEventListener('input', () => this.showLanguage());
        this.hasPickedLoop = false;
        /** @type {{by: string, generation: number, input: Input}[]} */
        this.steps = [];
    }

    showLanguage() {
        this.element.dataset.language = this.editor.language = this.language.value;
    }

    /** @param {() => void} listener For the user's changes */
    onEdit(listener) {
        this.editor.onChange((origin, replacesMost) => {
            if (origin === 'setValue')
                return;
            if (replacesMost && this.hasPickedLoop)
                this.pickLoop('');
            const step = this.steps.find(
                each => each.by === origin && this.editor.mirror.isClean(each.generation));
            if (step)
                this.input = { ...step.input, text: this.editor.text };
            listener();
        });
        for (const part of [this.chooser.element, this.options.element, this.language])
            part.addEventListener('input', listener);
    }

    /** @param {string} by So that an undo or a redo that leads here brings back the fields too */
    noteStep(by) {
        const generation = this.editor.mirror.changeGeneration(true);
        this.steps.unshift({ by, generation, input: { ...this.input, text: '' } });
    }

    /** @param {string} region It lasts until other code is pasted */
    pickLoop(region) {
        this.options.set('region', region);
        this.hasPickedLoop = Boolean(region);
    }

    /** @returns {Input} */
    get input() {
        return { language: this.language.value, text: this.editor.text, binary: this.chooser.binary,
                 settings: this.options.settings };
    }

    set input({ language, text, binary, settings }) {
        const isNewText = text !== this.editor.text;
        if (isNewText)
            this.noteStep('undo');
        this.language.value = language;
        this.showLanguage();
        this.editor.text = text;
        this.chooser.binary = binary;
        this.options.settings = settings;
        this.hasPickedLoop = Boolean(settings.texts.region);
        if (isNewText)
            this.noteStep('redo');
    }

    /** @returns {JobRequest} With any `sweep`. It may throw a Refusal */
    read() {
        const { value: language } = this.language;
        const { compiler, flags, ...others } = this.options.read();
        const fields = { ...others, samples: true };
        if (language === 'c' || language === 'c++')
            return { ...fields, source: this.editor.text, language, compiler, flags };
        if (language === 'object')
            return { ...fields, object: this.chooser.read() };
        if (language === 'instruction')
            return { ...fields, call: undefined, instruction: this.editor.text.trim() };
        if (language === 'hex')
            return { ...fields, call: undefined, hex: this.editor.text };
        return { ...fields, asm: this.editor.text };
    }

    /**
     * Marks the lines at fault or the lines that ran.
     * @param {Failure | undefined} error
     * @param {Choice | null} [region]
     */
    annotate(error, region) {
        this.editor.setMarks(marksOf(this.input, error, region));
    }
}
