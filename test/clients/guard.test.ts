import { describe, expect, test } from 'vitest';
import { codexShell } from '../../installer/clients/driver/codex.ts';
import { claude, codex, occurrences } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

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
