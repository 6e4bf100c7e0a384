// Records what a release does, for test/released.test.ts. That file says how to run it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { SESSIONS } from './release-sessions.ts';
import { commandLineOf, openSession, runStep, withoutRoot } from './replay.ts';

const LAYOUTS_PER_CODE = 2;

function codesOf(release) {
  const page = readFileSync(join(release, 'docs/doctor.md'), 'utf8');
  const rows = [...page.matchAll(/^\| `([a-z0-9-]+)` \| (error|warning|info) \|/gm)];
  return Object.fromEntries(rows.map(([, code, severity]) => [code, severity]));
}

/** The first few of the release's own test cases for each finding code, as sessions of one step. */
async function doctorSessions(release) {
  const casesIn = (name) => import(join(release, 'test/doctor/cases', `${name}.ts`));
  const cases = [
    ...(await casesIn('claude-settings')).CLAUDE_SETTINGS_CASES,
    ...(await casesIn('claude-prompts')).CLAUDE_PROMPT_CASES,
    ...(await casesIn('codex')).CODEX_CASES,
  ];
  const box = openSession({});
  const counts = new Map();
  return cases.flatMap(([title, given, code]) => {
    const files = withoutRoot(box, typeof given === 'function' ? given(box) : given);
    const count = counts.get(code) ?? 0;
    if (!code || count === LAYOUTS_PER_CODE || /"type":"Buffer"/.test(JSON.stringify(files))) return [];
    counts.set(code, count + 1);
    return { name: `${code}: ${title.replaceAll('\n', ' ')}`, files, steps: [{ run: 'doctor --json' }] };
  });
}

function expectAllWordsRun(commands) {
  const lines = SESSIONS.flatMap(({ steps }) => steps.flatMap(({ run }) => (run ? `${run} ` : [])));
  const unused = Object.entries<string[]>(commands).flatMap(([command, words]) =>
    ['', ...words.map((word) => ` ${word}`)]
      .filter((word) => !lines.some((line) => line.startsWith(`${command} `) && line.includes(`${word} `)))
      .map((word) => command + word),
  );
  expect(unused, 'Add steps that use these to release-sessions.ts').toEqual([]);
}

/** `release` is a folder that holds the release's files, bundled. */
export async function recordRelease(release, folder) {
  const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
  const commands = commandLineOf((await import(join(release, 'installer/commands/definitions.ts'))).defineProgram);
  expectAllWordsRun(commands);

  const sessions = [];
  for (const { steps, ...session } of [...SESSIONS, ...(await doctorSessions(release))]) {
    const box = openSession(session.files);
    const recorded = [];
    for (const step of steps) recorded.push({ ...step, seen: (await runStep(box, release, step)).seen });
    sessions.push({ ...session, steps: recorded });
  }
  const recording = { commands, codes: codesOf(release), sessions };
  writeFileSync(join(folder, `${version}.json`), `${JSON.stringify(recording, null, 1)}\n`, { flag: 'wx' });
}
