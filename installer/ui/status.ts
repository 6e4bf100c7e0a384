import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Code } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { plural, printable } from '../formats/printable.ts';
import { redact } from '../formats/secrets.ts';
import { isSourceName, shortCommit } from '../kit/sources/address.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import type { ItemState, State } from '../targets/decision.ts';
import { renderFindings } from './findings.ts';
import { colors, paragraph, shownPath } from './text.ts';

interface ClientStatus {
  client: ClientId;
  folder: string;
  installed: boolean;
  builtin: boolean;
  kit?: string;
}

interface SourceStatus extends Pick<Source, 'name' | 'from' | 'ref' | 'commit' | 'path' | 'file'> {
  folder: string;
}

/** The document of `status --json`. */
export interface Status {
  /** Whether `install` would change nothing. */
  upToDate: boolean;
  /** Whether, besides, the machine has just what its kit and sources have, and every plugin that it declares. */
  inSync: boolean;
  clients: ClientStatus[];
  sources: SourceStatus[];
  items: (ItemState & { commit?: string })[];
  findings: Finding[];
}

export const STATE_WORDS: Record<Exclude<State, 'installed'>, string> = {
  broken: 'missing or damaged',
  replaced: 'link replaced by a file',
  stale: 'behind its source',
  outdated: 'out of date',
  new: 'not installed yet',
  retired: 'no longer wanted',
  edited: 'edited',
  missing: 'missing',
  yours: 'yours stays',
};

function renderClient(context: Context, status: ClientStatus, all: readonly ItemState[]): string {
  const { client, folder, installed, builtin, kit } = status;
  const heading = `${colors(context).bold(CLIENTS[client].title)}  ${shownPath(context, folder)}`;
  if (!installed) return `${heading}\n  not set up`;
  const states = all.filter((state) => state.client === client);
  const unusual = states.filter(({ state }) => state !== 'installed');
  const affected = new Set(unusual.map(({ item }) => item));
  const inPlace = new Set(states.map(({ item }) => item).filter((item) => !affected.has(item)));
  const sources = new Set(states.flatMap(({ source = '' }) => (isSourceName(source) ? source : [])));
  const kits = [
    builtin ? 'the built-in kit' : [],
    kit === undefined ? [] : shownPath(context, kit),
    sources.size > 0 ? plural(sources.size, 'source') : [],
  ].flat();
  const width = Math.max(0, ...unusual.map(({ state }) => STATE_WORDS[state as keyof typeof STATE_WORDS].length));
  const rows = Object.entries(STATE_WORDS).flatMap(([state, words]) =>
    unusual
      .filter((one) => one.state === state)
      .map(({ path, setting }) => {
        const what = shownPath(context, path) + (setting === undefined ? '' : `: ${redact(setting)}`);
        return paragraph(context, what, `  ${words.padEnd(width)}  `);
      }),
  );
  const summary = `${plural(inPlace.size, 'item')} in place, from ${kits.join(' and ')}`;
  return [heading, paragraph(context, summary, '  '), ...rows].join('\n');
}

function renderSource(
  context: Context,
  { name, from, ref, commit, path }: SourceStatus,
  all: readonly ItemState[],
): string {
  const pin =
    commit === undefined
      ? 'a folder, linked where it lies'
      : `at ${shortCommit(commit)}${ref ? `, following ${ref}` : ''}`;
  const items = new Set(all.flatMap(({ source, item }) => (source === name ? item : [])));
  return [
    `${colors(context).bold(`Source ${name}`)}  ${printable(from + (path ? `, in ${path}` : ''))}`,
    paragraph(context, `${pin}: ${[...items].join(', ') || 'no item in use'}`, '  '),
  ].join('\n');
}

/** What there is to say although `install` would change nothing. */
function reservations({ findings, clients }: Status, differing: number, isDiffShown: boolean): string[] {
  const has = (wanted: Code): boolean => findings.some(({ code }) => code === wanted);
  const ways = [
    isDiffShown ? [] : '`dotrig status --diff` shows both sides.',
    clients.some(({ kit }) => kit) ? '`dotrig adopt` saves yours to the kit, or says why it cannot.' : [],
    "`dotrig install --reset KEY` takes the kit's.",
  ].flat();
  return [
    has('source-incomplete') ? 'Part of a source is missing.' : [],
    has('kit-left-out') || has('kit-link-unusable') ? 'Part of your kit is left out.' : [],
    has('plugin-absent') ? 'A plugin is not installed: run the command above.' : [],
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
  const but = [isUnprotected ? 'Protection is off.' : [], reservations(status, differing, diff !== undefined)].flat();
  const pending = isFresh
    ? '`dotrig install` sets this machine up.'
    : '`dotrig install` would change this; add --dry-run to see how.';
  const settled = but.length > 0 ? 'Nothing to install.' : 'Up to date.';
  const verdict = [
    upToDate ? settled : pending,
    but,
    hasMissing || isUnprotected ? '`dotrig doctor --fix` brings back what is missing.' : [],
  ];
  const sections = [
    ...clients.map((client) => renderClient(context, client, items)),
    ...sources.map((source) => renderSource(context, source, items)),
    diff,
    renderFindings(context, others),
  ];
  return [...sections.filter(Boolean), paragraph(context, verdict.flat().join(' '))].join('\n\n');
}
