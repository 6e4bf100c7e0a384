// A stash keeps work only until it is dropped.
import { join } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { isKnown, withoutWildcards } from '../shell/marks.ts';
import { type GitCommand, placeOf } from './git-command.ts';
import type { Line } from './line.ts';
import { describeLosses, firstLosses } from './losses.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { ignoredData, listedWork, type Work } from './work.ts';

function objection(effect: string): Objection[] {
  return [{ rule: 'discard-work', effect, instead: 'Leave it in the stash, or bring it back with `git stash pop`.' }];
}

/** The files of an entry that show no sign of it: untouched since the commit that it was made on, or absent. */
function onlyInStash(top: string, entry: string, policy: GuardPolicy): Work[] {
  const { survey } = policy;
  const [commits] = survey.names(top, ['rev-list', '--parents', '--no-walk', '--ignore-missing', entry, '--']);
  if (commits === undefined) return [];
  const [, , , ofUntracked] = commits.trim().split(' ');
  const changedUpTo = (end: string): string[] =>
    survey.names(top, ['diff-tree', '-r', '-z', '--name-only', `${entry}^1`, end]);
  const touched = new Set([...changedUpTo('HEAD'), ...survey.status(top, top).map(({ name }) => name)]);
  const untracked = ofUntracked ? survey.names(top, ['ls-tree', '-r', '-z', '--name-only', ofUntracked]) : [];
  return [
    ...changedUpTo(entry).flatMap((name): Work[] =>
      touched.has(name) ? [] : [{ path: join(top, name), kind: 'edited' }],
    ),
    ...untracked.flatMap((name): Work[] =>
      statOf(join(top, name)) ? [] : [{ path: join(top, name), kind: 'untracked' }],
    ),
  ];
}

export function judgeStash(command: GitCommand, policy: GuardPolicy, line: Line): Objection[] {
  const { subcommand, operands, has } = command;
  const [action, given = '0'] = operands;
  // A name that is worked out in the same line is most likely the newest entry's.
  const name = isKnown(given) ? given : '0';
  const clears =
    subcommand === 'stash' ? action === 'clear' : subcommand === 'update-ref' && has('-d') && action === 'refs/stash';
  if (clears) return objection('drop every entry of the stash');
  const place = subcommand === 'stash' && action === 'drop' ? placeOf(command, line) : undefined;
  const index = /^(?:stash@\{)?(\d+)\}?$/.exec(withoutWildcards(name))?.[1];
  if (typeof place !== 'object' || index === undefined) return [];

  const { top } = place;
  const made = line.stashes.filter((stash) => stash.top === top);
  const fresh = made.at(-1 - Number(index));
  line.stashes = line.stashes.filter((stash) => stash !== fresh);
  const wasApplied = line.earlier.some(
    ({ program, args }) => program === 'git' && args.includes('stash') && args.includes('apply'),
  );
  if (wasApplied) return [];
  const lost = fresh
    ? firstLosses([...listedWork(top, top, policy), ...ignoredData(top, top, policy)], fresh.holds, policy)
    : firstLosses(onlyInStash(top, `stash@{${Number(index) - made.length}}`, policy), () => true, policy);
  return lost.length > 0 ? objection(`drop a stash that holds ${describeLosses(lost, policy)}`) : [];
}
