// The results of a probe and of a verification, which History can open.
import { heading, provenance } from './format.js';
import { facts, prose, section, table } from './widgets.js';

/**
 * @param {Probe} probe
 * @returns {Child[]}
 */
export function probeParts({ pipeline, unavailable, host }) {
    const found = Object.entries(pipeline).map(([what, size]) => ({ what, reason: String(size) }));
    const parts = [...found, ...unavailable];
    return [section('Pipeline', facts(parts.map(({ what, reason }) => [heading(what), reason])),
                    prose(provenance(host)))];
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
