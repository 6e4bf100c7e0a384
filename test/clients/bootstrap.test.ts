import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  atRootAndNested,
  bootstrap,
  marksIn,
  packageJson,
  project,
  STARTS,
  servers,
  skill,
  TEAM,
} from '../bootstrap/projects.ts';
import { claude, codex, codexShell, occurrences, spawnAgent, WAIT } from '../support/clients.ts';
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

describe("a teammate's clone, on a machine without dotrig", () => {
  /** Notes what it was started with, then answers just enough for Codex to wait for it. */
  const SERVER = `
    const { TOKEN, KEY, MODE, LEVEL, UNNAMED } = process.env;
    require('fs').writeFileSync(process.argv[2] + '.json', JSON.stringify({ TOKEN, KEY, MODE, LEVEL, UNNAMED }));
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, params } = JSON.parse(line);
      const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'n', version: '1' }, tools: [] };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    });`;

  function cloned(files) {
    const box = project({ ...TEAM, ...files });
    bootstrap(box);
    const strict = box.dotrig('doctor --project --strict');
    expect(strict.code, strict.output).toBe(0);
    box.git('add --all');
    box.git('commit --quiet --message all');
    box.git('clone --quiet repo clone', '.');
    box.remove('repo');
    box.write({ 'home/.codex/config.toml': `[projects."${box.path('clone')}"]\ntrust_level = "trusted"\n` });
    return box;
  }

  test('Codex lists the skill, runs the command, spawns the agent, and starts the servers with their variables', async () => {
    const box = cloned({
      'notes.js': SERVER,
      '.mcp.json': servers({
        plain: { command: 'node', args: ['notes.js', 'plain'], env: { TOKEN: '${TOKEN}', MODE: 'team' } },
        renamed: {
          command: 'node',
          args: ['${CLAUDE_PROJECT_DIR:-.}/notes.js', 'renamed'],
          env: { KEY: '${TOKEN}', LEVEL: '${LEVEL:-low}' },
        },
      }),
    });
    const script = [codexShell('echo MARK_$((1 + 1))'), spawnAgent('reviewer'), WAIT];
    const { code, stderr, requests } = await codex(box, {
      cwd: 'clone',
      prompt: '$git-sync',
      args: ['--strict-config', '--sandbox', 'workspace-write'],
      env: { TOKEN: "it's $x", UNNAMED: 'private' },
      calls: (request) => (occurrences(request, 'MARK_reviewer') ? undefined : script.shift()),
    });
    expect(code, stderr).toBe(0);
    expect(['deploy/SKILL.md', 'MARK_sync'].map((text) => occurrences(requests[0], text))).toEqual([1, 1]);
    expect(occurrences(requests[1], 'MARK_2')).toBe(1);
    expect(requests.some((request) => occurrences(request, 'MARK_reviewer'))).toBe(true);
    expect(box.readJson('clone/plain.json')).toEqual({ TOKEN: "it's $x", MODE: 'team' });
    expect(box.readJson('clone/renamed.json')).toEqual({ TOKEN: "it's $x", KEY: "it's $x", LEVEL: 'low' });
  });

  test("each client has the other's skills once, and one that runs only on request still does", async () => {
    const box = cloned({
      '.mcp.json': servers({}),
      '.claude/skills/release/SKILL.md': skill('release', 'disable-model-invocation: true\n'),
      '.agents/skills/lint/SKILL.md': skill('lint'),
      '.agents/skills/wipe/SKILL.md': skill('wipe'),
      '.agents/skills/wipe/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    });
    const names = ['deploy', 'lint', 'release', 'wipe'];
    const [inCodex] = (await codex(box, { cwd: 'clone', prompt: '$release' })).requests;
    expect(names.map((name) => occurrences(inCodex, `- ${name}:`))).toEqual([1, 1, 0, 0]);
    expect(occurrences(inCodex, 'MARK_release')).toBe(1);
    const { init, requests } = await claude(box, { cwd: 'clone', prompt: '/wipe' });
    expect(init.slash_commands).toEqual(expect.arrayContaining([...names, 'git:sync']));
    expect(names.map((name) => occurrences(requests[0], `Does ${name}`))).toEqual([1, 1, 0, 0]);
    expect(occurrences(requests[0], 'MARK_wipe')).toBe(1);
  });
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
