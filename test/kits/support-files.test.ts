// What a set-up has besides its items: it travels and keeps working, or it is named.
import { describe, expect, test } from 'vitest';
import { agent, expectSettled, hookGroup, skill, succeed } from '../support/homes.ts';
import { commitAll, TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

const ADOPT = 'adopt ../home/kit --yes';
const script = (body) => ({ text: `#!/bin/sh\n${body}\n`, mode: '755' });

const SET_UP = {
  'keybindings.json': '{"bindings":[]}\n',
  'scripts/lib.sh': 'greet() { echo MARK_LIB; }\n',
  'skills/s/SKILL.md': skill('s', 'Run run.sh with $ARGUMENTS.'),
  'skills/s/run.sh': script('. "$(dirname "$0")/../../scripts/lib.sh"; greet'),
  'skills/_shared/style.md': 'MARK_SHARED\n',
  'notes/unused.md': 'MARK_NOTES\n',
};

const runSkill = (box, folder = '.claude') => box.spawn(`${box.home}/${folder}/skills/s/run.sh`, []).output;

function secondMachine(first, flags = []) {
  const second = sandbox({}, { home: 'other' });
  const { stdout } = succeed(second, [
    'install',
    '--yes',
    '--no-builtin',
    '--from',
    commitAll(first, 'home/kit'),
    ...flags,
  ]);
  return { ...second, stdout };
}

describe('support files', () => {
  oneIn(3, test).each([[[]], [['--copy']]])('reach a second machine %j, and work on both', (flags) => {
    const first = sandbox(under('home/.claude', SET_UP));
    succeed(first, ADOPT);
    const second = secondMachine(first, flags);
    expect([runSkill(first), runSkill(second)]).toEqual(['MARK_LIB\n', 'MARK_LIB\n']);
    for (const name of Object.keys(SET_UP))
      expect(second.read(`other/.claude/${name}`)).toBe(first.read(`home/.claude/${name}`));
    expect([first, second].map((box) => box.report('status').inSync)).toEqual([true, true]);
  });

  test('come with the item that needs them, and no others do', () => {
    const box = sandbox({ ...under('home/.claude', SET_UP), ...under('kit/claude', SET_UP) });
    succeed(box, `${ADOPT} --only skills/s`);
    expect(['scripts/lib.sh', 'notes'].map((name) => box.exists(`home/kit/claude/${name}`))).toEqual([true, false]);
    const other = sandbox(under('kit/claude', SET_UP));
    succeed(other, 'install --yes --from ../kit --only skills --copy');
    expect([runSkill(other), other.exists('home/.claude/notes')]).toEqual(['MARK_LIB\n', false]);
  });

  test('stand beside a skill that is rewritten for Codex', () => {
    const box = sandbox(under('kit/claude', SET_UP));
    const before = box.snapshot('home');
    succeed(box, 'install --yes --from ../kit');
    expect(runSkill(box, '.agents')).toBe('MARK_LIB\n');
    expectSettled(box);
    succeed(box, 'uninstall --yes --purge');
    expect(box.snapshot('home')).toEqual(before);
  });

  test('of the shared folder stay with its skills', () => {
    const first = sandbox(under('home/.agents', { ...SET_UP, 'skills/s/SKILL.md': skill('s') }));
    succeed(first, ADOPT);
    expect([first, secondMachine(first)].map((box) => runSkill(box, '.agents'))).toEqual(['MARK_LIB\n', 'MARK_LIB\n']);
  });

  oneIn(3, test).each([
    ['is skipped', {}, '--skip files/scripts'],
    ['holds a secret', { 'scripts/lib.sh': `KEY=${TOKEN}\ngreet() { echo MARK_LIB; }\n` }, ''],
  ])('a skill whose support file %s stays a real folder, and says why', (_why, more, flags) => {
    const box = sandbox(under('home/.claude', { ...SET_UP, ...more }));
    expect(succeed(box, `${ADOPT} ${flags}`).stdout).toContain('It may need ~/.claude/scripts/lib.sh');
    expect([runSkill(box), box.isLink('home/.claude/skills/s')]).toEqual(['MARK_LIB\n', false]);
    expectSettled(box);
  });

  test('a hook still finds its packages and its .env', () => {
    const box = sandbox(
      under('home/.claude', {
        'hooks/check.cjs': "console.log(require('dep'), require('fs').readFileSync(__dirname + '/.env', 'utf8'));\n",
        'hooks/node_modules/dep/index.js': "module.exports = 'MARK_DEP';\n",
        'hooks/.env': 'MARK_ENV',
        'settings.json': { json: { hooks: { Stop: [hookGroup('node ~/.claude/hooks/check.cjs')] } } },
      }),
    );
    succeed(box, ADOPT);
    expect(box.spawn(process.execPath, [box.path('home/.claude/hooks/check.cjs')]).output).toBe('MARK_DEP MARK_ENV\n');
    expect(
      Object.keys(box.snapshot('home/kit/claude/hooks')).filter((name) => name.includes('.') && name !== '.'),
    ).toEqual(['check.cjs']);
  });

  oneIn(3, test).each([
    "require('fs').readdirSync(require('path').join(__dirname, '..', 'projects'));",
    "require(__dirname + '/../settings.json').env.TOKEN.length;",
    "const here = __dirname;\nrequire('fs').mkdirSync(here + '/../written');",
  ])('a hook that climbs from its own place stays there: %s', (code) => {
    const box = sandbox(
      under('home/.claude', {
        'hooks/h.cjs': code,
        'projects/a': '',
        'settings.json': { json: { model: 'opus', env: { TOKEN } } },
      }),
    );
    expect(succeed(box, ADOPT).stdout).toContain('the original stays here');
    expect(box.spawn(process.execPath, [box.path('home/.claude/hooks/h.cjs')]).code).toBe(0);
    expect(box.exists('home/kit/claude/written')).toBe(false);
  });

  test('that hold secrets or private files stay, even where their folder is named', () => {
    const held = {
      '.claude/secrets/gh': 'MARK_hunter',
      '.claude/settings.work.json': { json: { env: { ANTHROPIC_AUTH_TOKEN: 'MARK_company' } } },
      '.claude/env.sh': 'export DB_PASSWORD=MARK_swordfish\n',
      '.claude/tools/id_rsa': 'MARK_key',
      '.claude/skills/s/.env': 'MARK_env',
      '.codex/auth-work.json': '"MARK_refresh"',
      'Documents/tax.txt': 'MARK_tax',
    };
    const box = sandbox(
      under('home', {
        ...held,
        '.claude/tools/run.sh': 'true\n',
        '.claude/skills/s/SKILL.md': skill('s', 'Plain.'),
        '.claude/papers': { link: '../Documents' },
      }),
    );
    succeed(box, ADOPT);
    succeed(box, 'adopt --yes --only files/tools,skills/s');
    expect(box.exists('home/kit/claude/tools/run.sh')).toBe(true);
    expect(Object.values(box.snapshot('home/kit', { skip: ['.git'] })).join()).not.toContain('MARK_');
  });

  test("a kit cannot place a client's state or dotrig's own files", () => {
    const names = [
      'claude/.credentials.json',
      'claude/Projects/a.md',
      'claude/dotrig/runtime/x.cjs',
      'claude/merged.settings.json',
      'codex/state_5.sqlite',
      'codex/AGENTS.override.md',
    ];
    const box = sandbox(
      under('kit', {
        'claude/agents/a.md': agent('a'),
        ...Object.fromEntries(names.map((name) => [name, 'MARK_PLANTED'])),
      }),
    );
    expect(succeed(box, 'install --yes --from ../kit --copy').stdout).toContain('codex/state_5.sqlite');
    expect(Object.values(box.snapshot('home', { skip: ['.local'] })).join()).not.toContain('MARK_PLANTED');
  });
});

test('what cannot travel is named with the way to take it', () => {
  const box = sandbox(
    under('home', {
      'bin/done': script('true'),
      '.claude/agents/a.md': agent('a'),
      '.claude/usage/events.jsonl': '{}\n',
      '.claude/settings.json': { json: { hooks: { Stop: [hookGroup('~/bin/done')] } } },
      '.claude.json': {
        json: { projects: { '/srv/app': { mcpServers: { db: { command: 'true', env: { TOKEN } } } } } },
      },
      'kit/.gitignore': 'agents/\n',
    }),
  );
  commitAll(box, 'home/kit');
  const { stdout } = succeed(box, ADOPT);
  for (const told of [
    /db in \/srv\/app.*\n.*claude mcp add/,
    /~\/bin\/done, which/,
    /--only files\/usage/,
    /git ignores.*claude\/agents\/a\.md/,
  ])
    expect(stdout).toMatch(told);
  expect(stdout).not.toContain(TOKEN);
  succeed(box, 'adopt --yes --only files/usage');
  expect(box.exists('home/kit/claude/usage/events.jsonl')).toBe(true);
});

test("a marketplace that only Claude Code's state knows is declared in the kit", () => {
  const source = { source: 'github', repo: 'acme/tools' };
  const box = sandbox({
    'home/.claude/settings.json': { json: { enabledPlugins: { 'p@tools': true } } },
    'home/.claude/plugins/known_marketplaces.json': {
      json: { tools: { source, installLocation: '/x' }, 'claude-plugins-official': { source } },
    },
    'home/.codex/config.toml':
      '[marketplaces.m]\nsource_type = "git"\nsource = "https://example.com/m"\nlast_updated = "then"\n[plugins."q@m"]\nenabled = true\n',
  });
  succeed(box, ADOPT);
  expect(box.readJson('home/kit/claude/settings.json').extraKnownMarketplaces).toEqual({ tools: { source } });
  expect(box.read('home/kit/codex/config.toml')).not.toContain('last_updated');
  const { stdout, code } = secondMachine(box).dotrig('status');
  expect([code, stdout.includes('Up to date')]).toEqual([0, false]);
  expect(stdout).toContain('then `claude plugin install p@tools`');
  expect(stdout).toContain('`codex plugin marketplace upgrade`, then `codex plugin add q@m`');
});

test('an example in prose is no secret, and a PIN in a rule is one', () => {
  const box = sandbox({
    'home/.claude/skills/api/SKILL.md': skill(
      'api',
      'Send `Authorization: Bearer token123`, or password = "secret123".',
    ),
    'home/.claude/settings.json': {
      json: {
        env: { LED_PIN: '13', SIM_PIN: 4821 },
        permissions: { allow: ['Bash(VAULT_PIN=482913 vault login)', 'Bash(sshpass -p hunter3 ssh *)', 'Bash(ls)'] },
      },
    },
  });
  const { stdout } = succeed(box, ADOPT);
  expect(box.exists('home/kit/claude/skills/api')).toBe(true);
  expect(box.readJson('home/kit/claude/settings.json')).toEqual({
    env: { LED_PIN: '13' },
    permissions: { allow: ['Bash(ls)'] },
  });
  const diff = box.dotrig('status --diff').stdout;
  expect(diff).toContain('allow Bash(VAULT_PIN=[redacted] vault login)');
  expect(stdout + diff + box.dotrig('status --diff --json').stdout).not.toMatch(/482913|: 4821|= 4821/);
});

describe("what was Claude Code's alone", () => {
  const FILES = under('home', {
    '.claude/CLAUDE.md': 'MARK_OWN\n',
    '.claude/agents/debugger.md': agent('debugger', 'MARK_OWN'),
    '.claude/skills/a/SKILL.md': skill('a'),
    '.claude/skills/b/SKILL.md': skill('b'),
    '.claude.json': { json: { mcpServers: { notes: { command: 'true' } } } },
  });
  const inCodex = (box) => ['a', 'b'].filter((name) => box.exists(`${box.home}/.agents/skills/${name}`));

  test('stays so on every machine, and Codex keeps the built-in item of that name', () => {
    const box = sandbox(FILES);
    succeed(box, 'install --yes');
    const codexFiles = () =>
      ['AGENTS.md', 'config.toml', 'agents/debugger.toml'].map((name) => box.read(`home/.codex/${name}`));
    const before = codexFiles();
    expect(succeed(box, ADOPT).stdout).toContain(
      'so the kit does not give them to Codex: instructions, agents/debugger, skills/a, skills/b, mcp/notes',
    );
    expect([codexFiles(), inCodex(box), inCodex(secondMachine(box))]).toEqual([before, [], []]);
  });

  test('is shared by the kit, or on one machine', () => {
    const box = sandbox(FILES);
    succeed(box, ADOPT);
    box.write({ 'home/kit/kit.toml': 'claude_only = ["skills"] # for now\n' });
    expect(succeed(box, 'adopt --yes --share --only skills/a').stdout).toContain(
      'Codex gets these too, which only Claude Code had: skills/a.',
    );
    const second = secondMachine(box);
    succeed(second, 'enable skills/b --yes');
    expect([inCodex(box), inCodex(second)]).toEqual([['a'], ['a', 'b']]);
    expectSettled(second);
  });
});

test("a package manager's lock file goes with the scripts, and a client's lock stays", () => {
  const names = ['uv.lock', 'package-lock.json', 'scheduled_tasks.lock'];
  const box = sandbox(Object.fromEntries(names.map((name) => [`home/.claude/${name}`, '{}\n'])));
  succeed(box, 'adopt ../home/kit --yes');
  expect(names.map((name) => box.exists(`home/kit/claude/${name}`))).toEqual([true, true, false]);
});

oneIn(3, test).each([
  ['.codex/prompt.md', true],
  ['notes/prompt.md', false],
])('a setting that needs ~/%s reaches a second machine only with that file', (name, arrives) => {
  const [first, second] = [sandbox({ [`home/${name}`]: 'Be brief.\n' }), sandbox()];
  first.write({
    'home/.codex/config.toml': `model = "gpt-6-luna"\nmodel_instructions_file = "${first.home}/${name}"\n`,
  });
  expect(succeed(first, 'adopt ../home/kit --yes').stdout.includes(`this machine: ~/${name}`)).toBe(!arrives);
  const { stdout } = succeed(second, ['install', '--yes', '--no-builtin', '--from', commitAll(first, 'home/kit')]);
  expect(stdout.includes(`Codex would not start without ~/${name}`)).toBe(!arrives);
  expect(second.read('home/.codex/config.toml').includes(`${second.home}/${name}`)).toBe(arrives);
  second.write(arrives ? {} : { [`home/${name}`]: 'Be brief.\n' });
  succeed(second, 'install --yes');
  expect(second.read('home/.codex/config.toml')).toContain(`${second.home}/${name}`);
});

test('however many plugins are absent, the commands that status gives install each', () => {
  const ids = Array.from({ length: 30 }, (_, n) => `p${n}@tools`);
  const box = sandbox({
    'kit/claude/settings.json': { json: { enabledPlugins: Object.fromEntries(ids.map((id) => [id, true])) } },
    'bin/claude': { text: '#!/bin/sh\necho "$@"\n', mode: '755' },
  });
  succeed(box, 'install --yes --no-builtin --from ../kit');
  const { fix } = box.report('status').findings.find(({ code }) => code === 'plugin-absent');
  const command = /Run `(.*)`\.$/.exec(fix)[1].replaceAll('`, then `', '\n');
  const { stdout } = box.spawn('/bin/sh', ['-c', command], { env: { PATH: `${box.path('bin')}:/usr/bin:/bin` } });
  expect(stdout).toBe(ids.map((id) => `plugin install ${id}\n`).join(''));
});

test("a marketplace of the user's own among the client's copies is named as left behind", () => {
  const source = { source: 'directory', path: '~/.claude/plugins/mine' };
  const box = sandbox({
    'home/.claude/settings.json': { json: { extraKnownMarketplaces: { mine: { source } } } },
    'home/.claude/plugins/mine/.claude-plugin/marketplace.json': '{}',
  });
  expect(box.dotrig(ADOPT).output).toContain('~/.claude/plugins/mine, which your settings');
});
