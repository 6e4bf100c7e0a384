import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT } from '../errors.ts';
import { finding } from '../findings/finding.ts';
import { draftEntryRemoval } from '../kit/sources/sources-file.ts';
import { forgetClients } from '../targets/draft-record.ts';
import { type ClientRequest, removal, savedRequests, sourcesInUse } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';
import { planInstall, sourceNamed } from './plan-install.ts';

function planRemoval(context: Context, name: string): Plan {
  const draft = openDraft(context.umask);
  draftEntryRemoval(draft, sourceNamed(context, draft, name));
  const requests = savedRequests(context, draft).map((request): ClientRequest => {
    const without = (names: string[] = []): string[] | undefined =>
      names.some((one) => one !== name) ? names.filter((one) => one !== name) : undefined;
    const choices = {
      ...request.choices,
      added: without(request.choices.added),
      exempt: without(request.choices.exempt),
    };
    // Where `add` installed sources alone, dotrig leaves with the last of them.
    return request.origins.length === 0 ? removal(request.client) : { ...request, choices };
  });
  const plan = planInstall(context, draft, 'remove', requests);
  forgetClients(
    context,
    draft,
    requests.flatMap(({ client, choices }) => (choices ? [] : client)),
  );
  const other = sourcesInUse(context, draft).find((one) => one.name === name);
  const message = `This lists a source named ${name} too, which is in use from now on.`;
  if (other)
    plan.findings.push(
      finding(
        'source-clash',
        { path: other.file },
        message,
        `Run \`dotrig remove ${name}\` again to drop that one too.`,
      ),
    );
  return { ...plan, changes: draft.changes() };
}

export async function run(context: Context, options: WriteOptions, [name = '']: string[]): Promise<number> {
  const { plan, outcome } = await confirmAndApply(context, options, () => planRemoval(context, name));
  if (outcome === 'applied') printNextSteps(context, 'Removed.', plan);
  return EXIT.ok;
}
