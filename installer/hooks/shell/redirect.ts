import { resolve } from 'node:path';
import type { Redirection } from 'unbash';
import { type ExpansionContext, expandHereDoc, expandText, expandWord } from './expand.ts';
import { DOWNLOADED, locate, UNKNOWN } from './marks.ts';
import { contentOf } from './output.ts';
import { record } from './scope.ts';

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
 * or as a `cp` where the output is just the content of the file `copyOf`.
 */
export function redirected(
  redirections: readonly Redirection[],
  context: ExpansionContext,
  body: (stdin: string) => string,
  copyOf?: string,
): string {
  const { scope } = context;
  const outputFiles: string[] = [];
  let { stdin } = context;
  for (const redirection of redirections) {
    const descriptor = descriptorOf(redirection);
    const input = inputFrom(redirection, context);
    if (input !== undefined && descriptor === 0) stdin = input;
    for (const file of filesWritten(redirection, context)) {
      if (descriptor === 1) outputFiles.push(resolve(file));
      if (descriptor === 1 && copyOf) record(scope, 'cp', ['--', copyOf, file]);
      else record(scope, 'tee', ['--', file]);
    }
  }
  const output = body(stdin);
  // Saving a download first is just what the guard asks for, so it is not followed into the file.
  for (const file of outputFiles) scope.session.files.set(file, output.replaceAll(DOWNLOADED, UNKNOWN));
  return outputFiles.length > 0 ? '' : output;
}
