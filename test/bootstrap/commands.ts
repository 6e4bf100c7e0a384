import { expect } from 'vitest';
import { bootstrap, project } from './projects.ts';

export function section(text, heading) {
  return new RegExp(`## ${heading}\n\n([^]*?)\n(?:\n|$)`).exec(text)?.[1].split('\n') ?? [];
}

/** The commands that the project's settings allow. */
export function allowed(box) {
  const { allow = [] } = box.readJson('repo/.claude/settings.json').permissions;
  return allow.map((rule) => /^Bash\((.*)\)$/s.exec(rule)[1]);
}

/** Bootstraps `files`, and compares the commands of the new CLAUDE.md and those that may run unasked. */
export function expectCommands(files, commands, checks) {
  const box = project(files);
  bootstrap(box);
  expect(section(box.read('repo/CLAUDE.md'), 'Commands')).toEqual(commands.map((line) => `- ${line}`));
  expect(allowed(box)).toEqual(checks);
  return box;
}
