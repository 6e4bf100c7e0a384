import { expect, test } from 'vitest';
import { agent, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

test("a plan counts new files behind the user's links, and repeats no clash that the command is not about", () => {
  const box = sandbox({
    'home/dotfiles/agents/debugger.md': agent('debugger'),
    'home/.claude/agents': { link: '../dotfiles/agents' },
  });
  const { stdout } = succeed(box, 'install --yes --client claude');
  expect(stdout).toContain('5 new files go into folders that you link to');
  expect(stdout).toContain('[install-clash]');
  expect(succeed(box, 'disable hooks/notify --yes').stdout).not.toMatch(/install-clash|not on PATH/);
  expect(succeed(box, 'enable agents/debugger --yes').stdout).toContain('[install-clash]');
});
