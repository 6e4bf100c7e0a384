// The names of the files that the clients keep their configuration in.

export const CLAUDE_SETTINGS_FILE = 'settings.json';
export const CODEX_CONFIG_FILE = 'config.toml';
export const LOCAL_SETTINGS = 'settings.local.json';
export const PROJECT_SERVERS = '.mcp.json';
export const SKILL_FILE = 'SKILL.md';
export const CODEX_HOOKS_FILE = 'hooks.json';
/** `codex --profile NAME` reads NAME with this ending. */
export const PROFILE_ENDING = '.config.toml';

export const MANAGED_SETTINGS = 'managed-settings.json';
/** A folder of further settings files, beside `MANAGED_SETTINGS`. */
export const MANAGED_DROP_INS = 'managed-settings.d';

/** A client's folder in a project. */
export const PROJECT_FOLDERS = { claude: '.claude', codex: '.codex' } as const;
/** The folder that Codex shares with other agents, in a project and in the home folder. */
export const SHARED_FOLDER = '.agents';
/** Codex's list of plugins, in a repository and in the home folder. */
export const CODEX_MARKETPLACE = '.agents/plugins/marketplace.json';

/** What either client looks for in a folder of a project, besides instructions. */
export const PROJECT_CONFIG_ENTRIES: readonly string[] = [
  PROJECT_FOLDERS.claude,
  PROJECT_SERVERS,
  PROJECT_FOLDERS.codex,
  SHARED_FOLDER,
];
/** The name under which dotrig refers to Claude Code's state file, wherever the file is. */
export const CLAUDE_STATE = '.claude.json';
