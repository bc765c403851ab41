// The editor, which is CodeMirror with marks for errors, for the lines that ran, and for the line
// that a listing points at.
import { h } from './dom.js';
import { tokensOf } from './highlight.js';

/** @typedef {{first: number, last: number, kind: 'error' | 'region', text?: string}} Mark */

const { CodeMirror } = /** @type {any} */ (window);
const LONGEST_MARK = 2000;
/** These would hide, or reorder, the text around them. CodeMirror drops a pattern's flags. */
const UNSEEN = /[^\t -~\u00a0-\uffff]|[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/;
/** @type {Record<string, string>} */
const MODES = { asm: 'assembly', instruction: 'assembly', c: 'text/x-csrc',
                'c++': 'text/x-c++src' };

CodeMirror.defineMode('assembly', () => ({
    startState: () => ({ tokens: [] }),
    /**
     * @param {{sol(): boolean, string: string, pos: number}} stream
     * @param {{tokens: ReturnType<tokensOf>}} state
     */
    token(stream, state) {
        if (stream.sol())
            state.tokens = tokensOf(stream.string);
        const { text, kind } = state.tokens.shift() ?? { text: stream.string };
        stream.pos = Math.min(stream.pos + text.length, stream.string.length);
        return kind ? `asm-${kind}` : null;
    },
}));

export class Editor {
    /** @param {string} name */
    constructor(name) {
        this.element = h('div', { class: 'editor' });
        this.mirror = CodeMirror(this.element, {
            lineNumbers: true, tabSize: 8, indentUnit: 4, smartIndent: false, mode: MODES.asm,
            screenReaderLabel: name, extraKeys: { Tab: false, 'Shift-Tab': false },
            specialChars: UNSEEN,
        });
        /** @type {(() => void)[]} */
        this.erasers = [];
        /** @type {object | null} */
        this.litLine = null;
        this.mirror.on('change', () => {
            this.setMarks([]);
            this.light(0);
        });
        // It can measure its text only once it is on the page.
        new ResizeObserver(() => this.mirror.refresh()).observe(this.element);
    }

    /** @returns {string} */
    get text() {
        return this.mirror.getValue();
    }

    /** Ctrl-Z undoes this too. */
    set text(text) {
        if (text !== this.text)
            this.mirror.setValue(text);
    }

    /** @param {string} language */
    set language(language) {
        this.mirror.setOption('mode', MODES[language] ?? null);
    }

    /** @param {(origin: string, replacesMost: boolean) => void} listener */
    onChange(listener) {
        this.mirror.on('changes', (/** @type {any} */ _, /** @type {any[]} */ changes) => {
            const { origin, removed, text } = changes[0];
            const kept = this.mirror.lineCount() - text.length;
            listener(origin, removed.length > 1 && removed.length > kept);
        });
    }

    /** @param {(line: number) => void} listener Gets the line of the cursor or the pointer */
    onPoint(listener) {
        this.mirror.on('cursorActivity', () => listener(this.mirror.getCursor().line + 1));
        this.element.addEventListener('mousemove', ({ clientY }) =>
            listener(this.mirror.lineAtHeight(clientY, 'window') + 1));
    }

    /** @param {Mark[]} marks */
    setMarks(marks) {
        this.mirror.operation(() => {
            this.erasers.splice(0).forEach(erase => erase());
            marks.forEach(mark => this.draw(mark));
        });
        const error = marks.find(mark => mark.kind === 'error');
        this.mirror.getInputField().setAttribute('aria-invalid', String(Boolean(error)));
        if (error)
            this.reveal(error.first);
    }

    /** @param {Mark} mark */
    draw({ first, last, kind, text }) {
        const end = Math.min(last, first + LONGEST_MARK);
        this.mirror.eachLine(first - 1, end, (/** @type {object} */ line) => {
            this.mirror.addLineClass(line, 'wrap', `marked-${kind}`);
            this.erasers.push(() => this.mirror.removeLineClass(line, 'wrap', `marked-${kind}`));
        });
        if (text && first <= this.mirror.lineCount()) {
            const widget = this.mirror.addLineWidget(first - 1, h('em', { class: 'remark' }, text),
                                                     { noHScroll: true });
            this.erasers.push(() => widget.clear());
        }
    }

    /** @param {number} line From 1, or 0 for none */
    light(line) {
        if (this.litLine)
            this.mirror.removeLineClass(this.litLine, 'wrap', 'lit');
        const exists = line >= 1 && line <= this.mirror.lineCount();
        this.litLine = exists ? this.mirror.addLineClass(line - 1, 'wrap', 'lit') : null;
    }

    /** @param {number} line From 1 */
    reveal(line) {
        const index = Math.min(line, this.mirror.lineCount()) - 1;
        this.mirror.scrollIntoView({ line: index, ch: 0 }, 60);
    }

    /** @param {number} line From 1 */
    goTo(line) {
        this.mirror.focus();
        this.mirror.setSelection({ line: line - 1, ch: 0 }, { line: line - 1, ch: null });
        this.reveal(line);
    }

    /** A phone would open its keyboard. */
    offerFocus() {
        if (matchMedia('(pointer: coarse)').matches)
            return;
        this.mirror.refresh();
        this.mirror.focus();
    }
}
