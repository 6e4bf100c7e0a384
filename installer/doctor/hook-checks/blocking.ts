// Whether a PreToolUse hook that means to block a call does so in a way that its client honours. This only reads the
// hook's text, so it reports a hook only if nothing in that text could block a call.

import { CODEX } from '../../clients/codex/client.ts';
import type { ClientId } from '../../clients/ids.ts';
import { matched } from '../../clients/matchers.ts';
import type { Client, Hook } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { type CheckedCommand, withoutComments } from '../scripts/command.ts';

const SIGNS = {
  exits2: /(?:exit|exitCode ?=|return)[ (]+2\b/i,
  exits1: /exit[ (]+1\b/i,
  /** The status may come from a variable, another program, or a file that it sources. */
  computesStatus: /exit[ (]+["$a-z]|\bexec\b|^[ \t]*(?:\.|source) /im,
  writesStderr: />&2|stderr|console\.error/i,
  decides: /permissionDecision/,
  saysDeny: /\bdeny\b/,
  saysAsk: /\bask\b/,
  saysBlock: /decision\W{1,6}block/,
  /** A line that always runs, and writes plain text to stdout shortly before the answer. */
  printsOtherText: /^echo [^{|>$\n]*$[\s\S]{0,2000}?permissionDecision/m,
  givesReason: /permissionDecisionReason/,
  wraps: /hookSpecificOutput/,
  namesEvent: /hookEventName/,
  suppressesOutput: /suppressOutput/,
  readsFilePath: /file_path/,
  readsPatch: /[.'"]command\b|patch/i,
  soundsLikeAGuard: /guard|block|den[yi]|forbid|refus|protect|not allowed/i,
};

type Has = (sign: keyof typeof SIGNS) => boolean;

interface Failure {
  reason: string;
  fix?: string;
  onlyIn?: ClientId;
  applies: (has: Has, hook: Hook) => boolean;
}

const BY_STATUS = 'Write the reason to stderr and exit 2, which blocks the call in both clients.';

const deniesByJson = (has: Has): boolean => has('decides') && has('saysDeny') && !has('exits2');
const hasAnAnswer = (has: Has): boolean => has('exits2') || has('decides') || has('saysBlock');

const FAILURES: readonly Failure[] = [
  {
    reason: 'it is `async`, so the client does not wait for its answer',
    fix: 'Remove `async`.',
    applies: (has, { handler }) => handler.async === true && hasAnAnswer(has),
  },
  {
    reason: 'its JSON answer lacks `hookSpecificOutput` or `hookEventName`',
    applies: (has) => deniesByJson(has) && !(has('wraps') && has('namesEvent')),
  },
  {
    reason: 'it prints other text before its JSON answer, so the client cannot parse the answer',
    applies: (has) => deniesByJson(has) && has('printsOtherText'),
  },
  {
    reason: 'it exits 1, which counts as a failure of the hook and not as a refusal',
    applies: (has, { handler }) =>
      has('exits1') && has('soundsLikeAGuard') && !hasAnAnswer(has) && !has('computesStatus') && !handler.onFailure,
  },
  {
    onlyIn: 'codex',
    reason: 'it reads `file_path`, which Codex does not send',
    fix: 'Take the paths from the patch in `tool_input.command`.',
    applies: (has, { matcher }) =>
      has('readsFilePath') &&
      !has('readsPatch') &&
      matched(CODEX.hooks, matcher, ['Edit', 'Write', 'apply_patch']).length > 0,
  },
  {
    onlyIn: 'codex',
    reason: 'exit 2 counts only with a reason on stderr',
    applies: (has) => has('exits2') && !has('writesStderr'),
  },
  {
    onlyIn: 'codex',
    reason: 'the answer `ask` is not supported',
    applies: (has) => has('decides') && has('saysAsk') && !has('saysDeny') && !has('exits2'),
  },
  {
    onlyIn: 'codex',
    reason: 'a denial counts only with a reason, and without `suppressOutput`',
    applies: (has) => deniesByJson(has) && (!has('givesReason') || has('suppressesOutput')),
  },
];

export function* checkCanBlock({ id, title }: Client, hook: Hook, { source, scripts }: CheckedCommand): Check {
  if (hook.event !== 'PreToolUse') return;
  const code = withoutComments(source);
  const has: Has = (sign) => SIGNS[sign].test(code);
  const failure = FAILURES.find(({ onlyIn = id, applies }) => onlyIn === id && applies(has, hook));
  if (!failure) return;
  const script = scripts.at(-1);
  const place = script && hook.handler.async !== true ? { path: script.path } : hook.file.at(hook.path);
  const message = `In ${title}, this hook cannot stop a tool call: ${failure.reason}.`;
  yield finding('hook-cannot-block', place, message, failure.fix ?? BY_STATUS);
}
