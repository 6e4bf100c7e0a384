import { CODEX_HOOKS, script, settings, wired } from './build.ts';

const after = (command, more?) => settings({ ...wired({ command }, 'Edit', 'PostToolUse'), ...more });
const hookScript = (text) => ({ 'home/guard.sh': script(text), ...after('~/guard.sh') });
const inCodex = (command) => settings(wired({ command }, 'Edit', 'PostToolUse'), CODEX_HOOKS);
const codexScript = (text) => ({ 'home/guard.sh': script(`#!/bin/sh\n${text}\n`), ...inCodex('~/guard.sh') });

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
  ["another language's variable", after("node -e 'for (const file of []) console.log(`${file}`)'")],
  ['a variable as text', after("echo 'commands take $ARGUMENTS'")],
  [
    'Codex: a script that tests for its env file',
    codexScript('[ -n "$CLAUDE_ENV_FILE" ] && echo A=b >> "$CLAUDE_ENV_FILE"'),
  ],
  ['a loop variable', after('for file in *.ts; do echo "$file"; done')],
  [
    "a variable that is the user's own",
    after('echo "$CLAUDE_SOUND" "$CLAUDE_CODE_SESSION_ID" "$FILE"', { env: { FILE: 'x' } }),
  ],
  ["the project's folder in Claude Code", after('cd "$CLAUDE_PROJECT_DIR/web" && true')],
  ...[
    'echo $CLAUDE_FILE_PATHS',
    'echo "$TOOL_INPUT" | grep -q x',
    'echo "$CODEX_TOOL_NAME"',
    'cd "$CLAUDE_PROJECT_DIR/web" && true',
    '[ -x "$CLAUDE_PROJECT_DIR/a.sh" ] && "$CLAUDE_PROJECT_DIR/a.sh"',
  ].map((command) => [`Codex: a hook of ${command}`, inCodex(command), 'hook-variable-unset']),
  ['Codex: a script below an unset folder', inCodex('"$CLAUDE_PROJECT_DIR/a.sh"'), 'hook-command-quoting'],
  ['Codex: a script that reads its event from a variable', codexScript('echo "$TOOL_INPUT"'), 'hook-variable-unset'],
  [
    "Codex: a script that needs Claude Code's folder",
    codexScript('cat > "$CLAUDE_PROJECT_DIR/log"'),
    'hook-variable-unset',
  ],
  ['Codex: a script that tests for it', codexScript('[ -n "$CLAUDE_PROJECT_DIR" ] && cat > "$CLAUDE_PROJECT_DIR/log"')],
  ['Codex: a default for it', inCodex('cd "${CLAUDE_PROJECT_DIR:-.}"')],
  ['Codex: a variable from its .env', { ...inCodex('echo "$FILE"'), 'home/.codex/.env': 'FILE=x\n' }],
];
