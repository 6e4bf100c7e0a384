import { join } from 'node:path';
import { PACKAGE } from '../support/sandbox.ts';

const LAUNCHERS = join(PACKAGE, 'claude/hooks');

export const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
export const write = (file_path, content = '') => ({ tool_name: 'Write', tool_input: { file_path, content } });
export const patchText = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
export const patch = (...lines) => ({ tool_name: 'apply_patch', tool_input: { command: patchText(...lines) } });

/** Runs a hook through its launcher. `payload` is an object, which gains `cwd`, or the raw input. */
export function runHook(box, name, payload, { cwd = 'repo', env = {}, launcher = join(LAUNCHERS, `${name}.sh`) } = {}) {
  const input = typeof payload === 'string' ? payload : JSON.stringify({ cwd: box.path(cwd), ...payload });
  return box.spawn(launcher, [], { cwd, env, input });
}

/** A stand-in program that writes its arguments, one a line, to `NAME.log` beside itself. */
export const recorder = { text: '#!/bin/sh\nprintf "%s\\n" "$@" >"$0.log"\n', mode: '755' };
