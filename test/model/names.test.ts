// HOMES and SEED run more homes, or others: `HOMES=1000 npm run test:sweeps -- names`.
import fc from 'fast-check';
import { expect } from 'vitest';
import { examine } from '../../installer/doctor/examine.ts';
import { problems } from '../doctor/support.ts';
import { inProcess } from '../support/in-process.ts';
import { KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { sweep } from '../support/sweeps.ts';
import { generatedHome } from './generated-homes.ts';
import { namesOf, setupOf } from './support.ts';

/** Claude Code loads a skill without a description, and Codex does not. */
const OWN_KIT = { ...KIT, 'claude/skills/bare/SKILL.md': 'Steps.\n' };

async function survey(box, context) {
  // The kit's server wants this variable.
  const withKey = { ...context, env: { ...context.env, KEY: 'set' } };
  const found = problems(await examine(withKey, '.', { managedDir: box.path('managed') }));
  const { claude, codex } = setupOf(box);
  // The settings move behind a link and gain lines, so a finding is known by its file and its words.
  const findings = found.map(({ code, path, message }) => `${code} ${path} ${message.split('. So ')[0]}`);
  return { findings, names: { claude: namesOf(claude), codex: namesOf(codex) } };
}

async function installsInPeace(home, { copy, withKit }) {
  const box = sandbox({ ...under('home', home), ...(withKit && under('kit', OWN_KIT)) }, { git: false });
  const { context, dotrig } = inProcess(box);
  const before = await survey(box, context);
  expect(await dotrig('install', { copy, from: withKit ? box.path('kit') : undefined })).toMatchObject({ code: 0 });
  const after = await survey(box, context);

  expect(after.findings.filter((found) => !before.findings.includes(found))).toEqual([]);
  expect(after.names).toMatchObject(before.names);
  expect(after.names.claude['/tdd'], 'the kit has come').toHaveLength(1);
  box.remove('.');
}

const HOMES = { full: Number(process.env.HOMES ?? 100), sample: 8, timeout: 3_600_000 };

sweep("an install adds no error or warning, and each of the user's names leads where it did", HOMES, (numRuns) => {
  const flags = fc.record({ copy: fc.boolean(), withKit: fc.boolean() });
  const settings = { numRuns, seed: Number(process.env.SEED ?? 1) };
  return fc.assert(fc.asyncProperty(generatedHome, flags, installsInPeace), settings);
});
