// The two ways to keep a skill from the model: a key in its frontmatter, and `skillOverrides` in the settings.

import { basename, dirname } from 'node:path';
import { type Value } from '../../formats/config.ts';
import { SKILL_FILE } from '../files.ts';
import type { Definition } from '../model.ts';
import type { ClaudeConfig } from './client.ts';
import { BUNDLED_COMMANDS_LISTED, BUNDLED_SKILLS_LISTED } from './listing-limits.ts';
import { isTruthy } from './variables.ts';

export const ONLY_ON_REQUEST = 'disable-model-invocation';

export function isOnlyOnRequest({ fields }: Pick<Definition, 'fields'>): boolean {
  return isTruthy(fields[ONLY_ON_REQUEST]);
}

/** `skillOverrides` goes by a skill's own name, and does not reach a plugin's skills. */
export function overrideOf(claude: ClaudeConfig, name: string, plugin?: string): Value | undefined {
  return plugin ? undefined : claude.value(['skillOverrides', name])?.value;
}

/** By any of the skill's names, or by its plugin's, as in `p:s`, `s`, `p:*` and `p@m`. */
function namesPluginSkill(key: string, { name, alias, path, folder }: Definition): boolean {
  const [first] = key.replace(/^plugin:/, '').split(/[:@/]/);
  const ownNames = [name.slice(name.indexOf(':') + 1), alias, basename(path) === SKILL_FILE && basename(dirname(path))];
  return folder.plugin !== undefined && (first === folder.plugin || ownNames.includes(key));
}

/** The skill that a key was meant for and does not reach. A key that names nothing here may be for another project. */
export function missedByOverride(claude: ClaudeConfig, key: string): Definition | undefined {
  const prompts = claude.definitions().filter(({ kind }) => kind === 'skill' || kind === 'command');
  const own = prompts.filter(({ folder }) => !folder.plugin);
  const isBundled = Object.hasOwn(BUNDLED_SKILLS_LISTED, key) || Object.hasOwn(BUNDLED_COMMANDS_LISTED, key);
  if (isBundled || own.some(({ name }) => name === key)) return undefined;
  const typed = key.replace(/^\//, '');
  return (
    own.find(({ name, alias }) => name === typed || alias === typed) ??
    prompts.find((one) => namesPluginSkill(typed, one))
  );
}
