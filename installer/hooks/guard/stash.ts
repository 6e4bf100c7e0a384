// A stash keeps work only until it is dropped.
import { join } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { isKnown, withoutWildcards } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import { type GitCommand, locationOf } from './git-command.ts';
import { describeLosses, firstLosses } from './losses.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { ignoredData, listedWork, type Work } from './work.ts';

function violation(effect: string): Violation[] {
  return [{ rule: 'discard-work', effect, advice: 'Leave it in the stash, or bring it back with `git stash pop`.' }];
}

/** The files of a stash entry that was evidently not applied: they are unchanged since its base commit, or absent. */
function onlyInStash(top: string, entry: string, policy: GuardPolicy): Work[] {
  const { git } = policy;
  const [commits] = git.names(top, ['rev-list', '--parents', '--no-walk', '--ignore-missing', entry, '--']);
  if (commits === undefined) return [];
  const [, , , ofUntracked] = commits.trim().split(' ');
  const changedUpTo = (end: string): string[] =>
    git.names(top, ['diff-tree', '-r', '-z', '--name-only', `${entry}^1`, end]);
  const touched = new Set([...changedUpTo('HEAD'), ...git.status(top, top).map(({ name }) => name)]);
  const untracked = ofUntracked ? git.names(top, ['ls-tree', '-r', '-z', '--name-only', ofUntracked]) : [];
  return [
    ...changedUpTo(entry).flatMap((name): Work[] =>
      touched.has(name) ? [] : [{ path: join(top, name), kind: 'edited' }],
    ),
    ...untracked.flatMap((name): Work[] =>
      statOf(join(top, name)) ? [] : [{ path: join(top, name), kind: 'untracked' }],
    ),
  ];
}

export function judgeStash(command: GitCommand, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const { subcommand, operands, has } = command;
  const [action, given = '0'] = operands;
  // A name that the command line computes most likely means the newest entry.
  const name = isKnown(given) ? given : '0';
  const clears =
    subcommand === 'stash' ? action === 'clear' : subcommand === 'update-ref' && has('-d') && action === 'refs/stash';
  if (clears) return violation('drop every entry of the stash');
  const place = subcommand === 'stash' && action === 'drop' ? locationOf(command, state) : undefined;
  const index = /^(?:stash@\{)?(\d+)\}?$/.exec(withoutWildcards(name))?.[1];
  if (typeof place !== 'object' || index === undefined) return [];

  const { top } = place;
  const made = state.stashes.filter((stash) => stash.top === top);
  const fresh = made.at(-1 - Number(index));
  state.stashes = state.stashes.filter((stash) => stash !== fresh);
  const wasApplied = state.earlier.some(
    ({ program, args }) => program === 'git' && args.includes('stash') && args.includes('apply'),
  );
  if (wasApplied) return [];
  const lost = fresh
    ? firstLosses([...listedWork(top, top, policy), ...ignoredData(top, top, policy)], fresh.holds, policy)
    : firstLosses(onlyInStash(top, `stash@{${Number(index) - made.length}}`, policy), () => true, policy);
  return lost.length > 0 ? violation(`drop a stash that holds ${describeLosses(lost, policy)}`) : [];
}
