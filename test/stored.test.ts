// test/stored/ holds homes as released versions left them. They never change, and every version must work on them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash, runHook } from './hooks/hook.ts';
import { agent, expectSettled, succeed } from './support/homes.ts';
import { under } from './support/kits.ts';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { storeHomes } from './support/store-homes.ts';
import { SWEEP } from './support/sweeps.ts';

const FOLDER = join(import.meta.dirname, 'stored');
const QUICK = ['format-1-interrupted.json', 'format-2.json'];

if (process.env.STORE_HOMES_AS) storeHomes(join(FOLDER, process.env.STORE_HOMES_AS));

const readHome = (name) => JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));

function testHome(name) {
  const { before, after, interrupted } = readHome(name);
  const usersOwn = (box) => box.snapshot('home', { skip: ['.local', 'kit', 'app'] });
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
}

for (const name of readdirSync(FOLDER)) describe(name, QUICK.includes(name) ? {} : SWEEP, () => testHome(name));

describe('a home of format 2 with sources and a project', () => {
  const { after, others } = readHome('format-2-sources.json');

  test('keeps its sources, its overlay and what was switched off, without any remote', () => {
    const box = sandbox(after);
    succeed(box, 'install --yes');
    const items = box.report('status').items.map(({ client, item, source }) => `${client} ${item} ${source}`);
    const kept = ['skills/pdf skills', 'plugins/tools tools', 'agents/local kit', 'commands/git/sync kit'];
    expect(items).toEqual(expect.arrayContaining(kept.flatMap((item) => [`claude ${item}`, `codex ${item}`])));
    expect(items.filter((item) => /docx|retiring|tidy|ship/.test(item))).toEqual(['claude skills/tidy kit']);
    expect(box.read('home/.claude/skills/pdf/SKILL.md')).toContain('MARK_pdf');
  });

  test('updates the copies and the generated files that .dotrig.toml lists', () => {
    const box = sandbox(after);
    box.write(under('home/app', { 'CLAUDE.md': 'NEWER\n', '.claude/agents/critic.md': agent('critic', 'NEWER') }));
    succeed(box, 'bootstrap --yes', { cwd: 'home/app' });
    for (const name of ['AGENTS.md', '.codex/agents/critic.toml'])
      expect(box.read(`home/app/${name}`)).toContain('NEWER');
  });

  test('accepts the findings in its baseline', () => {
    const box = sandbox({ ...after, 'baseline.json': others.baseline });
    const codes = (args) => box.report(args, { cwd: 'home/app' }).findings.map(({ code }) => code);
    expect(codes('doctor --project')).toContain('import-missing');
    expect(codes('doctor --project --baseline ../../baseline.json')).not.toContain('import-missing');
  });

  test("tells the user's uncommitted file from the session's by its session note", () => {
    const box = sandbox({ 'repo/draft.txt': 'Not committed.\n', 'repo/scratch.txt': 'Made by the session.\n' });
    box.write({ 'home/.local/state/dotrig/sessions/stored.json': others.note.replaceAll('{root}', box.root) });
    // The guard only reads the command.
    const asks = (session_id, name) =>
      runHook(box, 'protect-paths', { ...bash(`rm ${name}`), session_id }).output !== '';
    const answers = [asks('stored', 'draft.txt'), asks('stored', 'scratch.txt'), asks('another', 'scratch.txt')];
    expect(answers).toEqual([true, false, true]);
  });
});

describe('a home of format 1', () => {
  const { before, after } = readHome('format-1.json');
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
