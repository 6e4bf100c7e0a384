// A kit can declare a plugin, but only the client can fetch it. dotrig names the command, and does not run it.

import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { AbsentPlugin, Client } from '../clients/model.ts';
import { parsePluginId } from '../clients/plugin-id.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { listed, nearMiss } from '../findings/wording.ts';
import { plural } from '../formats/printable.ts';
import { shellWords } from '../formats/shell-quote.ts';
import { groupBy } from '../group-by.ts';
import { contractHome } from '../paths.ts';

const MAX_NAMED = 12;

/** The arguments of a printf that prints the ids. A marketplace that they all share is written once. */
function printfArguments(ids: readonly string[]): string {
  const ending = /@[\w.-]+$/.exec(ids[0] ?? '')?.[0] ?? '';
  const shared = ids.every((id) => id.endsWith(ending)) ? ending : '';
  return `'%s${shared}\\0' ${shellWords(ids.map((id) => id.slice(0, id.length - shared.length)))}`;
}

/** Each command once. Past the first `spelledOut`, commands that differ only in their last word become one xargs call. */
function commandLines(commands: readonly string[][], spelledOut: number): string[] {
  return [...groupBy(commands, (words) => words.slice(0, -1).join(' ')).values()].flatMap((alike) => {
    const ids = [...new Set(alike.flatMap((words) => words.slice(-1)))];
    const lead = alike[0].slice(0, -1);
    const rest = ids.length > spelledOut + 1 ? ids.slice(spelledOut) : [];
    return [
      ...ids.slice(0, ids.length - rest.length).map((id) => shellWords([...lead, id])),
      ...(rest.length > 0 ? [`printf ${printfArguments(rest)} | xargs -0 -n 1 ${shellWords(lead)}`] : []),
    ].map((line) => `\`${line}\``);
  });
}

function firstStep({ home }: Context, client: Client, { id, lacks, broken }: AbsentPlugin): string[] {
  if (!id.includes('@')) return ['Write the plugin as NAME@MARKETPLACE.'];
  if (broken && broken.problem.why !== 'missing')
    return [`Repair ${contractHome(home, broken.path)}, or move it away.`];
  if (!lacks) return [];
  if ('folder' in lacks) return [`Put its marketplace in ${contractHome(home, lacks.folder)}.`];
  if ('source' in lacks)
    return [`The marketplace expects the plugin in ${contractHome(home, lacks.source)}, which does not exist.`];
  if ('ownName' in lacks) return [`Its marketplace calls itself ${lacks.ownName}: use that name in your settings.`];
  if ('marketplace' in lacks)
    return [
      `${client.title} does not know the marketplace ${lacks.marketplace}: add it with \`${client.id} plugin marketplace add SOURCE\`.`,
    ];
  const meant = nearMiss(parsePluginId(id).name, lacks.among);
  const next = meant
    ? `Write ${meant}@${lacks.entryIn}.`
    : `Remove it, or try \`${client.id} plugin marketplace update ${lacks.entryIn}\`.`;
  return [`${lacks.entryIn} lists no such plugin. ${next}`];
}

/** One description for each group of plugins with the same cause. `id` is the group's first plugin. */
export function describeAbsent(
  context: Context,
  client: Client,
  absent: readonly AbsentPlugin[],
  spelledOut = MAX_NAMED,
): { id: string; ids: string[]; areInFix: boolean; message: string; fix: string }[] {
  return [...groupBy(absent, (one) => firstStep(context, client, one).join()).values()].map((alike) => {
    // What fetches the marketplaces is the same for all, and comes first.
    const inOrder = alike
      .toSorted((a, b) => b.commands.length - a.commands.length)
      .filter(({ id }) => id.includes('@'));
    const commands = commandLines(
      inOrder.flatMap((one) => one.commands),
      spelledOut,
    );
    const steps = [
      ...firstStep(context, client, alike[0]),
      ...(commands.length > 0 ? [`Run ${commands.join(', then ')}.`] : []),
    ];
    const ids = alike.map((one) => one.id);
    const named = ids.length > MAX_NAMED ? listed(ids, 'and', MAX_NAMED) : ids.join(', ');
    return {
      id: alike[0].id,
      ids,
      areInFix: inOrder.filter((one) => one.commands.flat().includes(one.id)).length === ids.length,
      message: `This file enables plugins that are not installed in ${client.title}: ${named}.`,
      fix: steps.join(' '),
    };
  });
}

/** The plugins that the drafted settings enable, and that the client has not installed. */
export function absentPlugins(
  context: Context,
  draft: DraftReader,
  clients: readonly ClientId[],
): (Finding & { plugins: string[] })[] {
  return clients.flatMap((id) => {
    const client: Client = CLIENTS[id];
    const path = join(client.folder(context), client.mainConfig);
    // Judging the settings costs more than the rest of a repeat install.
    if (!/plugins/i.test(textAt(draft, path))) return [];
    const start = startAt(context, context.realHome, { disk: draft.view() });
    const absent = describeAbsent(context, client, client.absentPlugins(start, client.load(start)), 0);
    return absent.map(({ ids, areInFix, message, fix }) => {
      // A long list need not stand twice. `doctor` keeps the names, by which a baseline knows the finding.
      const counted = `${client.title} lacks ${plural(ids.length, 'plugin')} that this file enables.`;
      return {
        ...finding('plugin-absent', { path }, areInFix && ids.length > 1 ? counted : message, fix),
        plugins: ids,
      };
    });
  });
}
