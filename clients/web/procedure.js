// The results of a probe, a verification and a learning, which History can open.
import { download } from './footer.js';
import { heading, provenance } from './format.js';
import { button, facts, notice, prose, section, table } from './widgets.js';

/**
 * @param {Probe} probe
 * @returns {Child[]}
 */
export function probeParts({ pipeline, unavailable, warnings, host }) {
    const found = Object.entries(pipeline).map(([what, size]) => ({ what, reason: String(size) }));
    const parts = [...found, ...unavailable];
    return [section('Pipeline', facts(parts.map(({ what, reason }) => [heading(what), reason])),
                    prose(provenance(host))),
            ...warnings.map(({ code, detail }) => notice('warn', heading(code), prose(detail)))];
}

/**
 * @param {Verification} verification
 * @returns {Child[]}
 */
export function verificationParts({ findings, host }) {
    const rows = findings.map(({ counter, verdict, detail }) => [counter, verdict, prose(detail)]);
    return [section('Counters', table('history', ['Counter', 'Verdict', 'Detail'], rows),
                    prose(provenance(host)))];
}

/**
 * @param {Learning} learning
 * @returns {Child[]}
 */
export function learningParts({ name, forms, classes, text, host }) {
    return [section('Model', prose(`${name} has ${forms} forms in ${classes} classes.`),
                    button('Save the model', () => download(`${name}.model.yaml`, [text])),
                    prose(provenance(host)))];
}

/** @param {Probe} probe */
export function probeSummary({ pipeline, unavailable }) {
    const found = Object.keys(pipeline).length;
    const asked = found + unavailable.length;
    return asked ? `${found} of ${asked} sizes found` : 'calibration only';
}

/** @param {Verification} verification */
export function verificationSummary({ findings }) {
    const [wrong, uncounted] = ['wrong', 'uncounted'].map(
        verdict => findings.filter(each => each.verdict === verdict).length);
    return uncounted && !wrong ? `${uncounted} of ${findings.length} checks uncounted`
        : `${wrong} of ${findings.length} checks wrong`;
}
