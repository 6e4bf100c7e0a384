import { join } from 'node:path';
import { CLI, sandbox } from './sandbox.ts';

const PRELOAD = join(import.meta.dirname, 'sabotage.cjs');

/** Undefined when the command makes fewer writes than that. */
export function sabotaged(box, args, how) {
  const result = box.spawn(process.execPath, ['--require', PRELOAD, CLI, ...args.split(' ')], {
    cwd: 'home',
    env: { SABOTAGE: how },
  });
  return result.stderr.includes('SABOTAGED') ? result : undefined;
}

/** Calls `check` after the command has gone wrong at one write in `step`, in turn. Returns the last one's number. */
export function atWrites(step, template, args, how, check) {
  for (let nth = step; ; nth += step) {
    const box = sandbox({}, { git: false });
    box.spawn('cp', ['-RPp', `${template.home}/.`, box.home]);
    const result = sabotaged(box, args, `${how}:${nth}`);
    if (!result) return nth - step;
    try {
      check(box, result);
    } catch (error) {
      error.message = `At write ${nth}: ${error.message}`;
      throw error;
    }
    box.remove('.');
  }
}
