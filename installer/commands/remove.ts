import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT } from '../errors.ts';
import { finding } from '../findings/finding.ts';
import { draftEntryRemoval } from '../kit/sources/sources-file.ts';
import { forgetClients } from '../targets/draft-record.ts';
import { type ClientRequest, removal, savedRequests, sourcesInUse } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { sourceNameFor } from './addresses.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';
import { planInstall, sourceNamed, withoutOtherClashes } from './plan-install.ts';

function planRemoval(context: Context, given: string): Plan {
  const draft = openDraft(context.umask);
  const name = sourceNameFor(context, draft, given);
  draftEntryRemoval(draft, sourceNamed(context, draft, name));
  const requests = savedRequests(context, draft).map((request): ClientRequest => {
    const without = (names: string[] = []): string[] | undefined =>
      names.some((one) => one !== name) ? names.filter((one) => one !== name) : undefined;
    const choices = {
      ...request.choices,
      added: without(request.choices.added),
      exempt: without(request.choices.exempt),
    };
    // If a client has only sources, removing the last one uninstalls dotrig there.
    return request.origins.length === 0 ? removal(request.client) : { ...request, choices };
  });
  const plan = planInstall(context, draft, 'remove', requests);
  forgetClients(
    context,
    draft,
    requests.flatMap(({ client, choices }) => (choices ? [] : client)),
  );
  const other = sourcesInUse(context, draft).find((one) => one.name === name);
  const message = `This file also lists a source named ${name}, and dotrig now uses that one.`;
  const fix = `Run \`dotrig remove ${name}\` again to remove that source too.`;
  const findings = withoutOtherClashes(plan, () => false);
  if (other) findings.push(finding('source-clash', { path: other.file }, message, fix));
  return { ...plan, subject: name, findings, changes: draft.changes() };
}

export async function run(context: Context, options: WriteOptions, [name = '']: string[]): Promise<number> {
  const { plan, outcome } = await confirmAndApply(context, options, () => planRemoval(context, name));
  if (outcome === 'applied') printNextSteps(context, `Removed ${plan.subject}.`, plan);
  return EXIT.ok;
}
