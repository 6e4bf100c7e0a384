// Protection that the user has set up, and that is off.

import { join } from 'node:path';
import { matchesPath } from '../../clients/claude/permissions/paths.ts';
import { SANDBOX_PROGRAMS } from '../../clients/claude/policy.ts';
import { PROJECT_FOLDERS } from '../../clients/files.ts';
import { fileText, readFolder } from '../../disk/files.ts';
import { findProgram } from '../../disk/programs.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, quoted } from '../../findings/wording.ts';
import { appliesInProject } from '../layers.ts';
import type { Scope } from '../scope.ts';

const IGNORE_FILE = '.claudeignore';
const MOST_COMPARED = 200;

/** Some people have a hook that reads the file. */
function hasHookForIt({ claude, disk }: Scope): boolean {
  const commands = claude
    .hooks()
    .flatMap(({ event, handler }) => (event === 'PreToolUse' ? JSON.stringify(handler) : []));
  const scripts = claude
    .folders()
    .flatMap(({ path }) => readFolder(disk, join(path, 'hooks')).entries)
    .filter(({ name }) => commands.some((command) => command.includes(name)));
  const texts = [...commands, ...scripts.map(({ path }) => fileText(disk, path) ?? '')];
  return texts.some((text) => /claude[-_]?ignore/i.test(text));
}

export function* checkIgnoreFiles(scope: Scope): Check {
  const { claude, context, disk, projectDirs, withHome } = scope;
  const own = withHome ? [context.home, context.claudeDir] : [];
  for (const folder of new Set([...own, ...projectDirs.flatMap((one) => [one, join(one, PROJECT_FOLDERS.claude)])])) {
    const path = join(folder, IGNORE_FILE);
    const patterns = fileText(disk, path)?.match(/^[^\s#!].*/gm);
    if (!patterns || hasHookForIt(scope)) continue;
    const denials = claude.rules().filter((rule) => {
      return rule.list === 'deny' && rule.text.startsWith('Read(') && !rule.ignored && appliesInProject(rule.layer);
    });
    const base = projectDirs.includes(folder) ? folder : scope.root;
    const isDenied = (pattern: string): boolean => {
      const sample = join(base, pattern.replace(/\/$/, '/x').replace(/\*+/g, 'x'));
      return denials.some((rule) => matchesPath({ ...scope, folder: base }, rule, sample));
    };
    const open = patterns
      .slice(0, MOST_COMPARED)
      .map((line) => line.trim())
      .find((pattern) => !isDenied(pattern));
    if (open === undefined) continue;
    const message = `Claude Code does not support ${IGNORE_FILE}, so it still reads what this file lists, such as ${quoted(open)}.`;
    const fix = 'Write each pattern as a `Read(…)` rule in `permissions.deny`.';
    yield finding('file-ignored', { path }, message, fix);
  }
}

export function* checkSandbox({ claude, context, withHome, root }: Scope): Check {
  const key = ['sandbox', 'enabled'];
  const enabled = withHome && context.platform === 'linux' ? claude.value(key) : undefined;
  if (enabled?.value !== true) return;
  const missing = Object.entries(SANDBOX_PROGRAMS).flatMap(([program, pathKey]) =>
    claude.value(['sandbox', pathKey]) || findProgram(context.env, program, root) ? [] : program,
  );
  if (missing.length === 0) return;
  const isRequired = claude.value(['sandbox', 'failIfUnavailable'])?.value === true;
  const loss = isRequired ? 'Claude Code does not start' : 'every command runs outside the sandbox';
  const message = `The sandbox needs ${listed(missing.map(quoted))}, which this machine lacks. So ${loss}.`;
  yield finding(
    'sandbox-unavailable',
    enabled.layer.at(key),
    message,
    'Install the packages `bubblewrap` and `socat`.',
  );
}
