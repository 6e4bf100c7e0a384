// Shared by the command line and the hooks. The hooks cannot import context.ts, which loads node:os and the streams.
import { isAbsolute, join } from 'node:path';

const DEFAULTS = { config: '.config', state: '.local/state', data: '.local/share' };

/** dotrig's folder in an XDG base directory. The specification says to ignore a variable that holds a relative path. */
export function dotrigFolder(
  { env, home }: { env: Readonly<Record<string, string | undefined>>; home: string },
  kind: keyof typeof DEFAULTS,
): string {
  const named = env[`XDG_${kind.toUpperCase()}_HOME`];
  return join(named && isAbsolute(named) ? named : join(home, DEFAULTS[kind]), 'dotrig');
}
