import { CLAUDE_TOOLS } from '../../clients/claude/names.ts';
import { parseRule, type RuleProblem } from '../../clients/claude/rules.ts';
import { respelling } from '../../findings/wording.ts';

const PROBLEMS: Record<RuleProblem, [problem: string, fix: string]> = {
  'not-text': ['it is not text', 'Write it as "Tool(content)".'],
  empty: ['it is empty', 'Remove it.'],
  unclosed: ['it does not end at a closing parenthesis', 'Write it as `Tool` or `Tool(content)`.'],
  'empty-content': ['its parentheses are empty', 'Put a pattern in the parentheses, or remove them.'],
  'wildcard-tool': ['an allow rule must name its tool or its MCP server', 'List the tools one by one.'],
  'mcp-content': ['an MCP rule takes no parentheses', 'Remove the parentheses.'],
  'lower-case': [
    "a tool's name starts with a capital",
    'Start the rule with the name of a tool. A shell command goes in `Bash(…)`.',
  ],
  'no-domain': ['WebFetch takes a domain', 'Write it as `WebFetch(domain:example.com)`.'],
  'search-wildcard': ['WebSearch takes no wildcard', 'Write `WebSearch` alone.'],
  'no-command': ['there is no command before `:*`', 'Write `Bash` alone.'],
  'prefix-on-path': ['`:*` is for commands, not for paths', 'Use `*` or `**`.'],
};

export function describeRuleProblem(text: string, kind: RuleProblem): [problem: string, fix: string] {
  const [problem, fix] = PROBLEMS[kind];
  const meant = kind === 'lower-case' && respelling(parseRule(text).tool, CLAUDE_TOOLS);
  return [problem, meant ? `Write \`${meant}\`.` : fix];
}
