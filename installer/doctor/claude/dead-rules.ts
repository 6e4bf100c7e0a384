import type { DeadReason } from '../../clients/claude/permissions/dead-rules.ts';

/** Why a rule does not match what it looks like, and what to do where there is no one right spelling. */
export const DEAD_RULES: Record<DeadReason, [reason: string, fix: string]> = {
  'inner-prefix': [
    '`:*` stands for the arguments only at the very end, and anywhere else the colon must be in the command',
    'Write a space for the colon, as in `Bash(git push * --force)`.',
  ],
  'star-in-prefix': ['before a final `:*`, a star is only a star', 'Leave out the final `:*`, or write ` *` for it.'],
  'space-before-prefix': ['no command has a space at its end', 'Remove the space before `:*`.'],
  'colon-for-space': ['the colon must be in the command', 'Write a space for it, as in `Bash(git push *)`.'],
  'several-commands': [
    'Claude Code splits a line into its commands, and compares this rule with one at a time',
    'Give each command a rule of its own, or check the whole line in a hook.',
  ],
  redirection: [
    'Claude Code takes redirections off a command before it compares a wildcard with it',
    'Name the file in an `Edit(…)` rule, which redirections fall under.',
  ],
  'regular-expression': ['a rule is no regular expression', 'Use `*` alone, and give each choice a rule of its own.'],
  padded: ['no command starts or ends with a space', 'Remove the space.'],
  'not-a-host': ['a domain is one host name, with no scheme, port or path', 'Give the host name alone.'],
  'mcp-name': [
    "an MCP tool's name holds only letters, digits, `_` and `-`",
    'Write `mcp__SERVER` or `mcp__SERVER__TOOL`, with `_` for any other character.',
  ],
  'skill-wildcard': ["a skill's name takes a wildcard only as a final `:*`", 'End it with `:*`.'],
  'parent-folder': ['rules do not follow `..`', 'Start the path with `//` for an absolute one, or `~/` for home.'],
  braces: ['rules do not expand a list in braces', 'Give each choice a rule of its own.'],
  variable: ['rules do not expand variables', 'Start the path with `~/` for home, `./` for the project, or `//`.'],
  'field-name': ["a rule holds the command or the path itself, without the field's name", 'Leave the name out.'],
};
