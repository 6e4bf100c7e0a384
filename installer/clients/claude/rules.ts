// Permission rules: how Claude Code reads one, and why it skips one.

import { join } from 'node:path';
import { itemsOf, type KeyPath, valueAt } from '../../formats/config.ts';
import { CLAUDE_SETTINGS_FILE } from '../files.ts';
import { layerOf } from '../layer.ts';
import type { Ignored, Layer } from '../model.ts';
import type { Start } from '../start.ts';
import { RULE_LISTS, type RuleList } from './schema.ts';

type Test = (rule: ReturnType<typeof parseRule> & { list: RuleList }) => boolean;

/** The first that applies is why the client skips the rule. */
const PROBLEMS = {
  empty: ({ tool }) => tool.trim() === '',
  unclosed: ({ tool }) => /[()]/.test(tool),
  'empty-content': ({ content }) => content === '',
  'wildcard-tool': ({ tool, list }) => list === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool),
  'mcp-content': ({ tool, content }) => tool.startsWith('mcp__') && content !== undefined,
  'lower-case': ({ tool }) => /^[a-z][^_]*$/.test(tool),
  'no-domain': ({ tool, content = '*' }) => tool === 'WebFetch' && content !== '*' && !content.startsWith('domain:'),
  'search-wildcard': ({ tool, content = '*' }) => tool === 'WebSearch' && content !== '*' && /[*?]/.test(content),
  'no-command': ({ tool, content }) => tool === 'Bash' && content === ':*',
  'prefix-on-path': ({ tool, content = '' }) => PATH_TOOLS.includes(tool) && content.endsWith(':*'),
} satisfies Record<string, Test>;

export type RuleProblem = keyof typeof PROBLEMS | 'not-text';

/** Rules add up over the layers. */
export interface PermissionRule {
  layer: Layer;
  list: RuleList;
  path: KeyPath;
  text: string;
  /** Why the client skips it. */
  problem?: RuleProblem;
  /** The switch that covers it. */
  ignored?: Ignored;
}

export const PATH_TOOLS = ['Read', 'Edit'];

/** `content` is what stands in the parentheses. */
export function parseRule(text: string): { tool: string; content: string | undefined } {
  const open = text.indexOf('(');
  const isClosed = open > 0 && text.endsWith(')') && !/(?<!\\)\\\)$/.test(text);
  return isClosed
    ? { tool: text.slice(0, open), content: text.slice(open + 1, -1) }
    : { tool: text, content: undefined };
}

/** `Bash(ls), Bash(pwd)` passes for one rule, about the command `ls), Bash(pwd`. */
export function joinsRules(text: string): boolean {
  return /^[^()]*\)[,|& ]+[A-Z]\w+\(/.test(parseRule(text).content ?? '');
}

export function ruleProblem(text: string, list: RuleList): RuleProblem | undefined {
  const rule = { ...parseRule(text), list };
  return Object.entries<Test>(PROBLEMS).find(([, applies]) => applies(rule))?.[0] as RuleProblem | undefined;
}

/** Why a well-formed rule is not in force. */
export function whyNotInForce(
  claude: { trusted(): boolean },
  { ignored, layer, list }: PermissionRule,
): Ignored | undefined {
  const awaitsTrust = list === 'allow' && layer.level === 'project' && !claude.trusted();
  return ignored ?? layer.ignored ?? (awaitsTrust ? { why: 'untrusted' } : undefined);
}

/** A rule that is not written yet, as the client would read it from the user's settings. */
export function draftRule({ context }: Start, text: string): (list: RuleList) => PermissionRule {
  const path = join(context.claudeDir, CLAUDE_SETTINGS_FILE);
  const layer = layerOf({ kind: 'claude-settings', level: 'user', path, text: '', data: {}, at: () => ({ path }) });
  return (list) => ({ layer, list, path: ['permissions', list, 0], text });
}

export function rulesIn(layer: Layer): PermissionRule[] {
  return RULE_LISTS.flatMap((list) =>
    itemsOf(valueAt(layer.data, ['permissions', list])).map((text, index): PermissionRule => {
      const place = { layer, list, path: ['permissions', list, index] };
      if (typeof text !== 'string') return { ...place, text: '', problem: 'not-text' };
      return { ...place, text, problem: ruleProblem(text, list) };
    }),
  );
}
