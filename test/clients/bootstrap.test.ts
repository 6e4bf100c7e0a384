import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codexShell } from '../../installer/clients/driver/codex.ts';
import { atRootAndNested, bootstrap, marksIn, packageJson, project, STARTS } from '../bootstrap/projects.ts';
import { claude, codex, occurrences } from '../support/clients.ts';
import { CLI, PACKAGE } from '../support/sandbox.ts';

const SKILL = 'bootstrap-agent-config';

const read = (box, name) => ({ name: 'Read', input: { file_path: box.path(name) } });
const bash = (command) => ({ name: 'Bash', input: { command } });

function expectEachOnce(run, marks) {
  expect(run.code, run.stderr).toBe(0);
  const counts = marks.map((mark) => [mark, occurrences(run.requests.at(-1), mark)]);
  expect(counts).toEqual(marks.map((mark) => [mark, 1]));
}

test.each([...Object.keys(STARTS).map((name) => [name, '']), ['all three', '--copy']])(
  'from %s %s both clients get every line once',
  async (name, flags) => {
    const files = atRootAndNested(STARTS[name]);
    const box = project(files);
    bootstrap(box, flags);
    expectEachOnce(await claude(box, { calls: [read(box, 'repo/pkg/code.txt')] }), marksIn(files));
    expectEachOnce(await codex(box, { cwd: 'repo/pkg' }), marksIn(files));
  },
);

test('Claude Code keeps to the rules, and imports nothing that a manifest names', async () => {
  const box = project({
    'package.json': packageJson({
      description: 'MARK_DESCRIPTION @notes.md',
      scripts: { test: 'touch tested', build: 'touch built' },
    }),
    'notes.md': 'MARK_NOTES\n',
    'api/.env': 'KEY=MARK_SECRET\n',
  });
  box.write({ 'home/.claude.json': { json: { projects: { [box.repo]: { hasTrustDialogAccepted: true } } } } });
  bootstrap(box);
  const run = await claude(box, {
    args: ['--permission-mode', 'default'],
    calls: [read(box, 'repo/api/.env'), bash('npm test'), bash('npm run build')],
  });
  const marks = ['MARK_DESCRIPTION', 'MARK_NOTES', 'MARK_SECRET'];
  expect(marks.map((mark) => occurrences(run.requests.at(-1), mark))).toEqual([1, 0, 0]);
  expect([box.exists('repo/tested'), box.exists('repo/built')]).toEqual([true, false]);
});

test('the skill surveys a project unasked, without dotrig, from a home with a space', async () => {
  const box = project({ 'AGENTS.md': 'text\n', 'go.mod': 'module app\n' }, { home: 'my home' });
  const folder = join(box.home, '.claude/skills', SKILL);
  cpSync(join(PACKAGE, 'claude/skills', SKILL), folder, { recursive: true });
  const command = `sh "${folder}/survey.sh"`;
  const run = await claude(box, {
    prompt: `/${SKILL}`,
    args: ['--permission-mode', 'default'],
    calls: [bash(command), read(box, join(folder, 'by-hand.md'))],
  });
  expect(occurrences(run.requests[0], command)).toBe(1);
  for (const passage of ['dotrig: not on PATH', 'AGENTS.md: 5 bytes', 'go.mod', 'Laying out the files']) {
    expect(occurrences(run.requests.at(-1), passage), passage).toBeGreaterThan(0);
  }
});

describe("the skill in Codex's sandbox", () => {
  // A real home is not under the temporary folder, which the sandbox leaves writable.
  const args = ['--sandbox', 'workspace-write', '-c', 'sandbox_workspace_write.exclude_slash_tmp=true'];

  async function outputsOf(commands, files = {}) {
    const box = project({ 'AGENTS.md': 'text\n', 'go.mod': 'module app\n' }, { home: 'my home' });
    box.write(files);
    const folder = join(box.home, '.agents/skills', SKILL);
    cpSync(join(PACKAGE, 'claude/skills', SKILL), folder, { recursive: true });
    const { requests } = await codex(box, {
      prompt: `$${SKILL}`,
      args,
      env: { PATH: box.path('bin') + delimiter + box.env().PATH },
      calls: [`sh "${folder}/survey.sh"`, ...commands].map(codexShell),
    });
    expect(occurrences(requests[0], 'Set up this project for both clients')).toBe(1);
    const outputs = requests.at(-1).input.filter(({ type }) => type === 'function_call_output');
    return { box, outputs: outputs.map(({ output }) => output) };
  }

  test('without dotrig, the survey and the link work', async () => {
    const { box, outputs } = await outputsOf(['ln -s AGENTS.md CLAUDE.md']);
    expect(outputs[0]).toContain('dotrig: not on PATH');
    expect(box.read('repo/CLAUDE.md')).toBe('text\n');
  });

  test('with dotrig, the plan shows, and applying it is refused before any write', async () => {
    const commands = ['dotrig bootstrap --dry-run', 'dotrig bootstrap --yes'];
    const { box, outputs } = await outputsOf(commands, { 'bin/dotrig': { link: CLI } });
    expect(outputs).toEqual([
      expect.stringContaining('dotrig: on PATH'),
      expect.stringContaining('link to AGENTS.md'),
      expect.stringMatching(/exited with code 1[^]*error: /),
    ]);
    expect(box.exists('repo/CLAUDE.md')).toBe(false);
  });
});
