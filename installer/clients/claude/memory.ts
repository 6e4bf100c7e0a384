// What Claude Code reads as instructions. Recorded from the client, but for macOS's managed folder, which is documented.

export const MEMORY_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'] as const;
export const LOCAL_MEMORY_NAME = 'CLAUDE.local.md';
export const AGENTS_NAMES = ['AGENTS.md', '.claude/AGENTS.md'] as const;
export const RULES_FOLDER = '.claude/rules';

export const MANAGED_FOLDER =
  process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/** Instructions inside managed settings. They follow the managed CLAUDE.md, and import nothing. */
export const MANAGED_TEXT_KEY = 'claudeMd';

export const MAX_IMPORT_HOPS = 4;
/** A larger file is skipped whole. */
export const MAX_MEMORY_BYTES = 4 * 1024 * 1024;
/** A nested file or a scoped rule is cut here. */
export const MAX_LATER_CHARACTERS = 150_000;
/** A nested AGENTS.md past about this length shrinks to a preview. */
export const MAX_LATER_AGENTS_CHARACTERS = 100_000;
export const AUTO_MEMORY_KEY = 'autoMemoryDirectory';
/** The index of auto memory is cut at whichever of these comes first. */
export const MAX_AUTO_MEMORY_LINES = 200;
export const MAX_AUTO_MEMORY_CHARACTERS = 25_000;
/** A pattern whose braces give more than this is matched as written. */
export const MAX_BRACE_PATTERNS = 1000;

export const AGENTS_MODE_KEY = ['pluginConfigs', 'cc-plugin-agents-md@builtin', 'options', 'instructionFiles'] as const;
export const AGENTS_MODES = ['claude-md-or-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only'] as const;
export type AgentsMode = (typeof AGENTS_MODES)[number];

/** Makes `--add-dir` load a folder's memory. */
export const ADD_DIR_MEMORY_VARIABLE = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';

/** An imported file loads if it has one of these extensions, in upper or lower case, or no extension. */
export const TEXT_EXTENSIONS: ReadonlySet<string> = new Set(
  `adoc asciidoc astro bash bat c cc cfg clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn ejs
  elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js cjs
  json jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto ps1
  pug py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml
  zsh`.split(/\s+/),
);
