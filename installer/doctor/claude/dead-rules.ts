import type { DeadReason } from '../../clients/claude/permissions/dead-rules.ts';

/** Why a rule does not match what it looks like, and what to do where there is no one right spelling. */
export const DEAD_RULES: Record<DeadReason, [reason: string, fix: string]> = {
  'inner-prefix': [
    '`:*` is a wildcard only at the end of a rule, and anywhere else it needs a literal colon',
    'Replace the colon with a space, as in `Bash(git push * --force)`.',
  ],
  'star-in-prefix': [
    'in a rule that ends in `:*`, any other `*` is literal text',
    'Remove the final `:*`, or replace it with ` *`.',
  ],
  'space-before-prefix': ['the space before `:*` counts as part of the command', 'Remove the space before `:*`.'],
  'colon-for-space': [
    'the colon is literal text, which the command would have to contain',
    'Replace the colon with a space, as in `Bash(git push *)`.',
  ],
  'several-commands': [
    'Claude Code splits a line into its commands, and compares the rule with each command separately',
    'Give each command a rule of its own, or check the whole line in a hook.',
  ],
  redirection: [
    'Claude Code removes redirections from a command before it matches a wildcard',
    'Name the file in an `Edit(…)` rule. Those rules also cover redirections.',
  ],
  'regular-expression': [
    'rules do not support regular expressions',
    'Use only `*` as a wildcard, and write one rule for each alternative.',
  ],
  padded: ['no command starts or ends with a space', 'Remove the space.'],
  'not-a-host': ['a domain is one host name, with no scheme, port or path', 'Give the host name alone.'],
  'mcp-name': [
    "an MCP tool's name holds only letters, digits, `_` and `-`",
    'Write `mcp__SERVER` or `mcp__SERVER__TOOL`, with `_` for any other character.',
  ],
  'skill-wildcard': ["a skill's name takes a wildcard only as a final `:*`", 'End it with `:*`.'],
  'parent-folder': ['rules do not follow `..`', 'Start with `//` for an absolute path, or `~/` for home.'],
  braces: ['rules do not expand a list in braces', 'Write one rule for each alternative.'],
  variable: ['rules do not expand variables', 'Start the path with `~/` for home, `./` for the project, or `//`.'],
  'field-name': ["a rule holds the command or the path itself, without the field's name", "Remove the field's name."],
};
