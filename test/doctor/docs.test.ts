import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BOOTSTRAP_CODES } from '../../installer/bootstrap/codes.ts';
import { CODE_SECTIONS } from '../../installer/doctor/codes.ts';
import { KIT_CODES } from '../../installer/kit/codes.ts';
import { MEMORY_CODES } from '../../installer/memory/codes.ts';
import { INSTALL_CODES } from '../../installer/targets/codes.ts';
import { PACKAGE } from '../support/sandbox.ts';

const PAGE = join(PACKAGE, 'docs/doctor.md');
const MARKER = '<!-- Generated from the tables of codes: npx vitest run --project main test/doctor/docs --update -->\n';
const SECTIONS = {
  ...CODE_SECTIONS,
  'Instruction files': MEMORY_CODES,
  "dotrig's install and kits": { ...INSTALL_CODES, ...KIT_CODES },
  Bootstrap: BOOTSTRAP_CODES,
};

function section([title, table]) {
  const rows = Object.entries(table).map(
    ([code, { severity, summary }]) => `| \`${code}\` | ${severity} | ${summary.replace(/\.?$/, '.')} |\n`,
  );
  return `\n### ${title}\n\n| Code | Severity | Meaning |\n|---|---|---|\n${rows.join('')}`;
}

test('docs/doctor.md lists every code', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARKER);
  await expect(prose + MARKER + Object.entries(SECTIONS).map(section).join('')).toMatchFileSnapshot(PAGE);
});

test('no code is in two tables', () => {
  const all = Object.values(SECTIONS).flatMap(Object.keys);
  expect(all).toEqual([...new Set(all)]);
});
