// The words in which Claude Code lists one skill, command or agent, and the order of those.

import { groupBy } from '../../group-by.ts';
import type { UnlistedSkill } from '../listing.ts';
import type { Definition, Level } from '../model.ts';
import { meansYes } from './switch-values.ts';

const MAX_FIRST_LINE = 100;
const SHOWN_ALIAS = /^[\w.:-]+$/;
const PLAIN_NAME = /^[a-z\d-]*$/;
const LEVELS: Level[] = ['managed', 'user', 'project'];

/** Plain names sort alike in bytes, and loading the collation takes longer than most commands. */
export function byName({ name: a }: { name: string }, { name: b }: { name: string }): number {
  const shared = a.lastIndexOf(':') + 1;
  const [restA, restB] = b.startsWith(a.slice(0, shared)) ? [a.slice(shared), b.slice(shared)] : [a, b];
  if (!PLAIN_NAME.test(restA + restB)) return a.localeCompare(b, 'en');
  return Number(a > b) - Number(a < b);
}

/** Skills folder by folder, then all commands together, then every plugin's commands, then every plugin's skills. */
export function inListingOrder(definitions: readonly Definition[]): Definition[] {
  const some = (kind: Definition['kind'], inPlugin: boolean): Definition[] =>
    definitions
      .filter((one) => one.kind === kind && Boolean(one.folder.plugin) === inPlugin)
      .sort((a, b) => LEVELS.indexOf(a.folder.level) - LEVELS.indexOf(b.folder.level));
  const byFolder = (all: readonly Definition[]): Definition[] =>
    [...groupBy(all, ({ folder }) => folder.path).values()].flatMap((alike) => alike.sort(byName));
  return [
    ...byFolder(some('skill', false)),
    ...some('command', false).sort(byName),
    ...byFolder(some('command', true)),
    ...byFolder(some('skill', true)),
  ];
}

function textOf(value: unknown): string {
  return value === undefined || typeof value === 'object' ? '' : String(value).trim();
}

function firstLine({ kind, body }: Definition): string {
  const line = /\S.*/.exec(body)?.[0].trim();
  if (line === undefined) return kind === 'skill' ? 'Skill' : 'Custom command';
  const text = line.replace(/^#+\s+/, '');
  return text.length > MAX_FIRST_LINE ? `${text.slice(0, MAX_FIRST_LINE - 3)}...` : text;
}

/** Before any cut. */
export function descriptionOf(definition: Definition): string {
  const { description, when_to_use: when } = definition.fields;
  const text = (textOf(description) || firstLine(definition)) + (when ? ` - ${String(when)}` : '');
  const oneLine = /^[ -~]*$/.test(text) ? text : text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ');
  return oneLine.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The line of one that has lost its description. */
export function bareLine({ kind, name, fields, folder }: Definition): string {
  const declared = kind === 'skill' || folder.plugin ? textOf(fields.name) : '';
  const prefix = folder.plugin && !declared.startsWith(`${folder.plugin}:`) ? `${folder.plugin}:` : '';
  return SHOWN_ALIAS.test(declared) && prefix + declared !== name ? `- ${name} (${prefix}${declared})` : `- ${name}`;
}

function isScoped(paths: unknown): boolean {
  return [paths].flat().some((one) => typeof one === 'string' && !/^[\s,]*(?:\/?\*\*(?:\/\*\*)?[\s,]*)?$/.test(one));
}

export function whyUnlisted({ kind, fields, folder }: Definition): UnlistedSkill['why'] | undefined {
  if (meansYes(fields['disable-model-invocation'])) return 'user-only';
  if (folder.plugin) return textOf(fields.description) || fields.when_to_use ? undefined : 'no-description';
  return kind === 'skill' && isScoped(fields.paths) ? 'waits-for-paths' : undefined;
}

/** Commas and spaces part the names, but not inside parentheses. */
function toolsIn(value: unknown): string[] {
  return [value].flat().flatMap((one) => (typeof one === 'string' && one.match(/(?:\([^)]*\)|[^\s,])+/g)) || []);
}

function toolsOf({ tools, disallowedTools }: Definition['fields']): string {
  const [named, denied] = [toolsIn(tools), toolsIn(disallowedTools)];
  if (named.length > 0 && !named.includes('*')) return named.filter((one) => !denied.includes(one)).join(', ') || 'None';
  return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
}

export function agentLine({ name, fields, folder }: Definition): string {
  const description = folder.plugin
    ? textOf(fields.description) || `Agent from ${folder.plugin} plugin`
    : String(fields.description).replaceAll('\\n', '\n');
  return `- ${name}: ${description} (Tools: ${toolsOf(fields)})`;
}
