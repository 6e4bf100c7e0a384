import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT } from '../errors.ts';
import { expandHome } from '../paths.ts';
import { interruptedRuns } from '../targets/inspect.ts';
import { hasLostRecord, lostRecords } from '../targets/lost-record.ts';
import { planHome } from '../targets/plan-home.ts';
import { folderOf } from '../targets/record.ts';
import { rememberedChoices, requestsFor } from '../targets/requests.ts';
import { renderStatus, type Status } from '../ui/status.ts';
import { printJson } from '../ui/text.ts';

interface StatusOptions {
  client?: ClientId[];
  json?: boolean;
}

function statusOf(context: Context, clients: ClientId[] | undefined): Status {
  const draft = openDraft(context.umask);
  const remembered = rememberedChoices(context, draft);
  const requests = requestsFor(context, draft, { clients });
  const setUp = CLIENT_IDS.filter((client) => remembered.has(client) || hasLostRecord(context, draft, client));
  const unrecorded = lostRecords(context, draft, clients);
  const { findings, states } = planHome(context, draft, requests);
  const interrupted = interruptedRuns(context);
  return {
    upToDate: draft.changes().length === 0 && interrupted.length === 0,
    clients: requests.map(({ client, choices }) => ({
      client,
      folder: folderOf(context, client),
      installed: setUp.includes(client),
      builtin: choices.builtin,
      kit: choices.kit && expandHome(context.home, choices.kit.path),
    })),
    items: states,
    findings: [...interrupted, ...unrecorded, ...findings],
  };
}

export function run(context: Context, options: StatusOptions): number {
  const status = statusOf(context, options.client);
  if (options.json) printJson(context, status);
  else context.print(renderStatus(context, status));
  return status.upToDate ? EXIT.ok : EXIT.problems;
}
