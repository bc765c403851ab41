// Source and assembly light each other up.

/**
 * @param {import('./editor.js').Editor} editor
 * @param {import('./job_pane.js').JobPane} pane
 * @param {string} [within] Selects the part of the pane that lists this editor's code
 */
export function linkLines(editor, pane, within = '') {
    /** @param {number} line */
    function light(line) {
        const rows = pane.body.querySelectorAll(`${within} tr[data-line]`);
        const isCurrent = !pane.element.classList.contains('is-stale');
        let hasCode = false;
        for (const row of rows) {
            const isLit = isCurrent && row.getAttribute('data-line') === `${line}`;
            hasCode = row.classList.toggle('lit', isLit) || hasCode;
        }
        editor.light(hasCode ? line : 0);
    }

    /** @param {Event} event */
    const lineAt = ({ target }) => Number(
        /** @type {Element} */ (target).closest(`${within} tr[data-line]`)
            ?.getAttribute('data-line') ?? 0);
    editor.onPoint(light);
    pane.body.addEventListener('mouseover', event => light(lineAt(event)));
    pane.body.addEventListener('click', event => lineAt(event) && editor.reveal(lineAt(event)));
}
