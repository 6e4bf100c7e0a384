// What a plan lets run or permits, wherever in the plan that stands.

import { basename } from 'node:path';
import { ALL_CLIENTS } from '../../clients/clients.ts';
import type { Preface, SettingChange } from '../../engine/plan.ts';
import type { PlanRow } from '../plan-rows.ts';

/** In the order of the summary. */
export const GRANT_NOUNS = {
  hook: ['hook', 'hooks'],
  server: ['MCP server', 'MCP servers'],
  mode: ['permission setting', 'permission settings'],
  allow: ['allow rule', 'allow rules'],
  command: ['command to run', 'commands to run'],
  script: ['item with scripts', 'items with scripts'],
  other: ['item with its own permissions', 'items with their own permissions'],
} as const;

export type GrantKind = keyof typeof GRANT_NOUNS;

interface Grant {
  kind: GrantKind;
  name: string;
}

/**
 * What an item's own files grant reaches the plan as their text. A line counts for each kind that it may be, and as
 * `other` when none is recognised, so that nothing goes untold.
 */
const WRITTEN_AS: [GrantKind, RegExp][] = [
  ['hook', /^hook |(^|: )hooks: |"hooks":|"type":"command"/],
  ['server', /^MCP server |mcpServers|mcp_servers|mcp\.json: |"type":"(http|sse|ws|stdio)"/],
  ['mode', /(^|: )(permissionMode|sandbox_mode|approval_policy): /],
  ['command', /(^|: |^\S+ )runs /],
  ['script', /^[\d,]+ scripts?: |^bin\/ /],
];
const NAME_IN: Partial<Record<GrantKind, RegExp>> = { hook: /^hook [^:]*: (.*)/s, server: /^MCP server ([^:]*)/ };

function grantsInLine(item: string, line: string): Grant[] {
  const kinds = WRITTEN_AS.flatMap(([kind, pattern]) => (pattern.test(line) ? kind : []));
  return (kinds.length > 0 ? kinds : ['other' as const]).map((kind) => {
    const name = NAME_IN[kind]?.exec(line)?.[1];
    return { kind, name: name === undefined ? item : `${item} (${name})` };
  });
}

export function isInClient({ label }: PlanRow): boolean {
  return ALL_CLIENTS.some(({ title }) => title === label.group);
}

/** In a pulled kit, what a file grants is indented below its name. Below an item in a client's folder, each line is a grant. */
function grantsOfRow(row: PlanRow): Grant[] {
  const isPull = row.changes[0].kind === 'checkout';
  const isItem = isInClient(row) && row.label.isUsers === undefined;
  let item = basename(row.path);
  return row.details.flatMap((line) => {
    if (typeof line !== 'string' || !(isPull || isItem)) return [];
    // One row stands for all of dotrig's copies, and each line starts with the copy's name.
    if (row.label.bulk !== undefined) item = line.slice(0, line.indexOf(': '));
    if (!isPull || line.startsWith('    ')) return grantsInLine(item, line.trim());
    item = line.slice('+ '.length);
    return [];
  });
}

/** A source's settings stand both in its review and in the change that writes them, which has the exact ones. */
function grantsOfSources(lead: readonly Preface[], settings: readonly SettingChange[]): Grant[] {
  const written = new Set(settings.map(({ after }) => after));
  const isWritten = (item: string, line: string): boolean =>
    !item.startsWith('plugins/') && (written.has(line) || (item === 'settings' && line.startsWith('allow ')));
  return lead
    .flatMap(({ rows }) => rows)
    .flatMap(({ heading, lines }) =>
      lines
        .flatMap((line) => (line.startsWith('· ') ? line.slice(2) : []))
        .filter((line) => !isWritten(heading, line))
        .flatMap((line) => grantsInLine(heading, line)),
    );
}

export function isGranted(setting: SettingChange): setting is SettingChange & Grant {
  return setting.after !== undefined && setting.kind in GRANT_NOUNS;
}

/** Other people's come before the built-in kit's, as there may be room to name only the first. */
export function grantsOf(lead: readonly Preface[], rows: readonly PlanRow[], settings: SettingChange[]): Grant[] {
  const granted = settings.filter(isGranted);
  return [
    ...grantsOfSources(lead, settings),
    ...granted.filter(({ isBuiltin }) => !isBuiltin),
    ...rows.flatMap(grantsOfRow),
    ...granted.filter(({ isBuiltin }) => isBuiltin),
  ];
}
