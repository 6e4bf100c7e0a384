import { readdirSync, readlinkSync, renameSync } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { agent, bootstrap, project, servers, skill, TEAM } from './projects.ts';

const CONFIG = 'repo/.codex/config.toml';
const ROLE = 'repo/.codex/agents/reviewer.toml';
const COMMAND = 'repo/.codex/skills/git-sync/SKILL.md';

const tree = (box, options = {}) => box.snapshot('repo', { skip: ['.git'], ...options });
const linkAt = (box, name) => readlinkSync(box.path('repo', name));
const edit = (box, name, change) => box.write({ [name]: change(box.read(name)) });
const codes = ({ findings }) => findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code);

function expectDrift(box, ...expected) {
  const before = box.snapshot();
  const check = box.report('bootstrap --check');
  expect([check.code, codes(check)]).toEqual([expected.length > 0 ? 1 : 0, expected]);
  expect(codes(box.report('doctor --project'))).toEqual(expected);
  expect(box.snapshot()).toEqual(before);
}

function bootstrapped(files = TEAM, flags = '') {
  const box = project(files);
  bootstrap(box, flags);
  return box;
}

test('Codex gets everything in a form that fits any checkout; a second run writes nothing; undo restores', () => {
  const own = '\uFEFF# Ours\r\nmodel_verbosity = "low"\r\n\r\n[mcp_servers.own]\r\ncommand = "node"\r\n';
  const box = project({ ...TEAM, '.codex/config.toml': own });
  const before = tree(box);
  expect(box.dotrig('bootstrap --check').code).toBe(1);
  const { output } = bootstrap(box);
  expect(output).toMatch(/MCP server notes.*notes\.js/);
  expect(output).toContain('When started in a subfolder');

  expect([box.isLink('repo/.agents'), linkAt(box, '.agents/skills')]).toEqual([false, '../.claude/skills']);
  expect(parse(box.read(ROLE))).toMatchObject({
    name: 'reviewer',
    developer_instructions: 'MARK_reviewer\n\nSay "so".',
  });
  expect(box.read(ROLE)).toContain('\nMARK_reviewer\n');
  expect(box.read(COMMAND)).toContain("MARK_sync (what the user wrote after the skill's name");
  expect(box.read(CONFIG).startsWith(own)).toBe(true);
  expect(parse(box.read(CONFIG).slice(1)).mcp_servers.notes).toEqual({
    command: 'node',
    args: ['notes.js'],
    env: { NOTES_MODE: 'team' },
  });
  expect([ROLE, COMMAND, CONFIG, 'repo/.dotrig.toml'].map(box.read).join()).not.toContain(box.root);

  expectDrift(box);
  const after = tree(box, { times: true });
  expect(bootstrap(box).output).toContain('Nothing to change.');
  expect(tree(box, { times: true })).toEqual(after);
  expect(box.dotrig('undo --yes').code).toBe(0);
  expect(tree(box)).toEqual(before);
});

test('a checkout with CRLF has not drifted, and can be brought up to date', () => {
  const box = bootstrapped();
  box.git('add --all');
  box.git('commit --quiet --message all');
  box.git('-c core.autocrlf=true clone --quiet repo clone', '.');
  expect(box.read('clone/.codex/agents/reviewer.toml')).toContain('\r\n');
  expect(box.dotrig('bootstrap --check', { cwd: 'clone' }).code).toBe(0);
  edit(box, 'clone/.claude/agents/reviewer.md', (text) => `${text}Newer.\r\n`);
  bootstrap(box, '', { cwd: 'clone' });
  expect(box.read('clone/.codex/agents/reviewer.toml')).toContain('Newer.');
});

describe('drift is noticed, and a run removes it', () => {
  oneIn(3, test).each([
    [
      'a changed agent',
      (box) => edit(box, 'repo/.claude/agents/reviewer.md', (text) => `${text}Newer.\n`),
      ROLE,
      'Newer.',
    ],
    ['a removed agent', (box) => box.remove('repo/.claude/agents'), 'repo/.codex/agents'],
    [
      'a new command',
      (box) => box.write({ 'repo/.claude/commands/a.md': 'Newer.\n' }),
      'repo/.codex/skills/a/SKILL.md',
      'Newer.',
    ],
    [
      'a changed server',
      (box) => edit(box, 'repo/.mcp.json', (text) => text.replace('team', 'newer')),
      CONFIG,
      'newer',
    ],
    [
      'a server that Codex can no longer have',
      (box) => box.write({ 'repo/.mcp.json': servers({ notes: { type: 'sse', url: 'https://example.com' } }) }),
      CONFIG,
    ],
    [
      'a link checked out as text',
      (box) => {
        box.remove('repo/.agents');
        box.write({ 'repo/.agents/skills': '../.claude/skills' });
      },
      'repo/.agents/skills/deploy/SKILL.md',
      'MARK_deploy',
    ],
    [
      "a package's first agent",
      (box) => box.write({ 'repo/web/.claude/agents/a.md': agent('a') }),
      'repo/web/.codex/agents/a.toml',
      'MARK_a',
    ],
    ['a removed server', (box) => box.remove('repo/.mcp.json'), CONFIG],
    ['a removed command', (box) => box.remove('repo/.claude/commands'), 'repo/.codex/skills'],
    ['a deleted counterpart', (box) => box.remove(ROLE), ROLE, 'MARK_reviewer'],
    ['a deleted link', (box) => box.remove('repo/.agents'), 'repo/.agents/skills/deploy/SKILL.md', 'MARK_deploy'],
  ])('%s', (_name, change, path, text?) => {
    const box = bootstrapped();
    change(box);
    expect(codes(box.report('bootstrap --check'))).toEqual(['bootstrap-drift']);
    expect(codes(box.report('doctor --project'))).toContain('bootstrap-drift');
    bootstrap(box);
    if (text === undefined) expect(box.exists(path)).toBe(false);
    else expect(box.read(path)).toContain(text);
    expectDrift(box);
  });

  test('instructions that only one client gets, but not a lone AGENTS.md, which both read', () => {
    const box = project({ 'AGENTS.md': 'a\n', 'api/AGENTS.md': 'b\n' });
    expect(box.dotrig('bootstrap --check').code).toBe(0);
    box.write({ 'repo/CLAUDE.md': 'other\n', 'repo/web/CLAUDE.md': 'c\n' });
    const paths = box.report('bootstrap --check').findings.map(({ path }) => path.slice(box.repo.length + 1));
    expect(paths.sort()).toEqual(['AGENTS.md', 'api/AGENTS.md', 'web/CLAUDE.md']);
  });
});

describe("a teammate's edits stay", () => {
  test('added keys, comments and another model are no drift, and outlast an update', SWEEP, () => {
    const box = bootstrapped();
    edit(box, CONFIG, (text) => text.replace('command =', '# Slow.\nstartup_timeout_sec = 40\ncommand ='));
    edit(box, ROLE, (text) => text.replace(/^model_reasoning_effort.*/m, 'model_reasoning_effort = "low" # Cheaper.'));
    expectDrift(box);
    edit(box, 'repo/.mcp.json', (text) => text.replace('team', 'newer'));
    edit(box, 'repo/.claude/agents/reviewer.md', (text) => `${text}Newer.\n`);
    bootstrap(box);
    expect(box.read(CONFIG)).toMatch(/# Slow.\nstartup_timeout_sec = 40[^]*newer/);
    expect(box.read(ROLE)).toMatch(/"low" # Cheaper[^]*\nNewer\./);
  });

  test('a changed prompt is drift until it is declared their own, even once its original has gone', SWEEP, () => {
    const box = bootstrapped();
    edit(box, ROLE, (text) => text.replace('MARK_reviewer', 'Theirs'));
    edit(box, 'repo/.claude/agents/reviewer.md', (text) => `${text}Newer.\n`);
    const theirs = box.read(ROLE);
    expect(bootstrap(box).output).toContain('(developer_instructions)');
    expectDrift(box, 'bootstrap-edited');
    box.remove('repo/.claude/agents');
    bootstrap(box);
    expect(box.read(ROLE)).toBe(theirs);
    edit(box, 'repo/.dotrig.toml', (text) => text.replace(/.*reviewer.*\n/, ''));
    expectDrift(box);
  });

  test('a comment does not go with the agent or the server that it is about', SWEEP, () => {
    const box = bootstrapped({ ...TEAM, '.claude/agents/reviewer.md': agent('reviewer', '', '# Title\n\nSay "#1".') });
    const plain = [ROLE, CONFIG].map(box.read);
    edit(box, ROLE, (text) => `${text}# Ours.\n`);
    edit(box, CONFIG, (text) => text.replace('"node"', '"node" # Ours too.'));
    const commented = [ROLE, CONFIG].map(box.read);
    for (const name of ['repo/.claude/agents', 'repo/.mcp.json']) box.remove(name);
    expect(bootstrap(box).output).toContain('config.toml:2 [bootstrap-sharing-failed]');
    expect([ROLE, CONFIG].map(box.read)).toEqual(commented);
    expectDrift(box, 'bootstrap-sharing-failed', 'bootstrap-sharing-failed');
    box.write({ [ROLE]: plain[0], [CONFIG]: plain[1] });
    bootstrap(box);
    expect([ROLE, CONFIG].filter(box.exists)).toEqual([]);
  });

  test('what Codex already has under a name is left alone, and named', () => {
    const theirs = {
      '.codex/config.toml': '[mcp_servers.notes]\ncommand = "node"\n',
      '.codex/agents/other.toml': 'name = "reviewer"\ndescription = "d"\ndeveloper_instructions = "i"\n',
      '.codex/skills/git-sync/SKILL.md': skill('git-sync'),
      '.agents/skills/deploy/SKILL.md': skill('deploy', '', 'Theirs'),
    };
    const box = project({ ...TEAM, ...theirs });
    expect(bootstrap(box).output).toMatch(/Codex has its own version of .*notes.*deploy.*git:sync.*reviewer/);
    for (const [name, text] of Object.entries(theirs)) expect(box.read(`repo/${name}`)).toBe(text);
    expect([box.exists(ROLE), box.exists('repo/.dotrig.toml')]).toEqual([false, false]);
  });
});

describe('skills', () => {
  test('Claude Code gets those of .agents/skills, by one link or, beside its own, by one each', () => {
    const box = bootstrapped({ '.agents/skills/a/SKILL.md': skill('a') });
    expect(linkAt(box, '.claude/skills')).toBe('../.agents/skills');
    const both = bootstrapped({
      '.agents/skills/group/a/SKILL.md': skill('a'),
      '.agents/skills/c/SKILL.md': skill('c'),
      '.agents/skills/c/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      '.claude/skills/b/SKILL.md': skill('b'),
    });
    expect([linkAt(both, '.claude/skills/a'), linkAt(both, '.agents/skills/b')]).toEqual([
      '../../.agents/skills/group/a',
      '../../.claude/skills/b',
    ]);
    expect(both.read('repo/.claude/skills/c/SKILL.md')).toContain('\ndisable-model-invocation: true\n');
    expectDrift(both);
  });

  test('one that Codex would misread is converted, and the one link gives way', () => {
    const box = bootstrapped();
    box.write({
      'repo/.claude/skills/release/SKILL.md': skill(
        'release',
        'disable-model-invocation: true\n',
        'Read ${CLAUDE_SKILL_DIR}/notes.md',
      ),
      'repo/.claude/skills/release/notes.md': 'notes\n',
    });
    bootstrap(box);
    expect(linkAt(box, '.agents/skills/deploy')).toBe('../../.claude/skills/deploy');
    expect(box.exists('repo/.agents/skills/release')).toBe(false);
    expect(box.read('repo/.codex/skills/release/SKILL.md')).toContain('Read .claude/skills/release/notes.md');
    expect(box.read('repo/.codex/skills/release/agents/openai.yaml')).toContain('allow_implicit_invocation: false');
    expect(box.read('repo/.codex/skills/release/notes.md')).toBe('notes\n');
    expectDrift(box);
  });

  test('--copy makes no link, is remembered, and can be taken back', () => {
    const box = bootstrapped({ ...TEAM, 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'a\n' }, '--copy');
    expect([box.isLink('repo/.agents/skills'), box.isLink('repo/.agents/skills/deploy')]).toEqual([false, false]);
    box.write({ 'repo/.claude/skills/deploy/more.md': 'more\n' });
    expectDrift(box, 'bootstrap-drift');
    bootstrap(box);
    expect(box.read('repo/.agents/skills/deploy/more.md')).toBe('more\n');
    bootstrap(box, '--no-copy');
    expect(box.isLink('repo/.agents/skills/deploy')).toBe(true);
    expect(box.read('repo/.claude/skills/deploy/more.md')).toBe('more\n');
  });

  test('what git ignores in a skill is neither linked nor copied', () => {
    const files = {
      '.gitignore': 'node_modules/\n/.claude/skills/a/lib/key.txt\n',
      '.claude/skills/a/SKILL.md': skill('a', '', '$ARGUMENTS'),
      '.claude/skills/a/node_modules/x.js': '',
      '.claude/skills/a/lib/key.txt': 'private',
      '.claude/skills/a/lib/run.js': '',
    };
    expect(readdirSync(bootstrapped(files).path('repo/.codex/skills/a'))).toEqual(['SKILL.md', 'lib']);
    expect(readdirSync(bootstrapped(files, '--copy').path('repo/.codex/skills/a/lib'))).toEqual(['run.js']);
  });

  test('an edited copy does not become a link', () => {
    const box = bootstrapped(TEAM, '--copy');
    box.write({ 'repo/.agents/skills/deploy/mine.md': 'mine\n' });
    expect(bootstrap(box, '--no-copy').output).toContain('[bootstrap-edited]');
    expect([
      box.exists('repo/.agents/skills/deploy/mine.md'),
      box.exists('repo/.claude/skills/deploy/mine.md'),
    ]).toEqual([true, false]);
  });

  test('skills that are moved into the place of their link are the originals from then on', () => {
    const box = bootstrapped();
    box.remove('repo/.agents/skills');
    renameSync(box.path('repo/.claude/skills'), box.path('repo/.agents/skills'));
    bootstrap(box);
    expect(linkAt(box, '.claude/skills')).toBe('../.agents/skills');
    expectDrift(box);
  });

  test("a package's are shared in that package, and an example's or a plugin's are not", () => {
    const box = bootstrapped({
      'web/.claude/skills/a/SKILL.md': skill('a'),
      'examples/x/.claude/skills/a/SKILL.md': skill('a'),
      'tool/.mcp.json': TEAM['.mcp.json'],
      'tool/.claude-plugin/plugin.json': '{}',
    });
    expect([
      linkAt(box, 'web/.agents/skills'),
      ['examples/x/.agents', 'tool/.codex'].some((name) => box.exists(`repo/${name}`)),
    ]).toEqual(['../.claude/skills', false]);
  });
});

describe('what cannot be committed is named, and not written', () => {
  const withServer = (config) => ({ '.mcp.json': servers({ notes: config }) });
  oneIn(3, test).each([
    ['a file that is ignored by git', { '.gitignore': '.claude/\n' }, ROLE],
    ['.codex/skills is ignored by git', { '.gitignore': 'git-sync/\n' }, 'repo/.codex/skills'],
    ['.codex/agents is ignored by git', { '.gitignore': '.codex/\n' }, ROLE],
    [
      'leads out of the project',
      { '.claude/agents/reviewer.md': { link: '../../../out.md' }, '../out.md': agent('reviewer') },
      ROLE,
    ],
    ['writes nothing through a link', { '.codex': { link: '../out' }, '../out': { folder: true } }, 'out/agents'],
    ['writes nothing through a link', { '.codex': { link: '.claude' } }, 'repo/.claude/skills/git-sync'],
    ['seems to hold a secret', withServer({ command: 'x', env: { API_KEY: 'hunter2-blue-42-Zq9x' } }), CONFIG],
    ['it has no sse transport', withServer({ type: 'sse', url: 'https://example.com' }), CONFIG],
    ['cannot read this file', { '.mcp.json': '{' }, CONFIG],
    ['a file stands where a folder should be', { '.codex': '' }, 'repo/.codex/agents'],
  ])('%s', (words, files, path) => {
    const box = project({ ...TEAM, ...files });
    expect(bootstrap(box).output).toContain(words);
    expect(Object.keys(box.snapshot())).not.toContain(path);
  });

  test(
    "what the project skips or switches off stays with Claude Code; one user's refusal does not count",
    SWEEP,
    () => {
      const box = bootstrapped({
        ...TEAM,
        '.dotrig.toml': '[bootstrap]\nskip = [".claude/agents/reviewer.md"]\n',
        '.mcp.json': servers({ off: { command: 'a' }, mine: { command: 'b' } }),
        '.claude/settings.json': { json: { disabledMcpjsonServers: ['off'] } },
        '.claude/settings.local.json': { json: { disabledMcpjsonServers: ['mine'] } },
      });
      expect([box.exists(ROLE), Object.keys(parse(box.read(CONFIG)).mcp_servers)]).toEqual([false, ['mine']]);
    },
  );

  test('a broken file on either side costs Codex no server', SWEEP, () => {
    const box = bootstrapped();
    const config = box.read(CONFIG);
    box.write({ 'repo/.mcp.json': '{' });
    bootstrap(box);
    expect([box.read(CONFIG), box.dotrig('bootstrap --check').code]).toEqual([config, 1]);
    box.write({ 'repo/.mcp.json': TEAM['.mcp.json'], [CONFIG]: `${config}[oops\n` });
    expect(bootstrap(box).output).toMatch(/config\.toml:\d+ \[bootstrap-sharing-failed\]/);
    expect(box.dotrig('bootstrap --check').code).toBe(1);
  });
});

test('a record that names other files, or copies that have become a link to their original, removes nothing', () => {
  const box = bootstrapped(TEAM, '--copy');
  const [, hashes] = /deploy" = (".*")/.exec(box.read('repo/.dotrig.toml'));
  box.remove('repo/.agents/skills');
  box.write({
    'repo/.agents/skills': { link: '../.claude/skills' },
    'out/.agents/skills/deploy/SKILL.md': skill('deploy'),
  });
  edit(box, 'repo/.dotrig.toml', (text) => `${text}"../out/.agents/skills/deploy" = ${hashes}\n`);
  bootstrap(box);
  for (const top of ['repo/.claude', 'out/.agents'])
    expect(box.read(`${top}/skills/deploy/SKILL.md`)).toBe(skill('deploy'));
});

test('a package that was set up by itself keeps its own record, and one that moves is not forgotten', SWEEP, () => {
  const box = project({ 'web/.claude/agents/a.md': agent('a') });
  bootstrap(box, 'web');
  edit(box, 'repo/web/.claude/agents/a.md', (text) => `${text}Newer.\n`);
  bootstrap(box);
  expect([box.exists('repo/.dotrig.toml'), box.dotrig('bootstrap --check web').code]).toEqual([false, 0]);
  box.remove('repo/web/.dotrig.toml');
  edit(box, 'repo/web/.claude/agents/a.md', (text) => `${text}Newest.\n`);
  expect(codes(box.report('bootstrap --check'))).toEqual(['bootstrap-edited']);
});

test('the record stays in the order of the alphabet', SWEEP, () => {
  const box = bootstrapped();
  box.write({ 'repo/.claude/agents/a.md': agent('a') });
  bootstrap(box);
  const keys = Object.keys(parse(box.read('repo/.dotrig.toml')).generated);
  expect([keys.length, keys]).toEqual([5, keys.toSorted()]);
});

test('comments in the record stay beside their keys, and stay when the last key goes', SWEEP, () => {
  const box = bootstrapped({ '.claude/agents/b.md': agent('b'), '.claude/agents/c.md': agent('c') });
  const file = 'repo/.dotrig.toml';
  edit(box, file, (text) =>
    text.replace('[generated]\n', '[generated] # One.\n# Two.\n').replace(/\n$/, ' # Three.\n'),
  );
  box.write({ 'repo/.claude/agents/a.md': agent('a') });
  bootstrap(box);
  expect(box.read(file)).toMatch(/# Two\.\n.*b\.toml.*\n.*c\.toml.* # Three\.\n.*a\.toml/);
  box.remove('repo/.claude/agents');
  bootstrap(box);
  expect(box.read(file)).toMatch(/\n\[generated\] # One\.\n# Two\.\n# Three\.\n$/);
});

test('a record without comments goes with its last key, in a checkout with CRLF too', SWEEP, () => {
  const box = bootstrapped({ '.claude/agents/a.md': agent('a') });
  edit(box, 'repo/.dotrig.toml', (text) => text.replaceAll('\n', '\r\n'));
  box.remove('repo/.claude/agents');
  bootstrap(box);
  expect(box.exists('repo/.dotrig.toml')).toBe(false);
});

test('hooks that Codex does not get are named', SWEEP, () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] };
  expect(bootstrap(project({ '.claude/settings.json': { json: { hooks } } })).output).toContain(
    "none of this file's hooks or",
  );
  expect(bootstrap(project()).output).toContain("none of this file's permission rules");
});

test('doctor only notes what a project that never shared anything could share', () => {
  const { code, findings } = project({ ...TEAM, 'AGENTS.md': { link: 'CLAUDE.md' } }).report(
    'doctor --project --strict',
  );
  expect([code, findings.map((found) => found.code)]).toEqual([0, ['bootstrap-not-shared']]);
});
