// What a client loads when it starts, and why it ignores the rest. This is data: the words are in findings/ and doctor/.

import type { Context } from '../context.ts';
import type { Unreadable } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import type { Place } from '../errors.ts';
import { ConfigError, type KeyPath, type Table, type Value } from '../formats/config.ts';
import type { Frontmatter, FrontmatterProblemKind } from '../formats/frontmatter.ts';
import type { Part } from '../parts.ts';
import type { HookGrammar } from './hooks.ts';
import type { ClientId } from './ids.ts';
import type { Mismatch, UnknownKey } from './shape-check.ts';
import type { Machine, Start } from './start.ts';

/** `system` and `managed` files are an administrator's. The user's settings override `system`, but not `managed`. */
export type Level = 'system' | 'user' | 'profile' | 'project' | 'local' | 'managed';

export interface Unparsable {
  why: 'syntax';
  error: ConfigError;
  /** Set if the JSON parses without these. The file's `data` is then the result of that parse. */
  without?: 'commas' | 'comments';
}

/** `skills` stands for commands too, `rules` for permission rules, and `plugins` for those under `skills/`. */
export type Switchable = 'hooks' | 'agents' | 'skills' | 'plugins' | 'rules' | 'servers';

/** A setting that turns off everything of one kind. With an empty `key`, the file's existence does that. */
export interface Switch {
  why: 'switched-off';
  layer: Layer;
  key: KeyPath;
  off: Switchable;
  /** Whether items from an administrator's files stay on. */
  sparesAdministrators: boolean;
}

/** Why a client ignores a file, or an item in one. */
export type Ignored =
  | Unreadable
  | Unparsable
  | Switch
  /** One of the file's `faults` makes the client drop the whole file. */
  | { why: 'bad-value' }
  | { why: 'bad-name' | 'not-selected' | 'not-started-here' | 'untrusted' | 'disabled' | 'link' | 'byte-order-mark' }
  /** That layer's `deniedMcpServers` has the server, or its `allowedMcpServers` lacks it. */
  | { why: 'denied-server' | 'unlisted-server'; layer: Layer }
  | { why: 'frontmatter'; problem: FrontmatterProblemKind | 'tab' | 'star' | 'repeated-key' }
  | { why: 'bad-field'; key: string; problem: 'missing' | 'not-text' | 'punctuation' | 'too-long' }
  /** Another definition has the same name, or is the same file under another name. */
  | { why: 'shadowed' | 'same-file'; by: Definition };

/** A value that only Codex rejects. */
export type CodexProblem =
  | { why: 'blank' | 'empty-file' | 'retired-key' | 'bad-keybinding' | 'inline-token' }
  | { why: 'fixed-by-provider' | 'only-for-bedrock' }
  | { why: 'undefined-permissions' | 'extends-itself' | 'none-selected' | 'reserved-name' }
  | { why: 'relative-path' | 'not-below' | 'no-subpaths' | 'glob-not-denied' | 'root-glob' }
  | { why: 'not-beside'; keys: [string, string] }
  | { why: 'refused-key'; known: string[] }
  /** `at` is what is missing or malformed in the catalog. */
  | { why: 'bad-catalog'; at?: KeyPath };

/** A value that a client rejects. */
type Problem =
  | Mismatch
  | { why: 'empty' | 'no-such-file' | 'retired-policy' | 'selects-profile' | 'unknown-key' | 'byte-order-mark' }
  | { why: 'undefined-provider' | 'built-in-provider'; name: string }
  | { why: 'not-from-dot' | 'not-markdown' | 'not-json' | 'has-space' | 'source-or-content' | 'beside-manifest' }
  | { why: 'dependency-off' | 'reserved' }
  | { why: 'not-events' | 'not-groups' | 'no-handlers' | 'outside-hooks' | 'beside-hooks' }
  | { why: 'no-servers' | 'no-transport' | 'no-type' | 'no-selector' }
  | { why: 'two-transports'; keys: [string, string] }
  | CodexProblem;

export type KeyProblem = Problem & { path: KeyPath };

export type Fault = KeyProblem & {
  /** What the client drops for it: the whole file, or the one hook, server or value. */
  loses: 'file' | 'entry';
  within?: 'hook' | 'server';
};

export type FileKind =
  | `claude-${'settings' | 'state' | 'servers' | 'manifest' | 'hooks' | 'plugin-settings' | 'keybindings'}`
  | `codex-${'config' | 'hooks' | 'agent' | 'requirements' | 'manifest' | 'servers'}`;

/** A JSON or TOML file that is parsed and not yet validated. */
export interface ConfigFile {
  kind: FileKind;
  level: Level;
  path: string;
  /** The plugin that it belongs to. */
  plugin?: ConfigFolder;
  text: string;
  data: Table;
  /** The line of a key. */
  at: (keys: KeyPath) => Place;
  unreadable?: Unreadable | Unparsable;
  /** What the client calls it in its records, where that is not its path. */
  recordedAs?: string;
}

/** A validated config file. Files that the client ignores are validated too, so that doctor can report on them. */
export interface Layer extends ConfigFile {
  faults: Fault[];
  unknownKeys: UnknownKey[];
  unknownEvents: string[];
  /** Keys that a file of this level may not set. */
  forbidden: KeyPath[];
  hooks: Hook[];
  servers: Server[];
  ignored?: Ignored;
}

/** A well-formed handler, at `path` in its file. */
export interface Hook {
  file: ConfigFile;
  path: KeyPath;
  event: string;
  group: number;
  index: number;
  matcher: string | undefined;
  handler: Table;
  ignored?: Ignored;
}

/** An MCP server, at `path` in its file. */
export interface Server {
  name: string;
  path: KeyPath;
  /** Includes the keys that it inherits from weaker layers. */
  config: Table;
  ignored?: Ignored;
}

/** A folder in which a client looks for its files, such as `~/.claude` or a project's `.codex`. */
export interface ConfigFolder {
  level: Level;
  path: string;
  /** The plugin's name, if the folder is a plugin. */
  plugin?: string;
  /** As `name@marketplace`, for a plugin that the client's own commands installed. */
  pluginId?: string;
  ignored?: Ignored;
}

export type DefinitionKind = 'agent' | 'command' | 'skill' | 'style';

/** An agent, a command, a skill or an output style. */
export interface Definition extends Frontmatter {
  kind: DefinitionKind;
  /** What the client calls it. */
  name: string;
  /** A second name, which works unless another definition has that name as its own. */
  alias?: string;
  folder: ConfigFolder;
  path: string;
  text: string;
  /** Set if the definition is itself a config file, as a Codex agent is. */
  layer?: Layer;
  unreadable?: Unreadable;
  ignored?: Ignored;
}

/** Each part is read on first use, so that `memory` pays for no agent. */
export interface ClientConfig {
  /**
   * The user's folder, then the project's from the outermost in. An administrator's folder is placed by its precedence.
   */
  folders(): ConfigFolder[];
  /** The settings, the weakest first. Here and below, what is ignored is listed too. */
  layers(): Layer[];
  /** The files that hold hooks, servers, requirements or a plugin's manifest, and no settings. */
  otherFiles(): Layer[];
  /** The value in force, and the layer that sets it. */
  value(key: KeyPath): { value: Value; layer: Layer } | undefined;
  /** Whether the programs that it starts have a variable, from the environment or from its own files. */
  hasVariable(name: string): boolean;
  definitions(): Definition[];
  hooks(): Hook[];
  /** The switches that are in effect. Each is also the `ignored` reason of the items that it turns off. */
  switches(): Switch[];
}

/** A folder of items. A kit mirrors the layout of a client's folder, so this describes both. */
export interface PartFolder {
  /** Also the folder's name. */
  part: Part;
  /** Files with this ending, at any depth; `''` for all files. Without it: folders that hold a SKILL.md. */
  ending?: string;
  defines?: DefinitionKind;
  /** The client fails on a link to such a file. */
  needsRealFile?: true;
}

/** A file or folder that a client needs for its plugins, and cannot use. */
export interface BrokenFile {
  path: string;
  problem: Unreadable | { why: 'malformed' } | { why: 'missing' } | { why: 'bad-key'; file: ConfigFile; fault: Fault };
}

/** A plugin that the settings switch on, and that would not load. */
export interface AbsentPlugin {
  id: string;
  /** The client's commands that install the plugin, in order, each as a list of arguments. */
  commands: string[][];
  broken?: BrokenFile;
  /** Whether the client fetches it unasked, or offers to, the next time that it starts. */
  arrivesAtStart?: boolean;
  /** What is missing, and has to be supplied before the commands can work. */
  lacks?:
    | { folder: string }
    | { marketplace: string }
    /** `source` is the plugin's missing folder. `ownName` is the marketplace's real name, which the settings lack. */
    | { source: string }
    | { ownName: string }
    /** The marketplace `entryIn` does not list the plugin. `among` are the plugins that it does list. */
    | { entryIn: string; among: string[] };
}

/** A key and a value for the main config file. */
export interface Declaration {
  key: string[];
  value: Value;
}

/** All that differs from one client to another. */
export interface Client<Config extends ClientConfig = ClientConfig> {
  id: ClientId;
  title: string;
  package: string;
  /** The release that its tables were checked against, and that the client tests install. */
  version: string;
  /** The variable that moves its folder. */
  folderVariable: string;
  folder(context: Context): string;
  /** A folder that it shares with other agents, and takes skills from. */
  sharedFolder?(context: Context): string;
  /** Where an administrator keeps files for every user of the machine. */
  adminFolder(machine: Machine): string;
  /** The sources of policy that are on this machine, and that dotrig does not read. */
  unreadPolicy(start: Start): string[];
  /** Where it keeps the user's MCP servers, if not among its settings. */
  stateFile?(context: Context): string;
  mainConfig: string;
  instructionsFile: string;
  /** Whether an `@path` in its instructions brings that file in. */
  expandsImports: boolean;
  parts: readonly PartFolder[];
  hooks: HookGrammar;
  /**
   * The keys in which it records facts about one machine, each with a description. dotrig never copies them into or out
   * of a kit. `*` is any name.
   */
  machineKeys: Readonly<Record<string, string>>;
  /** Whether a path, relative to its folder, holds state that belongs to one machine. */
  isMachineState(name: string): boolean;
  /** The table of its settings that switches each plugin on or off. */
  pluginsKey: string;
  /** The names of the plugins that its own commands have installed and switched on. */
  enabledPlugins(config: ClientConfig): string[];
  absentPlugins(start: Start, config: ClientConfig): AbsentPlugin[];
  /**
   * The marketplaces that the client has recorded outside its settings, as settings that another machine would need.
   */
  undeclared?(start: Start, config: ClientConfig): Declaration[];
  /** The arguments that make it print its catalog of models. */
  listModels?: readonly string[];
  /** Given the names in its folder: the config files that it reads, and those whose names it refuses. */
  configFiles(names: readonly string[]): { taken: string[]; refused: string[] };
  /** `version` is that of the client on this machine, where it is known. */
  load(start: Start, version?: string): Config;
  /** Validates config files that are not in place yet, such as a kit's, as if they were the user's. */
  readLayers(start: Start, paths: readonly string[]): Layer[];
  /** What a file, or a skill's folder, would define if it stood at `name` in the user's folder for that kind. */
  define(disk: FileView, kind: DefinitionKind, path: string, name: string): Definition[];
}
