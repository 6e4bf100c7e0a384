// The variables that Codex has: those of its environment, and those of the .env in its folder.

import { join } from 'node:path';
import { fileText } from '../../disk/files.ts';
import type { Start } from '../start.ts';

export const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
/** Codex takes none of its own variables from the file. */
const OWN_PREFIX = /^CODEX_/i;

/** `name` has to be a `VARIABLE_NAME`. An empty variable counts as none, and no value leaves this function. */
export function hasVariable({ context, disk }: Start, name: string): boolean {
  if (context.env[name]?.trim()) return true;
  const line = new RegExp(`^[ \\t]*(?:export[ \\t]+)?${name}[ \\t]*=[ \\t]*(?!""|'')\\S`, 'm');
  return !OWN_PREFIX.test(name) && line.test(fileText(disk, join(context.codexDir, '.env')) ?? '');
}
