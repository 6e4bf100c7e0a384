import { describe, expect, test } from 'vitest';
import { oneIn } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';
import { bootstrap, packageJson, project } from './projects.ts';

function pnpmWorkspace(count, more = {}) {
  const packages = Array.from({ length: count }, (_, index) => [
    `packages/p${index}/package.json`,
    packageJson({ name: `@acme/p${index}`, scripts: { test: 'vitest run' } }),
  ]);
  return project({
    'package.json': packageJson({}),
    'pnpm-workspace.yaml': "packages:\n  - 'packages/**'\n  - '!**/fixtures/**'\n",
    ...Object.fromEntries(packages),
    ...more,
  });
}

const CARGO_WORKSPACE = {
  'Cargo.toml': '[workspace]\nmembers = ["libs/a"]\n',
  'libs/a/Cargo.toml': '[package]\nname = "a"\n',
};
const GO_WORKSPACE = { 'go.work': 'use ./libs/a\n', 'libs/a/go.mod': 'module a\n' };

const nestedFiles = (box) =>
  Object.keys(box.snapshot('repo', { skip: ['.git'] })).filter((name) => name.endsWith('/CLAUDE.md'));

oneIn(3, test).each([
  ['folders', {}, 16],
  ['bytes', { 'docs/AGENTS.md': 'See @long.md\n', 'docs/long.md': { text: 'long\n', padTo: 32_500 } }, 4],
  ["project's own limit", { '.dotrig.toml': '[memory]\nmax_dirs = 2\n' }, 2],
])('40 packages stay within the %s, and the budget shown is the real one', (_limit, files, count) => {
  const box = pnpmWorkspace(40, files);
  const { stdout } = bootstrap(box, '--packages');
  const { nested, code } = box.report('memory');
  expect([code, nested.fits, nested.directories.length]).toEqual([0, true, count]);
  expect(stdout).toMatch(
    new RegExp(`folders .* ${count} of \\d+\n +bytes .* ${nested.bytes.toLocaleString('en')} of .*\n$`),
  );
  expect(box.read('repo/CLAUDE.md')).toContain('`pnpm -r run test`');
  expect(bootstrap(box).output).toContain('Nothing to change.');
});

test('only packages with commands and no instructions get a file', () => {
  const tested = packageJson({ scripts: { test: 'jest' } });
  const box = pnpmWorkspace(1, {
    'packages/bare/package.json': packageJson({}),
    'packages/p0/fixtures/a/package.json': tested,
    'packages/generated/package.json': tested,
    '.gitignore': 'generated\n',
  });
  bootstrap(box);
  expect(nestedFiles(box)).toEqual(['packages/p0/CLAUDE.md']);
  expect(box.read('repo/packages/p0/AGENTS.md')).toBe(
    '# `@acme/p0`\n\nCommands, run from `packages/p0/`:\n\n- Test: `pnpm test`\n',
  );
});

test.each([
  [
    '`yarn run lint`',
    {
      'package.json': packageJson({ workspaces: { packages: ['./libs/*/'] } }),
      'yarn.lock': '',
      'libs/a/package.json': packageJson({ scripts: { lint: 'eslint .' } }),
    },
  ],
  [
    '`uv run pytest`',
    {
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
      'libs/a/pyproject.toml': '[project]\nname = "a"\n[dependency-groups]\ndev = ["pytest"]\n',
    },
  ],
  ['`cargo run`', { ...CARGO_WORKSPACE, 'libs/a/src/main.rs': '' }],
  ['`go run .`', { ...GO_WORKSPACE, 'libs/a/main.go': 'package main\n' }],
  [
    '`(cd ../.. && mvn -pl libs/a -am test)`',
    {
      'pom.xml': '<project><modules><module>libs/a</module></modules></project>',
      'libs/a/pom.xml': '<project></project>',
      'libs/a/Makefile': 'run:\n',
    },
  ],
  [
    "run from the project's root:\n\n- Build: `mvn -pl libs/a -am package`",
    {
      'pom.xml': '<project><modules><module>libs/a</module></modules></project>',
      'libs/a/pom.xml': '<project></project>',
    },
  ],
  [
    '`gradle :libs:a:test`',
    { 'settings.gradle': "include 'app',\n  ':libs:a'\n", 'libs/a/build.gradle': "plugins { id 'java-library' }\n" },
  ],
])('a workspace member is told %j', (command, files) => {
  const box = project(files);
  bootstrap(box);
  expect(box.read('repo/libs/a/AGENTS.md')).toContain(command);
});

test("a library with only its tool's stock commands gets no file", () => {
  const box = project({ ...CARGO_WORKSPACE, ...GO_WORKSPACE });
  bootstrap(box);
  expect(nestedFiles(box)).toEqual([]);
});

test('a project that has instructions gets files for its packages only when asked', () => {
  const box = pnpmWorkspace(2, { 'AGENTS.md': 'ours\n' });
  bootstrap(box);
  expect(nestedFiles(box)).toEqual([]);
  bootstrap(box, '--packages');
  expect(nestedFiles(box)).toHaveLength(2);
});

describe('on a terminal', () => {
  const PROMPTS = ['Merge them', 'Which packages', 'Apply this plan?'];
  const start = () => pnpmWorkspace(2, { 'CLAUDE.md': 'ours\n', 'AGENTS.md': 'theirs\n' });

  async function answer(box, keys) {
    const session = terminal(box, 'bootstrap --packages');
    for (const [index, key] of keys.entries()) {
      await session.waitFor(PROMPTS[index]);
      session.send(key);
    }
    return session.exit();
  }

  test('Enter all the way takes everything', async () => {
    const box = start();
    expect(await answer(box, [KEYS.enter, KEYS.enter, KEYS.enter])).toBe(0);
    expect(box.read('repo/AGENTS.md')).toBe('ours\n\ntheirs\n');
    expect(nestedFiles(box)).toHaveLength(2);
  });

  test('a merge and a package can be turned down', async () => {
    const box = start();
    expect(await answer(box, ['n', KEYS.space + KEYS.enter, KEYS.enter])).toBe(0);
    expect([box.read('repo/CLAUDE.md'), box.read('repo/AGENTS.md')]).toEqual(['ours\n', 'theirs\n']);
    expect(nestedFiles(box)).toEqual(['packages/p1/CLAUDE.md']);
  });

  test.each([0, 1, 2])('Ctrl-C after %i answers writes nothing', async (answers) => {
    const box = start();
    const before = box.snapshot();
    expect(await answer(box, [...Array(answers).fill(KEYS.enter), KEYS.ctrlC])).toBe(130);
    expect(box.snapshot()).toEqual(before);
  });
});

test('a workspace glob with many stars does not hang the run', () => {
  const glob = `${'*a'.repeat(20)}b`;
  const box = project({
    'package.json': packageJson({ workspaces: ['*', glob, `!${glob}`] }),
    [`${'a'.repeat(60)}/package.json`]: packageJson({ scripts: { test: 'vitest run' } }),
  });
  bootstrap(box);
  expect(box.read('repo/CLAUDE.md')).toContain('npm run test --workspaces');
});
