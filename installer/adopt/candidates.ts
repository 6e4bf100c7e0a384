import { join } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { Tree } from '../engine/tree.ts';
import { type Place, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import type { KitSetting } from '../kit/kit-settings.ts';
import type { Setting } from '../kit/setting.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import type { SubfolderName } from '../kit/subfolders.ts';
import { isInside } from '../paths.ts';
import type { LocalFile, MachineConfig, MachineView } from './machine.ts';

/** A file or folder of the user's, ready for the kit. */
export interface FileCandidate {
  id: string;
  /** Where the clients find it today. */
  locals: [LocalFile, ...LocalFile[]];
  /** Its place in the kit. */
  destination: string;
  content: Tree;
}

export interface SettingCandidate {
  /** As `--only` names it. */
  id: string;
  item: string;
  client: ClientId;
  /** The client's file that holds it, or held it. */
  file: string;
  /** The kit's file that will hold it. */
  destination: string;
  /** The kit's version, where the machine has changed or removed that. */
  replaces?: KitSetting;
  /** As the machine has it, and as the kit will. Absent for a removal. */
  value?: Record<'local' | 'portable', Setting>;
  /** Whether part of it stays behind, so that the machine's version is not the kit's to manage. */
  isPartial?: boolean;
}

/** What `adopt` could take from this machine. Each step of the search adds to it. */
export interface Scan extends MachineView {
  root: string;
  subfolderOf: (name: SubfolderName) => string;
  /** Whether this machine is set up from the kit already. */
  isInUse: boolean;
  /** Whether the user named this item, which overrules a suspicion of a secret, and a different version in the kit. */
  isNamed: (id: string) => boolean;
  /** The repository or dotfiles folder that manages a file, if there is one. */
  managerOf: (local: Pick<LocalFile, 'owner' | 'path' | 'source'>) => string | undefined;
  /** By their place in the kit. */
  files: Map<string, FileCandidate>;
  /** The same, by each of their paths on this machine. */
  fileAt: Map<string, FileCandidate>;
  /** What the user's own links already take from the kit. */
  inPlace: LocalFile[];
  /** The config files that are links to the kit's. */
  ownConfigs: MachineConfig[];
  settings: SettingCandidate[];
  /** The sources in this machine's sources.toml. */
  sources: Source[];
  left: { id?: string; finding: Finding }[];
}

/** Returns the path, and refuses if a link in the kit would send a write to it outside the kit. */
export function checkedKitPath({ draft, root }: Scan, path: string): string {
  const [real, realRoot] = [draft.resolve(path), draft.resolve(root)];
  if (isInside(realRoot, real) && !isInside(join(realRoot, '.git'), real)) return path;
  throw new Refusal('a link leads this path out of the kit', 'Remove that link from the kit, then run again.', {
    path,
  });
}

export function leaveBehind(scan: Scan, id: string | undefined, path: string, why: string, fix: string): undefined {
  scan.left.push({ id, finding: finding('adopt-left', { path }, `Left on this machine: ${why}.`, fix) });
}

export function leaveSecret(scan: Scan, id: string, place: Place, why: string, fix: string): undefined {
  scan.left.push({ id, finding: finding('adopt-secret', place, `Left on this machine: ${why}.`, fix) });
}
