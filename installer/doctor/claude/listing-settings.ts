// `skillOverrides` and `skillListingBudgetFraction`. Their usual mistakes get more specific advice than other settings.

import { missedByOverride } from '../../clients/claude/skill-overrides.ts';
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
  return isTooLarge ? { ...found, fix: 'Give a fraction of the context window: write 0.02 for 2%.' } : found;
}

export function whyOverrideMisses({ kind, name, folder }: Definition): string {
  return folder.plugin
    ? `\`skillOverrides\` does not apply to the skills of the plugin ${quoted(folder.plugin)}`
    : `Claude Code knows that ${kind} as ${quoted(name)} here`;
}

export function* checkSkillOverrides({ claude }: Scope, layer: Layer): Check {
  for (const [key, value] of layer.ignored ? [] : entriesOf(layer.data.skillOverrides)) {
    const missed = value !== 'on' && missedByOverride(claude, key);
    if (!missed) continue;
    const at = ['skillOverrides', key];
    const { plugin, pluginId = `${plugin}@skills-dir` } = missed.folder;
    const fix = plugin
      ? `\`claude plugin disable ${pluginId}\` switches the whole plugin off.`
      : `Write ${quoted(missed.name)}.`;
    const message = `${keyName(at)} has no effect: ${whyOverrideMisses(missed)}.`;
    yield finding('skill-override-ignored', layer.at(at), message, fix);
  }
}
