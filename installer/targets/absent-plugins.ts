// A kit can declare a plugin, but only the client can fetch it. dotrig names the command, and does not run it.

import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { AbsentPlugin, Client } from '../clients/model.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { groupBy } from '../group-by.ts';
import { quoted } from '../kit/servers.ts';
import { contractHome } from '../paths.ts';

function commandLine(words: readonly string[]): string {
  return `\`${words.map((word) => (/^[\w@=./:-]+$/.test(word) ? word : quoted(word))).join(' ')}\``;
}

function firstStep({ home }: Context, { id }: Client, lacks: AbsentPlugin['lacks']): string[] {
  if (!lacks) return [];
  if ('folder' in lacks) return [`Put its marketplace in ${contractHome(home, lacks.folder)}.`];
  return [`Nothing says where ${lacks.marketplace} is: add it with \`${id} plugin marketplace add SOURCE\`.`];
}

/** For the drafted set-up. */
export function absentPlugins(context: Context, draft: DraftReader, clients: readonly ClientId[]): Finding[] {
  return clients.flatMap((id) => {
    const client: Client = CLIENTS[id];
    const path = join(client.folder(context), client.mainConfig);
    // Judging the settings costs more than the rest of a repeat install.
    if (!/plugins/i.test(textAt(draft, path))) return [];
    const start = startAt(context, context.realHome, { disk: draft.view() });
    const absent = client.absentPlugins(start, client.load(start));
    return [...groupBy(absent, ({ lacks }) => JSON.stringify(lacks)).values()].map((alike) => {
      // What fetches the marketplaces is the same for all, and comes first.
      const inOrder = alike.toSorted((a, b) => b.commands.length - a.commands.length);
      const commands = [...new Set(inOrder.flatMap((one) => one.commands.map(commandLine)))];
      const steps = [
        ...firstStep(context, client, alike[0].lacks),
        ...(commands.length > 0 ? [`Run ${commands.join(', then ')}.`] : []),
      ];
      const message = `Switched on here, but not installed in ${client.title}: ${alike.map((one) => one.id).join(', ')}.`;
      return finding('plugin-absent', { path }, message, steps.join(' '));
    });
  });
}
