import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import claudeCases from '../cases/claude-memory.json';
import codexCases from '../cases/codex-memory.json';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

describe.each([
  ['claude', claudeCases],
  ['codex', codexCases],
])('what %s was recorded loading', (client, cases) => {
  const rows = cases.map((recorded) => [recorded.name, recorded]);
  oneIn(4, test).each(rows)('%s', (_name, { files, cwd, read, ...recorded }) => {
    const box = sandbox(files);
    const report = box.report(['memory', '--client', client, ...(read ? ['--read', box.path(read)] : [])], { cwd });
    for (const when of ['atStart', 'afterRead']) {
      const marked = report[when].map(({ path }) => path).filter((path) => readFileSync(path).includes('MARK_'));
      expect(marked.sort(), when).toEqual((recorded[when] ?? []).map((name) => box.path(name)).sort());
    }
  });
});
