// How Claude Code reads environment variables and yes-or-no values.

import { fieldText } from '../listing.ts';
import type { Setup } from '../setup.ts';

/**
 * A blank value counts as unset. When a project is checked without home, only its settings count: the shell's variables
 * belong to one machine, and the result must be the same on all.
 */
export function variableOf({ claude, withHome }: Setup, name: string): string | undefined {
  const counts = withHome || claude.value(['env', name]);
  return (counts && claude.variable(name)?.trim()) || undefined;
}

export function isTruthy(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(fieldText(value).trim());
}
