// Every finding code. Programs and `.dotrig.toml` refer to them, so none is ever renamed.

/**
 * `error`: a client loses or ignores something the user meant, or will not start.
 * `warning`: probably a mistake. `info`: works, or awaits a step that only the user can take.
 */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface CodeInfo {
  severity: Severity;
  summary: string;
}

const error = (summary: string): CodeInfo => ({ severity: 'error', summary });
const warning = (summary: string): CodeInfo => ({ severity: 'warning', summary });
const info = (summary: string): CodeInfo => ({ severity: 'info', summary });

const FILES = {
  'file-unreadable': error('A file or folder cannot be read, is not text, or is too large to check.'),
  'file-unchecked': info('`.claude.json` is too large for dotrig to check. Claude Code still reads it.'),
  'link-dangling': error('A link leads nowhere, and the client skips it without a word.'),
  'file-ignored': warning('A file lies where no client looks for it, or under a name that none reads.'),
  'import-unrecognised': warning('An `@file.md` names a real file, but is written so that it is not imported.'),
  'key-misplaced': error('A known key stands where it has no effect.'),
  'key-misspelt': warning('An unknown key is close to a known one.'),
  'key-unknown': info('A key that dotrig does not know. A newer client may.'),
  'value-overridden': info('A higher layer sets the same key to another value.'),
  'model-unknown': warning('The name is no alias, model id or catalog entry, and goes to the API as written.'),
  'model-unconfirmed': info('A Codex model is unknown to dotrig, and there is no Codex to ask.'),
  'program-missing': warning('A hook, notifier or MCP server names a program that is not installed.'),
  'check-failed': warning('One of the checks could not finish. The others ran.'),
};

const SETTINGS = {
  'settings-syntax': error('A settings file is not a JSON object, so all of it is ignored.'),
  'settings-value': error('A value of the wrong type makes Claude Code ignore the whole file.'),
  'settings-value-ignored': info('Claude Code passes over one value and keeps the rest of the file.'),
  'settings-link-chain': warning("settings.json is a link to a link, which the client's next write breaks."),
  'permission-invalid': error('A permission rule is malformed, and skipped.'),
  'permission-list-ignored': error('Rules stand in a list other than `allow`, `ask` or `deny`, and do nothing.'),
  'permission-path-tool': error('A path rule names a tool such as Write. Only Edit and Read rules match paths.'),
  'permission-tool-unknown': warning('A permission rule names no tool.'),
  'permission-path-unmatched': warning('A path in a permission rule does not mean the path that it looks like.'),
  'permission-overruled': warning('The same rule is both allowed and denied. The denial wins.'),
  'permission-redundant': info('A rule has no effect, and nothing is lost by that.'),
  'permission-untrusted': info("A project's allow rules wait until its folder is trusted."),
  'mcp-invalid': error('An MCP file or server entry is malformed, so its servers are missing.'),
  'style-unknown': error('outputStyle names no style, so none applies.'),
  'plugin-invalid': error('The manifest or the hooks file of a plugin under skills/ cannot be read.'),
};

const HOOKS = {
  'hook-malformed': error('A hook has the wrong shape. It is skipped, or takes its whole file with it.'),
  'hook-event-ignored': error('The event is misspelt, or this client does not have it.'),
  'hook-event-unknown': warning('An event that dotrig does not know.'),
  'hook-never-matches': error('The matcher or the `if` condition can never match.'),
  'hook-matcher-suspect': warning('The matcher matches more or less than it seems to.'),
  'hook-field-ignored': warning('A field of a hook has no effect where it stands.'),
  'hook-note': info('A hook runs, though not quite as it reads.'),
  'hook-command-syntax': error('The command is not valid for the shell that runs it.'),
  'hook-command-quoting': error('Quoting, or an unset variable, keeps the command from finding its script.'),
  'hook-script-missing': error('The script of a hook or status line does not exist.'),
  'hook-script-not-executable': error('The script is run directly but lacks its run bit.'),
  'hook-script-crlf': error('The script has Windows line ends.'),
  'hook-script-interpreter': error("The program on the script's #! line is not installed, or the line is not read."),
  'hook-script-syntax': warning('The shell script does not parse, or needs Bash and is run by dash.'),
  'hook-cannot-block': warning('A guard refuses in a way that the client does not take as a refusal.'),
  'hook-runs-twice': warning('One script is wired to one event twice.'),
  'hooks-disabled': warning("Hooks are defined, and a setting of yours or an administrator's turns them off."),
  'hook-untrusted': info('Codex runs a hook only once you have trusted it.'),
};

const PROMPTS = {
  'frontmatter-lost': error('The client cannot read the frontmatter, so every field is lost.'),
  'frontmatter-cut': error('Part of the frontmatter is lost: to ` #`, to `---`, or to a value of the wrong type.'),
  'agent-not-loaded': error('An agent lacks a usable name or description.'),
  'agent-tools-lost': error('An agent ends up with no tools, or with all of them.'),
  'tool-unknown': warning('A name in a list of tools is dropped.'),
  'tool-retired': info('A retired tool is listed beside ones that work.'),
  'skill-not-loaded': error('A skill is laid out or written in a way that the client skips.'),
  'skill-file-missing': error('A skill or command refers to a file of its own that the client will not find.'),
  'name-clash': error('Two definitions share a name, and one of them is unreachable.'),
  'name-overridden': info('A definition replaces another, as it is probably meant to.'),
  'builtin-replaced': warning("A command or skill replaces one of the client's own commands."),
  'backup-loaded': warning('A backup copy loads as a command or skill.'),
  'not-a-definition': info('A README or a note lies among agents or commands.'),
  'argument-numbering': warning('A body takes `$1` or `${1}` for the first argument, which is `$0`.'),
  'placeholder-literal': info('A placeholder reaches the model as it is written.'),
  'inline-command-refused': warning(
    'An inline command needs a permission that nothing grants, which aborts the prompt.',
  ),
};

const CODEX = {
  'codex-home-invalid': error('CODEX_HOME is not a folder, so Codex does not start.'),
  'codex-config-syntax': error('A config or profile file is not valid TOML.'),
  'codex-config-value': error('A wrong or retired value stops Codex.'),
  'codex-value-ignored': warning('Codex accepts a value and does not act on it as written.'),
  'codex-legacy-profile': error('A `[profiles.NAME]` table or a `profile` key, which Codex refuses.'),
  'codex-project-untrusted': warning("A project's Codex files are ignored until the project is trusted."),
  'codex-needs-real-file': error('A skill, subagent or rules file is a link, and Codex fails on links there.'),
  'codex-agent-invalid': error('A subagent file is malformed, so the role is dropped.'),
  'codex-rules-syntax': error('A rules file is malformed, so Codex does not start.'),
  'codex-rule-never-matches': warning('A pattern holds several words in one item, so the rule stops nothing.'),
  'codex-skill-duplicate': warning('Codex lists two skills under one name.'),
};

const MACHINE = {
  'not-installed': info("dotrig's kit is not installed. Every other check runs all the same."),
  'node-unreachable': error("dotrig's hooks cannot find Node.js."),
  'options-invalid': error("dotrig's own config.toml or .dotrig.toml is malformed."),
  'policy-switches-off': warning(
    "An administrator's setting turns off your agents, skills, plugins, rules or servers.",
  ),
  'policy-unread': info('A client may take policy from a source that dotrig does not read.'),
  'client-version': info('A client is newer or older than the release that these checks were proven on.'),
};

const LIVE = {
  'live-client-failed': error('The client did not reach the stand-in, or hit its time limit.'),
  'live-skipped': warning('An installed client, or its guard, could not be tried, and nothing is proven of it.'),
  'live-not-loaded': error('Something that should load did not arrive.'),
  'live-unexpected': info('Something arrived that dotrig did not predict.'),
  'live-guard-failed': error('The guard is installed, and the write to `.env` went through.'),
};

const MEMORY = {
  'agents-md-hidden': warning('Claude Code skips an AGENTS.md with no CLAUDE.md beside it.'),
  'codex-fallback-ignored': warning('A fallback name holds a slash, so Codex ignores it.'),
  'codex-import-unexpanded': warning('Codex gets an @import as text, without the file.'),
  'codex-memory-cut': error('Codex cuts or skips a file at its byte limit.'),
  'codex-memory-hidden': error('An empty file is chosen over one with instructions.'),
  'codex-memory-untrusted': info('The project is untrusted, so Codex reads none of its files.'),
  'import-extension': warning('Claude Code does not import files with this extension.'),
  'import-missing': warning('An @import names no file.'),
  'import-outside': warning('An @import lies outside the starting folder and is dropped.'),
  'import-too-deep': warning('An @import is more than four hops away and is dropped.'),
  'memory-cut': warning('Claude Code cuts a file that loads after the start.'),
  'memory-exclude-dead': warning('A claudeMdExcludes pattern can match no file.'),
  'memory-folder-unreadable': info('A folder cannot be listed, so its memory is not counted.'),
  'memory-link-as-text': error('A link was checked out as a file that holds its target.'),
  'memory-link-broken': error('A link to instructions dangles or loops.'),
  'memory-link-outside': info('Memory links out of the workspace, so `run` leaves it out.'),
  'memory-loaded-twice': warning('One file reaches the model twice.'),
  'memory-name-lookalike': info('A nested file has the name of instructions in lower case.'),
  'memory-name-near-miss': warning('A name or place is nearly one that a client reads.'),
  'memory-name-unprintable': warning('A path to instructions holds control characters.'),
  'memory-one-client': info('Instructions reach one client and not the other.'),
  'memory-over-budget': warning('Nested memory is over the budget, so `run` adds none of it.'),
  'memory-too-large': error('Claude Code skips a file of more than 4 MiB.'),
  'memory-unreadable': error('Instructions are unreadable, or not a regular file.'),
  'memory-utf16': error('A file is UTF-16 and reaches the model garbled.'),
  'memory-work-limit': warning('The tree is too large to check in full.'),
  'rule-frontmatter-lost': error("A rule's paths are lost, so it always loads."),
  'rule-imports-unscoped': warning("A scoped rule's import loads whatever the scope."),
  'rule-link-outside': error('A project rule links outside the starting folder and is skipped.'),
  'rule-pattern-dead': warning('A pattern in paths does not match what it seems to.'),
  'rule-unclassified': warning("A rule's frontmatter does not close within 4 MiB."),
  'rule-unscoped': warning('A rule looks scoped but always loads.'),
};

const INSTALL = {
  'install-clash': info("A file or value of yours stands where the kit's would go, and stays."),
  'install-edited': info('You changed or removed something that dotrig installed, and it stays so.'),
  'install-missing': warning('A link or file that dotrig installed is gone.'),
  'install-skipped': info('Something could not be installed here, or does not carry over to Codex.'),
  'install-link-replaced': warning("One of dotrig's links was replaced with a file, and no longer follows the kit."),
  'install-stale': warning('A file that dotrig generated is behind its source.'),
  'install-outdated': info('The kit has moved on since it was installed.'),
  'install-trust-lost': info('A hook in hooks.json changed or moved up, so Codex asks about it again.'),
  'install-protection-off': warning(
    'The guard or all the deny rules are gone from a settings file, and were not disabled.',
  ),
  'install-lost': warning(
    'A deleted or overwritten file held work of yours. dotrig restores what its journal has, and names the rest.',
  ),
  'install-settings-untracked': warning('The file behind the settings.json link is in reach of `git clean`.'),
  'install-record-lost': warning("dotrig's files are in a client's folder, and its record of them is gone."),
  'install-left-behind': info('Edits that you made in a kit stay there, and stop being in effect with it.'),
  'install-comes-back': info('`--skip` replaces an earlier choice, so items that were off come back.'),
  'install-interrupted': error('A run was killed before it ended.'),
  'install-unreadable': error("dotrig's record, your kit or a file that they name cannot be read."),
  'kit-link-unusable': warning('A link in your kit dangles or leaves the kit, so it is left out.'),
  'kit-machine-state': info("Your kit holds a client's trust or other machine state, which is never installed."),
  'kit-left-out': info('Your kit holds configuration that dotrig cannot install, such as a template of chezmoi.'),
  'kit-not-taken': info(
    'Your kit holds hidden files, machine state or a second folder for one client, which stay there.',
  ),
  'adopt-ignored': warning('git ignores a file in your kit, so no other machine would get it.'),
  'plugin-absent': info('Your settings switch a plugin on, and the client has yet to install it.'),
  'adopt-in-place': info(
    'Another tool or repository manages these files, so `adopt` copies them and leaves them there.',
  ),
  'adopt-clients': info('What `adopt` takes from Claude Code alone, and whether Codex gets it.'),
  'kit-not-pulled': info('Your kit follows no remote branch, so `update` applies it as it is.'),
  'kit-clone-kept': info('A clone holds work that its remote lacks, so it stays on the disk.'),
  'kit-project-hook': info('A hook of a kit or a source works only in its own project, so it is left out.'),
  'source-missing': warning('A source is not on this machine, or not at its pinned commit.'),
  'source-incomplete': warning('A plugin or a submodule that a source points to could not be fetched.'),
  'source-not-taken': info('A source holds something that dotrig does not install.'),
  'source-project-setup': info(
    "A source has only its own project's set-up, whose instructions and settings become global.",
  ),
  'source-clash': info("A source's item has the name of another layer's, and the later layer wins."),
  'source-hidden-text': warning("A source's prompt holds invisible or direction-changing characters."),
  'install-conversion': info('Codex gets an item without a limit or a setting that it has in Claude Code.'),
  'adopt-left': info('`adopt` leaves something on this machine.'),
  'adopt-secret': warning('Something seems to hold a secret, so `adopt` leaves it on this machine.'),
};

const BOOTSTRAP = {
  'bootstrap-copy-drifted': warning('CLAUDE.md and AGENTS.md are kept as copies, and no longer say the same.'),
  'bootstrap-left-alone': warning(
    "Linking or merging a folder's instructions would lose or hide text, so `bootstrap` did neither.",
  ),
  'bootstrap-manifest-skipped': warning('A manifest is broken or unreadable, so `bootstrap` took no commands from it.'),
  'bootstrap-packages-left-out': info('A file for every package would not fit, so `bootstrap` gave some none.'),
};

/** By heading, for docs/doctor.md. */
export const CODE_SECTIONS = {
  'Files and keys': FILES,
  "Claude Code's settings": SETTINGS,
  'Hooks and the status line': HOOKS,
  'Agents, commands, skills and styles': PROMPTS,
  Codex: CODEX,
  'This machine': MACHINE,
  'Under --live': LIVE,
  'Instruction files': MEMORY,
  "dotrig's install and kits": INSTALL,
  Bootstrap: BOOTSTRAP,
};

const CLIENT_CODES = { ...FILES, ...SETTINGS, ...HOOKS, ...PROMPTS, ...CODEX, ...MEMORY };
export const CODES = { ...CLIENT_CODES, ...MACHINE, ...LIVE, ...INSTALL, ...BOOTSTRAP };

export type Code = keyof typeof CODES;
