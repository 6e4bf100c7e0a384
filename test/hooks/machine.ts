import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findViolation } from '../../installer/hooks/guard/judge.ts';
import { sandbox } from '../support/sandbox.ts';

export const CONFIG = 'home/.config/dotrig/config.toml';
export const APP = 'home/work/app';

export const readCases = (name) => readFileSync(join(import.meta.dirname, '../cases', name), 'utf8');

/** The rows of a file of commands: each rule, or "pass", with a command. */
export function readCommands(name) {
  const [, ...groups] = readFileSync(join(import.meta.dirname, name), 'utf8').split(/^== /m);
  return groups.flatMap((group) => {
    const [expected, ...lines] = group.trim().split('\n');
    return lines.map((line) => [expected, line.replaceAll('⏎', '\n')]);
  });
}

/** `verdict` gives the name of the rule that stops a call, or "pass". A call is only ever read, never run. */
export function machine(files = {}) {
  const box = sandbox({ [`${APP}/.git/HEAD`]: 'ref: refs/heads/feature/x\n', ...files }, { git: false });
  const app = box.path(APP);
  const verdict = (payload, { cwd = app, env = {} } = {}) =>
    findViolation({ payload, cwd, env: box.env(env), home: box.home, configFile: box.path(CONFIG) })?.rule ?? 'pass';
  return { box, app, verdict };
}

export function below(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function commitAll(box, folder) {
  for (const command of ['init --quiet --template=', 'add .', 'commit --quiet --message=Start'])
    box.git(command, folder);
}

/** The home of `guard-fixture.json`, less dotrig itself. */
export function fixture(files = {}) {
  const { committed, changed, cleanRepositories, editedWorktree, home } = JSON.parse(readCases('guard-fixture.json'));
  const made = machine(below('home', home));
  const { box } = made;
  for (const folder of [APP, ...cleanRepositories.map((name) => `home/${name}`)]) {
    box.write(below(folder, committed));
    commitAll(box, folder);
  }
  box.git(['worktree', 'add', '--quiet', box.path('home', editedWorktree)], APP);
  box.write({ ...below(APP, changed), [`home/${editedWorktree}/src/a.js`]: 'edited\n', ...files });
  return made;
}
