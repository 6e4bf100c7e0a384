// On a disk that tells case apart, names that are nearly the same stay two. test/macos/ has the other kind of disk.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runHook, write } from '../hooks/hook.ts';
import { agent, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

describe.skipIf(sandbox({}, { git: false }).exists('HOME'))('where case counts', () => {
  test('two spellings are two items, and one goes without the other', () => {
    const box = sandbox({ 'kit/claude/agents/Aide.md': agent('upper'), 'kit/claude/agents/aide.md': agent('lower') });
    succeed(box, 'install --yes --no-builtin --from ../kit');
    expect(readdirSync(box.path('home/.codex/agents')).sort()).toEqual(['Aide.toml', 'aide.toml']);
    box.remove('kit/claude/agents/Aide.md');
    succeed(box, 'install --yes');
    expect(readdirSync(box.path('home/.claude/agents'))).toEqual(['aide.md']);
  });

  test("the guard's options cover one spelling", () => {
    const box = sandbox({
      'home/.config/dotrig/config.toml': '[guard]\nprotect_paths = ["db"]\nallow_paths = ["sandbox"]',
      'repo/db/a.sql': '',
      'repo/DB/a.sql': '',
    });
    const codes = ['db/a.sql', 'DB/a.sql', 'Sandbox/.env'].map(
      (path) => runHook(box, 'protect-paths', write(path)).code,
    );
    expect(codes).toEqual([2, 0, 2]);
  });
});
