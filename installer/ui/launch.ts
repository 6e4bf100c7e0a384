import { printable } from '../formats/printable.ts';
import type { LaunchPlan } from '../memory/launch.ts';

export const PIN_NOTICE = "dotrig: pinned. The project's settings, hooks and scoped rules will not load.";

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", "'\\''")}'`;
}

/** The launch as one would type it. */
export function renderLaunch({ command, args, env }: LaunchPlan): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [...variables, command, ...args.map(shellWord)].join(' ');
}
