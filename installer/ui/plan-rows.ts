// A plan's changes as the user counts them: a skill is one, however many files it has.

import type { Context } from '../context.ts';
import { type Change, type Detail, isShown, type Label, type Plan } from '../engine/plan.ts';
import { groupBy } from '../group-by.ts';
import { isInside } from '../paths.ts';
import { shownPath } from './text.ts';

export type Sign = '+' | '-' | '~';

export interface PlanRow {
  sign: Sign;
  path: string;
  /** Whether the path is a folder that stands for the files in it. */
  isFolder: boolean;
  /** That of the change that the row is named after. */
  label: Label;
  details: Detail[];
  changes: [Change, ...Change[]];
}

function signOf(change: Change): Sign {
  const isNothing = (side: 'before' | 'after'): boolean =>
    change.kind === 'entry' ? change[side].kind === 'absent' : change[side] === undefined;
  if (isNothing('before')) return '+';
  return isNothing('after') ? '-' : '~';
}

/** The journal of an earlier release has only `bulk`. */
function wholeOf({ path, label }: Change): string {
  return label.partOf ?? label.bulk ?? path;
}

function rowOf(changes: [Change, ...Change[]]): PlanRow {
  const [first] = changes;
  const whole = wholeOf(first);
  const hasFilesInside = changes.some(({ path }) => path !== whole && isInside(whole, path));
  const isFolder = first.label.bulk !== undefined || (hasFilesInside && changes.length > 1);
  const written = isFolder ? undefined : changes.find((one) => one.kind === 'entry' && one.after.kind === 'file');
  const main = written ?? changes.find(({ path }) => path === whole) ?? first;
  const sign = signOf(first);
  return {
    sign: changes.every((change) => signOf(change) === sign) ? sign : '~',
    path: isFolder ? whole : main.path,
    isFolder,
    label: main.label,
    details: [...new Set(changes.map(({ label }) => label.details ?? []))].flat(),
    changes,
  };
}

export function rowsOf({ changes }: Plan): PlanRow[] {
  const wholes = groupBy(changes.filter(isShown), (one) => `${one.label.group} ${one.kind} ${wholeOf(one)}`);
  return [...wholes.values()].map(rowOf);
}

/** What stands beside a row's path. A home that is itself behind a link goes without saying. */
export function remarkOf(context: Context, { label: { reason, link } }: PlanRow): string {
  const isTold = link !== undefined && !isInside(link, context.home);
  return [reason ?? [], isTold ? `behind your link ${shownPath(context, link)}` : []].flat().join('; ');
}
