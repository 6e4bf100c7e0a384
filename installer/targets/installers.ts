import { join } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { ClientFolder } from './client-folder.ts';
import { codexInstructionsFile, placeForCodex } from './compare/codex-instructions.ts';
import { type Placement, placeForClaude } from './compare/instructions.ts';
import { filterCodexSettings, wantedForCodex } from './wanted/codex.ts';
import type { SettingsFilter } from './wanted/settings.ts';
import { type Instructions, type Wanted, wantedAsIs } from './wanted/target.ts';

/** How the steps of an install differ for one client. */
interface Installer {
  wanted(folder: ClientFolder): Wanted;
  /** The file that the client takes the user's instructions from. */
  instructionsPath(folder: ClientFolder): string;
  placeInstructions(folder: ClientFolder, wanted: readonly Instructions[]): Placement;
  filterSettings?: SettingsFilter;
}

export const INSTALLERS: Record<ClientId, Installer> = {
  claude: {
    wanted: wantedAsIs,
    instructionsPath: ({ path, client }) => join(path, client.instructionsFile),
    placeInstructions: placeForClaude,
  },
  codex: {
    wanted: wantedForCodex,
    instructionsPath: codexInstructionsFile,
    placeInstructions: placeForCodex,
    filterSettings: filterCodexSettings,
  },
};
