// The names that Tab completion cannot know in advance. Each line is a name, and may add a tab and a description.

import { unmanagedIn } from '../adopt/differences.ts';
import { openMachine } from '../adopt/machine.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { appliedIds, readSummary } from '../engine/journal.ts';
import { attempt, EXIT } from '../errors.ts';
import { printable, shownTime } from '../formats/printable.ts';
import { itemIds, type Kit } from '../kit/kit.ts';
import { PART_NAMES } from '../parts.ts';
import { kitReader } from '../targets/client-folder.ts';
import { requestsFor, sourcesInUse } from '../targets/requests.ts';
import { commandLineOf } from '../ui/changes.ts';
import type { NameKind } from '../ui/completion/spec.ts';

/** A source chooses its own file names, and bash expands the words that it is given to complete. */
const SHELL_SAFE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+@/-]*$/u;

/** A kit that cannot be read still leaves the parts to complete. */
function kitsOf(context: Context, draft: Draft): Kit[] {
  return attempt(() => requestsFor(context, draft).map(kitReader(context, draft))) ?? [];
}

function partsAndItems(kits: readonly Kit[]): string[] {
  return [...PART_NAMES, ...kits.flatMap(itemIds)];
}

type Name = string | { name: string; description: string };

const NAMES: Record<NameKind, (context: Context, draft: Draft) => Name[]> = {
  items: (context, draft) => partsAndItems(kitsOf(context, draft)),
  resets(context, draft) {
    const kits = kitsOf(context, draft);
    return [...partsAndItems(kits), ...kits.flatMap(({ settings }) => settings.map(({ key }) => key.join('.')))];
  },
  adoptable(context, draft) {
    const unmanaged = attempt(() => unmanagedIn(openMachine(context, draft, CLIENT_IDS, []))) ?? [];
    const own = unmanaged.flatMap(({ files }) => files.map(({ difference }) => difference.item));
    return [...partsAndItems(kitsOf(context, draft)), ...own];
  },
  sources: (context, draft) => sourcesInUse(context, draft).map(({ name }) => name),
  changes: (context) =>
    appliedIds(context).map((id) => {
      const change = readSummary(context, id);
      return { name: String(id), description: `${commandLineOf(change)}, ${shownTime(change.time)}` };
    }),
};

/** Never fails, as an error message would land in the line that the user is typing. */
export function run(context: Context, _options: unknown, [kind]: string[]): number {
  const names = attempt(() => NAMES[kind as NameKind](context, openDraft(context.umask))) ?? [];
  for (const one of new Set(names)) {
    if (typeof one !== 'string') context.print(`${one.name}\t${printable(one.description).replace(/\s+/g, ' ')}`);
    else if (SHELL_SAFE_NAME.test(one)) context.print(one);
  }
  return EXIT.ok;
}
