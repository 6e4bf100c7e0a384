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
