// A repository's own hooks name their scripts from its root. In any other project they fail, and a failing hook can
// block every tool call.

import { join, normalize } from 'node:path';
import type { Definition } from '../clients/model.ts';
import { pathExists } from '../disk/files.ts';
import { isExecutable } from '../engine/entry.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { isTable, textsOf, valueAt } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';
import type { KitReading } from './items.ts';
import { SCRIPT } from './layout.ts';
import { isBuiltin, isFromSource } from './origin.ts';
import { describe, handlerOf, hooksAmong, type Setting, shellCommandOf } from './setting.ts';

const PROJECT_ROOT = String.raw`(?:\$\{?CLAUDE_PROJECT_DIR(?::-[^}]*)?\}?|\$\(git rev-parse --show-toplevel\)|\$\{?PWD\}?|\$\(pwd\))["']*/`;
const FROM_ROOT = new RegExp(`${PROJECT_ROOT}["']?([\\w./-]+)`, 'g');
const RUNNERS = String.raw`(?:(?:\w+=\S*|uv|uvx|npx|run|exec|env|cd|source|\.|python[\d.]*|node|tsx|bun|deno|ruby|perl|(?:ba|z)?sh|-[\w-]+)\s+){0,8}`;
/** The program or script that a command starts. Other arguments may be relative to anything, so they do not count. */
const RELATIVE = new RegExp(String.raw`(?:^|[;&|(]|\b(?:then|do)\s)\s*${RUNNERS}["']?([\w.][\w./-]*)`, 'g');
const LEAVES_PROJECT = /\bcd\s+["']?(?!\$\{?CLAUDE_PROJECT_DIR|\$\(git rev-parse)[~/$]/;
const TEST = /(?:\[|\btest)\s+(?:!\s+)?-[defrx]\s+\S+/g;
const IN_CLIENT_FOLDER = /^\.(?:claude|codex)\//;

function commandLineOf(setting: Setting): string {
  const handler = handlerOf(setting);
  return (
    shellCommandOf(setting) ??
    textsOf([valueAt(handler, ['command']) ?? [], valueAt(handler, ['args']) ?? []].flat()).join(' ')
  );
}

/**
 * The script that ties a command to the repository at `folder`. The user's own kit may run whatever each project
 * keeps under `.claude/`, so there it counts only if the kit has that very file.
 */
function projectScriptOf(reading: KitReading, folder: string, command: string): string | undefined {
  const { disk, draft } = reading;
  const tested = command.match(TEST)?.join(' ') ?? '';
  const isTied = (path: string): boolean => {
    const place = join(folder, path);
    const isThere = pathExists(disk, place);
    const isProgram = SCRIPT.test(path) || /(?:^|\/)(?:hooks|bin|scripts)\/./.test(path);
    // A file that any project may have, such as .claude/settings.json, does not tie a hook to this one.
    if (IN_CLIENT_FOLDER.test(path))
      return (isThere && !/\.(?:jsonl?|md|toml|log|txt)$/.test(path)) || (isProgram && isFromSource(reading));
    return isThere && (isProgram || (path.includes('/') && isExecutable(draft.stat(place))));
  };
  const found = [...command.matchAll(FROM_ROOT), ...(LEAVES_PROJECT.test(command) ? [] : command.matchAll(RELATIVE))];
  const paths = found.map(([, path = '']) => normalize(path));
  return paths.find((path) => !path.startsWith('..') && !tested.includes(path) && isTied(path));
}

function projectHookFinding(path: string, what: readonly string[]): Finding {
  const message = `Left out: ${redact(what.join('; '))}. Such a hook looks for its script in the current project, and would fail in all your other projects.`;
  return finding(
    'kit-project-hook',
    { path },
    message,
    'Add the hook to the settings of a project that has the script.',
  );
}

/** The settings of the file at `path` that work in any project. A finding names the others. */
export function withoutProjectHooks<One extends Setting>(
  reading: KitReading,
  folder: string,
  path: string,
  settings: One[],
): One[] {
  const isTied = (setting: One): boolean => projectScriptOf(reading, folder, commandLineOf(setting)) !== undefined;
  const tied = isBuiltin(reading) ? [] : settings.filter(isTied);
  if (tied.length > 0) reading.findings.push(projectHookFinding(path, tied.map(describe)));
  return settings.filter((setting) => !tied.includes(setting));
}

/** An agent or a skill may have hooks in its frontmatter, which cannot be taken out of a linked file. */
export function hasProjectHook(
  reading: KitReading,
  folder: string,
  name: string,
  { fields, path }: Definition,
): boolean {
  const hooks = isTable(fields.hooks) ? hooksAmong([fields.hooks]) : [];
  const tied = hooks.filter((hook) => projectScriptOf(reading, folder, commandLineOf(hook)) !== undefined);
  const what = tied.map((hook) => `${name}, for its ${describe(hook)}`);
  if (what.length > 0) reading.findings.push(projectHookFinding(path, what));
  return what.length > 0;
}
