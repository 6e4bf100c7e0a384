// dotrig's own files on this machine.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { lastingNodePath } from '../disk/node.ts';
import { findProgram } from '../disk/programs.ts';
import { statOf } from '../disk/real.ts';
import { type Check, finding } from '../findings/finding.ts';
import { inspectInstall, REPAIRABLE } from '../targets/inspect.ts';

/** As the hook launchers do: the Node that ran the installer or took its place, and failing that one on PATH. */
function* checkNode(context: Context, clientDir: string): Check {
  const path = join(clientDir, 'dotrig', 'runtime', 'node-path');
  if (!statOf(path)?.isFile()) return;
  const recorded = readFileSync(path, 'utf8').trimEnd();
  const exists = (node: string): boolean => findProgram({ PATH: dirname(node) }, basename(node)) !== undefined;
  if ([recorded, lastingNodePath(recorded)].some(exists) || findProgram(context.env, 'node')) return;
  const message =
    "The Node.js that dotrig's hooks were set up with is gone, and there is none on PATH. Unless the hooks find another Node.js, the guard blocks every tool call.";
  yield finding(
    'node-unreachable',
    { path },
    message,
    'Run `dotrig install` to point the hooks at the current Node.js.',
  );
}

export function* checkOwnInstall(context: Context): Check {
  const inspection = inspectInstall(context);
  for (const found of inspection.findings) {
    yield REPAIRABLE.includes(found.code) ? { ...found, autofix: { kind: 'reinstall' } } : found;
  }
  for (const client of ALL_CLIENTS) yield* checkNode(context, client.folder(context));
  if (inspection.installed) return;
  const message = "dotrig's kit is not installed.";
  yield finding('not-installed', { path: context.claudeDir }, message, '`dotrig install` sets it up.');
}
