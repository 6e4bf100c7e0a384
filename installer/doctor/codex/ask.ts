// Asks the installed Codex whether it takes the config files. `codex features list` loads them and does no more: it
// starts no program and opens no connection.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { harmlessCopy } from '../../clients/codex/harmless-copy.ts';
import { launch } from '../../clients/driver/launch.ts';
import { loopbackOnly } from '../../clients/driver/stand-in.ts';
import { lendVersionManagers } from '../../clients/driver/version-managers.ts';
import { CODEX_CONFIG_FILE } from '../../clients/files.ts';
import type { Layer } from '../../clients/model.ts';
import { searchPath } from '../../disk/programs.ts';
import { withScratch } from '../../scratch-folder.ts';
import { findObstacle } from '../live/policy.ts';
import type { CodexAnswer, Scope, Verdict } from '../scope.ts';

const TIMEOUT_MS = 5000;
const MOST_PROFILES = 16;
/** Nothing listens there. */
const NOWHERE = 'http://127.0.0.1:9';
const FEATURE_LINE = /^\w+ .* (?:true|false)$/m;
const REFUSAL = /^Error: (?:failed to load|error loading)[^\n]*(?:\n+Caused by:)?([\s\S]*)/im;

/** Nothing, where Codex ends in some other way. */
function ask(scope: Scope, program: string, layers: readonly Layer[]): Promise<Verdict | undefined> {
  return withScratch(async (makeFolder): Promise<Verdict | undefined> => {
    const HOME = makeFolder();
    const lent = lendVersionManagers(scope.context, program, HOME);
    // Apart from home, in which a version manager's links lead to the real one.
    const CODEX_HOME = join(makeFolder(), 'codex');
    mkdirSync(CODEX_HOME);
    writeFileSync(join(CODEX_HOME, CODEX_CONFIG_FILE), harmlessCopy(scope, layers), { mode: 0o600 });
    const env = { ...lent, HOME, CODEX_HOME, PATH: searchPath(scope.context.env, scope.root) };
    const how = { command: [program] as const, cwd: CODEX_HOME, env, timeoutMs: TIMEOUT_MS };
    const { code, stdout, stderr } = await launch(how, ['features', 'list'], loopbackOnly(NOWHERE));
    if (code === 0) return FEATURE_LINE.test(stdout) ? { starts: true } : undefined;
    const error = REFUSAL.exec(stderr)?.[1]?.replaceAll(join(CODEX_HOME, CODEX_CONFIG_FILE), '').trim();
    return error ? { starts: false, error } : undefined;
  }).catch(() => undefined);
}

/** Each file is tried on top of those that Codex reads with it. */
export async function askCodex(scope: Scope, program: string): Promise<CodexAnswer> {
  const verdicts = new Map<string, Verdict>();
  if (findObstacle(scope, 'codex')) return { asked: false, why: 'policy' };
  const layers = scope.codex.layers().filter(({ unreadable, ignored }) => !unreadable && ignored?.why !== 'bad-name');
  const of = (level: Layer['level']): Layer[] => layers.filter((layer) => layer.level === level);
  const user = of('user');
  const stacks = [
    ...user.map((layer) => [layer]),
    ...of('profile')
      .slice(0, MOST_PROFILES)
      .map((layer) => [...user, layer]),
    ...of('project').map((_, index, all) => [...user, ...all.slice(0, index + 1)]),
  ];
  if (stacks.length === 0) return { asked: false, why: 'nothing-to-ask' };
  const answers = await Promise.all(stacks.map((stack) => ask(scope, program, stack)));
  if (answers.includes(undefined)) return { asked: false, why: 'no-answer' };
  const isBroken = scope.codex
    .layers()
    .some(({ level, unreadable }) => level === 'user' && unreadable?.why === 'syntax');
  for (const [index, stack] of stacks.entries()) {
    const [verdict, top] = [answers[index], stack.at(-1)];
    // A refusal may be that of a file below.
    const isOwn = !isBroken && stack.slice(0, -1).every(({ path }) => verdicts.get(path)?.starts);
    if (verdict && top && isOwn) verdicts.set(top.path, verdict);
  }
  return { asked: true, verdicts };
}
