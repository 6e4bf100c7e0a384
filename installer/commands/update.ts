import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { stagePull, type Upstream, upstreamOf } from '../kit/pull.ts';
import { withScratch } from '../scratch-folder.ts';
import { refuseFaultyConfigs } from '../targets/faults.ts';
import { planHome } from '../targets/plan-home.ts';
import { savedRequests } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { confirmAndApply, settleInterrupted, type WriteOptions } from './confirm.ts';

function kitsInUse(context: Context): string[] {
  const requests = savedRequests(context, openDraft(context.umask));
  const kits = new Set(
    requests.flatMap(({ origins }) => origins.flatMap((one) => (one.kind === 'kit' ? one.root : []))),
  );
  if (kits.size > 0) return [...kits];
  const next =
    'Install one with `dotrig install --from URL`. For a newer built-in kit, upgrade dotrig and run `dotrig install`.';
  throw new Refusal('you use no kit of your own, so there is nothing to pull', next);
}

function notPulled(kit: string): Finding {
  const message = 'It follows no remote branch, so it is applied as it is.';
  const fix = 'To follow one, set an upstream there, or install with another --ref.';
  return finding('kit-not-pulled', { path: kit }, message, fix);
}

export function run(context: Context, options: WriteOptions): Promise<number> {
  return withScratch(async (makeFolder) => {
    await settleInterrupted(context, options);
    const { plan, outcome } = await confirmAndApply(context, options, () => {
      const draft = openDraft(context.umask);
      const upstreams = new Map<string, Upstream>();
      const notes: Finding[] = [];
      for (const kit of kitsInUse(context)) {
        const upstream = upstreamOf(context, kit);
        if (upstream) upstreams.set(upstream.root, upstream);
        else notes.push(notPulled(kit));
      }
      const pulls = [...upstreams.values()].flatMap((upstream) => stagePull(context, upstream, makeFolder()) ?? []);
      for (const pull of pulls) draft.add(pull);
      const { findings, kitConfigs } = planHome(context, draft, savedRequests(context, draft));
      refuseFaultyConfigs(context, draft, kitConfigs);
      return { command: 'update', changes: draft.changes(), findings: [...notes, ...findings] };
    });
    if (outcome === 'unchanged') context.print('Already up to date.');
    if (outcome === 'applied') printNextSteps(context, 'Updated.', plan);
    return EXIT.ok;
  });
}
