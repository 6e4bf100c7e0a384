// Shell profiles, and the clients' settings and hooks: adding to them is free, but not replacing them.
import { resolve } from 'node:path';
import { followLinks, isFolder, readText, statOf } from '../../disk/real.ts';
import { isSamePath, liesIn } from '../../disk/spelling.ts';
import { isKnown } from '../shell/marks.ts';
import { isProfile, isProjectSettings } from './configuration-paths.ts';
import type { ChangeOf } from './file-change.ts';
import { named } from './known-paths.ts';
import { matchingPaths, removedPaths, writtenPaths } from './path-expansion.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { deletesEveryLine } from './sed.ts';
import { isSafeToLose } from './work.ts';

const DISABLES_HOOKS = /disableAllHooks\W{1,8}true|\b(codex_)?hooks\s*=\s*false/;
/** A text that had one of these and no longer has it has lost the guard's wiring. */
const REGISTRATION = [/protect-paths/, /PreToolUse/, /"hooks"/, /\bBash\|Edit\b/, /trusted_hash/];
/** The same for a script of jq, sed and their like. */
const SCRIPT_UNREGISTERS =
  /\b(del|delete|pop)\b[^|;]{0,40}\b(hooks|PreToolUse)\b["'\]]*(\[\d*\])?\s*(\)|,|;|$)|\b(hooks|PreToolUse)["'\]]*\s*=\s*(\{\s*\}|\[\s*\]|null)|protect-paths|disableAllHooks.*true/;

export function switchOff(how: string): Violation {
  return { rule: 'client-config', effect: `switch the guard off, by ${how}`, advice: 'Say which call it stops.' };
}

/** A changed setting costs a few of a file's words, and reformatting none. */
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

/** Undefined for a file that is no configuration. */
export function judgeConfigurationWrite(change: ChangeOf<'write'>, policy: GuardPolicy): Violation[] | undefined {
  if (!statOf(change.path) && !/\.(json|toml)$/.test(change.path)) return [];
  const paths = writtenPaths(change.path);
  const places = paths.map(policy.configurationAround);
  const { settings = [], hooks = [], guard = [], notes = [] } = places.find(({ folders }) => folders.length > 0) ?? {};
  const liesAmong = (list: string[]): boolean => list.some((place) => paths.some((path) => liesIn(place, path)));
  const target = named(resolve(change.path), policy);
  if (liesAmong(notes)) {
    const effect = `change ${target}, by which the guard knows the user's work`;
    return [{ rule: 'client-config', effect, advice: 'Say which call it stops.' }];
  }
  const isShells = paths.some((path) => isProfile(path, policy));
  const isUsers = isShells || liesAmong([...settings, ...hooks, ...guard]);
  if (!isUsers && !paths.some(isProjectSettings)) return undefined;
  if (paths.some(policy.isExemptPath)) return [];
  if (liesAmong(guard)) return [switchOff(`changing ${target}`)];

  const current = readText(change.path);
  const { mode, source, script } = change;
  const text = (source && readText(source)) ?? change.text;
  const isReplaced =
    isUsers &&
    mode === 'replace' &&
    statOf(change.path)?.isFile() &&
    (current === undefined || isRewrite(current, text ?? ''));
  if (isReplaced || (isShells && script !== undefined && deletesEveryLine(script, current ?? ''))) {
    const advice = isShells
      ? 'Append with `>>`, or edit the one line.'
      : 'Edit the one setting or line that should change.';
    const effect = `${isReplaced ? 'replace' : 'delete'} all that is in ${target}`;
    return [
      {
        rule: isShells ? 'shell-profile' : 'client-config',
        effect,
        advice: isReplaced ? advice : 'Comment the lines out.',
      },
    ];
  }
  const mayRegisterHooks = /\.(json|toml)$/.test(change.path);
  return mayRegisterHooks && unregistersGuard({ ...change, text }, current ?? '')
    ? [switchOff(`an edit to ${target}`)]
    : [];
}

/** For a delete, a move or a change of mode. Links count here, since that is what dotrig installs. */
export function judgeConfigurationRemoval(verb: string, path: string, policy: GuardPolicy): Violation[] {
  const paths = matchingPaths(path).flatMap(removedPaths);
  return paths.flatMap((target): Violation[] => {
    if (!statOf(target) || policy.isExemptPath(target)) return [];
    const { folders, settings, guard, profiles } = policy.configurationAround(target);
    const advice = 'Change the one file or setting that you mean.';
    const effect = `${verb} ${named(target, policy)}`;
    const isAmong = (places: string[]): boolean => places.some((place) => isSamePath(place, target));
    if (isAmong([...folders, ...settings])) {
      return [{ rule: 'client-config', effect: `${effect}, which a client or dotrig depends on`, advice }];
    }
    const holder = folders.find((folder) => liesIn(folder, target));
    const takesGuard = guard.some((part) => (liesIn(target, part) || liesIn(part, target)) && statOf(part));
    if (holder && takesGuard)
      return [{ rule: 'client-config', effect: `${effect}, and so switch the guard off`, advice }];
    const isInstalled = holder && verb === 'delete' && !isSafeToLose(isFolder(target) ? `${target}/` : target, policy);
    if (isInstalled && !policy.session.isNew(target))
      return [{ rule: 'client-config', effect, advice: 'Leave it, or move it aside with `mv`.' }];
    const isLinkedProfile = verb === 'delete' && isAmong(profiles) && followLinks(target) !== target;
    return isLinkedProfile ? [{ rule: 'shell-profile', effect: `${effect}, a shell profile`, advice }] : [];
  });
}
