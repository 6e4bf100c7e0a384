import { expect, test } from 'vitest';
import { claude, codex, occurrences } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

test.each([
  ['Claude Code', claude],
  ['Codex', codex],
])('%s talks to the stand-in', async (_title, client) => {
  const run = await client(sandbox({ 'repo/AGENTS.md': 'MARK_PROJECT\n' }));
  expect(run.code, run.stderr).toBe(0);
  expect(occurrences(run.requests[0], 'MARK_PROJECT')).toBe(1);
});
