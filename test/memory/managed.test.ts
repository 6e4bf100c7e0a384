import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { loadSetup } from '../../installer/clients/setup.ts';
import { startAt } from '../../installer/clients/start.ts';
import { claudeMemory } from '../../installer/memory/claude.ts';
import { codexMemory } from '../../installer/memory/codex.ts';
import { isLoaded } from '../../installer/memory/visit.ts';
import { sandbox } from '../support/sandbox.ts';

test('managed files come first and cannot be excluded, and managed settings can switch the rest off', () => {
  const box = sandbox({
    'managed/CLAUDE.md': 'Policy.',
    'managed/.claude/rules/r.md': 'Rule.',
    'home/.claude/CLAUDE.md': 'Mine.',
    'home/.claude/settings.json': { json: { claudeMdExcludes: ['**/managed/**'] } },
    'repo/CLAUDE.md': 'Ours.',
  });
  const own = { claudeDir: box.path('home/.claude'), claudeStateFile: box.path('home/.claude.json') };
  const context = { home: box.home, realHome: box.home, cwd: box.repo, env: {}, ...own };
  const loaded = () =>
    claudeMemory(loadSetup(startAt(context, box.repo, { managedDir: box.path('managed') })))
      .visits.filter(isLoaded)
      .map(({ path }) => relative(box.root, path));

  const managed = ['managed/CLAUDE.md', 'managed/.claude/rules/r.md'];
  expect(loaded()).toEqual([...managed, 'home/.claude/CLAUDE.md', 'repo/CLAUDE.md']);
  const pluginConfigs = { 'cc-plugin-agents-md@builtin': { options: { instructionFiles: 'managed-only' } } };
  box.write({ 'managed/managed-settings.json': { json: { pluginConfigs } } });
  expect(loaded()).toEqual(managed);
});

test("a project that an administrator marks untrusted is traced to the administrator's file", () => {
  const box = sandbox({ 'repo/AGENTS.md': 'Ours.' });
  const file = 'root/etc/codex/managed_config.toml';
  box.write({ [file]: `[projects."${box.repo}"]\ntrust_level = "untrusted"\n` });
  const context = { home: box.home, realHome: box.home, env: {}, codexDir: box.path('home/.codex') };
  const memory = codexMemory(loadSetup(startAt(context, box.repo, { systemRoot: box.path('root') })));
  expect(memory.untrusted).toEqual({ path: box.path(file), line: 2 });
  expect(memory.visits.filter(isLoaded)).toEqual([]);
});
