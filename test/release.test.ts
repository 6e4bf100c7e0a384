import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { checkOut, expectHooksToWork, NPM_ENV, runs } from './support/package.ts';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { SWEEP } from './support/sweeps.ts';

const INSTALLED = 'prefix/lib/node_modules/dotrig';
const BYTECODE = 'home/.claude/dotrig/runtime/protect-paths.bytecode';

let built;
beforeAll(() => {
  built = sandbox({ 'repo/release/dotrig-0.0.1.tgz': '', 'repo/dist/load.cjs': 'throw new Error("stale bundle");' });
  checkOut(built.repo);
  symlinkSync(join(PACKAGE, 'node_modules'), built.path('repo/node_modules'));
  const tarball = runs(built, 'npm', ['run', '--silent', 'release']).trim();
  const env = { ...NPM_ENV, npm_config_cache: built.path('empty-cache'), npm_config_prefer_offline: 'false' };
  runs(built, 'npm', ['install', '--global', '--offline', '--prefix', built.path('prefix'), `./${tarball}`], { env });
});

/** A fresh home beside a copy of the installation. */
function machine() {
  const box = sandbox();
  runs(box, 'cp', ['-RPp', built.path('prefix'), box.root]);
  return { box, dotrig: (...args) => runs(box, box.path('prefix/bin/dotrig'), args) };
}

test('the release is one tarball, which needs no other package and takes under 5 MB', () => {
  const { version, dependencies, scripts } = built.readJson(`${INSTALLED}/package.json`);
  expect(readdirSync(built.path('repo/release'))).toEqual([`dotrig-${version}.tgz`]);
  expect([dependencies, scripts]).toEqual([undefined, undefined]);
  const paths = readdirSync(built.path('prefix'), { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  );
  expect(paths.reduce((sum, one) => sum + readFileSync(join(one.parentPath, one.name)).length, 0)).toBeLessThan(5e6);
});

test('it holds the whole kit, with its modes', () => {
  for (const folder of ['claude', 'codex', 'templates'])
    expect(built.snapshot(`${INSTALLED}/${folder}`)).toEqual(built.snapshot(`repo/${folder}`));
});

test('it holds the terms of each library that it bundles', () => {
  const sections = ['dist', 'dist/runtime'].flatMap((folder) =>
    built
      .read(`${INSTALLED}/${folder}/NOTICES.txt`)
      .split(/^# (?=\S+ \d\S* \()/m)
      .slice(1),
  );
  const { esbuild: _esbuild, ...bundled } = built.readJson('repo/package.json').dependencies;
  expect(sections.map((text) => text.split(' (')[0])).toEqual(
    expect.arrayContaining(Object.entries(bundled).map((entry) => entry.join(' '))),
  );
  expect(sections.filter((text) => !/permission|redistribution/i.test(text) || !/copyright/i.test(text))).toEqual([]);
});

test('a first run builds nothing, and the hooks that it installs outlive the package', () => {
  const { box, dotrig } = machine();
  const before = box.snapshot();
  dotrig('doctor');
  expect(box.snapshot()).toEqual(before);

  const installation = box.snapshot('prefix');
  dotrig('install', '--yes');
  expect(box.snapshot('prefix')).toEqual(installation);
  expect(dotrig('install', '--yes')).toContain('Everything is in place');
  expect(box.dotrig('status').stdout, "the guard's bytecode is what a checkout has").toContain('Up to date');
  box.remove('prefix');
  const load = "require('./start.cjs').compile('protect-paths').script.cachedDataRejected";
  expect(runs(box, process.execPath, ['-p', load], { cwd: dirname(BYTECODE) }), 'Node accepts it').toBe('false\n');
  expectHooksToWork(box);
});

test("the guard's bytecode is made again after an edit of it, and for a new guard", SWEEP, () => {
  const { box, dotrig } = machine();
  dotrig('install', '--yes');
  const original = readFileSync(box.path(BYTECODE));
  appendFileSync(box.path(BYTECODE), 'edited');
  dotrig('install', '--yes');
  expect(readFileSync(box.path(BYTECODE)).equals(original)).toBe(true);

  appendFileSync(box.path(INSTALLED, 'dist/runtime/protect-paths.cjs'), '// A newer version.\n');
  dotrig('install', '--yes');
  expect(readFileSync(box.path(BYTECODE)).includes('// A newer version.')).toBe(true);
  expectHooksToWork(box);
});

test('where bytecode cannot be made, the guard runs from its source', SWEEP, () => {
  const { box, dotrig } = machine();
  writeFileSync(box.path(INSTALLED, 'dist/precompile.cjs'), 'process.exit(1);');
  dotrig('install', '--yes');
  expect([box.exists(BYTECODE), dotrig('status')]).toEqual([false, expect.stringContaining('Up to date')]);
  expectHooksToWork(box);
});
