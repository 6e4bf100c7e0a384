/** The rules about what the user may well mean. Claude Code asks them, where the others deny. */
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
