import { relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

test('managed files come first and cannot be excluded, and managed settings can switch the rest off', async () => {
  const box = sandbox({
    'managed/CLAUDE.md': 'Policy.',
    'managed/.claude/rules/r.md': 'Rule.',
    'home/.claude/CLAUDE.md': 'Mine.',
    'home/.claude/settings.json': { json: { claudeMdExcludes: ['**/managed/**'] } },
    'repo/CLAUDE.md': 'Ours.',
  });
  // The real folder belongs to the machine, and the client has no way to move it.
  vi.doMock('../../installer/clients/claude-memory.ts', async (original) => ({
    ...(await original()),
    MANAGED_FOLDER: box.path('managed'),
  }));
  const { claudeMemory } = await import('../../installer/memory/claude.ts');
  const { isLoaded } = await import('../../installer/memory/visit.ts');
  const { startIn } = await import('../../installer/memory/start.ts');
  const context = { home: box.home, realHome: box.home, cwd: box.repo, env: {}, claudeDir: box.path('home/.claude') };
  const loaded = () =>
    claudeMemory(startIn(context, '.'), JSON.parse)
      .visits.filter(isLoaded)
      .map(({ path }) => relative(box.root, path));

  const managed = ['managed/CLAUDE.md', 'managed/.claude/rules/r.md'];
  expect(loaded()).toEqual([...managed, 'home/.claude/CLAUDE.md', 'repo/CLAUDE.md']);
  const pluginConfigs = { 'cc-plugin-agents-md@builtin': { options: { instructionFiles: 'managed-only' } } };
  box.write({ 'managed/managed-settings.json': { json: { pluginConfigs } } });
  expect(loaded()).toEqual(managed);
});
