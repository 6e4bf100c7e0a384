// How Claude Code reads the variables and fields that steer what it sends.

import { fieldText } from '../listing.ts';
import type { Setup } from '../setup.ts';

/** A blank value counts as none. */
export function variableOf({ claude }: Setup, name: string): string | undefined {
  return claude.variable(name)?.trim() || undefined;
}

export function meansYes(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(fieldText(value).trim());
}
