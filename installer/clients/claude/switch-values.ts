// How Claude Code reads the variables and fields that steer what it sends.

import { fieldText } from '../listing.ts';
import type { Setup } from '../setup.ts';

/** `env` in the settings wins over the shell. */
export function variableOf({ claude, context }: Setup, name: string): string | undefined {
  return fieldText(claude.value(['env', name])?.value ?? context.env[name]).trim() || undefined;
}

export function meansYes(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(fieldText(value).trim());
}
