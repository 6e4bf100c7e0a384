// Uses the rest of the command line to tell whether a write edits a file, replaces it or empties it.
import { resolve } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { COMMITTED, isKnown, locate, UNSET } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import type { CommandLineState } from './command-line-state.ts';
import type { ChangeOf, FileChange } from './file-change.ts';

const FILTER = /^(jq|yq|dasel|tomlq|sed|awk|grep|rg|cat|head|tail|sort|uniq|perl|python[\d.]*|node)$/;

function filtersAmong(invocations: Invocation[]): Invocation[] {
  return invocations.filter(({ program }) => FILTER.test(program));
}

function anyNames(invocations: Invocation[], path: string): boolean {
  return invocations.some(({ args, cwd }) => args.some((word) => resolve(locate(cwd, word)) === resolve(path)));
}

/** A jq filter that neither assigns, adds nor deletes builds a new document. */
function keepsTheRest({ program, args }: Invocation): boolean {
  return program !== 'jq' || args.some((word) => /^\.$|[=+*]|\b(del|setpath)\(/.test(word));
}

/** Whether the written text may be an earlier command's output, passed on by a new file, a pipe or a variable. */
function passesOutputOn(
  { source, text }: ChangeOf<'write'>,
  { program, beside = [] }: Invocation,
  state: CommandLineState,
): boolean {
  if (source !== undefined) {
    const writers = state.earlier.filter((other) => /^(tee|cp)$/.test(other.program));
    return (
      !statOf(source) ||
      anyNames(
        writers.map((one) => ({ ...one, args: one.args.slice(-1) })),
        source,
      )
    );
  }
  const onlyPrints = beside.every((other) => /^(echo|printf|cat)$/.test(other.program));
  return /^(tee|sponge)$/.test(program) && onlyPrints && !text?.includes(UNSET);
}

/** `jq … file > tmp && mv tmp file` is an edit of that file, and `jq … file > file` empties it before jq reads it. */
export function withWriteMode(change: FileChange, invocation: Invocation, state: CommandLineState): FileChange {
  if (change.kind !== 'write') return change;
  // `[ -f .env ] || cp .env.example .env` is as careful as `cp -n`.
  if (invocation.skipped) return { ...change, keepsExisting: true };
  const { path, mode, text } = change;
  if (mode !== 'replace') return change;
  if (anyNames(filtersAmong(invocation.beside ?? []), path)) return { ...change, text: '', source: undefined };
  if ((text !== undefined && isKnown(text)) || text?.includes(COMMITTED) || !statOf(resolve(path))) return change;
  const filters = filtersAmong(state.earlier);
  return anyNames(filters, path) && filters.every(keepsTheRest) && passesOutputOn(change, invocation, state)
    ? { ...change, mode: 'edit', script: filters.flatMap(({ args }) => args).join(';') }
    : change;
}
