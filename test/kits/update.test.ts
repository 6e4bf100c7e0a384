import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { agent, editJson, expectSettled, hookGroup, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const SETTINGS = 'home/.claude/settings.json';

/** A home that installed the kit from its URL, after which the kit moved on. */
function behind() {
  const box = sandbox(under('kit', KIT));
  succeed(box, ['install', '--yes', '--from', commitAll(box, 'kit')]);
  box.remove('kit/claude/agents/retiring.md');
  box.remove('kit/claude/skills');
  box.write(
    under('kit/claude', {
      'agents/helper.md': agent('helper', 'MARK_CHANGED'),
      'agents/newer.md': agent('newer'),
      'CLAUDE.md': 'MARK_REVISED\n',
    }),
  );
  editJson(box, 'kit/claude/settings.json', (settings) => {
    Object.assign(settings, { model: 'opus', permissions: { allow: ['Bash(just *)'] } });
    settings.hooks.Stop = [hookGroup('echo done')];
  });
  commitAll(box, 'kit', 'Revise the helper');
  return { box, clone: dirname(dirname(realpathSync(box.path('home/.claude/CLAUDE.md')))) };
}

const withoutGit = (box, clone) =>
  box.snapshot('home', { skip: ['.local/state', `${clone.slice(box.home.length + 1)}/.git`] });

test('new items arrive, retired ones go, local choices stay, and undo returns', () => {
  const { box, clone } = behind();
  editJson(box, SETTINGS, (settings) => {
    settings.model = 'haiku';
    settings.permissions.deny.push('Bash(sudo *)');
  });
  box.write({ [`${clone}/claude/agents/untracked.md`]: agent('untracked') });
  succeed(box, 'install --yes');
  const before = withoutGit(box, clone);

  const { stdout } = succeed(box, 'update --yes');
  for (const shown of ['Revise the helper', '+ hook Stop: echo done', 'You changed this, and your change stays: model'])
    expect(stdout).toContain(shown);
  const { model, permissions } = box.readJson(SETTINGS);
  expect([model, permissions.deny.at(-1), permissions.allow.at(-1)]).toEqual(['haiku', 'Bash(sudo *)', 'Bash(just *)']);
  expect(permissions.allow).not.toContain('Bash(make *)');
  for (const name of ['.claude/agents/helper.md', '.codex/agents/helper.toml'])
    expect(box.read(`home/${name}`)).toContain('MARK_CHANGED');
  expect(box.read('home/.codex/AGENTS.md')).toContain('MARK_REVISED');
  const present = ['agents/newer.md', 'agents/untracked.md', 'agents/retiring.md', 'skills/tidy'].map((name) =>
    box.exists(`home/.claude/${name}`),
  );
  expect(present).toEqual([true, true, false, false]);
  expect(box.git('rev-parse HEAD @{upstream}', clone).split('\n')).toEqual(
    Array(2).fill(box.git('rev-parse HEAD', 'kit')),
  );
  expectSettled(box);
  expect(succeed(box, 'update --yes').stdout).toContain('Already up to date');

  succeed(box, 'undo --yes');
  expect(withoutGit(box, clone)).toEqual(before);
  succeed(box, 'update --yes');
  expect(box.exists('home/.claude/agents/newer.md')).toBe(true);
});

test('nothing moves before the confirmation', async () => {
  const { box } = behind();
  const before = box.snapshot('home');
  expect(succeed(box, 'update --dry-run').stdout).toContain('+MARK_CHANGED');
  expect(box.dotrig('update').code).toBe(2);
  const session = terminal(box, 'update');
  await session.waitFor(/Apply this plan[^]*enter confirms/);
  session.send(KEYS.ctrlC);
  expect(await session.exit()).toBe(130);
  expect(box.snapshot('home')).toEqual(before);
});

oneIn(2, test).each([
  ['local edits in claude/CLAUDE.md', (box) => box.write({ 'home/.claude/CLAUDE.md': 'Edited.\n' })],
  ['diverged', (box, clone) => box.git('commit --quiet --allow-empty --message mine', clone)],
  ['cannot fetch', (box) => box.remove('kit')],
  [
    'untracked file would be overwritten',
    (box, clone) => box.write({ [`${clone}/claude/agents/newer.md`]: 'Mine.\n' }),
  ],
  [
    'settings.json:1',
    (box) => [
      box.write({ 'kit/claude/settings.json': '{"hooks":{"PreToolUse":[{"hooks":[{}]}]}}' }),
      commitAll(box, 'kit'),
    ],
  ],
  ['not a kit', (box) => [box.git('rm -rq claude codex', 'kit'), commitAll(box, 'kit')]],
])('"%s" is refused with nothing changed', (passage, spoil) => {
  const { box, clone } = behind();
  spoil(box, clone);
  const before = box.snapshot('home');
  expect(box.dotrig('update --yes')).toMatchObject({ code: 1, stderr: expect.stringContaining(passage) });
  expect(box.snapshot('home')).toEqual(before);
});

test('without a kit it says how to get one', () => {
  expect(sandbox().dotrig('update --yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('--from URL') });
});
