import { UsageError } from './errors.ts';

/** What `--only` and `--skip` choose between. An item is a part, or `part/name`. */
export const PARTS = {
  instructions: 'one constitution for both clients',
  settings: "permission rules; Codex's model, sandbox and approvals",
  agents: 'test runner, reviewers, debugger and more',
  commands: '/ship, /tdd, /pr and more; skills in Codex',
  skills: 'set a project up for both clients',
  'output-styles': 'offered, not selected',
  rules: 'those of your own kit',
  hooks: "guard, context, notifier; runs each project's formatter",
  statusline: 'model, branch, context and cost, if you have none',
  profiles: "Codex's cheap and deep",
  mcp: 'the servers of your own kit',
} as const;

export type Part = keyof typeof PARTS;

export const PART_NAMES = Object.keys(PARTS) as Part[];

export interface Selection {
  /** Everything, when absent. */
  only?: string[];
  skip?: string[];
}

export function covers(name: string, item: string): boolean {
  return item === name || item.startsWith(`${name}/`);
}

export function isSelected({ only, skip = [] }: Selection, item: string): boolean {
  return (only?.some((name) => covers(name, item)) ?? true) && !skip.some((name) => covers(name, item));
}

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
