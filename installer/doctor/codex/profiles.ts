import { dirname, join } from 'node:path';
import { RETIRED_IN } from '../../clients/codex/schema.ts';
import { PROFILE_ENDING } from '../../clients/files.ts';
import { entriesOf, isTable, sameValue, type Value } from '../../formats/config.ts';
import { type Check, finding, type Mend } from '../diagnosis.ts';
import { linkTarget, statOf } from '../files.ts';
import type { Machine } from '../scope.ts';
import { quoted } from '../wording.ts';
import { type CodexLayer, codexPredates, isProfileName } from './layers.ts';

/** Where a file of that name says something else, only the user knows which of the two is right. */
function canMove(name: string, table: Value, file: string, layers: readonly CodexLayer[]): boolean {
  if (!isProfileName(name) || !isTable(table)) return false;
  const existing = layers.find(({ document }) => document.path === file);
  return existing ? sameValue(existing.document.data, table) : !statOf(file) && linkTarget(file) === undefined;
}

export function* checkLegacyProfiles(scope: Machine, layer: CodexLayer, layers: readonly CodexLayer[]): Check {
  const { kind, document, loss } = layer;
  if (kind === 'project' || codexPredates(scope, RETIRED_IN.profileTables)) return;
  for (const [name, table] of entriesOf(document.data.profiles)) {
    const place = document.at(['profiles', name]);
    if (kind === 'profile') {
      const message = 'Codex ignores a [profiles] table inside a profile file, and runs the base configuration.';
      yield finding(
        'codex-legacy-profile',
        place,
        message,
        'Remove the header, so that its keys are at the top level.',
      );
      continue;
    }
    const file = name + PROFILE_ENDING;
    const movable = canMove(name, table, join(dirname(document.path), file), layers);
    const mend: Mend | undefined = movable ? { kind: 'profile-table', name } : undefined;
    const message = `Profiles are files now, and Codex refuses ${quoted(`--profile ${name}`)} while this table is here.`;
    yield finding(
      'codex-legacy-profile',
      place,
      message,
      `Move its keys to ${quoted(file)}, and remove the table.`,
      mend,
    );
  }
  if (document.data.profile !== undefined) {
    const message = `A profile can no longer be selected in a file, so ${loss}.`;
    const fix = 'Remove the key, and select the profile with --profile.';
    yield finding('codex-legacy-profile', document.at(['profile']), message, fix, { kind: 'profile-key' });
  }
}
