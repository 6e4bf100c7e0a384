import { UsageError } from './errors.ts';
import { nearMiss } from './findings/wording.ts';
import { firstOf } from './formats/printable.ts';

/** What `--only` and `--skip` choose between. An item is a part, or `part/name`. */
export const PARTS = {
  instructions: 'working rules for both clients',
  settings: "permission rules; Codex's model",
  agents: 'test runner, reviewers, debugger and more',
  commands: '/ship, /tdd, /pr and more; skills in Codex',
  skills: 'a skill that sets up a project',
  'output-styles': 'adds Concise; your current style stays',
  rules: 'the rule files of your own kit',
  hooks: "guard, context, notifier; runs each project's formatter",
  statusline: 'model, branch, context and cost, if you have none',
  profiles: 'two Codex profiles: cheap and deep',
  mcp: 'the MCP servers of your own kit',
  plugins: 'the plugins of your sources',
  files: 'key bindings, scripts and other files of your own kit',
} as const;

export type Part = keyof typeof PARTS;

export const PART_NAMES = Object.keys(PARTS) as Part[];

/** The value of --codex-sandbox or --codex-approval that leaves the choice to Codex. */
export const UNSET = 'default';

export interface Selection {
  /** Everything, when absent. */
  only?: string[];
  skip?: string[];
  /** What `enable` switched on, although `only` leaves it out or `skip` has its whole part. */
  also?: string[];
  /** The sources that were added after `only` was given, and that it does not apply to. */
  exempt?: string[];
}

export function covers(name: string, item: string): boolean {
  return item === name || item.startsWith(`${name}/`);
}

/** Where several names in `skip` and `also` cover an item, the longest decides. */
export function isSelected({ only, skip = [], also = [], exempt = [] }: Selection, item: string, source = ''): boolean {
  const [on = 0, off = 0] = [also, skip].map((names) =>
    Math.max(0, ...names.map((name) => (covers(name, item) ? name.length : 0))),
  );
  return on + off > 0 ? on > off : exempt.includes(source) || (only?.some((name) => covers(name, item)) ?? true);
}

/** The selection after `enable` or `disable` of these parts or items. */
export function switched(selection: Selection, names: readonly string[], isOn: boolean): Selection {
  const others = (list: string[] = []): string[] => list.filter((one) => !names.some((name) => covers(name, one)));
  const rest = { only: selection.only, skip: others(selection.skip), also: others(selection.also) };
  // A name goes into `skip` even if it is unselected already, since `only` may list items below it.
  const due = [...new Set(names)].filter((name) => !isOn || !isSelected(rest, name));
  const [skip, also] = isOn ? [rest.skip, [...rest.also, ...due]] : [[...rest.skip, ...due], rest.also];
  const listed = (list: string[]): string[] | undefined => (list.length > 0 ? list.toSorted() : undefined);
  return { only: rest.only, skip: listed(skip), also: listed(also), exempt: selection.exempt };
}

export function checkedName(name: string, items: readonly string[]): string {
  const known = [...PART_NAMES, ...items];
  // Tab completion adds a file's extension or a slash.
  const match = [name, name.replace(/\/$|\.\w+$/, '')].find((form) => known.some((item) => covers(form, item)));
  if (match !== undefined) return match;
  const part = name.split('/')[0] ?? '';
  const siblings = [...new Set(items.filter((item) => item.startsWith(`${part}/`)))].sort();
  const valid =
    siblings.length > 0 ? `The items are ${firstOf(siblings, 40)}.` : `The parts are ${PART_NAMES.join(', ')}.`;
  // People know an item by its last part, as in `pdf` for `skills/pdf`.
  const meant = nearMiss(name, known) ?? items.find((item) => nearMiss(name, item.split('/').slice(-1)));
  throw new UsageError(`there is no part or item named "${name}"`, meant ? `Did you mean ${meant}? ${valid}` : valid);
}

/** `--only` and `--skip` as given, checked against the items that exist. */
export function checkedSelection({ only, skip }: Selection, items: readonly string[]): Selection {
  return {
    only: only?.includes('all') ? undefined : only?.map((name) => checkedName(name, items)),
    skip: skip?.map((name) => checkedName(name, items)),
  };
}
