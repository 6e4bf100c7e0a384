import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CODE_SECTIONS } from '../../installer/findings/codes.ts';
import { PACKAGE } from '../support/sandbox.ts';

const PAGE = join(PACKAGE, 'docs/doctor.md');
const MARKER = '<!-- Generated from the tables of codes: npx vitest run --project main test/doctor/docs --update -->\n';

function section([title, table]) {
  const rows = Object.entries(table).map(
    ([code, { severity, summary }]) => `| \`${code}\` | ${severity} | ${summary} |\n`,
  );
  return `\n### ${title}\n\n| Code | Severity | Meaning |\n|---|---|---|\n${rows.join('')}`;
}

test('docs/doctor.md lists every code', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARKER);
  await expect(prose + MARKER + Object.entries(CODE_SECTIONS).map(section).join('')).toMatchFileSnapshot(PAGE);
});

test('no code is in two tables', () => {
  const all = Object.values(CODE_SECTIONS).flatMap(Object.keys);
  expect(all).toEqual([...new Set(all)]);
});
