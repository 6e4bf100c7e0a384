import { dirname } from 'node:path';
import { mayAccess } from '../../disk/real.ts';
import { type Draft, openDraft } from '../../engine/draft.ts';
import type { Plan } from '../../engine/plan.ts';
import { Refusal } from '../../errors.ts';
import { ConfigError } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import { draftRepairs } from '../../targets/inspect.ts';
import type { Examination } from '../examine.ts';
import type { Scope } from '../scope.ts';
import { draftAutofix } from './autofixes.ts';

/** Under --project, a file outside the project is never changed, even if the project links to it. */
function mayChange(scope: Scope, draft: Draft, path: string): boolean {
  const real = draft.resolve(path);
  if (!scope.withHome && !isInside(scope.root, real)) return false;
  return mayAccess(dirname(real), 'W_OK');
}

/** An autofix that cannot be made safely is left out. Its finding stays, with the fix to make by hand. */
function unlessUnsafe(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof ConfigError || error instanceof Refusal)) throw error;
  }
}

export function planAutofixes({ scope, findings }: Examination): Plan {
  const draft = openDraft(scope.context.umask);
  const detailsOf = new Map<string, string[]>();
  for (const { path, autofix } of findings) {
    if (!autofix || autofix.kind === 'reinstall' || !mayChange(scope, draft, path)) continue;
    const details = detailsOf.get(draft.resolve(path)) ?? [];
    detailsOf.set(draft.resolve(path), details);
    unlessUnsafe(() => draftAutofix(draft, path, autofix, details));
  }
  const repairs = findings.some(({ autofix }) => autofix?.kind === 'reinstall');
  const losses = repairs ? draftRepairs(scope.context, draft) : [];
  return { command: 'doctor --fix', changes: draft.changes(), findings: losses };
}
