import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claudeLayout, codexLayout, marksIn } from '../memory/layouts.ts';
import { claude, codex } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

/** Set it to try layouts that have not been tried before. */
const FIRST_SEED = Number(process.env.DOTRIG_FIRST_SEED ?? 1);
const seeds = (count) => Array.from({ length: count }, (_, index) => FIRST_SEED + index);

const sent = (request) => marksIn(JSON.stringify(request));
const predicted = (files) => marksIn(files.map(({ path }) => readFileSync(path, 'utf8')).join(''));

async function compareWithClaude(box, { cwd = 'repo', read, env = {} }) {
  const run = await claude(box, { cwd, env, calls: [{ name: 'Read', input: { file_path: box.path(read) } }] });
  const { atStart, afterRead } = box.report(['memory', '--read', box.path(read)], { cwd, env });
  expect(run.requests, run.stderr).toHaveLength(2);
  expect(predicted(atStart), 'at start').toEqual(sent(run.requests[0]));
  expect(predicted([...atStart, ...afterRead]), 'after the read').toEqual(sent(run.requests[1]));
  return sent(run.requests[1]);
}

test.each(seeds(100))('Claude Code loads what dotrig says in layout %i', async (seed) => {
  const layout = claudeLayout(seed);
  await compareWithClaude(sandbox(layout.files), layout);
});

test.each(seeds(30))('Codex loads what dotrig says in layout %i', async (seed) => {
  const { files, cwd } = codexLayout(seed);
  const box = sandbox(files);
  const run = await codex(box, { cwd });
  expect(run.code, run.stderr).toBe(0);
  expect(predicted(box.report('memory --client codex', { cwd }).atStart)).toEqual(sent(run.requests[0]));
});
