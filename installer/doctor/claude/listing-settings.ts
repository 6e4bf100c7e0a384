// The settings of the skill listing, whose likeliest mistakes cost the whole file.

import type { Fault, Layer } from '../../clients/model.ts';
import { faultFinding } from '../../findings/faults.ts';
import type { Finding } from '../../findings/finding.ts';
import { valueAt } from '../../formats/config.ts';
import { isEditable } from '../files.ts';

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
