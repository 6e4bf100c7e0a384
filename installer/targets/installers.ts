import { join } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { KitSetting } from '../kit/kit.ts';
import type { ClientFolder } from './client-folder.ts';
import { codexInstructionsFile, placeForCodex } from './compare/codex-instructions.ts';
import { type Placement, placeForClaude } from './compare/instructions.ts';
import type { Stores } from './stores.ts';
import { fitCodexSettings, wantedForCodex } from './wanted/codex.ts';
import type { FittingSettings } from './wanted/settings.ts';
import { type Instructions, type Wanted, wantedAsIs } from './wanted/target.ts';

/** How the steps of an install differ for one client. */
interface Installer {
  wanted(folder: ClientFolder, stores: Stores): Wanted;
  /** The file that the client takes the user's instructions from. */
  instructionsPath(folder: ClientFolder): string;
  placeInstructions(folder: ClientFolder, stores: Stores, wanted: readonly Instructions[]): Placement;
  fitSettings(folder: ClientFolder, offered: readonly KitSetting[]): FittingSettings;
}

export const INSTALLERS: Record<ClientId, Installer> = {
  claude: {
    wanted: wantedAsIs,
    instructionsPath: ({ path, client }) => join(path, client.instructionsFile),
    placeInstructions: placeForClaude,
    fitSettings: (_folder, settings) => ({ settings, findings: [] }),
  },
  codex: {
    wanted: wantedForCodex,
    instructionsPath: codexInstructionsFile,
    placeInstructions: placeForCodex,
    fitSettings: fitCodexSettings,
  },
};
