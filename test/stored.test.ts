// test/stored/ holds homes as released versions left them. They never change, and every version must work on them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectSettled, succeed } from './support/homes.ts';
import { sandbox } from './support/sandbox.ts';
import { storeHomes } from './support/store-homes.ts';

const FOLDER = join(import.meta.dirname, 'stored');

if (process.env.STORE_HOMES_AS) storeHomes(join(FOLDER, process.env.STORE_HOMES_AS));

describe.each(readdirSync(FOLDER))('%s', (name) => {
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
