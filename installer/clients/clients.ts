import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Environment } from '../context.ts';

export const CLIENT_IDS = ['claude', 'codex'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];

/** `version` is the release that everything in this folder was checked against, and that the client tests install. */
export const CLIENTS = {
  claude: { title: 'Claude Code', package: '@anthropic-ai/claude-code', version: '2.1.358' },
  codex: { title: 'Codex', package: '@openai/codex', version: '0.177.3' },
} as const;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Relative entries of PATH are passed over: they would let a repository supply the program. */
export function findProgram(env: Environment, name: string): string | undefined {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find(isProgram);
}
