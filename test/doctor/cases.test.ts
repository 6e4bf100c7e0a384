import { describe, expect, test } from 'vitest';
import recorded from '../cases/doctor.json' with { type: 'json' };
import wider from '../cases/doctor-wider.json' with { type: 'json' };
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { CLAUDE_PROMPT_CASES } from './cases/claude-prompts.ts';
import { CLAUDE_SETTINGS_CASES } from './cases/claude-settings.ts';
import { CODEX_CASES } from './cases/codex.ts';
import { examineHere, problems } from './support.ts';

const REPOSITORY = { 'repo/.git/HEAD': 'ref: refs/heads/main\n' };

describe('recorded from the real clients', () => {
  oneIn(4, test).each(recorded)('$name', ({ files, broken, culprit }) => {
    const box = sandbox(files);
    const report = box.report('doctor');
    expect([...new Set(problems(report).map(({ path }) => path))]).toEqual(broken ? [box.path(culprit)] : []);
    expect(report.code).toBe(Number(report.findings.some(({ severity }) => severity === 'error')));
  });
});

describe.each([
  ["Claude Code's settings", CLAUDE_SETTINGS_CASES],
  ["Claude Code's agents, commands and skills", CLAUDE_PROMPT_CASES],
  ['Codex', CODEX_CASES],
])('%s', (_title, cases) => {
  test.each(cases)('%s', async (_name, given, code) => {
    const box = sandbox(REPOSITORY, { git: false });
    const files = typeof given === 'function' ? given(box) : given;
    box.write(files);
    const found = problems(await examineHere(box));
    if (code) expect(found).toContainEqual(expect.objectContaining({ code, path: box.path(Object.keys(files)[0]) }));
    else expect(found).toEqual([]);
  });
});

describe('servers, plugins, budgets and scopes', () => {
  oneIn(4, test).each(wider)('$name', ({ files, broken, culprit }) => {
    const box = sandbox(files);
    const paths = problems(box.report('doctor')).map(({ path }) => path);
    if (!broken) expect(paths).toEqual([]);
    else if (culprit) expect(paths).toContain(box.path(culprit));
    else expect(paths).not.toEqual([]);
  });
});
