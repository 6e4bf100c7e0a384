// The settings of the skill listing, whose likeliest mistakes cost the whole file or switch nothing off.

import { basename, dirname } from 'node:path';
import { BUNDLED_COMMANDS_LISTED, BUNDLED_SKILLS_LISTED } from '../../clients/claude/listing-limits.ts';
import type { Definition, Fault, Layer } from '../../clients/model.ts';
import { faultFinding } from '../../findings/faults.ts';
import { type Check, type Finding, finding } from '../../findings/finding.ts';
import { keyName, quoted } from '../../findings/wording.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import { isEditable } from '../files.ts';
import type { Scope } from '../scope.ts';

export function isAboutListing({ path: [key] }: Fault): boolean {
  return key === 'skillOverrides' || key === 'skillListingBudgetFraction';
}

export function listingFinding(layer: Layer, fault: Fault): Finding {
  const { path } = fault;
  const [found, given] = [faultFinding(layer, fault), valueAt(layer.data, path)];
  if (path[0] === 'skillOverrides' && path.length === 2 && typeof given === 'boolean') {
    const value = given ? 'on' : 'off';
    const autofix = isEditable(layer) ? ({ kind: 'value', at: path, value } as const) : undefined;
    return { ...found, fix: `Write "${value}".`, autofix };
  }
  const isTooLarge = path[0] !== 'skillOverrides' && typeof given === 'number' && given > 1;
  return isTooLarge ? { ...found, fix: 'It is a share of the context window: write 0.02 for 2%.' } : found;
}

/** Whether a key stands for a plugin's skill: by any of its names, or by its plugin's, as in `p:s`, `s`, `p:*` and `p@m`. */
function namesPluginSkill(key: string, { name, alias, path, folder }: Definition): boolean {
  const [first] = key.replace(/^plugin:/, '').split(/[:@/]/);
  const ownNames = [name.slice(name.indexOf(':') + 1), alias, path.endsWith('/SKILL.md') && basename(dirname(path))];
  return first === folder.plugin || ownNames.includes(key);
}

/** A key that names nothing here may name a skill of another project. */
export function* checkSkillOverrides({ claude }: Scope, layer: Layer): Check {
  for (const [key, value] of layer.ignored ? [] : entriesOf(layer.data.skillOverrides)) {
    const prompts = claude.definitions().filter(({ kind }) => kind === 'skill' || kind === 'command');
    const own = prompts.filter(({ folder }) => !folder.plugin);
    const isBundled = key in BUNDLED_SKILLS_LISTED || key in BUNDLED_COMMANDS_LISTED;
    if (value === 'on' || isBundled || own.some(({ name }) => name === key)) continue;
    const at = ['skillOverrides', key];
    const typed = key.replace(/^\//, '');
    const meant = own.find(({ name, alias }) => name === typed || alias === typed);
    const plugin = prompts.find((one) => one.folder.plugin && namesPluginSkill(typed, one))?.folder;
    if (meant) {
      const message = `${keyName(at)} has no effect: Claude Code knows that ${meant.kind} as ${quoted(meant.name)} here.`;
      yield finding('skill-override-ignored', layer.at(at), message, `Write ${quoted(meant.name)}.`);
    } else if (plugin) {
      const message = `${keyName(at)} has no effect, as \`skillOverrides\` does not apply to a plugin's skills.`;
      const fix = `\`claude plugin disable ${plugin.pluginId ?? `${plugin.plugin}@skills-dir`}\` switches the whole plugin off.`;
      yield finding('skill-override-ignored', layer.at(at), message, fix);
    }
  }
}
