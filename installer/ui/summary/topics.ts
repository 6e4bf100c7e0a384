// What the summary of a plan says, before it is cut to the screen.

import { basename, dirname } from 'node:path';
import type { Context } from '../../context.ts';
import type { Plan, SettingChange } from '../../engine/plan.ts';
import { distinctFindings, type Finding } from '../../findings/finding.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { redactCode } from '../../formats/secrets.ts';
import { groupBy } from '../../group-by.ts';
import { PLUGIN_ENDING, STORE } from '../../kit/layout.ts';
import { countsBySeverity, worstFirst } from '../findings.ts';
import { type PlanRow, remarkOf, rowsOf, type Sign, usersLink } from '../plan-rows.ts';
import { shownPath, shownPlace } from '../text.ts';
import { GRANT_NOUNS, type GrantKind, grantsOf, isGranted, isInClient } from './grants.ts';

/** One part of the summary. It gets one line, and more as room allows. */
export interface Topic {
  heading: string;
  /** The start of the first line. It is never cut, so it has the count. */
  lead: string;
  names: string[];
  /** With room, each name gets a line of its own that has this behind it. */
  remarks?: string[];
  /** A minor topic gets extra lines last, and is left out on a small screen. */
  isMinor?: boolean;
}

const SIGN_WORDS: Record<Sign, string> = { '+': 'new', '~': 'changed', '-': 'removed' };
const FOLDER_NOUNS = new Map([
  ['agents', 'agent'],
  ['commands', 'command'],
  ['skills', 'skill'],
  ['rules', 'rule'],
  ['hooks', 'hook script'],
  ['output-styles', 'output style'],
]);

export function countsOf(rows: readonly PlanRow[]): string {
  const counts = Object.entries(SIGN_WORDS).flatMap(([sign, word]) => {
    const count = rows.filter((row) => row.sign === sign).length;
    return count === 0 ? [] : `${grouped(count)} ${word}`;
  });
  return counts.join(', ');
}

function isStore({ label }: PlanRow): boolean {
  return label.bulk !== undefined && basename(label.bulk) === STORE;
}

function groupTopic([heading = '', rows]: [string | undefined, PlanRow[]]): Topic {
  const nounOf = ({ path, label, changes }: PlanRow): string | undefined => {
    if (changes[0].kind === 'checkout') return 'git checkout';
    return path.endsWith(PLUGIN_ENDING) ? 'plugin' : FOLDER_NOUNS.get(basename(dirname(label.partOf ?? path)));
  };
  const largestFirst = [...groupBy(rows, nounOf)].toSorted(([, a], [, b]) => b.length - a.length);
  const counted = largestFirst.flatMap(([noun, some]) => (noun ? plural(some.length, noun) : []));
  const named = rows.filter((row) => !nounOf(row) && !isStore(row)).map(({ path }) => basename(path));
  const names = [...counted, ...new Set(named), ...(rows.some(isStore) ? ["dotrig's copies"] : [])];
  return { heading, lead: countsOf(rows), names, isMinor: true };
}

function grantTopics(plan: Plan, rows: readonly PlanRow[], settings: SettingChange[]): Topic[] {
  const byKind = groupBy(grantsOf(plan.lead ?? [], rows, settings), ({ kind }) => kind);
  const topics = Object.entries(GRANT_NOUNS).flatMap(([kind, [one, many]]) => {
    const names = [...new Set(byKind.get(kind as GrantKind)?.map(({ name }) => name))].map(redactCode);
    return names.length === 0 ? [] : { heading: 'Granted', lead: plural(names.length, one, many), names };
  });
  // The journal has the settings that come back, and not what an item's own files grant.
  const restoresItems = plan.undoes !== undefined && rows.some((row) => row.sign === '+' && isInClient(row));
  const lead = 'the restored items run and permit what they did before';
  return restoresItems ? [...topics, { heading: 'Granted', lead, names: [] }] : topics;
}

/** Rules, hooks and servers by their number, and other settings by name. */
function settingsTopic(verb: string, settings: readonly SettingChange[]): Topic[] {
  const names = [...groupBy(settings, ({ kind }) => kind)].map(([kind, some]) => {
    const distinct = [...new Set(some.map(({ name }) => name))];
    if (kind === 'ask' || kind === 'deny') return { counted: [plural(distinct.length, `${kind} rule`)], named: [] };
    if (kind === 'value' || kind === 'mode') return { counted: [], named: distinct.map(redactCode) };
    const [one, many] = GRANT_NOUNS[kind];
    return { counted: [plural(distinct.length, one, many)], named: [] };
  });
  const all = [...names.flatMap(({ counted }) => counted), ...names.flatMap(({ named }) => named)];
  return all.length === 0 ? [] : [{ heading: 'Settings', lead: verb, names: all, isMinor: verb === 'added' }];
}

/** Whether the row changes something that the user made. In a client's folder, dotrig gives a reason when it does. */
function isUsers(plan: Plan, row: PlanRow): boolean {
  const { sign, label, changes } = row;
  if (isStore(row)) return false;
  if (plan.undoes !== undefined || changes[0].kind === 'checkout') return sign === '~';
  if (changes[0].kind === 'key') return changes[0].existingDepth >= 0;
  return label.isUsers ?? (sign !== '+' && (!isInClient(row) || label.reason !== undefined));
}

/** New files in a folder that the user links to, as stow does, end up in the user's repository. */
function linkedTopic(context: Context, rows: readonly PlanRow[]): Topic[] {
  const added = rows.filter((row) => row.sign === '+' && isInClient(row) && usersLink(context, row) !== undefined);
  const lead = `${plural(added.length, 'new file goes', 'new files go')} into folders that you link to`;
  return added.length === 0 ? [] : [{ heading: 'Yours', lead, names: [] }];
}

function usersTopics(context: Context, plan: Plan, rows: readonly PlanRow[], settings: SettingChange[]): Topic[] {
  const own = rows.filter((row) => isUsers(plan, row));
  const swaps = settings.filter(({ before, after }) => before !== undefined && after !== undefined && before !== after);
  const values = swaps.map(({ kind, name, before = '', after = '' }) =>
    // The old and the new text of a hook or a server are too long to compare here.
    kind === 'value' || kind === 'mode'
      ? `${redactCode(before)} → ${redactCode(after).replace(/^\S+ = /, '')}`
      : `${kind} ${redactCode(name)}`,
  );
  const remark = (row: PlanRow): string =>
    plan.undoes === undefined ? remarkOf(context, row) || SIGN_WORDS[row.sign === '-' ? '-' : '~'] : 'as it was before';
  const files: Topic = {
    heading: 'Yours',
    lead: own.length === 0 ? 'no file of yours changes' : plural(own.length, 'file changes', 'files change'),
    names: own.map(({ path, label }) => shownPath(context, label.partOf ?? path)),
    remarks: own.map(remark),
  };
  const changed = { heading: 'Yours', lead: plural(values.length, 'value changes', 'values change'), names: values };
  const purge = { heading: 'Yours', lead: 'the backups are deleted, so this cannot be undone', names: [] };
  return [
    files,
    ...linkedTopic(
      context,
      rows.filter((row) => !own.includes(row)),
    ),
    ...(values.length > 0 ? [changed] : []),
    ...(plan.purges ? [purge] : []),
  ];
}

function findingsTopic(context: Context, findings: readonly Finding[]): Topic[] {
  // One of each code comes first, so that a hundred alike do not crowd out the one that differs.
  const firsts = distinctFindings(findings, ({ code }) => code);
  const sorted = worstFirst([...new Set([...firsts, ...findings])]);
  const names = sorted.map((one) => shownPlace(context, one));
  const remarks = sorted.map(({ message }) => message);
  return findings.length === 0 ? [] : [{ heading: 'Notices', lead: countsBySeverity(findings), names, remarks }];
}

/** A source that moves to another commit. */
function movesTopic({ lead = [] }: Plan): Topic[] {
  const moves = lead.filter(({ texts }) => texts !== undefined);
  const names = moves.map(({ title, texts = [] }) => `${title} (${plural(texts.length, 'file')})`);
  return moves.length === 0 ? [] : [{ heading: 'Updated', lead: plural(moves.length, 'source'), names }];
}

/** A client's first line is always shown. Of the clients that have more to say, the first gets the room. */
function costTopics({ costs = [] }: Plan): Topic[] {
  const longest = costs.find((lines) => lines.length > 1);
  return costs.flatMap((lines) =>
    lines.map((lead, index) => ({ heading: 'Context', lead, names: [], isMinor: index > 0 && lines !== longest })),
  );
}

export function topicsOf(context: Context, plan: Plan): Topic[] {
  const rows = rowsOf(plan);
  const settings = rows.flatMap(({ details }) => details.filter((detail) => typeof detail !== 'string'));
  const added = settings.filter((one) => one.before === undefined && !isGranted(one));
  const removed = settings.filter(({ after }) => after === undefined);
  return [
    ...movesTopic(plan),
    ...[...groupBy(rows, ({ label }) => label.group)].map(groupTopic),
    ...settingsTopic('added', added),
    ...settingsTopic('removed', removed),
    ...grantTopics(plan, rows, settings),
    ...usersTopics(context, plan, rows, settings),
    ...costTopics(plan),
    ...findingsTopic(context, plan.findings),
  ];
}
