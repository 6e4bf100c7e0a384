// Findings as a SARIF 2.1.0 log.
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { portableText, trackedPath } from '../doctor/portable.ts';
import type { Scope } from '../doctor/scope.ts';
import { CODES, type Code, type Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { printable } from '../formats/printable.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', info: 'note' } satisfies Record<Severity, string>;

/** Even in plain text, SARIF takes `{0}` for a placeholder and `[text](target)` for a link. */
function message(text: string): { text: string } {
  const literal = printable(text).replace(/[{}]/g, '$&$&');
  return { text: literal.includes('](') ? literal.replace(/[\\[\]]/g, '\\$&') : literal };
}

function rule(id: Code): object {
  const { severity, summary } = CODES[id];
  return { id, shortDescription: message(summary), defaultConfiguration: { level: LEVELS[severity] } };
}

function location(scope: Scope, found: Finding): object {
  const file = trackedPath(scope, found);
  const artifactLocation =
    file === undefined
      ? { uri: pathToFileURL(found.path).href }
      : { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
  // GitHub's code scanning wants a line for every result.
  return { physicalLocation: { artifactLocation, region: { startLine: found.line ?? 1 } } };
}

export function sarifLog(scope: Scope, findings: readonly Finding[]): object {
  const codes = [...new Set(findings.map(({ code }) => code))];
  const results = findings.map((found) => ({
    ruleId: found.code,
    ruleIndex: codes.indexOf(found.code),
    level: LEVELS[found.severity],
    message: message(portableText(scope, `${found.message} ${found.fix}`)),
    locations: [location(scope, found)],
  }));
  const driver = { name: manifest.name, version: manifest.version, rules: codes.map(rule) };
  return { $schema: SCHEMA, version: '2.1.0', runs: [{ tool: { driver }, results }] };
}
