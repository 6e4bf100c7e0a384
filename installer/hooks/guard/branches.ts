import { statOf } from '../../disk/real.ts';
import { workTreeOf } from '../../disk/repository.ts';
import { matchesGlob } from '../patterns.ts';
import { currentBranch } from '../repository.ts';
import { isKnown, locate, withoutWildcards } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import type { GitCommand } from './git-command.ts';
import type { GuardPolicy, Violation } from './policy.ts';

function branchSwitchedTo({ subcommand, operands, values, has, beforeDashes, cwd }: GitCommand): string | undefined {
  const [first, second] = operands;
  if (subcommand === 'branch') return has('-m', '-M') && second === undefined ? first : undefined;
  if (subcommand === 'rebase') return second;
  if (subcommand !== 'checkout' && subcommand !== 'switch') return undefined;
  const [created] = values('-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan');
  if (created !== undefined || first === undefined) return created;
  if (has('-t', '--track')) return first.slice(first.indexOf('/') + 1);
  const namesFiles = second !== undefined || beforeDashes === 0 || statOf(locate(cwd, first))?.isFile();
  return subcommand === 'checkout' && namesFiles ? undefined : first;
}

export function noteSwitch(command: GitCommand, state: CommandLineState): void {
  const branch = branchSwitchedTo(command);
  if (branch !== undefined) state.branches.set(workTreeOf(command.cwd) ?? command.cwd, branch);
}

function branchesMeant(ref: string, { cwd }: GitCommand, policy: GuardPolicy, state: CommandLineState): string[] {
  const name = withoutWildcards(ref).replace(/^(refs\/)?heads\//, '');
  if (name === 'HEAD' || name === '@') {
    if (!isKnown(cwd)) return [];
    const branch = state.branches.get(workTreeOf(cwd) ?? cwd) ?? currentBranch(policy.env, cwd);
    return branch ? [branch] : [];
  }
  if (!name.includes('*')) return name ? [name] : [];
  return policy.branches.filter((branch) => name === '*' || name === 'refs/*' || matchesGlob(name, branch));
}

interface Loss {
  verb: 'force-push' | 'delete';
  ref: string;
}

function lossesByPush({ operands, has }: GitCommand): Loss[] {
  if (has('-n', '--dry-run')) return [];
  const forced = has('-f', '--force', '--force-with-lease', '--mirror');
  const refspecs = operands.slice(1);
  if (has('--mirror', '--all', '--branches')) refspecs.push('*');
  if (refspecs.length === 0 && !has('--tags')) refspecs.push('HEAD');
  return refspecs.flatMap((refspec): Loss[] => {
    // A lone colon means every branch that both sides have.
    const [source = '', ref = source] = refspec.replace(/^\+/, '').replace(/^:$/, '*').split(':');
    if (has('-d', '--delete') || source === '') return [{ verb: 'delete', ref }];
    return forced || refspec.startsWith('+') ? [{ verb: 'force-push', ref }] : [];
  });
}

function lossesBy(command: GitCommand): Loss[] {
  const { subcommand, operands, has } = command;
  if (subcommand === 'push') return lossesByPush(command);
  const deletesBranch = subcommand === 'branch' && has('-d', '-D', '--delete') && !has('-r', '--remotes');
  const deletesRef = subcommand === 'update-ref' && has('-d');
  return deletesBranch || deletesRef ? operands.map((ref) => ({ verb: 'delete', ref })) : [];
}

export function judgeBranches(command: GitCommand, policy: GuardPolicy, state: CommandLineState): Violation[] {
  return lossesBy(command).flatMap(({ verb, ref }) =>
    branchesMeant(ref, command, policy, state)
      .filter(policy.isProtectedBranch)
      .map((branch) => ({
        rule: 'protected-branch',
        effect: `${verb} the protected branch ${branch}`,
        advice: 'Push to another branch and open a pull request, or undo a commit with `git revert`.',
      })),
  );
}
