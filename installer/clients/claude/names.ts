// The names that Claude Code answers to: tools, models, frontmatter keys, and what it has built in.
import { names } from '../shape.ts';
import { LISTED_MODELS, LISTED_TOOLS } from './generated.ts';

export { BUILT_IN_AGENTS, BUILT_IN_STYLES } from './generated.ts';

/** Aliases, and tools that no offline session offers. The init event calls `Agent` by its alias `Task`. */
const UNLISTED_TOOLS = names(`
  Agent Artifact Brief ClaudeDesign EndConversation KillBash KillShell ListMcpResources ListPeers LSP OfferChromeSetup
  Projects propose_skills ProposeGoal PushNotification ReadMcpResource ReadMcpResourceDir ReadNotifications
  RemoteTrigger SendFeedback SendUserFile SetGoal ShareOnboardingGuide ShowOnboardingRolePicker SubagentHandback
  WaitForMcpServers`);

/** Which of these a session offers depends on the model, the platform and the mode. Messages quote the first five. */
export const CLAUDE_TOOLS = [...new Set([...names('Bash Read Edit Write Agent'), ...LISTED_TOOLS, ...UNLISTED_TOOLS])];

/** Names that resolve to nothing (TodoWrite unless CLAUDE_CODE_ENABLE_TASKS=0), each with its successor. */
export const RETIRED_TOOLS: ReadonlyMap<string, string> = new Map([
  ['MultiEdit', 'Edit'],
  ['LS', 'Glob'],
  ['NotebookRead', 'Read'],
  ['TodoWrite', 'TaskCreate'],
  ['TodoRead', 'TaskList'],
  ['BashOutput', 'Read'],
  ['TaskOutput', 'Read'],
  ['SlashCommand', 'Skill'],
]);

/** A path in a permission rule counts under `Edit` and `Read` alone. These tools fall under one of the two. */
export const PATH_RULE_TOOL: ReadonlyMap<string, string> = new Map([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
]);

export const MODEL_ALIASES = [...LISTED_MODELS, 'best', 'opusplan'];

/** If one of these is set, another service serves the models, so dotrig cannot check a model's name. */
export const ENDPOINT_VARIABLES = names(
  'ANTHROPIC_BASE_URL CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX CLAUDE_CODE_USE_FOUNDRY',
);

export const AGENT_KEYS = names(`
  name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background
  effort isolation color initialPrompt`);

/** Commands and skills take the same keys. */
export const PROMPT_KEYS = names(`
  name description when_to_use argument-hint arguments allowed-tools disallowed-tools disallowedTools model effort
  context agent hooks paths shell disable-model-invocation user-invocable`);

/** The keys that change what Claude Code does, and that Codex has nothing like. */
export const CLAUDE_ONLY_AGENT_KEYS = names(
  'permissionMode maxTurns skills mcpServers hooks memory background isolation initialPrompt',
);
export const CLAUDE_ONLY_PROMPT_KEYS = names('model effort context agent hooks paths user-invocable');

/** The keys with which an agent, a command or a skill permits or runs something. */
export const GRANTING_KEYS = names('allowed-tools permissionMode hooks mcpServers');

/** A shell command in a prompt, which runs before the model sees the text. */
export const INLINE_COMMAND = /(?<=^|\s)!`([^`]+)`|```!([\s\S]*?)```/gm;

export const STYLE_KEYS = names('name description keep-coding-instructions force-for-plugin');

/**
 * The built-in commands that control the session. Replacing any other command, bundled skill or alias does little harm.
 */
export const BUILT_IN_COMMANDS = names(`
  help clear compact config model init doctor permissions mcp agents hooks login logout exit resume rewind effort
  output-style usage`);

/** Programs that an inline command can run without a permission rule, at least with some arguments. */
export const READ_ONLY_PROGRAMS = names(`
  [ arch base64 basename cal cat cd cmp column comm cut date df diff dirname du echo egrep expand expr false fd fgrep
  file find fmt fold free getconf grep groups head hexdump hostname id ifconfig jq locale ls lsof man md5sum netstat nl
  nproc numfmt od paste pgrep pr printf ps pwd readlink realpath rev rg sed seq sha1sum sha256sum sleep sort ss stat
  strings tac tail test tput tr tree true type uname uniq uptime wc which whoami xargs`);

export const READ_ONLY_SUBCOMMANDS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    'git',
    names(`blame branch cat-file config describe diff for-each-ref grep log ls-files ls-remote ls-tree merge-base
      reflog remote rev-list rev-parse shortlog show stash status tag worktree`),
  ],
  ['docker', names('ps images logs inspect')],
  ['node', names('-v --version')],
  ['python', ['--version']],
  ['python3', ['--version']],
]);
