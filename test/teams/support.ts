import { cpSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parse } from 'yaml';
import { PACKAGE } from '../support/sandbox.ts';

const NOT_SOURCE = /^(node_modules|dist.*|\.git|test)$/;

const read = (name) => readFileSync(join(PACKAGE, name), 'utf8');

export const ACTION = parse(read('action.yml'));
export const HOOKS = parse(read('.pre-commit-hooks.yaml'));
/** The YAML blocks of the manual. */
export const EXAMPLES = [...read('docs/teams.md').matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, text]) => text);

/** The working tree, as a fresh checkout has it. */
export function checkOut(folder) {
  cpSync(PACKAGE, folder, { recursive: true, filter: (path) => !NOT_SOURCE.test(relative(PACKAGE, path)) });
}
