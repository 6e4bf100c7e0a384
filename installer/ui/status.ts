import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Code } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { listed } from '../findings/wording.ts';
import { plural, printable } from '../formats/printable.ts';
import { redact } from '../formats/secrets.ts';
import { isSourceName, shortCommit } from '../kit/sources/address.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { isInside } from '../paths.ts';
import type { ItemState, State } from '../targets/decision.ts';
import { RUNTIME } from '../targets/stores.ts';
import { renderFindings } from './findings.ts';
import { colors, paragraph, shownPath } from './text.ts';

interface ClientStatus {
  client: ClientId;
  folder: string;
  installed: boolean;
  builtin: boolean;
  kit?: string;
  /** Where the kit was cloned from. */
  kitUrl?: string;
}

interface SourceStatus extends Pick<Source, 'name' | 'from' | 'ref' | 'commit' | 'path' | 'file'> {
  folder: string;
}

/** The document of `status --json`. */
export interface Status {
  /** Whether `install` would change nothing. */
  upToDate: boolean;
  /** Whether the machine also has exactly what its kit and sources have, and every plugin that it declares. */
  inSync: boolean;
  clients: ClientStatus[];
  sources: SourceStatus[];
  items: (ItemState & { commit?: string })[];
  findings: (Finding & { plugins?: string[] })[];
}

export const STATE_WORDS: Record<Exclude<State, 'installed'>, string> = {
  broken: 'missing or damaged',
  replaced: 'link replaced by a file',
  stale: 'needs regenerating',
  outdated: 'out of date',
  new: 'not installed yet',
  retired: 'no longer wanted',
  edited: 'edited',
  missing: 'missing',
  yours: 'yours stays',
};

function renderClient(context: Context, status: ClientStatus, all: readonly ItemState[]): string {
  const { client, folder, installed, builtin, kit, kitUrl } = status;
  const heading = `${colors(context).bold(CLIENTS[client].title)}  ${shownPath(context, folder)}`;
  if (!installed) return `${heading}\n  not set up`;
  const states = all.filter((state) => state.client === client);
  const unusual = states.filter(({ state }) => state !== 'installed');
  const affected = new Set(unusual.map(({ item }) => item));
  const inPlace = new Set(states.map(({ item }) => item).filter((item) => !affected.has(item)));
  const sources = new Set(states.flatMap(({ source = '' }) => (isSourceName(source) ? source : [])));
  const kits = [
    builtin ? 'the built-in kit' : [],
    kit === undefined ? [] : `your kit ${kitUrl ?? shownPath(context, kit)}`,
    sources.size > 0 ? plural(sources.size, 'source') : [],
  ].flat();
  const width = Math.max(0, ...unusual.map(({ state }) => STATE_WORDS[state as keyof typeof STATE_WORDS].length));
  // Every new version of dotrig changes several files in the runtime, and their names tell the user nothing.
  const runtime = join(folder, RUNTIME);
  const nameOf = ({ path, setting, state }: ItemState): string => {
    if (state === 'outdated' && isInside(runtime, path)) return `${shownPath(context, runtime)}/ (the hooks' code)`;
    return shownPath(context, path) + (setting === undefined ? '' : `: ${redact(setting)}`);
  };
  const rows = Object.entries(STATE_WORDS).flatMap(([state, words]) => {
    const names = new Set(unusual.filter((one) => one.state === state).map(nameOf));
    return [...names].map((name) => paragraph(context, name, `  ${words.padEnd(width)}  `));
  });
  const summary = `${plural(inPlace.size, 'item')} in place, from ${listed(kits)}`;
  return [heading, paragraph(context, summary, '  '), ...rows].join('\n');
}

function renderSource(
  context: Context,
  { name, from, ref, commit, path }: SourceStatus,
  all: readonly ItemState[],
): string {
  const pin =
    commit === undefined ? 'a folder, linked in place' : `at ${shortCommit(commit)}${ref ? `, following ${ref}` : ''}`;
  const items = new Set(all.flatMap(({ source, item }) => (source === name ? item : [])));
  return [
    `${colors(context).bold(`Source ${name}`)}  ${printable(from + (path ? `, in ${path}` : ''))}`,
    paragraph(context, `${pin}: ${[...items].join(', ') || 'no item in use'}`, '  '),
  ].join('\n');
}

const GAPS: [sentence: string, ...codes: Code[]][] = [
  ['Protection is off.', 'install-protection-off'],
  ['Part of a source is missing.', 'source-incomplete'],
  ["A hook's script is missing.", 'hook-script-missing'],
  ['Part of your kit is left out.', 'kit-left-out', 'kit-link-unusable'],
];

/** What the findings say is missing on this machine, although `install` may have nothing to change. */
export function gapsIn(findings: readonly Finding[]): string[] {
  return GAPS.flatMap(([sentence, ...codes]) => (findings.some(({ code }) => codes.includes(code)) ? sentence : []));
}

/** Reasons not to say "Up to date", even if `install` would change nothing. */
function caveats({ findings, clients, items }: Status, differing: number, isDiffShown: boolean): string[] {
  const absent = findings.flatMap(({ plugins = [] }) => plugins).length;
  // The rows show a file's path, and --reset takes the name of its item.
  const example = items.find(({ state, setting }) => !setting && (state === 'edited' || state === 'missing'))?.item;
  const ways = [
    isDiffShown ? [] : '`dotrig status --diff` shows the differences.',
    clients.some(({ kit }) => kit) ? "`dotrig adopt` saves this machine's version in your kit." : [],
    `\`dotrig install --reset NAME\` restores the kit's version of a setting or item${example ? `, such as \`${example}\`` : ''}.`,
  ].flat();
  return [
    gapsIn(findings),
    absent > 0 ? `${plural(absent, 'plugin is', 'plugins are')} not installed: follow the steps above.` : [],
    differing > 0 ? [`This machine differs from its kit in ${plural(differing, 'place')}.`, ...ways] : [],
  ].flat();
}

/** `diff` shows the differences, of which there are `differing`. */
export function renderStatus(context: Context, status: Status, differing: number, diff?: string): string {
  const { upToDate, clients, sources, items, findings } = status;
  // The rows already say what was edited, is missing or clashes.
  const others = findings.filter(({ code }) => !['install-edited', 'install-clash', 'install-missing'].includes(code));
  const hasMissing = findings.some(({ code }) => code === 'install-missing');
  const isUnprotected = findings.some(({ code }) => code === 'install-protection-off');
  const isFresh = clients.every(({ installed }) => !installed);
  const notes = caveats(status, differing, diff !== undefined);
  const pending = isFresh
    ? '`dotrig install` sets this machine up.'
    : '`dotrig install` would change this machine. Add --dry-run to see how.';
  const settled = notes.length > 0 ? 'Nothing to install.' : 'Up to date.';
  const verdict = [
    upToDate ? settled : pending,
    notes,
    hasMissing || isUnprotected ? '`dotrig doctor --fix` brings back what is missing.' : [],
  ];
  const lines = verdict.flat().map((sentence) => paragraph(context, sentence));
  const sections = [
    ...clients.map((client) => renderClient(context, client, items)),
    ...sources.map((source) => renderSource(context, source, items)),
    diff,
    renderFindings(context, others),
  ];
  return [...sections.filter(Boolean), lines.join('\n')].join('\n\n');
}
