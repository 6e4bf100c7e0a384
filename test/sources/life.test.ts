// A source from `add` to `remove`: its pin, its updates, and what it leaves behind.
import { renameSync } from 'node:fs';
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
  newPdf,
  PDF,
  PLUGIN,
  publish,
  SOURCES,
  skillsAt,
  TEAM,
} from '../support/sources.ts';
import { SWEEP } from '../support/sweeps.ts';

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
