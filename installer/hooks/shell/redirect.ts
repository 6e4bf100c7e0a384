import { resolve } from 'node:path';
import type { Command, Redirection } from 'unbash';
import { type ExpansionContext, expandHereDoc, expandText, expandWord } from './expand.ts';
import { DOWNLOADED, locate, UNKNOWN } from './marks.ts';
import { contentOf } from './output.ts';
import { type Invocation, record } from './scope.ts';

/** zsh's `>! file` reads in Bash as a redirection to `!` and an argument. Nobody means a file of that name. */
export function withZshClobbers({ args, redirects }: Command): Pick<Command, 'args' | 'redirects'> {
  let rest = args;
  const mended = redirects.map((redirection) => {
    if (redirection.type !== 'Redirect' || !redirection.target?.text.startsWith('!')) return redirection;
    const { target } = redirection;
    if (target.text !== '!') {
      const parts = target.parts?.map((part, index) =>
        index === 0 && part.type === 'Literal' ? { ...part, value: part.value.slice(1) } : part,
      );
      return { ...redirection, target: { ...target, text: target.text.slice(1), value: target.value.slice(1), parts } };
    }
    const next = rest.find(({ pos }) => pos >= target.end);
    if (next?.type !== 'Word') return redirection;
    rest = rest.filter((argument) => argument !== next);
    return { ...redirection, target: next };
  });
  return { args: rest, redirects: mended };
}

function descriptorOf({ descriptor, operator }: Redirection): number {
  if (descriptor) return descriptor.type === 'FileDescriptor' ? descriptor.value : -1;
  return operator.startsWith('<') ? 0 : 1;
}

function inputFrom(redirection: Redirection, context: ExpansionContext): string | undefined {
  if (redirection.type === 'HereDoc') return expandHereDoc(redirection, context);
  const { operator, target } = redirection;
  if (!target) return undefined;
  if (operator === '<<<') return `${expandText(target, context)}\n`;
  return operator === '<' ? contentOf(context.scope, expandText(target, context), context.stdin) : undefined;
}

function filesWritten(redirection: Redirection, context: ExpansionContext): string[] {
  if (redirection.type !== 'Redirect' || !redirection.operator.includes('>') || !redirection.target) return [];
  const files = expandWord(redirection.target, context).filter(Boolean);
  const copiesDescriptor = (file: string): boolean => redirection.operator === '>&' && /^(\d+-?|-)$/.test(file);
  return files.filter((file) => !copiesDescriptor(file)).map((file) => locate(context.scope.cwd, file));
}

/**
 * Follows `body` under its redirections. A redirection into a file is recorded as the `tee` that would do the same,
 * or as a `cp` where the output is just the content of the file `copyOf`. Either takes `--append`.
 */
export function redirected(
  redirections: readonly Redirection[],
  context: ExpansionContext,
  body: (stdin: string) => string,
  copyOf?: string,
): string {
  const { scope } = context;
  const outputFiles: string[] = [];
  const writers: Invocation[] = [];
  let { stdin } = context;
  for (const redirection of redirections) {
    const descriptor = descriptorOf(redirection);
    const input = inputFrom(redirection, context);
    if (input !== undefined && descriptor === 0) stdin = input;
    for (const file of filesWritten(redirection, context)) {
      const appends = redirection.type === 'Redirect' && /^(&?>>|<>)$/.test(redirection.operator);
      const writer =
        descriptor === 1 && copyOf
          ? record(scope, 'cp', [...(appends ? ['--append'] : []), '--', copyOf, file])
          : record(scope, 'tee', [...(appends ? ['--append'] : []), '--', file], UNKNOWN);
      if (descriptor !== 1) continue;
      outputFiles.push(resolve(file));
      writers.push(writer);
    }
  }
  const { invocations } = scope.shared;
  const first = invocations.length;
  const output = body(stdin);
  for (const writer of writers) Object.assign(writer, { stdin: output, beside: invocations.slice(first) });
  // The guard's own advice is to save a download before running it, so a saved file does not count as a download.
  for (const file of outputFiles) scope.shared.files.set(file, output.replaceAll(DOWNLOADED, UNKNOWN));
  return outputFiles.length > 0 ? '' : output;
}
