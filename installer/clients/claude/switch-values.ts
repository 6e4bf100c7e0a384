// How Claude Code reads the variables and fields that steer what it sends.

import type { Setup } from '../setup.ts';

/** `env` in the settings wins over the shell. */
export function variableOf({ claude, context }: Setup, name: string): string | undefined {
  const value = claude.value(['env', name])?.value ?? context.env[name];
  return value === undefined || typeof value === 'object' ? undefined : String(value).trim() || undefined;
}

export function meansYes(value: unknown): boolean {
  return typeof value !== 'object' && /^(?:1|true|yes|on)$/i.test(String(value).trim());
}
