// What the text of a rule matches, other than a path. test/clients/explain-calls.test.ts checks this against the
// client.

import { matchesPieces } from '../../../formats/wildcard.ts';
import { type PermissionRule, parseRule } from '../rules.ts';

const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ['Task', 'Agent'],
  ['KillShell', 'TaskStop'],
]);

/** `*` is any text, and `\*` a star. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const pieces = pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'));
  return matchesPieces(pieces, text);
}

/** Whether the name in a rule stands for a tool. `mcp__SERVER` stands for all of that server's. */
export function namesTool(name: string, tool: string): boolean {
  if (name.includes('*')) return matchesWildcard(name, tool);
  if (name.startsWith('mcp__') && name.split('__').length === 2) return `${tool}__`.startsWith(`${name}__`);
  return (TOOL_ALIASES.get(name) ?? name) === (TOOL_ALIASES.get(tool) ?? tool);
}

/** `Tool(*)` is the same as `Tool`. */
export function isWholeTool(content: string | undefined): content is undefined | '*' {
  return content === undefined || content === '*';
}

export function coversAllOfBash({ text }: PermissionRule): boolean {
  const { tool, content } = parseRule(text);
  return namesTool(tool, 'Bash') && isWholeTool(content);
}

interface CommandPattern {
  /** Before a final `:*`, a star is only a star. */
  kind: 'exact' | 'prefix' | 'wildcard';
  text: string;
}

export function singleSpaced(text: string): string {
  return text.replace(/[ \t]+/g, ' ');
}

export function commandPattern(content: string): CommandPattern {
  const text = content.replace(/\\([()\\])/g, '$1');
  if (text.endsWith(':*')) return { kind: 'prefix', text: singleSpaced(text.slice(0, -2)) };
  return /(?<!\\)\*/.test(text) ? { kind: 'wildcard', text: singleSpaced(text.trim()) } : { kind: 'exact', text };
}

/**
 * The wildcard patterns that a rule stands for. A lone ` *` at the end may match nothing at all, and so may `**` in a
 * path.
 */
export function wildcardsOf({ kind, text }: CommandPattern): string[] {
  if (kind !== 'wildcard') {
    const literal = text.replaceAll('*', '\\*');
    return kind === 'exact' ? [literal] : [literal, `${literal} *`];
  }
  if (/^(?:[^*]|\\\*)* \*$/.test(text)) return [text, text.slice(0, -2)];
  return text.includes('/**/') ? [text, text.replaceAll('/**/', '/')] : [text];
}

export function matchesCommand(pattern: CommandPattern, command: string): boolean {
  const text = pattern.kind === 'exact' ? command : singleSpaced(command);
  return wildcardsOf(pattern).some((wildcard) => matchesWildcard(wildcard, text));
}

/** Only a leading `*.` reaches across dots. */
export function matchesDomain(content: string, host: string): boolean {
  const labelsOf = (name: string): string[] => name.toLowerCase().replace(/\.$/, '').split('.');
  const [wanted, labels] = [labelsOf(content.slice('domain:'.length)), labelsOf(host)];
  const compared = wanted[0] === '*' ? labels.slice(-wanted.length) : labels;
  return compared.length === wanted.length && wanted.every((one, at) => matchesWildcard(one, compared[at] ?? ''));
}

/** A skill's name, or its start before a final `:*` or ` *`. */
export function matchesSkill(content: string, skill: string): boolean {
  const [wanted = '', name = ''] = [content, skill].map((text) => text.replace(/^\//, ''));
  return /[: ]\*$/.test(wanted) ? name.startsWith(wanted.slice(0, -2)) : wanted === name;
}
