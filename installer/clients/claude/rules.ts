// Permission rules: how Claude Code reads one, and why it skips one.

import { itemsOf, type KeyPath, valueAt } from '../../formats/config.ts';
import type { Layer } from '../model.ts';
import { RULE_LISTS, type RuleList } from './schema.ts';

export type RuleProblem =
  | 'not-text'
  | 'empty'
  | 'unclosed'
  | 'empty-content'
  | 'wildcard-tool'
  | 'mcp-content'
  | 'lower-case'
  | 'no-domain'
  | 'search-wildcard'
  | 'no-command'
  | 'prefix-on-path';

/** Rules add up over the layers. */
export interface PermissionRule {
  layer: Layer;
  list: RuleList;
  path: KeyPath;
  text: string;
  /** Why the client skips it. */
  problem?: RuleProblem;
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

export function ruleProblem(text: string, list: RuleList): RuleProblem | undefined {
  const { tool, content } = parseRule(text);
  if (tool.trim() === '') return 'empty';
  if (/[()]/.test(tool)) return 'unclosed';
  if (content === '') return 'empty-content';
  if (list === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool)) return 'wildcard-tool';
  if (tool.startsWith('mcp__')) return content === undefined ? undefined : 'mcp-content';
  if (/^[a-z][^_]*$/.test(tool)) return 'lower-case';
  if (content === undefined || content === '*') return undefined;
  if (tool === 'WebFetch' && !content.startsWith('domain:')) return 'no-domain';
  if (tool === 'WebSearch' && /[*?]/.test(content)) return 'search-wildcard';
  if (tool === 'Bash' && content === ':*') return 'no-command';
  return PATH_TOOLS.includes(tool) && content.endsWith(':*') ? 'prefix-on-path' : undefined;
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
