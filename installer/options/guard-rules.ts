/** A call that breaks one of these may be intended, so the guard asks the user. Every other rule denies the call. */
export const ASKING_RULES = [
  'discard-work',
  'delete-work',
  'outside-project',
  'shell-profile',
  'client-config',
  'database',
  'volume',
  'hosted',
] as const;

/** The rules that `allow_rules` can switch off. */
export const GUARD_RULES = [
  'secret-file',
  'git-folder',
  'delete-folder',
  'disk',
  'permissions',
  'run-download',
  'protected-branch',
  ...ASKING_RULES,
] as const;
export type GuardRule = (typeof GUARD_RULES)[number];
