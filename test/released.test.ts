// Programs written against a release keep working. test/cases/released/ holds a recording of what each release did,
// and today's build must do the same. It may add commands, flags, fields and findings. Never edit a recording.
//
// To record a release, unpack it into a folder, run `npm ci` and `npm run bundle` there, and then run here:
//   RECORD_RELEASE=FOLDER npx vitest run --project main test/released -t 'records a release'
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { defineProgram } from '../installer/commands/definitions.ts';
import { CODE_SECTIONS } from '../installer/findings/codes.ts';
import { recordRelease } from './support/record-release.ts';
import { commandLineOf, openSession, runStep } from './support/replay.ts';
import { PACKAGE } from './support/sandbox.ts';
import { oneIn, SWEEP } from './support/sweeps.ts';

const FOLDER = join(import.meta.dirname, 'cases/released');
/** These lists may gain entries, and have no promised order. */
const OPEN_LISTS = ['findings', 'items'];

if (process.env.RECORD_RELEASE) {
  test('records a release', { timeout: 900_000 }, () => recordRelease(process.env.RECORD_RELEASE, FOLDER));
}

/** An entry may gain fields, and `--fix` may learn to fix a finding. */
function isKept(recorded, actual) {
  const promised = recorded.fixable === false ? { ...recorded, fixable: expect.any(Boolean) } : recorded;
  return expect.objectContaining(promised).asymmetricMatch(actual);
}

function expectSame(actual, { json, ...recorded }, message) {
  expect(actual, message).toMatchObject(recorded);
  for (const [field, value] of Object.entries(json ?? {})) {
    const today = actual.json?.[field];
    if (!OPEN_LISTS.includes(field)) expect({ [field]: today }, message).toMatchObject({ [field]: value });
    else {
      expect(today, message).toBeInstanceOf(Array);
      const lost = value.filter((entry) => !today.some((other) => isKept(entry, other)));
      expect(lost, `${field} lost by ${message}`).toEqual([]);
    }
  }
}

async function replay({ files, steps }) {
  const box = openSession(files);
  for (const [index, { seen: recorded, ...step }] of steps.entries()) {
    const { seen, output } = await runStep(box, PACKAGE, step);
    expectSame(seen, recorded, `step ${index + 1}, ${step.hook ?? `dotrig ${step.run}`}, which printed:\n${output}`);
  }
}

describe.each(readdirSync(FOLDER))('%s', (name) => {
  const { commands, codes, sessions } = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));

  test('has each of its commands, flags and choices', () => {
    const today = commandLineOf(defineProgram);
    for (const [command, words] of Object.entries(commands)) {
      expect(today[command], command).toEqual(expect.arrayContaining(words));
    }
  });

  test('has each of its finding codes, with the same severity', () => {
    const today = Object.values(CODE_SECTIONS).flatMap(Object.entries);
    expect(Object.fromEntries(today.map(([code, { severity }]) => [code, severity]))).toMatchObject(codes);
  });

  for (const session of sessions.filter(({ steps }) => steps.length > 1)) {
    test(session.name, session.quick ? {} : SWEEP, () => replay(session));
  }
  oneIn(16, test).each(sessions.filter(({ steps }) => steps.length === 1))('finds $name', replay);
});
