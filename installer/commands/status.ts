import { type Difference, differencesOf, unmanagedIn } from '../adopt/differences.ts';
import { openMachine } from '../adopt/machine.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT } from '../errors.ts';
import { redact } from '../formats/secrets.ts';
import { sourcesAmong } from '../kit/origin.ts';
import { kitOrigins } from '../kit/own-kit.ts';
import { withoutLogin } from '../kit/sources/address.ts';
import { expandHome } from '../paths.ts';
import { absentPlugins } from '../targets/absent-plugins.ts';
import { kitReader } from '../targets/client-folder.ts';
import { interruptedRuns } from '../targets/inspect.ts';
import { withCheckoutEdit } from '../targets/linked-edits.ts';
import { hasLostRecord, lostRecords } from '../targets/lost-record.ts';
import { planHome } from '../targets/plan-home.ts';
import { folderOf } from '../targets/record.ts';
import { kitsInUse, rememberedChoices, requestsFor } from '../targets/requests.ts';
import { gapsIn, renderStatus, type Status } from '../ui/status.ts';
import { printJson } from '../ui/text.ts';

interface StatusOptions {
  client?: ClientId[];
  diff?: boolean;
  json?: boolean;
}

/** The differences that `install` leaves as they are. */
const KEPT_BY_INSTALL = ['edited', 'missing', 'yours', 'added'];

function statusOf(
  context: Context,
  { client: clients, diff }: StatusOptions,
): { status: Status; differences: Difference[]; differing: number } {
  const draft = openDraft(context.umask);
  const remembered = rememberedChoices(context, draft);
  const requests = requestsFor(context, draft, { clients });
  const setUp = CLIENT_IDS.filter((client) => remembered.has(client) || hasLostRecord(context, draft, client));
  const unrecorded = lostRecords(context, draft, clients);
  const origins = sourcesAmong(requests.flatMap((request) => request.origins));
  const present = requests.map(({ client }) => client).filter((client) => setUp.includes(client));
  const own = kitsInUse(context, draft)
    .slice(0, 1)
    .flatMap((root) => kitOrigins(context, draft, root));
  const kitOf = kitReader(context, draft);
  // These two look at the machine as it is, and so come before the install is drafted.
  const unmanaged = diff || own.length > 0 ? unmanagedIn(openMachine(context, draft, present, own, kitOf)) : [];
  const absent = absentPlugins(context, draft, present);
  const report = planHome(context, draft, requests, undefined, kitOf);
  const { findings } = report;
  const commits = new Map(origins.map(({ source }) => [source.name, source.commit]));
  const states = report.states.map((state) =>
    withCheckoutEdit({ context, draft }, { ...state, commit: commits.get(state.source ?? '') }),
  );
  const interrupted = interruptedRuns(context);
  const upToDate =
    draft.changes().length === 0 && interrupted.length === 0 && !findings.some(({ code }) => code === 'source-missing');
  const differences = differencesOf(openDraft(context.umask), { ...report, states }, unmanaged);
  // The user's extra files count as differences only if there is a kit of their own that could hold them.
  const differing = differences.filter(
    ({ state }) => KEPT_BY_INSTALL.includes(state) && (own.length > 0 || state !== 'added'),
  ).length;
  const status = {
    upToDate,
    inSync: upToDate && differing === 0 && absent.length === 0 && gapsIn(findings).length === 0,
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
      kitUrl: choices.kit?.url && withoutLogin(choices.kit.url),
    })),
    items: states,
    findings: [...interrupted, ...unrecorded, ...findings, ...absent],
  };
  return { status, differences, differing };
}

export async function run(context: Context, options: StatusOptions): Promise<number> {
  const { status, differences, differing } = statusOf(context, options);
  if (options.json) {
    const listed = differences.map(({ lines: _lines, texts: _texts, ...difference }) => difference);
    const items = status.items.map((item) => ({ ...item, setting: item.setting && redact(item.setting) }));
    printJson(context, { ...status, items, ...(options.diff && { differences: listed }) });
  } else {
    const diff = options.diff
      ? (await import('../ui/status-diff.ts')).renderDifferences(context, differences)
      : undefined;
    context.print(renderStatus(context, status, differing, diff));
  }
  return status.upToDate ? EXIT.ok : EXIT.problems;
}
