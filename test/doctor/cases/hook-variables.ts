import { script, settings, wired } from './build.ts';

const after = (command, more?) => settings({ ...wired({ command }, 'Edit', 'PostToolUse'), ...more });
const hookScript = (text) => ({ 'home/guard.sh': script(text), ...after('~/guard.sh') });

export const HOOK_VARIABLE_CASES = [
  ...[
    'echo $CLAUDE_FILE_PATHS',
    'echo "$TOOL_INPUT" | grep -q x',
    'echo "${CLAUDE_TOOL_NAME:-}"',
    'echo "$FILE"',
    'echo {{tool.input.file}}',
    'echo A=b >> "$CLAUDE_ENV_FILE"',
  ].map((command) => [`a hook of ${command}`, after(command), 'hook-variable-unset']),
  [
    'a shell script that reads a variable',
    hookScript('#!/bin/sh\nfile="$CLAUDE_TOOL_INPUT_FILE_PATH"\n'),
    'hook-variable-unset',
  ],
  [
    'a Node script that reads one',
    hookScript('#!/usr/bin/env node\nconsole.log(process.env.CLAUDE_TOOL_INPUT);\n'),
    'hook-variable-unset',
  ],
  ['a script that assigns it', hookScript('#!/bin/sh\nTOOL_NAME=$(pick)\necho "$TOOL_NAME"\n')],
  ['a script that falls back on stdin', hookScript('#!/bin/sh\n[ -n "$CLAUDE_TOOL_INPUT" ] || input=$(cat)\n')],
  ['a comment on such a variable', hookScript('#!/bin/sh\n# There is no $CLAUDE_TOOL_INPUT.\n')],
  ['a loop variable', after('for file in *.ts; do echo "$file"; done')],
  [
    "a variable that is the user's own",
    after('echo "$CLAUDE_SOUND" "$CLAUDE_CODE_SESSION_ID" "$FILE"', { env: { FILE: 'x' } }),
  ],
];
