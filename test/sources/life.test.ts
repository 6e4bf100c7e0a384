import { appendFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, expectSettled, LIVED_IN, skill, succeed } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sabotaged } from '../support/sabotage.ts';
import { sandbox } from '../support/sandbox.ts';
import {
  add,
  checkouts,
  entriesIn,
  headOf,
  homeOf,
  installed,
  marketplace,
  PLUGIN,
  publish,
  SOURCES,
  skillsAt,
} from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const PDF = 'home/.claude/skills/pdf/SKILL.md';
const newPdf = (mark) => ({ 'skills/pdf/SKILL.md': skill('pdf', mark) });

const TEAM = {
  'claude/CLAUDE.md': 'MARK_TEAM\n',
  'claude/agents/planner.md': agent('planner', 'MARK_TEAM_PLANNER'),
  'claude/settings.json': { json: { language: 'Dutch', permissions: { deny: ['Bash(shred *)'] } } },
};

function threeSources(files = {}) {
  const box = sandbox({ ...files, 'home/kit/claude/agents/planner.md': agent('planner', 'MARK_OWN_PLANNER') });
  const urls = [
    publish(box, 'skills', skillsAt('skills/pdf', 'skills/xls')),
    publish(box, 'tools', PLUGIN),
    publish(box, 'team', TEAM),
  ];
  commitAll(box, 'home/kit');
  return { box, urls };
}

test('three sources and an own kit: pinned, moved, taken back and removed', () => {
  const { box, urls } = threeSources(LIVED_IN);
  const untouched = homeOf(box);
  succeed(box, 'install --yes --from ../home/kit');
  const withKit = homeOf(box);
  const outputs = urls.map((url) => add(box, url).stdout);
  expect(outputs[2]).toContain('agents/planner of the source team gives way to agents/planner of your kit');
  expect(box.read('home/.claude/agents/planner.md')).toContain('MARK_OWN_PLANNER');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/MARK_OWN_CODEX[\s\S]*MARK_TEAM/);
  const sourceOf = Object.fromEntries(box.report('status').items.map(({ item, source }) => [item, source]));
  expect(sourceOf).toMatchObject({
    'skills/pdf': 'skills',
    'plugins/tools': 'tools',
    'agents/planner': 'kit',
    'commands/ship': 'builtin',
  });

  const pinned = homeOf(box);
  publish(box, 'skills', newPdf('MARK_NEWER'), 'Teach pdf more');
  publish(box, 'tools', { 'agents/critic.md': agent('critic', 'MARK_NEWER_CRITIC') });
  expectSettled(box);
  const { stdout } = succeed(box, 'update skills --yes');
  expect(stdout).toMatch(/Teach pdf more[\s\S]*-MARK_pdf\n *\+MARK_NEWER[\s\S]*Updated/);
  expect(entriesIn(box).skills.commit).toBe(headOf(box, 'skills'));
  expect(entriesIn(box).tools.commit).not.toBe(headOf(box, 'tools'));
  expect(box.read(PDF)).toContain('MARK_NEWER');
  succeed(box, 'update --yes');
  expect(box.read('home/.codex/agents/tools.critic.toml')).toContain('MARK_NEWER_CRITIC');
  expect(checkouts(box)).toHaveLength(3);

  for (const name of ['skills', 'tools', 'team']) renameSync(box.path(name), box.path(`${name}-away`));
  expectSettled(box);
  succeed(box, 'undo --yes');
  succeed(box, 'undo --yes');
  expect(homeOf(box)).toEqual(pinned);
  for (const name of ['skills', 'team', 'tools']) succeed(box, `remove ${name} --yes`);
  expect(homeOf(box)).toEqual(withKit);
  succeed(box, 'undo --yes');
  expect(installed(box)).toEqual(['plugins/tools']);
  succeed(box, 'uninstall --yes');
  expect(homeOf(box)).toEqual(untouched);
});

test('after adopt a second home gets the same commits, and follows the pins in the kit', SWEEP, () => {
  const { box, urls } = threeSources();
  succeed(box, 'install --yes --no-builtin --from ../home/kit');
  for (const url of urls) add(box, url);
  const pins = entriesIn(box);
  succeed(box, 'adopt ../home/kit --yes');
  expect(box.exists('home/.config')).toBe(false);
  expect(entriesIn(box, 'home/kit/sources.toml')).toEqual(pins);
  publish(box, 'skills', newPdf('MARK_SECOND'));

  const second = sandbox();
  succeed(second, ['install', '--yes', '--no-builtin', '--from', commitAll(box, 'home/kit')]);
  expect(installed(second)).toEqual(installed(box));
  expect(second.read(PDF)).toContain('MARK_pdf');

  succeed(box, 'update --yes');
  expect(entriesIn(box, 'home/kit/sources.toml').skills.commit).toBe(headOf(box, 'skills'));
  commitAll(box, 'home/kit');
  publish(box, 'skills', newPdf('MARK_THIRD'));
  // The pulled kit brings one pin, and the same run moves it on.
  expect(succeed(second, 'update --yes').stdout).toMatch(/-MARK_pdf\n *\+MARK_THIRD/);
  expect(succeed(second, 'update --yes').stdout).toContain('Already up to date');
  succeed(second, 'undo --yes');
  expect(second.read(PDF)).toContain('MARK_pdf');
});

test('on a machine without dotrig a source comes alone, and takes dotrig with it when it goes', () => {
  const box = sandbox(under('folder', skillsAt('pdf')));
  const before = homeOf(box);
  add(box, '../folder');
  expect(entriesIn(box)).toEqual({ folder: { from: box.path('folder') } });
  box.write({ 'folder/pdf/SKILL.md': skill('pdf', 'MARK_LIVE') });
  expect(box.read(PDF)).toContain('MARK_LIVE');
  expectSettled(box);
  expect(box.exists('home/.claude/agents')).toBe(false);
  succeed(box, 'remove folder --yes');
  expect(homeOf(box)).toEqual(before);
});

test('a file that the user wrote is pinned in place, keeps its comments and outlives uninstall', SWEEP, () => {
  const box = sandbox();
  const url = publish(box, 'skills', skillsAt('skills/pdf'));
  const written = `\uFEFF# Mine\r\n[sources.mine]\r\nfrom = '${url}' # theirs`;
  box.write({ [SOURCES]: written });
  expect(box.report('status')).toMatchObject({ code: 1, findings: [{ code: 'source-missing' }] });
  succeed(box, 'install --yes --only skills/pdf');
  expect(box.read(SOURCES)).toBe(`${written}\r\ncommit = "${headOf(box, 'skills')}"`);

  // Until a pin that was moved by hand is fetched, the installed commit stays.
  const first = headOf(box, 'skills');
  publish(box, 'skills', newPdf('MARK_NEWER'));
  box.write({ [SOURCES]: box.read(SOURCES).replace(first, headOf(box, 'skills').slice(0, 9)) });
  expect(box.report('status')).toMatchObject({ code: 1, findings: [{ code: 'source-missing' }] });
  succeed(box, 'disable skills --client codex --yes');
  expect(box.read(PDF)).toContain('MARK_pdf');
  succeed(box, 'install --yes');
  expect(box.read(PDF)).toContain('MARK_NEWER');
  const last = box.read(SOURCES);
  succeed(box, 'uninstall --yes');
  expect(box.read(SOURCES)).toBe(last);
});

const EDITED = [
  ['skill', skillsAt('skills/pdf'), PDF],
  [
    'rebuilt plugin',
    { ...marketplace({ name: 'p', source: './', skills: ['./skills/pdf'] }), ...skillsAt('skills/pdf') },
    'home/.claude/skills/p.plugin/skills/pdf/SKILL.md',
  ],
].flatMap(([kind, ...rest]) =>
  ['update', 'remove skills', 'uninstall --purge'].map((command) => [kind, command, ...rest]),
);

test.each(['update', 'remove skills'])('a folder that dotrig made is whole after an edit and %s', SWEEP, (command) => {
  const box = sandbox();
  add(
    box,
    publish(box, 'skills', {
      ...marketplace({ name: 'p', source: './' }),
      ...skillsAt('skills/pdf'),
      'agents/a.md': agent('a'),
    }),
  );
  appendFileSync(box.path('home/.claude/skills/p.plugin/agents/a.md'), 'MARK_EDIT\n');
  publish(box, 'skills', newPdf('MARK_NEWER'));
  succeed(box, `${command} --yes`);
  expect(box.read('home/.claude/skills/p.plugin/agents/a.md')).toContain('MARK_EDIT');
  expect(box.read('home/.claude/skills/p.plugin/skills/pdf/SKILL.md')).toContain('MARK_pdf');
});

test(
  "a file that git ignores is the user's, line ends are not, and update shows upstream's changes alone",
  SWEEP,
  () => {
    const box = sandbox();
    publish(box, 'skills', { ...skillsAt('skills/pdf', 'skills/xls'), 'skills/xls/run.bat': 'a\r\n', ...TEAM });
    box.write({ 'skills/.gitattributes': '* text\n', 'skills/.gitignore': '.env\n' });
    box.git('add .gitattributes .gitignore', 'skills');
    box.git('commit --quiet --message Attributes', 'skills');
    add(box, `file://${box.path('skills')}`);
    box.write({ 'home/.claude/skills/pdf/.env': 'MARK_MINE\n' });
    appendFileSync(box.path(PDF), 'MARK_MINE\n');
    expect(installed(box)).toEqual(['agents/planner', 'instructions', 'settings', 'skills/xls']);
    publish(box, 'skills', { 'claude/settings.json': { json: { language: 'Danish' } } });
    const { stdout } = succeed(box, 'update --yes');
    expect(stdout).toMatch(/settings.json for Claude Code[\s\S]*\+ +"language": "Danish"/);
    expect(stdout).not.toContain('MARK_MINE');
    expect(box.read('home/.claude/skills/pdf/.env')).toBe('MARK_MINE\n');
  },
);

test('a source brings nothing of the built-in kit with it, by add, adopt or remove', SWEEP, () => {
  const box = sandbox();
  const url = publish(box, 'team', TEAM);
  succeed(box, 'install --yes --only agents --client claude');
  const before = homeOf(box);
  add(box, url);
  expect(box.readJson('home/.claude/settings.json')).toEqual(TEAM['claude/settings.json'].json);
  succeed(box, 'remove team --yes');
  add(box, url, '--client', 'codex');
  succeed(box, 'remove team --yes');
  expectSettled(box);
  expect(homeOf(box)).toEqual(before);

  const alone = sandbox();
  add(alone, url);
  succeed(alone, 'adopt ../home/kit --yes');
  expect(new Set(alone.report('status').items.map(({ source }) => source))).toEqual(new Set(['team']));
});

test('what a source installed stays while its files are away', SWEEP, () => {
  const box = sandbox({ ...LIVED_IN, ...under('team', { ...TEAM, 'claude/agents/debugger.md': agent('debugger') }) });
  box.remove('home/.claude/agents/debugger.md');
  succeed(box, 'install --yes --copy');
  add(box, '../team');
  const files = () => Object.entries(homeOf(box)).filter(([name]) => !name.includes('.dotrig-'));
  const before = files();
  renameSync(box.path('team'), box.path('away'));
  expect(succeed(box, 'install --yes').stdout).toContain('source-missing');
  expect(files()).toEqual(before);
  expect(box.dotrig('status').code).toBe(1);
  succeed(box, 'remove team --yes');
  expect(JSON.stringify(homeOf(box))).not.toMatch(/MARK_TEAM|Dutch/);
});

oneIn(6, test).each(EDITED)('an edited %s stays in effect after %s', (_kind, command, files, path) => {
  const box = sandbox();
  add(box, publish(box, 'skills', files));
  appendFileSync(box.path(path), 'MARK_EDIT\n');
  expect(box.report('status').items[0].state).toBe('edited');
  expect(box.dotrig('undo --yes').code).toBe(1);
  publish(box, 'skills', newPdf('MARK_NEWER'));
  expect(succeed(box, `${command} --yes`).stdout).toMatch(/yours, so it stays as a real file[\s\S]*kit-clone-kept/);
  for (const name of checkouts(box)) box.remove(`home/.local/share/dotrig/sources/${name}`);
  expect(box.read(path)).toContain('MARK_pdf\nMARK_EDIT');
});

test("what `npx skills` or a client's own command installed is the user's, and a later source beats an earlier one", () => {
  const box = sandbox({
    'home/.agents/skills/pdf/SKILL.md': skill('pdf', 'MARK_THEIRS'),
    'home/.claude/skills/pdf': { link: '../../.agents/skills/pdf' },
    'home/.claude/settings.json': { json: { enabledPlugins: { 'tools@market': true } } },
  });
  const before = homeOf(box);
  const { stdout } = add(box, publish(box, 'first', { ...skillsAt('pdf', 'xls'), ...under('p', PLUGIN) }));
  expect(stdout.match(/install-clash/g)).toHaveLength(3);
  expect([installed(box), installed(box, 'codex')]).toEqual([['skills/xls'], ['plugins/tools', 'skills/xls']]);
  const later = add(box, publish(box, 'second', { 'xls/SKILL.md': skill('xls', 'MARK_SECOND') }));
  expect(later.stdout).toContain('skills/xls of the source first gives way to skills/xls of the source second');
  expect(box.read('home/.agents/skills/xls/SKILL.md')).toContain('MARK_SECOND');
  succeed(box, 'uninstall --yes');
  expect(homeOf(box)).toEqual(before);
});

test('adding again keeps the pin and replaces the choice, and says what goes', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes --only hooks');
  const url = publish(box, 'skills', skillsAt('skills/pdf', 'skills/xls'));
  add(box, url, '--only', 'skills/xls', '--client', 'claude');
  expect([installed(box), installed(box, 'codex')]).toEqual([['skills/xls'], []]);
  publish(box, 'skills', newPdf('MARK_NEWER'));
  expect(add(box, `${url}/`, '--only', 'skills/pdf').stdout).toContain('so these go: skills/xls');
  expect(box.read(PDF)).toContain('MARK_pdf');
  add(box, url, '--ref', 'main');
  expect(box.read(PDF)).toContain('MARK_NEWER');
});

test('with --copy nothing links to a source', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes --copy --only plugins');
  add(box, publish(box, 'tools', PLUGIN));
  for (const folder of ['home/.claude', 'home/.agents']) {
    expect(
      Object.entries(box.snapshot(folder)).filter(([name, entry]) => entry.startsWith('link') || name.includes('.git')),
    ).toEqual([]);
  }
  expect(box.read('home/.claude/skills/tools.plugin/notes.md')).toBe('MARK_NOTES\n');
  expectSettled(box);
});

test.each(['add', 'update', 'remove'])(
  '%s that is killed at any write is taken back by the next run',
  { ...SWEEP, timeout: 600_000 },
  (command) => {
    const box = sandbox(LIVED_IN);
    const url = publish(box, 'skills', skillsAt('skills/pdf'));
    add(box, publish(box, 'other', skillsAt('xls')));
    if (command !== 'add') add(box, url);
    publish(box, 'skills', newPdf('MARK_NEWER'));
    const before = homeOf(box);
    let nth = 1;
    for (; sabotaged(box, `${command} ${command === 'add' ? url : 'skills'} --yes`, `kill:${nth}`); nth++) {
      succeed(box, 'install --yes');
      // A kill after the last write leaves the change made.
      if (box.report('undo --list').changes.length > (command === 'add' ? 1 : 2)) succeed(box, 'undo --yes');
      expect(homeOf(box), `at write ${nth}`).toEqual(before);
    }
    expect(nth).toBeGreaterThan(10);
  },
);

test('on a terminal it offers a picker that searches 500 items', async () => {
  const box = sandbox(under('many', skillsAt(...Array.from({ length: 500 }, (_, n) => `skill-${n}`))));
  const session = terminal(box, 'add ../many', { rows: 24 });
  await session.waitFor('0 of 500 chosen');
  expect(session.screen().split('\n').length).toBeLessThanOrEqual(24);
  session.send(`l-437${KEYS.space}`);
  await session.waitFor('1 of 500 chosen');
  session.send(KEYS.enter);
  await session.waitFor('Apply this plan?');
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(entriesIn(box).many.only).toEqual(['skills/skill-437']);
});

test("the picker's all means the plugins, and a search finds their skills", SWEEP, async () => {
  const box = sandbox(under('two', { ...under('a', PLUGIN), ...skillsAt('b') }));
  const session = terminal(box, 'add ../two');
  await session.waitFor('0 of 2 chosen');
  session.send('\u0001');
  await session.waitFor('2 of 2 chosen');
  session.send(`skills/plain${KEYS.space}`);
  await session.waitFor('3 of 3 chosen');
  session.send(KEYS.enter);
  await session.waitFor('Apply this plan?');
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(entriesIn(box).two.only).toEqual(['plugins/tools', 'skills/b', 'skills/plain']);
});

test('--ref takes an annotated tag, a branch or a short hash, and pins the commit', SWEEP, () => {
  const box = sandbox();
  const url = publish(box, 'skills', skillsAt('skills/pdf'));
  const first = headOf(box, 'skills');
  box.git('tag --annotate --message One v1', 'skills');
  publish(box, 'skills', newPdf('MARK_NEWER'));
  for (const [ref, commit] of [
    ['v1', first],
    ['main', headOf(box, 'skills')],
    [first.slice(0, 8), first],
  ]) {
    add(box, url, '--ref', ref);
    expect(entriesIn(box).skills).toEqual({ from: url, ref, commit });
    expect(succeed(box, 'update --yes').stdout).toContain('Already up to date');
  }
  succeed(box, 'remove skills --yes');
  expect(checkouts(box)).toEqual([]);
});
