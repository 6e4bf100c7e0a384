import { UsageError } from '../errors.ts';
import { covers, PART_NAMES, type Selection } from '../parts.ts';

function checked(name: string, items: readonly string[]): string {
  const known = [...PART_NAMES, ...items];
  // A shell completes a file's name with its ending.
  const match = [name, name.replace(/\/$|\.\w+$/, '')].find((form) => known.some((item) => covers(form, item)));
  if (match !== undefined) return match;
  const part = name.split('/')[0] ?? '';
  const siblings = [...new Set(items.filter((item) => item.startsWith(`${part}/`)))].sort();
  const valid =
    siblings.length > 0 ? `The items are ${siblings.join(', ')}.` : `The parts are ${PART_NAMES.join(', ')}.`;
  throw new UsageError(`there is no part or item named "${name}"`, valid);
}

/** `--only` and `--skip` as given, checked against the items that exist. */
export function checkedSelection({ only, skip }: Selection, items: readonly string[]): Selection {
  return {
    only: only?.includes('all') ? undefined : only?.map((name) => checked(name, items)),
    skip: skip?.map((name) => checked(name, items)),
  };
}
