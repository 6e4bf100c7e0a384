// test/stored/ holds homes as released versions left them. They never change, and every version must work on them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectSettled, succeed } from './support/homes.ts';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { storeHomes } from './support/store-homes.ts';
import { oneIn, SWEEP } from './support/sweeps.ts';

const FOLDER = join(import.meta.dirname, 'stored');

if (process.env.STORE_HOMES_AS) storeHomes(join(FOLDER, process.env.STORE_HOMES_AS));

oneIn(3, describe).each(readdirSync(FOLDER))('%s', (name) => {
  const { before, after, interrupted } = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));
  const usersOwn = (box) => box.snapshot('home', { skip: ['.local', 'kit'] });
  const original = () => usersOwn(sandbox(before));

  test('status reads it, and writes nothing', () => {
    const box = sandbox(after);
    const untouched = box.snapshot();
    const { clients, items, findings } = box.report('status');
    expect(clients.map(({ installed }) => installed)).toEqual(interrupted ? [true] : [true, true]);
    expect(findings.some(({ code }) => code === 'install-interrupted')).toBe(interrupted);
    expect(items.filter(({ state }) => ['edited', 'missing', 'replaced'].includes(state))).toEqual([]);
    expect(box.snapshot()).toEqual(untouched);
  });

  test('install brings it up to date, and uninstall gives the original back', () => {
    const box = sandbox(after);
    succeed(box, 'install --yes');
    expectSettled(box);
    const input = JSON.stringify({ tool_name: 'Write', tool_input: { file_path: '.env' }, cwd: box.repo });
    expect(box.spawn(box.path('home/.claude/hooks/protect-paths.sh'), [], { input }).stderr).toContain('secret');
    succeed(box, 'uninstall --yes --purge');
    expect(usersOwn(box)).toEqual(original());
  });

  test('so does uninstall alone', () => {
    const box = sandbox(after);
    succeed(box, 'uninstall --yes --purge');
    expect(usersOwn(box)).toEqual(original());
  });

  test('so does undoing its whole journal', () => {
    const box = sandbox(after);
    for (const _entry of readdirSync(box.path('home/.local/state/dotrig/journal'))) succeed(box, 'undo --yes');
    expect(box.snapshot('home')).toEqual(sandbox(before).snapshot('home'));
  });
});

describe('a home of format 1', () => {
  const { before, after } = JSON.parse(readFileSync(join(FOLDER, 'format-1.json'), 'utf8'));
  const settingsOf = (box) => box.snapshot('home/.claude')['settings.json'];

  test('has its settings moved out of the store and its sandbox given back, and undo gives the same bytes', () => {
    const box = sandbox(after);
    const [stored, settings] = [box.snapshot('home'), box.read('home/.claude/settings.json')];
    const { stdout } = succeed(box, 'install --yes');
    expect(stdout).toMatch(/- sandbox_mode = "workspace-write"\s+- approval_policy/);
    expect(stdout).toMatch(/onFailure: unset → "block"[^]*hooks\/protect-paths.*until you trust it again/);
    expect([settingsOf(box), box.exists('home/.claude/dotrig/settings.json')]).toEqual([
      'link merged.settings.json',
      false,
    ]);
    const withoutDenials = (text) => text.replace(/"deny": \[.*?\n +\]/s, '');
    expect(withoutDenials(box.read('home/.claude/settings.json'))).toBe(withoutDenials(settings));
    const { deny } = JSON.parse(readFileSync(join(PACKAGE, 'claude/settings.json'), 'utf8')).permissions;
    expect(new Set(box.readJson('home/.claude/settings.json').permissions.deny)).toEqual(
      new Set(['Bash(sudo *)', ...deny]),
    );
    succeed(box, 'undo --yes');
    expect(box.snapshot('home')).toEqual(stored);
  });

  test('gets its settings back from the journal when the store was deleted with them', SWEEP, () => {
    const box = sandbox(after);
    box.remove('home/.claude/dotrig');
    expect(succeed(box, 'install --yes').stdout).toContain('restores it as it was on');
    succeed(box, 'uninstall --yes');
    expect(settingsOf(box)).toBe(settingsOf(sandbox(before)));
  });

  test.each(['install', 'uninstall'])('is recognised by %s after its state folder was lost', SWEEP, (command) => {
    const box = sandbox(after);
    box.remove('home/.local');
    expect(box.report('status').clients.map(({ installed }) => installed)).toEqual([true, true]);
    expect(succeed(box, `${command} --yes`).stdout).toContain('install-record-lost');
    if (command === 'install') expect(box.read('home/.codex/hooks.json')).toContain('"onFailure": "block"');
    succeed(box, 'uninstall --yes');
    for (const name of ['.claude/settings.json', '.codex/hooks.json'])
      expect(box.read(`home/${name}`)).not.toContain('protect-paths');
    expect(box.readJson('home/.claude/settings.json').permissions.deny).toEqual(
      expect.arrayContaining(['Bash(sudo *)', 'Read(.env)']),
    );
  });
});
