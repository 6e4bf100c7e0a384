// The text with which Claude Code lists one skill, command or agent.

import { fieldText, type UnlistedSkill } from '../listing.ts';
import type { Definition } from '../model.ts';
import { isOnlyOnRequest } from './skill-overrides.ts';

const MAX_FIRST_LINE = 100;
const TAG_START = /<(?=[\s/]{0,16}[a-z])(?:\/?(example|commentary)>)?/gi;
const SHOWN_ALIAS = /^[\w.:-]+$/;

function trimmedText(value: unknown): string {
  return fieldText(value).trim();
}

function firstLine({ kind, body }: Definition): string {
  const line = /\S.*/.exec(body)?.[0].trim();
  if (line === undefined) return kind === 'skill' ? 'Skill' : 'Custom command';
  const text = line.replace(/^#+\s+/, '');
  return text.length > MAX_FIRST_LINE ? `${text.slice(0, MAX_FIRST_LINE - 3)}...` : text;
}

/** The full description, before any limit applies. */
export function descriptionOf(definition: Definition): string {
  const { description, when_to_use: when } = definition.fields;
  const text =
    (trimmedText(description) || firstLine(definition)) + (when ? ` - ${[when].flat().map(fieldText).join()}` : '');
  const oneLine = /^[ -~]*$/.test(text) ? text : text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ');
  return oneLine.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The line of a skill that is listed without its description. */
export function bareLine({ kind, name, fields, folder }: Definition): string {
  const declared = kind === 'skill' || folder.plugin ? trimmedText(fields.name) : '';
  const prefix = folder.plugin && !declared.startsWith(`${folder.plugin}:`) ? name.replace(/[^:]*$/, '') : '';
  return SHOWN_ALIAS.test(declared) && prefix + declared !== name ? `- ${name} (${prefix}${declared})` : `- ${name}`;
}

function isScoped(paths: unknown): boolean {
  return [paths].flat().some((one) => typeof one === 'string' && !/^[\s,]*(?:\/?\*\*(?:\/\*\*)?[\s,]*)?$/.test(one));
}

export function whyUnlisted({ kind, fields, folder }: Definition): UnlistedSkill['why'] | undefined {
  if (isOnlyOnRequest({ fields })) return 'user-only';
  if (folder.plugin) return trimmedText(fields.description) || fields.when_to_use ? undefined : 'no-description';
  return kind === 'skill' && isScoped(fields.paths) ? 'waits-for-paths' : undefined;
}

/** Commas and spaces separate the names, except inside parentheses. */
function toolsIn(value: unknown): string[] {
  return [value].flat().flatMap((one) => (typeof one === 'string' && one.match(/(?:\([^)]*\)|[^\s,])+/g)) || []);
}

function toolsOf({ tools, disallowedTools }: Definition['fields']): string {
  const [named, denied] = [toolsIn(tools), toolsIn(disallowedTools)];
  if (named.length > 0 && !named.includes('*'))
    return named.filter((one) => !denied.includes(one)).join(', ') || 'None';
  return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
}

/** A plugin's agent keeps the tags of its examples, if they are paired. */
function withoutTags(text: string): string {
  const countOf = (tag: string): number => text.split(tag).length;
  const paired = ['example', 'commentary'].filter((name) => countOf(`<${name}>`) === countOf(`</${name}>`));
  return text.replace(TAG_START, (tag, name = '') => (paired.includes(name) ? tag : `&lt;${tag.slice(1)}`));
}

export function agentLine({ name, fields, folder }: Definition): string {
  const description = folder.plugin
    ? withoutTags(trimmedText(fields.description)) || `Agent from ${folder.plugin} plugin`
    : String(fields.description).replaceAll('\\n', '\n');
  return `- ${name}: ${description} (Tools: ${toolsOf(fields)})`;
}
