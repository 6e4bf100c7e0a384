import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { turn } from '../../installer/clients/driver/claude.ts';
import { loopbackOnly, withStandIn } from '../../installer/clients/driver/stand-in.ts';
import { claude, codex, codexShell, occurrences } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';
import { terminal } from '../support/terminal.ts';

/** The user has edited `mine.txt` and not committed it. */
function installed() {
  const box = sandbox({ 'repo/mine.txt': 'committed\n', 'repo/clean.txt': 'committed\n', 'repo/go.mod': '' });
  box.git('add .');
  box.git(['commit', '--message=First of all']);
  box.write({ 'repo/mine.txt': 'mine\n' });
  expect(box.dotrig('install --yes').code).toBe(0);
  return box;
}

const COMMANDS = [
  'git restore mine.txt',
  'echo agent >> mine.txt; echo agent >> clean.txt; mkdir scratch; echo x > scratch/a.txt; ls scratch/*',
  'git restore mine.txt',
  'git restore clean.txt',
  'rm -r scratch',
];
const STOPPED = '(discard-work): this would discard the uncommitted edits to mine.txt';

function expectOnlyScratchGone(box, { requests, stderr }) {
  expect(
    requests.map((request) => occurrences(request, STOPPED)),
    stderr,
  ).toEqual([0, 1, 1, 2, 2, 2]);
  expect([box.read('repo/mine.txt'), box.read('repo/clean.txt')]).toEqual(['mine\nagent\n', 'committed\n']);
  expect(JSON.stringify(requests[2])).toMatch(/("|\\n)scratch\/a\.txt/);
  expect(box.exists('repo/scratch')).toBe(false);
}

describe("the user's edit survives git restore, and the agent's scratch goes without a question", () => {
  // In print mode nobody answers a question, so the call is refused.
  test.each(['default', 'acceptEdits', 'dontAsk', 'bypassPermissions'])('in Claude Code, in %s mode', async (mode) => {
    const box = installed();
    const run = await claude(box, {
      args: ['--permission-mode', mode, '--allowedTools', 'Bash'],
      calls: COMMANDS.map((command) => ({ name: 'Bash', input: { command } })),
      // Root may bypass permissions only with this.
      env: { IS_SANDBOX: '1' },
    });
    expectOnlyScratchGone(box, run);
    expect(occurrences(run.requests[1], 'dotrig asks')).toBe(1);
    expect(['First of all', 'M mine.txt', 'Stack: Go'].map((text) => occurrences(run.requests[0], text))).toEqual([
      1, 1, 1,
    ]);
  });

  test('in Codex', async () => {
    const box = installed();
    const args = ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'];
    const run = await codex(box, { args, calls: COMMANDS.map((command) => codexShell(command)) });
    expectOnlyScratchGone(box, run);
    expect(occurrences(run.requests[1], 'tell the user what would be lost')).toBe(1);
  });
});

test.each(['acceptEdits', 'bypassPermissions'])(
  'Claude Code in %s mode asks the user, whose yes runs the call',
  async (mode) => {
    const box = installed();
    const pastTheWelcome = {
      hasCompletedOnboarding: true,
      bypassPermissionsModeAccepted: true,
      customApiKeyResponses: { approved: ['stand-in'], rejected: [] },
      projects: { [box.repo]: { hasTrustDialogAccepted: true } },
    };
    box.write({ 'home/.claude.json': { json: pastTheWelcome } });
    const calls = [{ name: 'Bash', input: { command: 'git restore mine.txt' } }];
    const answer = (request) => turn(1, request.tools?.length ? calls.pop() : undefined);
    await withStandIn({ path: '/v1/messages', answer }, async (url) => {
      const env = {
        ...loopbackOnly(url),
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'stand-in',
        IS_SANDBOX: '1',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      };
      const program = [join(inject('clientBin'), 'claude')];
      const session = terminal(box, ['hi', '--permission-mode', mode, '--allowedTools', 'Bash'], {
        program,
        env,
      });
      await session.waitFor('Do you want to proceed?');
      expect(session.screen()).toContain('dotrig asks (discard-work)');
      expect(box.read('repo/mine.txt')).toBe('mine\n');
      // The dialog takes no keys in its first moments.
      const sayYes = () => {
        session.send('1');
        return box.read('repo/mine.txt');
      };
      await expect.poll(sayYes, { interval: 500, timeout: 30_000 }).toBe('committed\n');
    });
  },
);
