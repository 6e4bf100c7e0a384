import { cpSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'vitest';
import { registryEnv } from './npm.js';
import { PACKAGE } from './sandbox.ts';

const NOT_SOURCE = /^(node_modules|dist.*|release|\.git|test)$/;

/** The working tree, as a fresh checkout has it. */
export function checkOut(folder) {
  cpSync(PACKAGE, folder, { recursive: true, filter: (path) => !NOT_SOURCE.test(relative(PACKAGE, path)) });
}

/** The first `sh` block below a heading of the manual. */
export function documented(page, heading) {
  const text = readFileSync(join(PACKAGE, page), 'utf8');
  expect(text).toContain(`# ${heading}\n`);
  return /^```sh\n([^]*?)^```/m.exec(text.slice(text.indexOf(`# ${heading}\n`)))[1];
}

/** What npm needs to work in a sandbox, without its side errands. */
export const NPM_ENV = {
  ...registryEnv(),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  npm_config_prefer_offline: 'true',
};

export function runs(box, program, args, options = {}) {
  const result = box.spawn(program, args, options);
  expect(result.code, result.output).toBe(0);
  return result.stdout;
}

/** Runs the hooks that are wired in the sandbox's home, as Claude Code would. */
export function expectHooksToWork(box) {
  const { hooks } = box.readJson('home/.claude/settings.json');
  const fire = (event, fields) => {
    const input = JSON.stringify({ hook_event_name: event, cwd: box.repo, ...fields });
    return box.spawn('sh', ['-c', hooks[event][0].hooks[0].command], { input });
  };
  box.git('checkout --quiet -B some-branch');
  expect(fire('SessionStart', { source: 'startup' }).stdout).toContain('some-branch');
  const write = (name) => ({ tool_name: 'Write', tool_input: { file_path: box.path('repo', name), content: '' } });
  expect(fire('PreToolUse', write('notes.md')).code).toBe(0);
  expect(fire('PreToolUse', write('.env')).code).toBe(2);
}
