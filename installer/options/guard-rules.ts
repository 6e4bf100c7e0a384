/** The rules that `allow_rules` can switch off. */
export const GUARD_RULES = [
  'secret-file',
  'git-folder',
  'delete-folder',
  'disk',
  'permissions',
  'run-download',
  'protected-branch',
  'discard-work',
] as const;
export type GuardRule = (typeof GUARD_RULES)[number];
