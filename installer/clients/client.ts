import type { Context } from '../context.ts';
import type { FileView } from '../disk/view.ts';
import type { Part } from '../parts.ts';
import type { HookGrammar } from './hooks.ts';
import type { ClientId } from './ids.ts';
import type { ClientConfig, Definition, DefinitionKind, Layer } from './model.ts';
import type { Start } from './start.ts';

/** A folder of items. A client's own folder and its half of a kit have the same layout, so this describes both. */
export interface PartFolder {
  /** Also the folder's name. */
  part: Part;
  /** Files with this ending, at any depth; `''` for all files. Without it: folders that hold a SKILL.md. */
  ending?: string;
  defines?: DefinitionKind;
  /** The client fails on a link to such a file. */
  needsRealFile?: true;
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
  /** Where it keeps the user's MCP servers, if not among its settings. */
  stateFile?(context: Context): string;
  mainConfig: string;
  instructionsFile: string;
  /** Whether an `@path` in its instructions brings that file in. */
  expandsImports: boolean;
  parts: readonly PartFolder[];
  hooks: HookGrammar;
  /** Keys that it writes about one machine, with what each is. They never go into a kit, nor come out of one. */
  machineKeys: Readonly<Record<string, string>>;
  /** What it keeps in its folder about one machine. dotrig opens none of it. */
  machineFiles: readonly string[];
  /** The arguments that make it print its catalog of models. */
  listModels?: readonly string[];
  /** The config files of its folder, given the names that are there, and those that it refuses for their name. */
  configFiles(names: readonly string[]): { taken: string[]; refused: string[] };
  /** `version` is that of the client on this machine, where it is known. */
  load(start: Start, version?: string): Config;
  /** Judges config files that are not in place yet, such as a kit's, as if they were the user's. */
  readLayers(start: Start, paths: readonly string[]): Layer[];
  /** What a file, or a skill's folder, would define if it stood at `name` in the user's folder for that kind. */
  define(disk: FileView, kind: DefinitionKind, path: string, name: string): Definition[];
}
