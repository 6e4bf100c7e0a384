import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { codexPatch } from '../../installer/clients/driver/codex.ts';
import { loopbackOnly, withStandIn } from '../../installer/clients/driver/stand-in.ts';
import { patchText, recorder } from '../hooks/hook.ts';
import { claude, codex, codexShell, occurrences } from '../support/clients.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { terminal } from '../support/terminal.ts';

const UNTIDY = 'const a   =  1\n';
const TIDY = 'const a = 1;\n';
const DENIED = 'Blocked by dotrig (secret-file)';

/** The kit is installed in a home with a space in its path, and the project uses Prettier. */
function installed() {
  const files = {
    'repo/.prettierrc': '{}',
    'repo/node_modules/.bin/prettier': { link: join(PACKAGE, 'node_modules/.bin/prettier') },
    'bin/notify-send': recorder,
    'bin/osascript': recorder,
    'my home/.config/dotrig/config.toml': '[notify]\nmin_seconds = 0\n',
  };
  const box = sandbox(files, { home: 'my home' });
  const result = box.dotrig('install --yes');
  expect(result.code, result.output).toBe(0);
  const env = { DISPLAY: ':0', PATH: `${box.path('bin')}:${box.env().PATH}` };
  const notification = () => box.read(['bin/notify-send.log', 'bin/osascript.log'].find(box.exists));
  return { box, env, notification };
}

/** Both go, as a launcher that misses its own would use the other client's. */
function removeRuntimes(box) {
  for (const client of ['.claude', '.codex']) box.remove(`my home/${client}/dotrig/runtime`);
}

describe('Claude Code', () => {
  const args = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'];
  const shell = (command) => ({ name: 'Bash', input: { command } });

  test('is stopped at a secret and told why, while other writes happen and are formatted', async () => {
    const { box, env, notification } = installed();
    const write = (name, content) => ({ name: 'Write', input: { file_path: box.path('repo', name), content } });
    // The kit's deny rules cover the same writes. Without them, whatever stops one is the guard.
    box.write({
      'my home/.claude/settings.json': { json: { hooks: box.readJson('my home/.claude/settings.json').hooks } },
    });
    const calls = [write('.env', 'A=1'), shell('echo A=1 > .env'), write('a.js', UNTIDY), shell('echo b > b.txt')];
    const { requests, stderr } = await claude(box, { args, calls, env });

    expect(
      requests.map((request) => occurrences(request, DENIED)),
      stderr,
    ).toEqual([0, 1, 2, 2, 2]);
    expect(box.exists('repo/.env')).toBe(false);
    expect([box.read('repo/a.js'), box.read('repo/b.txt')]).toEqual([TIDY, 'b\n']);
    expect(notification()).toContain('Claude Code: repo\ndone');
  });

  test('runs nothing while the guard is broken', async () => {
    const { box } = installed();
    removeRuntimes(box);
    const { requests } = await claude(box, { args, calls: [shell('echo b > b.txt')] });
    expect(box.exists('repo/b.txt')).toBe(false);
    expect(occurrences(requests[1], 'dotrig disable hooks/protect-paths')).toBe(1);
  });

  test('shows the status line in an interactive session', async () => {
    const { box } = installed();
    const pastTheWelcome = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['stand-in'], rejected: [] },
      projects: { [box.repo]: { hasTrustDialogAccepted: true } },
    };
    box.write({ 'my home/.claude.json': { json: pastTheWelcome } });
    await withStandIn({ path: '/v1/messages', answer: () => [] }, async (url) => {
      const env = {
        ...loopbackOnly(url),
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'stand-in',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      };
      const session = terminal(box, [], { program: [join(inject('clientBin'), 'claude')], env });
      await session.waitFor('$0.00');
      expect(session.screen()).toMatch(/\w · repo · main · \$0\.00/);
    });
  });
});

describe('Codex', () => {
  const args = ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'];

  test('is stopped at a secret and told why, while other writes happen and are formatted', async () => {
    const { box, env, notification } = installed();
    const secret = patchText('*** Add File: .env', '+A=1');
    const calls = [
      codexPatch(secret),
      codexShell('echo A=1 > .env'),
      codexShell(`apply_patch <<'EOF'\n${secret}\nEOF`),
      codexPatch(patchText('*** Add File: a.js', `+${UNTIDY.trimEnd()}`)),
      codexShell('echo b > b.txt'),
    ];
    const { requests, stderr } = await codex(box, { args, calls, env });

    expect(
      requests.map((request) => occurrences(request, DENIED)),
      stderr,
    ).toEqual([0, 1, 2, 3, 3, 3]);
    expect(box.exists('repo/.env')).toBe(false);
    expect([box.read('repo/a.js'), box.read('repo/b.txt')]).toEqual([TIDY, 'b\n']);
    expect(occurrences(requests[0], 'Git branch: main')).toBe(1);
    expect(notification()).toContain('Codex: repo\ndone');
  });

  test('runs nothing while the guard is broken', async () => {
    const { box } = installed();
    removeRuntimes(box);
    const { requests } = await codex(box, { args, calls: [codexShell('echo b > b.txt')] });
    expect(box.exists('repo/b.txt')).toBe(false);
    expect(occurrences(requests[1], 'dotrig disable hooks/protect-paths')).toBe(1);
  });
});
