// Asks the installed Codex whether it takes the config files. `codex features list` loads them and does no more: it
// starts no program and opens no connection.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sanitizedCopy } from '../../clients/codex/sanitized-copy.ts';
import { launch } from '../../clients/driver/launch.ts';
import { loopbackOnly } from '../../clients/driver/stand-in.ts';
import { linkVersionManagers } from '../../clients/driver/version-managers.ts';
import { CODEX_CONFIG_FILE } from '../../clients/files.ts';
import type { Layer } from '../../clients/model.ts';
import { searchPath } from '../../disk/programs.ts';
import { withScratch } from '../../scratch-folder.ts';
import { whyNotToStart } from '../live/skip-reason.ts';
import type { CodexAnswer, CodexReply, Scope } from '../scope.ts';

const TIMEOUT_MS = 5000;
const MOST_PROFILES = 16;
/** Nothing listens there. */
const NOWHERE = 'http://127.0.0.1:9';
const FEATURE_LINE = /^\w+ .* (?:true|false)$/m;
const REFUSAL = /^Error: (?:failed to load|error loading)[^\n]*(?:\n+Caused by:)?([\s\S]*)/im;

/** Undefined if Codex neither lists its features nor rejects the config. */
function ask(scope: Scope, program: string, layers: readonly Layer[]): Promise<CodexReply | undefined> {
  return withScratch(async (makeFolder): Promise<CodexReply | undefined> => {
    const HOME = makeFolder();
    const managerEnv = linkVersionManagers(scope.context, program, HOME);
    // Kept outside the scratch home, where a version manager's links lead into the real home.
    const CODEX_HOME = join(makeFolder(), 'codex');
    mkdirSync(CODEX_HOME);
    writeFileSync(join(CODEX_HOME, CODEX_CONFIG_FILE), sanitizedCopy(scope, layers), { mode: 0o600 });
    const env = { ...managerEnv, HOME, CODEX_HOME, PATH: searchPath(scope.context.env, scope.root) };
    const how = { command: [program] as const, cwd: CODEX_HOME, env, timeoutMs: TIMEOUT_MS };
    const { code, stdout, stderr } = await launch(how, ['features', 'list'], loopbackOnly(NOWHERE));
    if (code === 0) return FEATURE_LINE.test(stdout) ? { starts: true } : undefined;
    const error = REFUSAL.exec(stderr)?.[1]?.replaceAll(join(CODEX_HOME, CODEX_CONFIG_FILE), '').trim();
    return error ? { starts: false, error } : undefined;
  }).catch(() => undefined);
}

/** Each file is tried on top of those that Codex reads with it. */
export async function askCodex(scope: Scope, program: string): Promise<CodexAnswer> {
  const replies = new Map<string, CodexReply>();
  if (whyNotToStart(scope, 'codex')) return { asked: false, why: 'policy' };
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
    const [reply, top] = [answers[index], stack.at(-1)];
    // If Codex rejects an earlier file of the stack, its answer says nothing about the last one.
    const isOwn = !isBroken && stack.slice(0, -1).every(({ path }) => replies.get(path)?.starts);
    if (reply && top && isOwn) replies.set(top.path, reply);
  }
  return { asked: true, replies };
}
