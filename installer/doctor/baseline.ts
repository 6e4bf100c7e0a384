// The findings that a project has accepted for now. They are kept without line numbers, so moved text stays known.
import manifest from '../../package.json' with { type: 'json' };
import type { Start } from '../clients/start.ts';
import { fileText, readFile } from '../disk/files.ts';
import { openView } from '../disk/view.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { describeUnreadable } from '../findings/unreadable.ts';
import { ConfigError, inConfigFile, isTable, MAX_CONFIG_BYTES, type Value } from '../formats/config.ts';
import { lineBreakAt } from '../formats/edit/text.ts';
import { json } from '../formats/json.ts';
import { acceptedBy, type Baseline, type BaselineEntry, entryKey } from './baseline-match.ts';
import { portableText, projectPath } from './portable.ts';

export interface BaselineUse {
  /** Findings that the baseline kept out of the report. */
  known: number;
  /** Entries that no finding matches any more. */
  fixed: number;
}

const FORMAT = 1;
/** Tells a baseline from any other file, even after a merge has left it unparsable. */
const OPENING = /^\s*\{\s*"dotrigBaseline"\s*:\s*(\d+)/;
const WRITE_IT = '`dotrig doctor --project --write-baseline FILE` writes one.';

function entryOf(start: Start, { path, code, message }: Finding): BaselineEntry {
  return { path: projectPath(start, path) ?? portableText(start, path), code, message: portableText(start, message) };
}

function isEntry(value: Value): value is BaselineEntry {
  return isTable(value) && [value.path, value.code, value.message].every((field) => typeof field === 'string');
}

function readText(path: string, next: string): string | undefined {
  const text = readFile(openView(), path, MAX_CONFIG_BYTES);
  if (typeof text === 'object') throw new Refusal(`it cannot be read: ${describeUnreadable(text)}`, next, { path });
  return text;
}

function refuseNewer(path: string, format: Value | undefined): void {
  if (Number(format) > FORMAT) throw new Refusal('a newer dotrig wrote this baseline', 'Update dotrig.', { path });
}

function parseBaseline(path: string, text: string): Baseline {
  const { dotrigBaseline, writtenBy, findings } = json.parse(text);
  refuseNewer(path, dotrigBaseline);
  if (dotrigBaseline !== FORMAT || !Array.isArray(findings)) throw new ConfigError('it is not a baseline of dotrig');
  if (findings.every(isEntry)) return { entries: findings, isOfThisVersion: writtenBy === manifest.version };
  const line = json.lineOf(text, ['findings', findings.findIndex((entry) => !isEntry(entry))]);
  throw new ConfigError('an entry of the baseline lacks its path, code or message', line);
}

export function readBaseline(path: string): Baseline {
  const next = `Correct it. ${WRITE_IT}`;
  const text = readText(path, next);
  if (text === undefined) throw new Refusal('there is no such baseline', `Check the path. ${WRITE_IT}`, { path });
  return inConfigFile(path, () => parseBaseline(path, text), next);
}

export function withoutKnown(
  start: Start,
  baseline: Baseline,
  all: readonly Finding[],
): { findings: Finding[]; baseline: BaselineUse } {
  const entries = all.map((found) => ({ ...entryOf(start, found), found }));
  const accepted = acceptedBy(baseline, entries, ({ found }) => fileText(start.disk, found.path) ?? '');
  const findings = entries.flatMap((entry) => (accepted.has(entry) ? [] : entry.found));
  const known = all.length - findings.length;
  return { findings, baseline: { known, fixed: baseline.entries.length - known } };
}

/** Returns the text that is there. Refuses a file that holds anything but a baseline. */
export function checkReplaceable(path: string): string {
  const next = 'Name another file, such as .dotrig-baseline.json. If this one can go, delete it first.';
  const text = readText(path, next) ?? '';
  const format = OPENING.exec(text)?.[1];
  refuseNewer(path, format);
  if (format !== undefined || text.trim() === '') return text;
  throw new Refusal('it is not a baseline of dotrig, and would be lost', next, { path });
}

export function planBaseline(start: Start, path: string, findings: readonly Finding[]): Plan {
  const lineBreak = lineBreakAt(checkReplaceable(path), 0);
  // In an order that no locale and no moved line changes.
  const entries = findings.map((found) => entryOf(start, found)).sort((a, b) => (entryKey(a) < entryKey(b) ? -1 : 1));
  const text = `${JSON.stringify({ dotrigBaseline: FORMAT, writtenBy: manifest.version, findings: entries }, null, 2)}\n`;
  const draft = openDraft(start.context.umask);
  draft.writeText(path, text.replaceAll('\n', lineBreak), { group: 'Baseline' });
  return { command: 'doctor --write-baseline', changes: draft.changes(), findings: [] };
}
