import { CLAUDE_TOOLS } from '../../clients/claude/names.ts';
import type { RuleList } from '../../clients/claude/schema.ts';
import { respelling } from '../spelling.ts';

export interface Rule {
  tool: string;
  /** What stands in the parentheses. */
  content: string | undefined;
}

export const PATH_TOOLS = ['Read', 'Edit'];

export function parseRule(text: string): Rule {
  const open = text.indexOf('(');
  const isClosed = open > 0 && text.endsWith(')') && !/(?<!\\)\\\)$/.test(text);
  return isClosed
    ? { tool: text.slice(0, open), content: text.slice(open + 1, -1) }
    : { tool: text, content: undefined };
}

/** Why Claude Code skips a rule. */
export function ruleProblem(text: string, list: RuleList): { problem: string; fix: string } | undefined {
  const { tool, content } = parseRule(text);
  if (tool.trim() === '') return { problem: 'it is empty', fix: 'Remove it.' };
  if (/[()]/.test(tool)) {
    return { problem: 'it does not end at a closing parenthesis', fix: 'Write it as `Tool` or `Tool(content)`.' };
  }
  if (content === '') return { problem: 'its parentheses are empty', fix: 'Fill them, or leave them out.' };
  if (list === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool)) {
    return { problem: 'an allow rule must name its tool or its MCP server', fix: 'List the tools one by one.' };
  }
  if (tool.startsWith('mcp__')) {
    return content === undefined ? undefined : { problem: 'an MCP rule takes no parentheses', fix: 'Leave them out.' };
  }
  if (/^[a-z][^_]*$/.test(tool)) {
    const meant = respelling(tool, CLAUDE_TOOLS);
    const fix = meant ? `Write \`${meant}\`.` : 'Start it with a tool. A command goes in `Bash(…)`.';
    return { problem: "a tool's name starts with a capital", fix };
  }
  if (content === undefined) return undefined;
  if (tool === 'WebFetch' && content !== '*' && !content.startsWith('domain:')) {
    return { problem: 'WebFetch takes a domain', fix: 'Write it as `WebFetch(domain:example.com)`.' };
  }
  if (tool === 'WebSearch' && content !== '*' && /[*?]/.test(content)) {
    return { problem: 'WebSearch takes no wildcard', fix: 'Write `WebSearch` alone.' };
  }
  if (tool === 'Bash' && content === ':*')
    return { problem: 'no command stands before `:*`', fix: 'Write `Bash` alone.' };
  if (PATH_TOOLS.includes(tool) && content.endsWith(':*')) {
    return { problem: '`:*` is for commands, not for paths', fix: 'Use `*` or `**`.' };
  }
  return undefined;
}
