// Shell profiles, and the clients' settings and hooks. Adding to them passes, but replacing one needs approval.
import { resolve } from 'node:path';
import { followLinks, isFolder, readText, statOf } from '../../disk/real.ts';
import { isInsideAnySpelling, isSamePath } from '../../disk/spelling.ts';
import { isKnown } from '../shell/marks.ts';
import { isProfile, isProjectSettings } from './configuration-paths.ts';
import type { ChangeOf } from './file-change.ts';
import { named } from './known-paths.ts';
import { MOVE_ASIDE } from './losses.ts';
import { matchingPaths, removedPaths, writtenPaths } from './path-expansion.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { deletesEveryLine } from './sed.ts';
import { isSafeToLose } from './work.ts';

const DISABLES_HOOKS = /disableAllHooks\W{1,8}true|\b(codex_)?hooks\s*=\s*false/;
/** The parts of a settings file that register the guard as a hook. */
const REGISTRATION = [/protect-paths/, /PreToolUse/, /"hooks"/, /\bBash\|Edit\b/, /trusted_hash/];
/** A jq, sed or similar script that removes that registration. */
const SCRIPT_UNREGISTERS =
  /\b(del|delete|pop)\b[^|;]{0,40}\b(hooks|PreToolUse)\b["'\]]*(\[\d*\])?\s*(\)|,|;|$)|\b(hooks|PreToolUse)["'\]]*\s*=\s*(\{\s*\}|\[\s*\]|null)|protect-paths|disableAllHooks.*true/;

const CHANGE_LESS = 'Change only the setting, line or file that needs it.';
const REPORT = 'Tell the user which call the guard stops, and why it is needed.';

export function switchOff(how: string): Violation {
  return { rule: 'client-config', effect: `switch the guard off by ${how}`, advice: REPORT };
}

/** Whether over a tenth of a file's distinct words disappear. Changing a setting removes few, and reformatting none. */
export function isRewrite(before: string, after: string): boolean {
  const wordsOf = (text: string): Set<string> => new Set(text.match(/[\p{L}\d_./-]+/gu));
  const [old, kept] = [wordsOf(before), wordsOf(after)];
  const lost = [...old].filter((word) => !kept.has(word)).length;
  return lost > old.size / 10;
}

function unregistersGuard({ mode, text = '', removed, script }: ChangeOf<'write'>, current: string): boolean {
  if (script !== undefined) return SCRIPT_UNREGISTERS.test(script) || DISABLES_HOOKS.test(script);
  const before = mode === 'replace' ? current : (removed ?? '');
  if (DISABLES_HOOKS.test(text) && !DISABLES_HOOKS.test(before)) return true;
  // A settings file may hold other hooks, so what is taken out has to be the guard's.
  const isGuards = (part: RegExp): boolean =>
    part.test(before) && !part.test(text) && /protect-paths|trusted_hash/.test(current);
  return isKnown(text) && REGISTRATION.some(isGuards);
}

/** Undefined if the file is not a configuration file. */
export function judgeConfigurationWrite(change: ChangeOf<'write'>, policy: GuardPolicy): Violation[] | undefined {
  if (!statOf(change.path) && !/\.(json|toml)$/.test(change.path)) return [];
  const paths = writtenPaths(change.path);
  const places = paths.map(policy.configPaths);
  const { settings = [], hooks = [], guard = [], notes = [] } = places.find(({ folders }) => folders.length > 0) ?? {};
  const liesAmong = (list: string[]): boolean =>
    list.some((place) => paths.some((path) => isInsideAnySpelling(place, path)));
  const target = named(resolve(change.path), policy);
  if (liesAmong(notes)) {
    const effect = `change ${target}, the guard's list of the user's work`;
    return [{ rule: 'client-config', effect, advice: REPORT }];
  }
  const isShellProfile = paths.some((path) => isProfile(path, policy));
  const isUserConfig = isShellProfile || liesAmong([...settings, ...hooks, ...guard]);
  if (!isUserConfig && !paths.some(isProjectSettings)) return undefined;
  if (paths.some(policy.isExemptPath)) return [];
  if (liesAmong(guard)) return [switchOff(`changing ${target}`)];

  const current = readText(change.path);
  const { mode, source, script } = change;
  const text = (source && readText(source)) ?? change.text;
  const isReplaced =
    isUserConfig &&
    mode === 'replace' &&
    statOf(change.path)?.isFile() &&
    (current === undefined || isRewrite(current, text ?? ''));
  if (isReplaced || (isShellProfile && script !== undefined && deletesEveryLine(script, current ?? ''))) {
    const advice = isShellProfile ? 'Append with `>>`, or edit a single line.' : CHANGE_LESS;
    const effect = `${isReplaced ? 'replace' : 'delete'} everything in ${target}`;
    return [
      {
        rule: isShellProfile ? 'shell-profile' : 'client-config',
        effect,
        advice: isReplaced ? advice : 'Comment the lines out instead.',
      },
    ];
  }
  const mayRegisterHooks = /\.(json|toml)$/.test(change.path);
  return mayRegisterHooks && unregistersGuard({ ...change, text }, current ?? '')
    ? [switchOff(`editing ${target}`)]
    : [];
}

/** For a delete, a move or a change of mode. Links count here, since that is what dotrig installs. */
export function judgeConfigurationRemoval(verb: string, path: string, policy: GuardPolicy): Violation[] {
  const paths = matchingPaths(path).flatMap(removedPaths);
  return paths.flatMap((target): Violation[] => {
    if (!statOf(target) || policy.isExemptPath(target)) return [];
    const { folders, settings, guard, profiles } = policy.configPaths(target);
    const advice = CHANGE_LESS;
    const effect = `${verb} ${named(target, policy)}`;
    const isAmong = (places: string[]): boolean => places.some((place) => isSamePath(place, target));
    if (isAmong([...folders, ...settings])) {
      return [{ rule: 'client-config', effect: `${effect}, which a client or dotrig depends on`, advice }];
    }
    const holder = folders.find((folder) => isInsideAnySpelling(folder, target));
    const takesGuard = guard.some(
      (part) => (isInsideAnySpelling(target, part) || isInsideAnySpelling(part, target)) && statOf(part),
    );
    if (holder && takesGuard)
      return [{ rule: 'client-config', effect: `${effect}, and so switch the guard off`, advice }];
    const isInstalled = holder && verb === 'delete' && !isSafeToLose(isFolder(target) ? `${target}/` : target, policy);
    if (isInstalled && !policy.session.isNew(target)) return [{ rule: 'client-config', effect, advice: MOVE_ASIDE }];
    const isLinkedProfile = verb === 'delete' && isAmong(profiles) && followLinks(target) !== target;
    return isLinkedProfile ? [{ rule: 'shell-profile', effect: `${effect}, a shell profile`, advice }] : [];
  });
}
