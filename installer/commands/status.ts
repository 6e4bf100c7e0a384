import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT } from '../errors.ts';
import { sourcesAmong } from '../kit/origin.ts';
import { isSourceName, withoutLogin } from '../kit/sources/address.ts';
import { expandHome } from '../paths.ts';
import type { Home } from '../targets/client-folder.ts';
import { isEditedInCheckout } from '../targets/clone-edits.ts';
import type { ItemState } from '../targets/decision.ts';
import { interruptedRuns } from '../targets/inspect.ts';
import { linkEnds } from '../targets/linked-edits.ts';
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

/** An edit through a link lands in the source's checkout, where only git can tell it. */
function withEdit<One extends ItemState>(home: Pick<Home, 'context' | 'draft'>, state: One): One {
  const isSources = state.state === 'installed' && !state.setting && isSourceName(state.source ?? '');
  return isSources && linkEnds(home.draft, state.path).some((real) => isEditedInCheckout(home, real))
    ? { ...state, state: 'edited' }
    : state;
}

function statusOf(context: Context, clients: ClientId[] | undefined): Status {
  const draft = openDraft(context.umask);
  const remembered = rememberedChoices(context, draft);
  const requests = requestsFor(context, draft, { clients });
  const setUp = CLIENT_IDS.filter((client) => remembered.has(client) || hasLostRecord(context, draft, client));
  const unrecorded = lostRecords(context, draft, clients);
  const origins = sourcesAmong(requests.flatMap((request) => request.origins));
  const report = planHome(context, draft, requests);
  const { findings } = report;
  const commits = new Map(origins.map(({ source }) => [source.name, source.commit]));
  const states = report.states.map((state) =>
    withEdit({ context, draft }, { ...state, commit: commits.get(state.source ?? '') }),
  );
  const interrupted = interruptedRuns(context);
  return {
    upToDate:
      draft.changes().length === 0 &&
      interrupted.length === 0 &&
      !findings.some(({ code }) => code === 'source-missing'),
    sources: origins.map(({ root, source: { name, from, ref, commit, path, file } }) => ({
      name,
      from: withoutLogin(from),
      ref,
      commit,
      path,
      file,
      folder: root,
    })),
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
