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
  /** The label of the change that gives the row its name. */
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

/** The user's link that leads to the row's path. A link to the whole home is not worth a mention. */
export function usersLink(context: Context, { label: { link } }: PlanRow): string | undefined {
  return link !== undefined && !isInside(link, context.home) ? link : undefined;
}

/** The text beside a row's path. */
export function remarkOf(context: Context, row: PlanRow): string {
  const link = usersLink(context, row);
  return [row.label.reason ?? [], link ? `behind your link ${shownPath(context, link)}` : []].flat().join('; ');
}
