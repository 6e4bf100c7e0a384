import { GUARD, group, markdown, REFUSING, SETTINGS, script, settings, wired } from './build.ts';

const PROJECT = 'repo/.claude/settings.json';
const deny = (...rules) => settings({ permissions: { deny: rules } });
const hook = (...args) => ({ ...settings(wired(...args)), ...GUARD });
const guardedBy = (text, mode?, handler = {}) => ({ 'home/guard.sh': script(text, mode), ...settings(wired(handler)) });
const DENIAL = '"permissionDecision":"deny","permissionDecisionReason":"no"';

/** The whole file is ignored. Each is also put to the real client. */
/** Each looks as if it matched `echo hi > out`. The real client judges them in test/clients/claude-parts.test.ts. */
export const UNMET_CONDITIONS = [
  'Bash(echo *)|Bash(ls *)',
  'Bash(echo *) || Bash(ls *)',
  'Bash(ls *), Bash(echo *)',
  'Bash|Edit',
  'tool == "Bash"',
  '*',
  'Bash(^echo)',
  'Bash(echo:* hi)',
  'Bash(* > out)',
];

export const VOIDING = [
  ['a number as text', { cleanupPeriodDays: '30' }, 'settings-value'],
  ['a boolean as text', { includeCoAuthoredBy: 'false' }, 'settings-value'],
  ['null', { outputStyle: null }, 'settings-value'],
  ['zero days', { cleanupPeriodDays: 0 }, 'settings-value'],
  ['a status line without a type', { statusLine: { command: 'true' } }, 'settings-value'],
  ['allow as text', { permissions: { allow: 'Read' } }, 'settings-value'],
  ['an unknown mode', { permissions: { defaultMode: 'acceptedits' } }, 'settings-value'],
  ['a nested key of the wrong type', { sandbox: { network: { allowedDomains: 'a.test' } } }, 'settings-value'],
  ['a guard with a timeout as text', wired({ command: 'true', timeout: '5' }), 'hook-malformed'],
  ['a guard without a type', wired({ command: 'true', type: undefined }), 'hook-malformed'],
  ['a guard with a list for a matcher', wired({ command: 'true' }, ['Bash']), 'hook-malformed'],
  ['a malformed PermissionRequest', { hooks: { PermissionRequest: [{ command: 'true' }] } }, 'hook-malformed'],
  ['PreToolUse as a table', { hooks: { PreToolUse: group({ command: 'true' }) } }, 'hook-malformed'],
  ['PreToolUse at the top', wired({ command: 'true' }).hooks, 'hook-malformed'],
  ['PreToolUse under permissions', { permissions: wired({ command: 'true' }) }, 'hook-malformed'],
  ['hooks as a list', { hooks: [group({ command: 'true' })] }, 'hook-malformed'],
];

/** The file applies. Each is also put to the real client. */
export const SURVIVING = [
  ['an unknown event', { hooks: { BeforeTool: [group({ command: 'true' })] } }, 'hook-event-unknown'],
  ['an event in the wrong case', wired({ command: 'true' }, 'Bash', 'preToolUse'), 'hook-event-ignored'],
  ['a comment among events', { hooks: { _comment: 'mine' } }, 'hook-event-unknown'],
  ['a malformed Stop hook', { hooks: { Stop: [{ command: 'true' }] } }, 'hook-malformed'],
  ['Stop at the top', { Stop: [group({ command: 'true' })] }, 'key-misplaced'],
  ['deny at the top', { deny: ['Bash'] }, 'key-misplaced'],
  ['a variable at the top', { MAX_THINKING_TOKENS: '1' }, 'key-misplaced'],
  ['extends', { extends: './base.json' }, 'key-misplaced'],
  ['permissions.denied', { permissions: { denied: ['Bash(rm *)'] } }, 'permission-list-ignored'],
  ['a misspelt key', { permisions: {} }, 'key-misspelt'],
  ['a key in the wrong case', { statusline: { type: 'command', command: 'true' } }, 'key-misspelt'],
  ['a rule that is not text', { permissions: { deny: [5] } }, 'permission-invalid'],
  ['allow *', { permissions: { allow: ['*'] } }, 'permission-invalid'],
  ['an unknown key', { somethingNew: true, $comment: 'x', $schema: 'anything' }],
  ['a bad effort and theme', { effortLevel: 'extreme', theme: 5 }],
  ['null where the client forgives it', { enableAllProjectMcpServers: null }],
  ['extra keys on a hook', wired({ command: 'true', note: 'mine', onFailure: 'block' })],
  [
    'every hook type',
    {
      hooks: {
        Setup: [
          {
            hooks: [
              { type: 'prompt', prompt: 'x' },
              { type: 'http', url: 'http://127.0.0.1/' },
            ],
          },
        ],
      },
    },
  ],
];

const BASH_GUARD = 'if [[ -n $1 ]]; then echo no >&2; exit 2; fi\n';
const underDash = (text) => (box) => ({
  ...guardedBy(`#!${box.path('bin/sh')}\n${text}`),
  'bin/sh': { link: 'dash' },
  'bin/dash': script(''),
});
const agentWith = (command) => ({
  'home/.claude/agents/a.md': markdown(`name: a\ndescription: A\nhooks: ${JSON.stringify(wired({ command }).hooks)}`),
});

export const CLAUDE_SETTINGS_CASES = [
  ...['timeout 5 SCRIPT', 'env A=1 SCRIPT', 'nice env A=1 sh SCRIPT', 'sh -c "SCRIPT --now"'].flatMap((line) => [
    [`${line}, missing`, hook({ command: line.replace('SCRIPT', '~/gone.sh') }), 'hook-script-missing'],
    [`${line}, present`, hook({ command: line.replace('SCRIPT', '~/guard.sh') })],
  ]),
  ['a variable that no client sets', hook({ command: '$CLAUDE_PROJECT_ROOT/guard.sh' }), 'hook-command-quoting'],
  ['Bash syntax under dash', underDash(BASH_GUARD), 'hook-script-syntax'],
  ['a script that hands itself to Bash', underDash(`[ -n "$BASH_VERSION" ] || exec bash "$0"\n${BASH_GUARD}`)],
  ['a byte order mark before #!', guardedBy(`\uFEFF#!/bin/bash\n${BASH_GUARD}`), 'hook-script-interpreter'],
  ['a guard that refuses through a library', guardedBy('#!/bin/sh\n. ~/lib.sh || exit 1\ndeny blocked\n')],
  ['a missing key helper', settings({ apiKeyHelper: '~/gone.sh' }), 'hook-script-missing'],
  ["an agent's own hook, missing", agentWith('~/gone.sh'), 'hook-script-missing'],
  ["an agent's own hook, for another project", agentWith('./scripts/check.sh')],
  ['two rules in one item', deny('Bash(rm *), Bash(dd *)'), 'permission-invalid'],
  ['a rule with parentheses of its own', deny('Bash(python -c "f(a), Open(b)")')],
  ...[...VOIDING, ...SURVIVING].map(([name, json, code]) => [name, settings(json), code]),
  ['a trailing comma', { [SETTINGS]: '{"model": "haiku",}' }, 'settings-syntax'],
  ['a list at the top', { [SETTINGS]: '[]' }, 'settings-syntax'],
  ['broken local settings', { 'repo/.claude/settings.local.json': '{"model": }' }, 'settings-syntax'],
  ['an empty file', { [SETTINGS]: '' }],
  ['a repeated key', { [SETTINGS]: '{"model": 5, "model": "haiku"}' }],
  ['a dangling link', { [SETTINGS]: { link: 'gone.json' } }, 'link-dangling'],
  [
    'a link to a link',
    { [SETTINGS]: { link: '../a.json' }, 'home/a.json': { link: 'b.json' }, 'home/b.json': '{}' },
    'settings-link-chain',
  ],
  [
    'a linked ~/.claude',
    { 'home/.claude': { link: 'dots' }, ...settings({ model: 'opus[1m]' }, 'home/dots/settings.json') },
  ],
  ...['settings.d/a.json', 'managed-settings.json', 'hooks/hooks.json', 'mcp.json', '.mcp.json'].map((name) => [
    `~/.claude/${name}`,
    settings({ model: 'haiku' }, `home/.claude/${name}`),
    'file-ignored',
  ]),
  ['a project that overrides the model', { ...settings({ model: 'haiku' }), ...settings({ model: 'opus' }, PROJECT) }],
  ...['inherit', 'default', 'sonet', 'gpt-4'].map((model) => [
    `the model ${model}`,
    settings({ model }),
    'model-unknown',
  ]),
  ...['fable', 'best', 'opusplan', 'claude-sonnet-4-5', 'us.anthropic.claude-opus-4-1-v1:0'].map((model) => [
    `the model ${model}`,
    settings({ model }),
  ]),
  ["a gateway's model", settings({ model: 'big', env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1' } })],
  ['an unknown style', settings({ outputStyle: 'pirate' }), 'style-unknown'],
  [
    'a style in another case',
    { ...settings({ outputStyle: 'TERSE' }), 'home/.claude/output-styles/a/terse.md': 'Be brief.' },
  ],
  [
    "the user's style, chosen by a project",
    { ...settings({ outputStyle: 'Short' }, PROJECT), 'home/.claude/output-styles/x.md': markdown('name: Short') },
  ],
  ['.mcp.json that does not parse', { 'repo/.mcp.json': '{"mcpServers": {' }, 'mcp-invalid'],
  [
    'servers in both right places',
    {
      ...settings({ mcpServers: { a: { command: 'true' } } }, 'repo/.mcp.json'),
      ...settings({ mcpServers: { b: { type: 'http', url: 'http://127.0.0.1' } } }, 'home/.claude.json'),
    },
  ],

  ...['bash(ls)', 'Bash()', 'WebFetch(https://a.test)', 'Read(a:*)', 'mcp__a__b(x)', 'git push'].map((rule) => [
    `the rule ${rule}`,
    deny(rule),
    'permission-invalid',
  ]),
  ...['Shell(rm *)', 'Bassh', 'Read, Edit'].map((rule) => [`the rule ${rule}`, deny(rule), 'permission-tool-unknown']),
  ...['Write(.env)', 'MultiEdit(.env)', 'Glob(secrets/**)'].map((rule) => [
    `the rule ${rule}`,
    deny(rule),
    'permission-path-tool',
  ]),
  ...['Read(/etc/passwd)', 'Read($HOME/.ssh/**)'].map((rule) => [
    `the rule ${rule}`,
    deny(rule),
    'permission-path-unmatched',
  ]),
  [
    'rules that work',
    deny(
      '*',
      'Write',
      'Read(//etc/passwd)',
      'Edit(~/.ssh/**)',
      'Bash(rm:*)',
      'Bash(echo (a))',
      'WebFetch(domain:a.test)',
      'mcp__a',
      'mcp__*',
      'Task(Explore)',
    ),
  ],
  ['Write beside Edit for one path', deny('Write(.env)', 'Edit(.env)')],
  ['a path from the root of a project', settings({ permissions: { deny: ['Edit(/dist/**)'] } }, PROJECT)],
  [
    'an allow that a lower deny beats',
    { ...settings({ permissions: { allow: ['Bash(ls)'] } }, PROJECT), ...deny('Bash(ls)') },
    'permission-overruled',
  ],

  ...[
    'Edit Bash',
    'Bash(git *)',
    '*.py',
    '(Edit',
    'MultiEdit',
    'mcp__github',
    'edit|write',
    '^bash$',
    'Bash, Edit.*',
  ].map((matcher) => [`the matcher ${matcher}`, hook({}, matcher), 'hook-never-matches']),
  ...['B*', 'Edit|Wrte'].map((matcher) => [`the matcher ${matcher}`, hook({}, matcher), 'hook-matcher-suspect']),
  ...['', '*', '.*', 'Task', 'Edit | Write', 'Notebook.*', '^Bash$', 'mcp__.*', 'mcp__a__b', '.*search.*', 'Grep'].map(
    (matcher) => [`the matcher "${matcher}"`, hook({}, matcher)],
  ),
  ['a matcher on Stop', hook({}, 'Bash', 'Stop')],
  ['a source of SessionStart', hook({}, 'startup|resume', 'SessionStart')],
  ['a tool on SessionStart', hook({}, 'Bash', 'SessionStart'), 'hook-never-matches'],
  ...['~/p', '$HOME/p', '../p', './p'].map((plansDirectory) => [
    `plans in ${plansDirectory}`,
    settings({ plansDirectory }),
    plansDirectory === './p' ? undefined : 'plans-folder-ignored',
  ]),
  ['a rule in `if`', hook({ if: 'Bash(git *)' }, 'Bash')],
  ...UNMET_CONDITIONS.map((rule) => [`\`if\`: ${rule}`, hook({ if: rule }, 'Bash'), 'hook-never-matches']),
  ['a path in `if`', hook({ if: 'Write(*.ts)' }, 'Write')],
  ['braces in `if`', hook({ if: 'Write(*.{ts,js})' }, 'Write'), 'hook-never-matches'],
  ['a malformed `if`', hook({ if: 'Bash(git *' }), 'hook-never-matches'],
  ['a matcher on the handler', hook({ matcher: 'Bash' }), 'hook-field-ignored'],
  ['all hooks disabled', { ...settings({ disableAllHooks: true, ...wired({}) }), ...GUARD }, 'hooks-disabled'],

  ...[
    '"$HOME"/guard.sh',
    '${HOME}/guard.sh --strict',
    'A=1 ~/guard.sh',
    'cd ~ && ./guard.sh',
    'cat | sh -e ~/guard.sh',
    '[ -x ~/gone.sh ] && ~/gone.sh',
    'command -v gone && gone',
    '"$SOMEWHERE/x.sh"',
    '"${CLAUDE_CONFIG_DIR:-$HOME}/guard.sh"',
    'node -e "0"',
    'sh -c "true"',
    'if true; then echo; fi',
  ].map((command) => [`the command ${command}`, hook({ command })]),
  ...[
    'sh ~/gone.sh',
    'node ~/gone.js',
    'hooks/guard.sh',
    '"$CLAUDE_PROJECT_DIR/guard.sh"',
    'cat | ~/gone.sh || true',
    '/usr/bin/env sh ~/gone.sh',
  ].map((command) => [`the command ${command}`, hook({ command }), 'hook-script-missing']),
  ...["'$HOME/guard.sh'", 'sh "~/guard.sh"', '$CLAUDE_CONFIG_DIR/guard.sh', '${CLAUDE_PLUGIN_ROOT}/guard.sh'].map(
    (command) => [`the command ${command}`, hook({ command }), 'hook-command-quoting'],
  ),
  ['an unclosed quote', hook({ command: 'echo "a' }), 'hook-command-syntax'],
  ['a program that is not installed', hook({ command: 'no-such-program --check' }), 'program-missing'],
  ['$HOME with args', hook({ command: '$HOME/guard.sh', args: [] }), 'hook-command-quoting'],
  [
    'the project folder with args',
    { ...hook({ command: '${CLAUDE_PROJECT_DIR}/g.sh', args: ['a'] }), 'repo/g.sh': script(REFUSING) },
  ],
  ['a dangling script', { 'home/guard.sh': { link: 'gone.sh' }, ...settings(wired({})) }, 'link-dangling'],
  ['CRLF in a script', guardedBy(REFUSING.replaceAll('\n', '\r\n')), 'hook-script-crlf'],
  ['CRLF in a script for Node', guardedBy('process.exit(0);\r\n', '644', { command: 'node ~/guard.sh' })],
  ['a missing interpreter', guardedBy('#!/usr/bin/env no-such-program\n'), 'hook-script-interpreter'],
  ['a syntax error in a script', guardedBy('#!/bin/sh\nif true; then\n'), 'hook-script-syntax'],
  ['a compiled program', { ...settings(wired({})), 'home/guard.sh': { base64: 'f0VMRgAA', mode: '755' } }],
  [
    'a missing status line script',
    settings({ statusLine: { type: 'command', command: '~/line.sh' } }),
    'hook-script-missing',
  ],
  ['a guard that exits 1', guardedBy('#!/bin/sh\necho blocked >&2\nexit 1\n'), 'hook-cannot-block'],
  [
    'a guard that exits 1 and fails closed',
    guardedBy('#!/bin/sh\necho blocked >&2\nexit 1\n', '755', { onFailure: 'block' }),
  ],
  ['a logger that can exit 1', hook({ command: 'cat >> log || exit 1' })],
  ['an unwrapped denial', guardedBy(`#!/bin/sh\necho '{${DENIAL}}'\n`), 'hook-cannot-block'],
  ['a whole denial', guardedBy(`#!/bin/sh\necho '{"hookSpecificOutput":{"hookEventName":"PreToolUse",${DENIAL}}}'\n`)],
  [
    'a denial after other output',
    guardedBy(`#!/bin/sh\necho checking\necho '{"hookSpecificOutput":{"hookEventName":"PreToolUse",${DENIAL}}}'\n`),
    'hook-cannot-block',
  ],
  ['an async guard', hook({ async: true }), 'hook-cannot-block'],
  [
    'two spellings of one hook',
    { ...settings(wired({ command: '"$HOME/guard.sh"' }, 'Bash|Edit'), PROJECT), ...hook({}, 'Bash') },
    'hook-runs-twice',
  ],
  [
    'two spellings for different tools',
    { ...settings(wired({ command: '"$HOME/guard.sh"' }, 'Edit'), PROJECT), ...hook({}, 'Bash') },
  ],
  [
    'one script with different arguments',
    { ...settings(wired({ command: '~/guard.sh b' }), PROJECT), ...hook({ command: '~/guard.sh a' }) },
  ],
];
