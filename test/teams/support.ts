import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { PACKAGE } from '../support/sandbox.ts';

const read = (name) => readFileSync(join(PACKAGE, name), 'utf8');

export const ACTION = parse(read('action.yml'));
export const HOOKS = parse(read('.pre-commit-hooks.yaml'));
/** The YAML blocks of the manual. */
export const EXAMPLES = [...read('docs/teams.md').matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, text]) => text);
export const PRE_COMMIT_CONFIG = EXAMPLES.find((text) => text.startsWith('repos:'));
