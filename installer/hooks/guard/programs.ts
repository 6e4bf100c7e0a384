// Programs that change configuration by themselves: crontab, security, dotrig and the clients.
import { parseArguments } from '../shell/arguments.ts';
import { isKnown } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import type { CommandLineState } from './command-line-state.ts';
import { switchOff } from './configuration.ts';
import type { GuardPolicy, Violation } from './policy.ts';

const GUARD_ITEM = /^(all|hooks(\/(protect-paths(\.sh)?)?)?)$/;

const DELETES_KEYCHAIN: Violation = {
  rule: 'outside-project',
  effect: 'delete a keychain and the passwords in it',
  advice: 'Delete only the item that you mean.',
};

function judgeCrontab({ args, stdin }: Invocation, state: CommandLineState): Violation[] {
  const { has, operands } = parseArguments(args, { valued: '-u' });
  if (has('-l', '-e', '-T', '-V', '-h', '--help')) return [];
  const isListed = state.earlier.some((other) => other.program === 'crontab' && parseArguments(other.args).has('-l'));
  const isGivenWhole = (operands[0] ?? '-') === '-' ? isKnown(stdin) : operands[0] === '/dev/null';
  if (isListed && !isGivenWhole && !has('-r')) return [];
  const effect = `${has('-r') ? 'delete' : 'replace'} every job in the crontab`;
  return [{ rule: 'shell-profile', effect, advice: 'Add a job with `(crontab -l; echo JOB) | crontab -`.' }];
}

function dotrigDropsGuard(args: string[]): boolean {
  const { operands, values, has } = parseArguments(args, { valued: '--only --skip --client --from' });
  const [command, ...items] = operands;
  const namesGuard = (lists: string[]): boolean =>
    lists.some((list) => list.split(',').some((item) => GUARD_ITEM.test(item)));
  if (has('-n', '--dry-run', '-h', '--help')) return false;
  if (command === 'uninstall') return true;
  if (command === 'disable') return namesGuard(items);
  if (command !== 'install') return false;
  const only = values('--only');
  return has('--no-builtin') || namesGuard(values('--skip')) || (only.length > 0 && !namesGuard(only));
}

export function judgeProgram(invocation: Invocation, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const { program, args, variables } = invocation;
  if (program === 'crontab') return judgeCrontab(invocation, state);
  if (program === 'security' && args[0] === 'delete-keychain') return [DELETES_KEYCHAIN];
  if (!/^(dotrig|claude|codex)$/.test(program)) return [];
  const isOtherHome = !policy.homes.includes(variables.get('HOME')?.[0] ?? '');
  const dropsGuard =
    program === 'dotrig'
      ? dotrigDropsGuard(args)
      : /^(config set .*disableAllHooks true|features disable (codex_)?hooks)/.test(args.join(' '));
  return dropsGuard && !isOtherHome ? [switchOff(`running \`${program} ${args[0]}\``)] : [];
}
