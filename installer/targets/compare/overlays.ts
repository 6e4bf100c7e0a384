// Where a client's file or folder is a link into the user's kit, whatever is put there goes to every machine.

import { join } from 'node:path';
import { CLAUDE_STATE } from '../../clients/files.ts';
import { finding } from '../../findings/finding.ts';
import { redact } from '../../formats/secrets.ts';
import { groupBy } from '../../group-by.ts';
import { type Origin, overlayOf } from '../../kit/origin.ts';
import { isInside } from '../../paths.ts';
import type { ClientPlan } from '../changes.ts';
import { nameOf } from './config-report.ts';
import { INSTRUCTIONS_RULE } from './instructions.ts';

/** Leaves out the items and settings of an overlay that would be written through such a link. */
export function withoutOverlaysInKit(plan: ClientPlan): ClientPlan {
  const { draft, client, kit } = plan;
  if (!kit.origins.some((origin) => overlayOf({ origin }))) return plan;
  const landsInKit = ({ origin }: { origin: Origin }, real: string): boolean =>
    overlayOf({ origin }) !== undefined && isInside(draft.resolve(origin.root), real);
  const settings = kit.settings.filter(
    (one) =>
      one.client === client.id &&
      one.file !== CLAUDE_STATE &&
      landsInKit(one, draft.resolve(join(plan.path, one.file))),
  );
  const items = kit.items.filter((one) => {
    const place = one.part === 'instructions' ? INSTRUCTIONS_RULE : one.name;
    return one.client === client.id && landsInKit(one, draft.locate(join(plan.path, place)));
  });
  const blocked = [
    ...settings.map((one) => ({ path: join(plan.path, one.file), name: nameOf(one) })),
    ...items.map((one) => ({ path: plan.path, name: one.id })),
  ];
  const findings = [...groupBy(blocked, ({ path }) => path)].map(([path, some]) => {
    const message = `A link here leads into your kit, which every machine shares. These parts would end up there, so they are left out of your overlay: ${some.map(({ name }) => name).join(', ')}.`;
    return finding(
      'kit-left-out',
      { path },
      redact(message),
      'Remove the link, as with `stow -D`, and run `dotrig install`. dotrig then links each item separately.',
    );
  });
  const rest = {
    items: kit.items.filter((one) => !items.includes(one)),
    settings: kit.settings.filter((one) => !settings.includes(one)),
  };
  return { ...plan, kit: { ...kit, ...rest }, decisions: [...plan.decisions, { findings }] };
}
