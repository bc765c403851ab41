// An editor with its options: one request.
import { h } from './dom.js';
import { Editor } from './editor.js';
import { Options } from './options.js';
import { draftOf, keepDraft } from './session.js';
import { optionsOf } from './widgets.js';

/** @type {[string, string][]} */
const LANGUAGES = [['asm', 'Assembly'], ['hex', 'Hex'], ['instruction', 'Form']];
/** The page sets these itself. */
const IMPLIED = ['samples', 'predict'];

/** @param {string} text As a textarea would hold it */
const withPlainLineEnds = text => text.replace(/\r\n?/g, '\n');

export class Snippet {
    /**
     * @param {string} name
     * @param {boolean} predicts
     */
    constructor(name, predicts) {
        this.name = name;
        this.editor = new Editor(name);
        this.options = new Options(predicts);
        this.language = h('select', { 'aria-label': `Language of ${name}` }, optionsOf(LANGUAGES));
        this.toolbar = h('div', { class: 'toolbar' }, h('h2', {}, name), this.language);
        this.element = h('section', { class: 'card snippet' },
                         this.toolbar, this.editor.element, this.options.element);
        for (const part of [this.editor.element, this.options.element, this.language])
            part.addEventListener('input', () => this.saveDraft());
    }

    code() {
        return { [this.language.value]: this.editor.text };
    }

    /** @returns {JobRequest} */
    read() {
        const isForm = this.language.value === 'instruction';
        return { ...this.options.read(), samples: true,
                 ...isForm ? { instruction: this.editor.text.trim() } : this.code() };
    }

    /** @param {JobRequest} stored A batch's failed item may have any JSON here */
    write(stored) {
        const request = stored?.constructor === Object ? stored : {};
        const languages = LANGUAGES.map(([name]) => name);
        this.language.value = languages.find(name => typeof request[name] === 'string') ?? 'asm';
        this.editor.text = String(request[this.language.value] ?? '');
        const fields = Object.entries(request).filter(
            ([name]) => !languages.includes(name) && !IMPLIED.includes(name));
        this.options.write(Object.fromEntries(fields));
    }

    /** What was last typed outlasts a reload, an example and a link. */
    saveDraft() {
        const draft = { request: { ...this.options.chosen(), ...this.code() },
                        more: this.options.more.value };
        keepDraft(this.name, draft);
    }

    /** @returns {boolean} Whether there was one */
    restoreDraft() {
        const draft = draftOf(this.name);
        if (draft) {
            this.write(draft.request);
            this.options.more.value = draft.more;
            this.options.summarise();
        }
        return Boolean(draft);
    }

    /**
     * Marks the line at fault or the lines that ran, unless the text has changed since.
     * @param {JobRequest} request
     * @param {Failure | undefined} error
     * @param {Choice | null | undefined} region
     */
    annotate(request, error, region) {
        if (withPlainLineEnds(String(request?.asm ?? '')) !== this.editor.text)
            return;
        if (error?.line) {
            const text = error.detail.replace(/^line \d+: /, '')
                .replace(`${error.instruction}: `, '');
            this.editor.setMark({ first: error.line, last: error.line, kind: 'error', text });
        } else if (region?.first_line && region.last_line) {
            const { first_line: first, last_line: last } = region;
            this.editor.setMark({ first, last, kind: 'region' });
        } else {
            this.editor.setMark(null);
        }
    }
}

/**
 * A menu of examples, which can also bring back what they replaced.
 * @param {string[]} names
 * @param {(name: string) => void} load
 * @param {Snippet[]} snippets
 */
export function examplesMenu(names, load, snippets) {
    const DRAFT = 'What you last typed';
    const menu = h('select', { 'aria-label': 'Examples', class: 'examples' },
                   h('option', { value: '', disabled: true, selected: true }, 'Examples…'),
                   optionsOf([...names, DRAFT].map(name => [name, name])));
    menu.addEventListener('change', () => {
        if (menu.value === DRAFT)
            snippets.forEach(snippet => snippet.restoreDraft());
        else
            load(menu.value);
    });
    for (const { editor } of snippets)
        editor.input.addEventListener('input', () => { menu.value = ''; });
    return menu;
}
