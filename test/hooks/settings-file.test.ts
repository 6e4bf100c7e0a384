import { realpathSync } from 'node:fs';
import { expect, test } from 'vitest';
import { succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';
import { bash, runHook, write } from './hook.ts';

test('protecting settings.json protects the file behind its link', SWEEP, () => {
  const box = sandbox({ 'home/.config/dotrig/config.toml': '[guard]\nprotect_paths = ["~/.claude/settings.json"]' });
  succeed(box, 'install --yes --client claude');
  expect(box.isLink('home/.claude/settings.json')).toBe(true);
  const real = realpathSync(box.path('home/.claude/settings.json'));
  for (const call of [write(real), bash(`rm '${real}'`)]) {
    expect(runHook(box, 'protect-paths', call).stderr).toContain('protected-path');
  }
});
