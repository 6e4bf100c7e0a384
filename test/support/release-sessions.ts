// What the recorder runs against a release: every command, flag, choice and option key. replay.ts explains a step.
// A recording holds its own copy of these sessions, so an edit here changes only the next recording.
import { agent, hookGroup, skill } from './homes.ts';
import { KIT, under } from './kits.ts';

const CLAUDE = 'home/.claude';
const SETTINGS = `${CLAUDE}/settings.json`;
const CONFIG = 'home/.codex/config.toml';
const OPTIONS = 'home/.config/dotrig/config.toml';
const OWN_KIT = under('home/kit', KIT);
const INSTALL_OWN_KIT = 'install --yes --no-builtin --from ../home/kit';

const program = (body) => ({ text: `#!/bin/sh\n${body}\n`, mode: '755' });
const rule = (frontmatter, body = 'Text.') => `---\n${frontmatter}\n---\n${body}\n`;

const COMMANDS = [
  {
    name: 'install, status, undo and uninstall',
    quick: true,
    files: { ...OWN_KIT, [`${CLAUDE}/agents/helper.md`]: agent('helper', 'MINE') },
    steps: [
      { run: 'install', look: [SETTINGS] },
      { run: INSTALL_OWN_KIT, look: [`${CLAUDE}/skills/tidy`, `${CLAUDE}/agents/debugger.md`] },
      { run: 'status --json' },
      { run: 'uninstall --yes', look: [`${CLAUDE}/skills/tidy`, `${CLAUDE}/agents/helper.md has MINE`] },
      { run: 'undo --yes', look: [`${CLAUDE}/skills/tidy`] },
    ],
  },
  {
    name: 'choosing what to install',
    files: { ...OWN_KIT, [`${CLAUDE}/agents/debugger.md`]: agent('debugger', 'MINE') },
    steps: [
      { run: 'install --dry-run', look: [SETTINGS] },
      { run: 'install -n', look: [SETTINGS] },
      { run: 'install -y --client claude --only agents', look: [`${CLAUDE}/agents/architect.md`, 'home/.codex'] },
      { run: 'status --client claude --json' },
      { run: 'install --yes --on-conflict keep', look: [`${CLAUDE}/agents/debugger.md has MINE`] },
      { run: 'install --yes --on-conflict replace', look: [`${CLAUDE}/agents/debugger.md has MINE`] },
      { run: 'install --yes --copy', look: [`${CLAUDE}/agents/architect.md`] },
      { run: 'install --yes --no-copy', look: [`${CLAUDE}/agents/architect.md`] },
      { run: '--yes' },
      {
        run: 'install --yes --only all --skip hooks/notify,commands --output-style Concise',
        look: [
          `${SETTINGS} has notify.sh`,
          `${SETTINGS} has protect-paths.sh`,
          `${SETTINGS} has "outputStyle": "Concise"`,
          `${CLAUDE}/commands/ship.md`,
        ],
      },
      { run: 'install --yes --from ../home/kit --no-builtin', look: [`${CLAUDE}/agents/architect.md`] },
      { run: 'install --yes --builtin', look: [`${CLAUDE}/agents/architect.md`, `${CLAUDE}/agents/helper.md`] },
      { run: 'install --yes --no-from', look: [`${CLAUDE}/agents/helper.md`] },
      {
        run: 'install -n --only instructions,settings,agents,commands,skills,output-styles,rules,hooks,statusline,profiles,mcp',
      },
    ],
  },
  {
    name: "Codex's settings, and taking one client back",
    files: { [CONFIG]: 'model = "gpt-6-luna"\n' },
    steps: [
      {
        run: 'install --yes --client codex --codex-model gpt-6-sol --codex-sandbox read-only --codex-approval never',
        look: [`${CONFIG} has "gpt-6-sol"`, `${CONFIG} has "read-only"`, `${CONFIG} has "never"`, CLAUDE],
      },
      {
        run: 'install --yes --codex-sandbox workspace-write --codex-approval on-request',
        look: [`${CONFIG} has "workspace-write"`, `${CONFIG} has "on-request"`],
      },
      { run: 'install --yes --codex-sandbox danger-full-access', look: [`${CONFIG} has "danger-full-access"`] },
      { run: 'install --yes --client claude,codex' },
      { run: 'status --client codex' },
      { run: 'uninstall' },
      { run: 'uninstall --dry-run', look: [SETTINGS] },
      { run: 'uninstall -n', look: [SETTINGS] },
      { run: 'uninstall -y --client claude', look: [SETTINGS, 'home/.codex/hooks.json'] },
      { run: 'undo' },
      { run: 'undo --dry-run', look: [SETTINGS] },
      { run: 'undo -n', look: [SETTINGS] },
      { run: 'undo -y', look: [SETTINGS] },
      { run: 'uninstall --yes --client codex', look: [SETTINGS, `${CONFIG} has "gpt-6-luna"`] },
      { run: 'uninstall --yes --purge', look: [SETTINGS, 'home/.local/state/dotrig'] },
      { run: 'undo --yes' },
    ],
  },
  {
    name: 'the states of items',
    files: {
      ...OWN_KIT,
      'home/kit/claude/rules/gone.md': { link: 'nowhere.md' },
      'home/kit/claude/commands/second.md': 'Take $1.\n',
      'home/kit/codex/config.toml': '[projects."/srv/app"]\ntrust_level = "trusted"\n',
    },
    steps: [
      { run: 'status' },
      { run: `${INSTALL_OWN_KIT} --copy` },
      {
        remove: [`${CLAUDE}/commands/git/sync.md`, 'home/kit/claude/agents/retiring.md'],
        write: {
          [`${CLAUDE}/agents/helper.md`]: agent('helper', 'EDITED'),
          'home/kit/claude/agents/fresh.md': agent('fresh'),
          'home/kit/claude/skills/tidy/SKILL.md': skill('tidy', 'NEWER'),
        },
        run: 'status --json',
      },
      { run: 'doctor --json' },
    ],
  },
  {
    name: 'a damaged install',
    files: OWN_KIT,
    steps: [
      { run: INSTALL_OWN_KIT },
      {
        remove: [SETTINGS, `${CLAUDE}/hooks/greet.sh`],
        write: {
          [SETTINGS]: { json: { language: 'Dutch' } },
          'home/kit/claude/agents/helper.md': agent('helper', 'B'),
        },
        run: 'status --json',
      },
      { run: 'doctor --json' },
      { run: 'install --yes', sabotage: 'kill:pending.json' },
      { run: 'status --client codex', prints: ['install-interrupted'] },
    ],
  },
  {
    name: 'a kit from a URL, and update',
    files: under('origin', KIT),
    steps: [
      { commit: 'origin', run: 'install --yes --from file://{root}/origin --ref main' },
      { write: { 'origin/claude/agents/fresh.md': agent('fresh') }, commit: 'origin', run: 'update' },
      { run: 'update --dry-run', look: [`${CLAUDE}/agents/fresh.md`] },
      { run: 'update -n', look: [`${CLAUDE}/agents/fresh.md`] },
      { run: 'update --yes', look: [`${CLAUDE}/agents/fresh.md`] },
      { run: 'update -y' },
      { run: 'install --yes --from file://{root}/origin --ref no-such-branch' },
      {
        write: { [`${CLAUDE}/agents/fresh.md`]: agent('fresh', 'EDITED') },
        run: 'uninstall --yes --purge',
        prints: ['kit-clone-kept'],
      },
    ],
  },
  {
    name: 'adopt',
    files: under('home', {
      '.claude/agents/helper.md': agent('helper'),
      '.claude/agents/leaky.md': agent('leaky', 'Use {token}.'),
      '.claude/commands/sync.md': 'Sync.\n',
      '.claude/rules/tests.md': 'Test.\n',
      '.codex/fast.config.toml': 'model = "gpt-6-luna"\n',
    }),
    steps: [
      { run: 'adopt ../home/kit' },
      { run: 'adopt ../home/kit --dry-run', look: ['home/kit'], prints: ['adopt-secret'] },
      { run: 'adopt ../home/kit -n', look: ['home/kit'] },
      {
        run: 'adopt ../home/kit --yes --client claude --only agents,commands --skip commands/sync',
        look: ['agents/helper.md', 'agents/leaky.md', 'commands/sync.md', 'rules/tests.md'].map(
          (name) => `home/kit/claude/${name}`,
        ),
      },
      { run: 'adopt ../home/kit -y --client codex', look: ['home/kit/codex/fast.config.toml'] },
      { run: 'update --yes', prints: ['kit-not-pulled'] },
    ],
  },
  {
    name: 'doctor',
    quick: true,
    files: {
      [`${CLAUDE}/guard.sh`]: { text: '#!/bin/sh\nexit 0\n', mode: '644' },
      [SETTINGS]: { json: { hooks: { Stop: [hookGroup('~/.claude/guard.sh')] } } },
      'repo/CLAUDE.md': 'See @gone.md\n',
    },
    steps: [
      { run: 'doctor --json' },
      { run: 'doctor --project' },
      { run: 'doctor . --project --strict' },
      { run: 'doctor --fix --yes --json' },
    ],
  },
  {
    name: 'doctor --fix and --live',
    files: {
      [`${CLAUDE}/guard.sh`]: { text: '#!/bin/sh\nexit 0\n', mode: '644' },
      [SETTINGS]: { json: { hooks: { Stop: [hookGroup('~/.claude/guard.sh')] } } },
    },
    steps: [
      { run: 'doctor --fix' },
      { run: 'doctor --fix --dry-run' },
      { run: 'doctor --fix -n' },
      { run: 'doctor --fix -y' },
      { run: 'doctor --live --json' },
      {
        write: { 'bin/claude': program('[ "$1" = --version ] && echo "1.0.0 (Claude Code)"') },
        run: 'doctor --live --timeout 30 --json',
      },
      { run: 'doctor --timeout 5' },
      { run: 'doctor --live --dry-run' },
    ],
  },
  {
    name: 'memory and run',
    quick: true,
    files: {
      [`${CLAUDE}/CLAUDE.md`]: 'Mine.\n',
      'home/.codex/AGENTS.md': { link: '../.claude/CLAUDE.md' },
      'repo/CLAUDE.md': '@docs/style.md\n',
      'repo/CLAUDE.local.md': 'Local.\n',
      'repo/AGENTS.md': { text: 'Long.\n', padTo: 33_000 },
      'repo/docs/style.md': 'Style.\n',
      'repo/.claude/rules/ts.md': rule('paths: "**/*.ts"'),
      'repo/api/CLAUDE.md': 'API.\n',
      'repo/api/app.ts': '',
      'repo/web/CLAUDE.md': 'Web.\n',
      'repo/.lib/CLAUDE.md': 'Library.\n',
      'bin/claude': program('echo "client got $*"; exit 7'),
    },
    steps: [
      { run: 'memory --client claude --read api/app.ts --max-dirs 1 --max-bytes 100 --json' },
      { run: 'memory api --client codex --json' },
      { run: 'run --dry-run --json --pin --repo .lib -- -p hello' },
      { run: 'run -- -p hello', prints: ['client got', '-p hello', '--add-dir'] },
    ],
  },
  {
    name: "a project's options",
    files: {
      'repo/CLAUDE.md': 'See @gone.md\n',
      'repo/api/CLAUDE.md': 'API.\n',
      'repo/.dotrig.toml': 'ignore = ["import-missing"]\n[memory]\nmax_dirs = 0\nmax_bytes = 9\n',
    },
    steps: [
      { run: 'memory --json', prints: ['import-missing'] },
      { run: 'doctor --project', prints: ['import-missing', 'memory-over-budget', 'options-invalid'] },
      { run: 'run -n' },
      { run: 'run --json' },
      { run: 'run' },
      { write: { 'repo/.dotrig.toml': '[memory]\nmax_dirs = "many"\n' }, run: 'memory' },
      { run: 'doctor --json' },
    ],
  },
  {
    name: 'bootstrap',
    files: {
      'repo/package.json': { json: { name: 'app', workspaces: ['packages/*'], scripts: { test: 'vitest' } } },
      'repo/packages/api/package.json': { json: { name: 'api', scripts: { build: 'tsc' } } },
      'repo/packages/fixture/package.json': { json: { name: 'fixture', scripts: { build: 'tsc' } } },
      'repo/.dotrig.toml': '[bootstrap]\nskip = ["packages/fixture"]\n',
    },
    steps: [
      { run: 'bootstrap', look: ['repo/CLAUDE.md'] },
      { run: 'bootstrap --dry-run', look: ['repo/CLAUDE.md'] },
      { run: 'bootstrap -n', look: ['repo/CLAUDE.md'] },
      {
        run: 'bootstrap . --yes',
        look: ['CLAUDE.md', 'AGENTS.md', 'packages/api/CLAUDE.md', 'packages/fixture/CLAUDE.md'].map(
          (name) => `repo/${name}`,
        ),
      },
      { run: 'bootstrap -y --copy', look: ['repo/AGENTS.md', 'repo/.dotrig.toml has [copies]'] },
      { write: { 'repo/AGENTS.md': 'Edited.\n' }, run: 'doctor --project', prints: ['bootstrap-copy-drifted'] },
      { run: 'bootstrap --yes', look: ['repo/CLAUDE.md has Edited.'] },
      { run: 'bootstrap --yes --no-copy', look: ['repo/AGENTS.md', 'repo/.dotrig.toml has [copies]'] },
      { write: { 'repo/packages/api/package.json': '{' }, run: 'bootstrap -n', prints: ['bootstrap-manifest-skipped'] },
    ],
  },
  {
    name: 'help, completion, wrong usage and cancelling',
    files: {},
    steps: [
      ...['--version', '-V', '--help', '-h', 'help', 'help install', 'doctor --help'].map((run) => ({ run })),
      ...['bash', 'zsh', 'fish'].map((shell) => ({ run: `completion ${shell}`, prints: ['dotrig'] })),
      ...['completion csh', 'nonsense', 'status --nonsense', 'adopt', 'memory --max-dirs many'].map((run) => ({ run })),
      { run: 'install --yes --only nonsense' },
      { run: 'install --yes --client nonsense' },
      { run: 'install --yes --from ../nowhere' },
      { run: 'update --yes' },
      { run: 'bootstrap', cancelAt: '? ', look: ['repo/CLAUDE.md'] },
    ],
  },
];

// The guard only reads these calls. Nothing runs them.
const guardOn = (tool_name, tool_input) => ({
  hook: 'protect-paths',
  input: { hook_event_name: 'PreToolUse', tool_name, tool_input },
});
const writing = (name) => guardOn('Write', { file_path: `{root}/repo/${name}`, content: 'x' });
const pushing = (branch) => guardOn('Bash', { command: `git push --force origin ${branch}` });
const withOptions = (text, step) => ({ ...step, write: { [OPTIONS]: text } });
const formatting = (name) => ({
  hook: 'format-on-edit',
  input: { hook_event_name: 'PostToolUse', tool_name: 'Write', tool_input: { file_path: `{root}/repo/${name}` } },
  look: [`repo/formatted has ${name}`],
});
const NOTIFYING = {
  hook: 'notify',
  input: { hook_event_name: 'Notification', message: 'Waiting' },
  env: { DISPLAY: ':0' },
  look: ['notified'],
};
const NOTIFIER = program('touch {root}/notified');
const GUARD_RULES = 'secret-file git-folder delete-folder disk permissions run-download protected-branch discard-work';

const HOOK_OPTIONS = {
  name: "the hooks' options",
  files: {
    ...under('repo', { '.prettierrc': '{}\n', 'a.js': '', 'b.js': '', 'c.js': '' }),
    'repo/node_modules/.bin/prettier': program('echo "$@" >>{root}/repo/formatted'),
    'bin/notify-send': NOTIFIER,
    'bin/osascript': NOTIFIER,
  },
  steps: [
    { run: 'install --yes --client claude' },
    writing('.env.test'),
    writing('prod.plan'),
    pushing('main'),
    pushing('staging'),
    withOptions('[guard]\nprotect_paths = ["*.plan"]\n', writing('prod.plan')),
    withOptions('[guard]\nprotect_branches = ["staging"]\n', pushing('staging')),
    withOptions('[guard]\nallow_paths = [".env.test"]\n', writing('.env.test')),
    withOptions('[guard]\nallow_branches = ["main"]\n', pushing('main')),
    withOptions(`[guard]\nallow_rules = ${JSON.stringify(GUARD_RULES.split(' '))}\n`, pushing('main')),
    { run: 'doctor', prints: ['options-invalid'] },
    {
      ...writing('prod.plan'),
      remove: [OPTIONS],
      write: { 'repo/.dotrig.toml': '[guard]\nprotect_paths = ["*.plan"]\n' },
    },
    { ...pushing('staging'), write: { 'repo/.dotrig.toml': '[guard]\nprotect_branches = ["staging"]\n' } },
    withOptions('[format]\nenabled = false\n', formatting('a.js')),
    withOptions('[format]\nenabled = true\nskip_paths = ["b.js"]\n', formatting('b.js')),
    formatting('c.js'),
    withOptions('[notify]\nenabled = false\n', NOTIFYING),
    withOptions('[notify]\nenabled = true\n', NOTIFYING),
  ],
};

const RULE = 'repo/.claude/rules/r.md';
const importChain = Object.fromEntries([0, 1, 2, 3, 4].map((hop) => [`repo/${hop}.md`, `@${hop + 1}.md`]));

/** Layouts for the codes that the release's own table of `doctor` cases lacks. */
const LAYOUTS = {
  'import-extension': { 'repo/CLAUDE.md': '@db.prisma', 'repo/db.prisma': 'x' },
  'import-outside': { 'repo/CLAUDE.md': '@~/mine.md', 'home/mine.md': 'x' },
  'import-too-deep': { 'repo/CLAUDE.md': '@0.md', ...importChain },
  'rule-frontmatter-lost': { [RULE]: rule('paths:\n  - **/*.ts') },
  'rule-unscoped': { [RULE]: rule('globs: "*.ts"') },
  'rule-pattern-dead': { [RULE]: rule('paths: ./src/**') },
  'rule-imports-unscoped': { [RULE]: rule('paths: a', '@../../n.md'), 'repo/n.md': 'x' },
  'rule-link-outside': { [RULE]: { link: '../../../out.md' }, 'out.md': 'x' },
  'memory-loaded-twice': { 'repo/CLAUDE.md': 'x', 'repo/a/CLAUDE.md': { link: '../CLAUDE.md' } },
  'memory-link-broken': { 'home/.codex/AGENTS.md': { link: 'gone.md' } },
  'memory-link-as-text': { 'repo/AGENTS.md': 'CLAUDE.md', 'repo/CLAUDE.md': 'x' },
  'memory-link-outside': { 'repo/a/CLAUDE.md': { link: '../../out.md' }, 'out.md': 'x' },
  'memory-utf16': { 'repo/CLAUDE.md': { base64: Buffer.from('\uFEFFText', 'utf16le').toString('base64') } },
  'memory-name-near-miss': { 'repo/AGENT.md': 'x' },
  'memory-name-unprintable': { 'repo/a\u0007/CLAUDE.md': 'x' },
  'memory-cut': { [RULE]: { text: rule('paths: a'), padTo: 160_000 } },
  'memory-too-large': { 'repo/CLAUDE.md': { text: 'x', padTo: 4_200_000 } },
  'memory-exclude-dead': { 'repo/.claude/settings.json': { json: { claudeMdExcludes: ['a/CLAUDE.md'] } } },
  'agents-md-hidden': { 'repo/CLAUDE.md': 'x', 'repo/a/AGENTS.md': 'y' },
  'codex-fallback-ignored': { [CONFIG]: 'project_doc_fallback_filenames = [".claude/CLAUDE.md"]' },
  'codex-memory-hidden': { 'repo/AGENTS.md': 'x', 'repo/AGENTS.override.md': '' },
  'codex-memory-untrusted': {
    'repo/AGENTS.md': 'x',
    [CONFIG]: '[projects."{root}/repo"]\ntrust_level = "untrusted"\n',
  },
  'codex-import-unexpanded': { 'repo/AGENTS.md': '@n.md', 'repo/n.md': 'x' },
  'key-unknown': { [SETTINGS]: { json: { somethingQuiteNew: true } } },
  'value-overridden': {
    [SETTINGS]: { json: { model: 'opus' } },
    'repo/.claude/settings.json': { json: { model: 'haiku' } },
  },
  'settings-value-ignored': { [SETTINGS]: { json: { effortLevel: 'bogus' } } },
  'permission-redundant': { [SETTINGS]: { json: { permissions: { deny: ['Edit(.env)', 'Write(.env)'] } } } },
  'permission-untrusted': {
    'repo/.claude/settings.json': { json: { permissions: { allow: ['Bash(make *)'] } } },
    'home/.claude.json': { json: { projects: {} } },
  },
  'plugin-invalid': { [`${CLAUDE}/skills/tools/.claude-plugin/plugin.json`]: '{' },
  'tool-retired': { [`${CLAUDE}/agents/a.md`]: rule('name: a\ndescription: Reads\ntools: Read, LS') },
  'placeholder-literal': {
    [`${CLAUDE}/commands/a.md`]: rule('argument-hint: FILE', 'Fix $ARGUMENTS with `echo ${1}`.'),
  },
  'model-unconfirmed': { [CONFIG]: 'model = "gpt-9-nova"\n' },
  'memory-name-lookalike': { 'repo/api/claude.md': 'x' },
  'memory-unreadable': { 'repo/CLAUDE.md': { folder: true } },
  'install-unreadable': { 'home/.local/state/dotrig/records/claude-0.json': '{' },
  'not-a-definition': { [`${CLAUDE}/agents/README.md`]: '# My agents\n' },
  'name-overridden': { [`${CLAUDE}/agents/a.md`]: agent('a'), 'repo/.claude/agents/a.md': agent('a', 'B') },
};

export const SESSIONS = [
  ...COMMANDS,
  HOOK_OPTIONS,
  ...Object.entries(LAYOUTS).map(([name, files]) => ({ name, files, steps: [{ run: 'doctor --json' }] })),
];
