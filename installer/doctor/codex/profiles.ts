import { dirname, join } from 'node:path';
import { isProfileName } from '../../clients/codex/client.ts';
import { predates } from '../../clients/codex/config.ts';
import { RETIRED_IN } from '../../clients/codex/schema.ts';
import { PROFILE_ENDING } from '../../clients/files.ts';
import type { Layer } from '../../clients/model.ts';
import { lookUp } from '../../disk/view.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { entriesOf, isTable, sameValue, type Value } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';

/** Where a file of that name says something else, only the user knows which of the two is right. */
function canMove(name: string, table: Value, file: string, { codex, disk }: Scope): boolean {
  if (!isProfileName(name) || !isTable(table)) return false;
  const existing = codex.layers().find(({ path }) => path === file);
  return existing ? !existing.unreadable && sameValue(existing.data, table) : lookUp(disk, file).kind === 'missing';
}

export function* checkLegacyProfiles(scope: Scope, layer: Layer): Check {
  if (layer.level === 'project' || predates(scope.clients.codex?.version, RETIRED_IN.profileTables)) return;
  for (const [name, table] of entriesOf(layer.data.profiles)) {
    const place = layer.at(['profiles', name]);
    if (layer.level === 'profile') {
      const message = 'Codex ignores a [profiles] table inside a profile file, and runs the base configuration.';
      const fix = 'Remove the header, so that its keys are at the top level.';
      yield finding('codex-legacy-profile', place, message, fix);
      continue;
    }
    const file = name + PROFILE_ENDING;
    const movable = canMove(name, table, join(dirname(layer.path), file), scope);
    const autofix: Autofix | undefined = movable ? { kind: 'profile-table', name } : undefined;
    const message = `Codex reads each profile from its own file, and refuses ${quoted(`--profile ${name}`)} while this table is here.`;
    const fix = `Move its keys to ${quoted(file)}, and remove the table.`;
    yield finding('codex-legacy-profile', place, message, fix, autofix);
  }
}
