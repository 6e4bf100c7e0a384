// The turns of a machine's life, as the real clients see them.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askCodex, claude, codex, codexShell, occurrences } from '../support/clients.ts';
import { LIVED_IN, otherRelease, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

const HOOKS_RUN = ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'];

async function modesOf(box) {
  const { approvalPolicy, sandbox: limits } = await askCodex(box, 'thread/start', { cwd: box.repo });
  return `${limits.type} ${approvalPolicy}`;
}

test.each([
  [undefined, 'readOnly on-request'],
  ['trusted', 'workspaceWrite on-request'],
  ['untrusted', 'workspaceWrite untrusted'],
])('an install leaves Codex as strict as it was in a repository that is %s', async (trust, modes) => {
  const box = sandbox();
  if (trust) box.write({ 'home/.codex/config.toml': `[projects."${box.repo}"]\ntrust_level = "${trust}"\n` });
  expect(await modesOf(box)).toBe(modes);
  succeed(box, 'install --yes');
  expect(await modesOf(box)).toBe(modes);
});

test("the kit's allow rules permit nothing that Claude Code would ask about", async () => {
  const { allow } = JSON.parse(readFileSync(join(PACKAGE, 'claude/settings.json'), 'utf8')).permissions;
  const commands = [...allow.map((rule) => /^Bash\((.*?)(?: \*)?\)$/.exec(rule)[1]), 'touch a'];
  const calls = commands.map((command) => ({ name: 'Bash', input: { command } }));
  const { stdout } = await claude(sandbox(), { args: ['--permission-mode=default'], calls });
  const { permission_denials: denials } = JSON.parse(stdout.trim().split('\n').at(-1));
  expect(denials.map(({ tool_input: input }) => input.command)).toEqual(['touch a']);
});

test("after an adopted kit is left, both clients have the user's values", async () => {
  const box = sandbox({
    'home/.claude/settings.json': '{"model":"haiku"}',
    'home/.codex/config.toml': 'model = "gpt-6-luna"\nsandbox_mode = "read-only"\n',
  });
  appendFileSync(box.path('home/.codex/config.toml'), `[projects."${box.repo}"]\ntrust_level = "trusted"\n`);
  for (const command of ['install', 'adopt ../home/kit', 'install --no-from', 'uninstall'])
    succeed(box, `${command} --yes`);
  const { requests, stderr } = await codex(box);
  expect([requests[0].model, stderr]).toEqual(['gpt-6-luna', expect.stringContaining('sandbox: read-only')]);
  expect((await claude(box)).requests[0].model).toContain('haiku');
});

test("Codex runs nothing while the guard's launcher is missing", async () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  await codex(box, { args: HOOKS_RUN, calls: [codexShell('echo a > a.txt')] });
  box.remove('home/.codex/hooks/protect-paths.sh');
  await codex(box, { args: HOOKS_RUN, calls: [codexShell('echo b > b.txt')] });
  expect([box.exists('repo/a.txt'), box.exists('repo/b.txt')]).toEqual([true, false]);
});

test('Codex asks again about a guard that an upgrade changes, as the plan says', async () => {
  const box = sandbox();
  const earlier = otherRelease(box);
  box.write({
    'release/codex/hooks.json': box.read('release/codex/hooks.json').replace(/,\s+"onFailure": "block"/, ''),
  });
  earlier('install --yes');
  const guard = async () =>
    (await askCodex(box, 'hooks/list', { cwds: [box.repo] })).data[0].hooks.find(
      ({ eventName }) => eventName === 'preToolUse',
    );
  const { key, currentHash } = await guard();
  appendFileSync(box.path('home/.codex/config.toml'), `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  expect((await guard()).trustStatus).toBe('trusted');
  expect(succeed(box, 'install --yes').stdout).toContain('until you trust it again');
  expect((await guard()).trustStatus).toBe('modified');
});

test("Claude Code keeps the user's settings when dotrig's copies are deleted, and gets them back from the journal", async () => {
  const box = sandbox(LIVED_IN);
  succeed(box, 'install --yes');
  box.remove('home/.claude/dotrig');
  expect((await claude(box)).requests[0].model).toContain('haiku');
  box.remove('home/.claude/merged.settings.json');
  expect((await claude(box)).requests[0].model).not.toContain('haiku');
  succeed(box, 'doctor --fix --yes');
  expect(occurrences((await claude(box)).requests[0], 'MARK_OWN_HOOK')).toBe(1);
});

test('doctor --fix turns the guard on again after settings.json was overwritten', async () => {
  const box = sandbox();
  const write = (name) =>
    claude(box, {
      args: ['--permission-mode=acceptEdits'],
      calls: [{ name: 'Write', input: { file_path: box.path('repo', name), content: 'A=1\n' } }],
    });
  succeed(box, 'install --yes');
  box.write({ 'home/.claude/settings.json': '{}' });
  await write('a/.env');
  succeed(box, 'doctor --fix --yes');
  await write('b/.env');
  expect([box.exists('repo/a/.env'), box.exists('repo/b/.env')]).toEqual([true, false]);
});

test('text that was appended through a link still reaches each client after the link has gone', async () => {
  const [cloned, plain] = [sandbox(under('upstream', KIT)), sandbox()];
  succeed(cloned, `install --yes --skip hooks,mcp --from ${commitAll(cloned, 'upstream')}`);
  appendFileSync(cloned.path('home/.claude/CLAUDE.md'), 'MARK_APPENDED\n');
  succeed(cloned, 'install --yes --no-from');
  succeed(plain, 'install --yes');
  appendFileSync(plain.path('home/.codex/AGENTS.md'), 'MARK_APPENDED\n');
  succeed(plain, 'uninstall --yes --client codex');
  const runs = [await claude(cloned), await codex(plain)];
  expect(runs.map(({ requests }) => occurrences(requests[0], 'MARK_APPENDED'))).toEqual([1, 1]);
});

test('Claude Code finds the server that dotrig added to a 20 MB .claude.json', async () => {
  const box = sandbox({ ...under('kit', KIT), 'home/.claude.json': { json: { notes: 'é'.repeat(1e7) } } });
  succeed(box, 'install --yes --from ../kit --only mcp');
  expect((await claude(box)).init.mcp_servers.map(({ name }) => name)).toEqual(['notes']);
});
