// A source is code from a stranger, so a plan starts with what of it can run or is granted.

import { basename, relative } from 'node:path';
import { INLINE_COMMAND } from '../../clients/claude/names.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import { fileText, walkFiles } from '../../disk/files.ts';
import { isJunk } from '../../disk/junk.ts';
import { type FileView, lookUp } from '../../disk/view.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { isExecutable } from '../../engine/entry.ts';
import type { Preface } from '../../engine/plan.ts';
import type { Finding } from '../../findings/finding.ts';
import { textsOf } from '../../formats/config.ts';
import { firstOf, plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import { childPath } from '../../paths.ts';
import { grantsOfFile } from '../grants.ts';
import type { Item } from '../items.ts';
import { isConvertedServer } from '../kit-settings.ts';
import { SCRIPT } from '../layout.ts';
import type { Contents } from '../read-folder.ts';
import { describe } from '../setting.ts';
import { hiddenText } from './hidden-text.ts';

const PROMPT_FILE = /\.(?:mdx?|txt|toml|ya?ml|json)$/;
const MOST_SCRIPTS = 8;

/** The files that come with an item, by name within it. */
export function filesOfItem(disk: FileView, { source, plugin }: Item): Map<string, string> {
  if (lookUp(disk, source).kind !== 'folder') return new Map([[basename(source), source]]);
  const omitted = new Set(plugin?.patch?.omitted);
  const { entries } = walkFiles(disk, source, ({ path }) => !omitted.has(path));
  const files = entries.filter(({ path }) => !omitted.has(path) && !isJunk(path));
  return new Map(files.map(({ path }) => [path.slice(source.length + 1), path]));
}

function promptGrants(name: string, text: string): string[] {
  const inline = name.endsWith('.md')
    ? [...text.matchAll(INLINE_COMMAND)].map(([, line, block]) => `runs ${(line ?? block ?? '').trim()}`)
    : [];
  return [...grantsOfFile(name, text, false), ...inline];
}

function reviewItem(draft: DraftReader, disk: FileView, item: Item): { lines: string[]; findings: Finding[] } {
  const { plugin, part } = item;
  const files = [...filesOfItem(disk, item)];
  const isScript = (path: string): boolean =>
    part === 'hooks' || SCRIPT.test(path) || isExecutable(draft.stat(draft.resolve(path)));
  const scripts = files.flatMap(([name, path]) => (isScript(path) && !PROMPT_FILE.test(name) ? name : []));
  const own = (): string[] =>
    promptGrants(
      part === 'skills' ? SKILL_FILE : item.name,
      fileText(disk, part === 'skills' ? childPath(item.source, SKILL_FILE) : item.source) ?? '',
    );
  const inPlugin = plugin && [
    ...[...plugin.hooks, ...plugin.servers].map(describe),
    ...Object.entries(plugin.others).map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
    ...plugin.definitions.flatMap(({ name, text }) =>
      promptGrants(SKILL_FILE, text).map((grant) => `${name}: ${grant}`),
    ),
    ...(scripts.some((name) => name.startsWith('bin/')) ? ["bin/ goes on the PATH of Claude Code's shell"] : []),
  ];
  const lines = inPlugin ?? own();
  const findings = files.flatMap(([name, path]) =>
    PROMPT_FILE.test(name) ? hiddenText(path, fileText(disk, path) ?? '') : [],
  );
  const flagged = findings.map(
    ({ path }) => `invisible or direction-changing characters in ${relative(item.source, path) || basename(path)}`,
  );
  return {
    lines: [
      ...flagged,
      ...lines,
      ...(scripts.length > 0 ? [`${plural(scripts.length, 'script')}: ${firstOf(scripts, MOST_SCRIPTS)}`] : []),
    ],
    findings,
  };
}

export interface Review {
  /** By item. */
  grants: Map<string, readonly string[]>;
  findings: Finding[];
}

/** The items must have been read from a source, which checks where their links lead. */
export function review(draft: DraftReader, { items, settings }: Omit<Contents, 'findings'>): Review {
  const disk = draft.view();
  const reviewed = items.map((item) => ({ id: item.id, ...reviewItem(draft, disk, item) }));

  const allowed = settings.filter(({ kind, key }) => kind === 'rule' && key[1] === 'allow');
  const others = settings.filter((one) => !isConvertedServer(one) && one.kind !== 'rule');
  const rows = [
    ...allowed
      .slice(0, 1)
      .map(({ item }) => ({ id: item, lines: [`allow ${textsOf(allowed.map(({ value }) => value)).join(', ')}`] })),
    ...others.map((one) => ({ id: one.item, lines: [describe(one)] })),
    ...reviewed,
  ];
  const grants = [...groupBy(rows, ({ id }) => id)].map(
    ([id, some]) => [id, [...new Set(some.flatMap(({ lines }) => lines))]] as const,
  );
  return {
    grants: new Map(grants.filter(([, lines]) => lines.length > 0)),
    findings: reviewed.flatMap(({ findings }) => findings),
  };
}

/** `known` is the review of the installed commit. Only what it lacks is shown. */
export function reviewPreface(name: string, { grants }: Review, known?: Review): Preface[] {
  const rows = [...grants]
    .map(([heading, lines]) => ({
      heading,
      lines: lines.filter((line) => !known?.grants.get(heading)?.includes(line)).map((line) => `· ${line}`),
    }))
    .filter(({ lines }) => lines.length > 0);
  if (rows.length > 0) return [{ title: `What ${name} can ${known ? 'newly ' : ''}run or is granted`, rows }];
  return known ? [] : [{ title: `${name} brings no new hook, server, script or allow rule`, rows }];
}
