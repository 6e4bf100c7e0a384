// The names of the files that the clients keep their configuration in.

export const MAIN_CONFIG = { claude: 'settings.json', codex: 'config.toml' } as const;
export const INSTRUCTIONS_FILE = { claude: 'CLAUDE.md', codex: 'AGENTS.md' } as const;
export const LOCAL_SETTINGS = 'settings.local.json';
export const SKILL_FILE = 'SKILL.md';
export const CODEX_HOOKS = 'hooks.json';
/** `codex --profile NAME` reads NAME with this ending. */
export const PROFILE_ENDING = '.config.toml';
