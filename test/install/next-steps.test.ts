// What dotrig tells a user to do next must work when they do it.
import { expect, test } from 'vitest';
import { agent, skill, succeed } from '../support/homes.ts';
import { commitAll } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { add, PDF, publish } from '../support/sources.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const INSTALL = 'install --yes --no-builtin --client claude --from ../kit';
const KIT = { 'kit/claude/CLAUDE.md': 'Be brief.\n', 'kit/claude/agents/scout.md': agent('scout') };
const commandsIn = (text) => [...text.matchAll(/`(.*?)`/g)].map(([, line]) => line);

test('update does not call a kit without an upstream up to date, and its commands bring the new commit', () => {
  const box = sandbox(KIT);
  commitAll(box, 'kit');
  box.git('clone --quiet kit remote', '.');
  const url = publish(box, 'remote', { 'claude/agents/newer.md': agent('newer') });
  succeed(box, INSTALL);
  const { stdout } = succeed(box, 'update --yes');
  expect(stdout).not.toContain('up to date');
  for (const line of commandsIn(stdout).slice(0, 3)) box.git(line.slice('git '.length).replace('URL', url), 'kit');
  succeed(box, 'update --yes');
  expect(box.exists('home/.claude/agents/newer.md')).toBe(true);
});

test('bootstrap --check in a subfolder checks the nearest set-up, and names it', () => {
  const box = sandbox({ 'repo/CLAUDE.md': 'One.\n', 'repo/AGENTS.md': 'Two.\n', 'repo/lib/a.js': '' });
  const cwd = 'repo/lib';
  expect(box.report('bootstrap --check', { cwd })).toMatchObject({ code: 1, folder: box.repo });
  expect(succeed(box, 'bootstrap --check lib').stdout).toMatch(/^Checked .*lib\.\nNothing to compare/);
  box.write({ 'repo/lib/CLAUDE.md': 'Three.\n' });
  expect(box.report('bootstrap --check', { cwd }).folder).toBe(box.path(cwd));
});

test('a refused undo offers the direct way, and an address stands for its source', () => {
  const box = sandbox();
  box.write({ 'home/.gitconfig': `[url "file://${box.root}/"]\ninsteadOf = https://github.com/\n` });
  publish(box, 'acme/skills', { 'skills/pdf/SKILL.md': skill('pdf'), 'skills/xlsx/SKILL.md': skill('xlsx') });
  add(box, 'acme/skills');
  succeed(box, 'disable --yes skills/xlsx');
  expect(commandsIn(box.dotrig('undo --yes 1').stderr)).toContain('dotrig remove skills');
  succeed(box, 'update --yes https://github.com/acme/skills.git');
  expect(succeed(box, 'remove --yes acme/skills').stdout).toContain('Removed skills.');
  expect(box.exists(PDF)).toBe(false);
  expect(commandsIn(box.dotrig('undo --yes 1').stderr)).not.toContain('dotrig remove skills');
});

test('an address in a form that dotrig does not take is answered with the form to use', () => {
  const box = sandbox({ 'bin/ssh': { text: '#!/bin/sh\nexit 1\n', mode: '755' } });
  const env = { GIT_SSH_COMMAND: box.path('bin/ssh') };
  box.write({ 'home/.gitconfig': `[core]\nsshCommand = ${env.GIT_SSH_COMMAND}\n` });
  const complaint = (line) => box.dotrig(line, { env }).stderr;
  expect(complaint('add --yes github:me/kit')).toContain('write me/kit.');
  for (const from of ['github:me/kit', 'me/kit'])
    expect(complaint(`install --yes --from ${from}`)).toContain('write https://github.com/me/kit.');
});

test('--reset with the name of a file gives the command for its item', () => {
  const box = sandbox(KIT);
  succeed(box, `${INSTALL} --copy`);
  box.write({ 'home/.claude/CLAUDE.md': 'Be brief.\nAnd kind.\n' });
  expect(box.dotrig('status').stdout).toContain('such as `instructions`');
  const [command] = commandsIn(box.dotrig('install --yes --reset CLAUDE.md').stderr);
  succeed(box, `${command.slice('dotrig '.length)} --yes`);
  expect(box.read('home/.claude/CLAUDE.md')).toBe('Be brief.\n');
});

test("status counts the absent plugins, and the screen's commands can be pasted", async () => {
  const ids = Array.from({ length: 27 }, (_, n) => `plugin-${n}@tools`);
  const settings = {
    enabledPlugins: Object.fromEntries(ids.map((id) => [id, true])),
    extraKnownMarketplaces: { tools: { source: { source: 'github', repo: 'acme/tools' } } },
  };
  const box = sandbox({
    'kit/claude/settings.json': { json: settings },
    'bin/claude': { text: '#!/bin/sh\necho "$@"\n', mode: '755' },
  });
  succeed(box, INSTALL);
  const session = terminal(box, 'status');
  await session.exit();
  expect(session.screen()).toContain('27 plugins are not installed');
  const [, pasted] = /Run:\n([^]*?)\n\n/.exec(session.screen());
  const { stdout } = box.spawn('/bin/sh', ['-c', pasted], { env: { PATH: `${box.path('bin')}:/usr/bin:/bin` } });
  expect(stdout.trimEnd().split('\n').slice(1)).toEqual(ids.map((id) => `plugin install ${id}`));
});

test("add's search puts the exact name first, and Enter alone does not purge", async () => {
  const box = sandbox({
    'skills/skills/docx/SKILL.md': '---\nname: docx\ndescription: Not for a PDF\n---\nText\n',
    'skills/skills/a-pdf/SKILL.md': skill('a-pdf'),
    'skills/skills/pdf/SKILL.md': skill('pdf'),
  });
  const adding = terminal(box, 'add ../skills');
  await adding.waitFor('type to filter');
  adding.send('pdf');
  await adding.waitForScreen(/Search: pdf\n> .* skills\/pdf .*\n.* skills\/a-pdf .*\n.* skills\/docx /);
  adding.send(KEYS.space + KEYS.enter);
  await adding.waitForQuestion('Apply this plan?');
  adding.send(KEYS.enter);
  expect(await adding.exit()).toBe(0);

  const purging = terminal(box, 'uninstall --purge');
  await purging.waitForQuestion('Apply this plan?');
  purging.send(KEYS.enter);
  expect([await purging.exit(), box.exists(PDF)]).toEqual([130, true]);
});
