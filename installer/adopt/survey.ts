import { join } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Tree } from '../engine/tree.ts';
import { type Place, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import type { Kit } from '../kit/kit.ts';
import type { KitSetting } from '../kit/kit-settings.ts';
import type { Setting } from '../kit/setting.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { isInside } from '../paths.ts';
import type { ClientFolder } from '../targets/client-folder.ts';

/** A file or folder of the user's, ready for the kit. */
interface FileCandidate {
  id: string;
  /** Where a client finds it today. Each of these will come from the kit. */
  paths: string[];
  /** Its place in the kit. */
  destination: string;
  content: Tree;
}

export interface SettingCandidate {
  id: string;
  client: ClientId;
  /** The client's file that holds it. */
  file: string;
  /** The kit's file that will. */
  destination: string;
  local: Setting;
  portable: Setting;
  /** Whether part of it stays behind, so that the machine's version is not the kit's to manage. */
  isPartial: boolean;
}

/** What a machine could give to a kit, being gathered. */
export interface Survey {
  context: Context;
  draft: Draft;
  /** Each client's half of the kit. */
  halfOf: (client: ClientId) => string;
  root: string;
  /** The built-in kit, the sources, and what the user's kit has already. */
  known: Kit;
  folders: ClientFolder[];
  /** Whether the user named this item, which overrules a suspicion of a secret in a file. */
  isNamed: (id: string) => boolean;
  /** The settings of `known`, by `placeOf`. */
  knownSettings: ReadonlyMap<string, readonly KitSetting[]>;
  /** By their place in the kit. */
  files: Map<string, FileCandidate>;
  /** The same, by each of their paths on this machine. */
  fileAt: Map<string, FileCandidate>;
  settings: SettingCandidate[];
  /** Those in this machine's sources.toml. */
  sources: Source[];
  left: { id?: string; finding: Finding }[];
}

/** Returns the path, once it is sure that no link in the kit takes it elsewhere. */
export function boundToKit({ draft, root }: Survey, path: string): string {
  const [real, realRoot] = [draft.resolve(path), draft.resolve(root)];
  if (isInside(realRoot, real) && !isInside(join(realRoot, '.git'), real)) return path;
  throw new Refusal('a link takes this out of the kit', 'Remove that link from the kit, then run again.', { path });
}

export function leaveBehind(survey: Survey, id: string | undefined, path: string, why: string, fix: string): undefined {
  survey.left.push({ id, finding: finding('adopt-left', { path }, `Left on this machine: ${why}.`, fix) });
}

export function leaveSecret(survey: Survey, id: string, place: Place, why: string, fix: string): undefined {
  survey.left.push({ id, finding: finding('adopt-secret', place, `Left on this machine: ${why}.`, fix) });
}
