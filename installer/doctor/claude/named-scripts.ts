// A script that a skill or a command tells the model to run, and that is not there. Prose also names scripts as
// examples and as things to write, so only a path that can mean one place is judged.

import { basename, dirname, join } from 'node:path';
import type { Definition } from '../../clients/model.ts';
import { pathExists, realOf } from '../../disk/files.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { ancestry, isInside } from '../../paths.ts';
import { isGenerated } from '../files.ts';
import { placeInBody } from '../markdown.ts';
import type { Scope } from '../scope.ts';

const ENDING = /\.(?:sh|bash|py|[cm]?[jt]s|rb|pl)\b/;
/** After an interpreter, at the start of a line of code, or in backticks after "run". */
const RUN =
  /(?:\b(?:(?:ba|z)?sh|source|python3?|node|bun|tsx|ruby|perl|(?:uv|bun|deno) run)(?: -[\w-]+)* +|^[ \t]*(?:\$ )?|(?:\b(?:[Rr]un|[Ee]xecute|[Cc]all)[\w :]{0,20}|!)`)"?((?:~|\$\{?[A-Z_]+\}?|\{baseDir\}|\.|\.claude|scripts)"?)\/([\w./-]+\.(?:sh|bash|py|[cm]?[jt]s|rb|pl))(?![\w./*-])/gm;
const PLACEHOLDER =
  /\b(?:my|your|example|sample|foo|some|name|xxx|path\/to)[\w-]*[./]|(?:^|\/)(?:script|hook|helper|tool|test)\.\w+$|\.\.\./i;
/** Near one of these, the script may be missing, or is yet to be made. */
const HEDGE =
  /\b(?:if|when|unless|exists?|e\.g|examples?|such as|like|optional\w*|create\w*|write|generate\w*|save|never|don't|do not|wrong|bad|instead)\b|\|\||\[ -[fxe] /i;

/** Each place that the path could mean. None, where that depends on the project that it is used in. */
function placesOf(
  { context, disk, root, withHome }: Scope,
  { path, folder }: Definition,
  start: string,
  rest: string,
): string[] {
  const name = start.replace(/[${}"]/g, '');
  const project = folder.level === 'project' && !folder.plugin ? [dirname(folder.path), root] : [];
  if (name === '~' || name === 'HOME')
    return withHome && /^\.(?:claude|agents|codex)\//.test(rest) ? [join(context.home, rest)] : [];
  if (name === 'CLAUDE_PLUGIN_ROOT') return folder.plugin ? [join(folder.path, rest)] : [];
  const relative = name === '.claude' || name === 'scripts' ? `${name}/${rest}` : rest;
  if (name === 'CLAUDE_PROJECT_DIR' || (relative.startsWith('.claude/') && name.startsWith('.')))
    return project.map((one) => join(one, relative));
  if (basename(path) !== 'SKILL.md' || !['.', 'scripts', 'baseDir', 'SKILL_DIR'].includes(name)) return [];
  // A skill with a scripts folder of its own means that one, unless a folder above it or the project has the file.
  if (!relative.startsWith('scripts/') || !pathExists(disk, join(dirname(path), 'scripts'))) return [];
  return [...ancestry(dirname(path)), ...ancestry(dirname(realOf(disk, path))), root].map((one) => join(one, relative));
}

export function* checkNamedScripts(scope: Scope, file: Definition): Check {
  const { body, kind } = file;
  if (!ENDING.test(body)) return;
  for (const match of body.matchAll(RUN)) {
    const [whole, start = '', rest = ''] = match;
    const places = PLACEHOLDER.test(rest) ? [] : placesOf(scope, file, start, rest);
    if (places.length === 0 || places.some((place) => pathExists(scope.disk, place))) continue;
    const end = body.indexOf('\n', match.index + whole.length);
    const line = body.slice(body.lastIndexOf('\n', match.index) + 1, end === -1 ? undefined : end);
    const mentions = body.split('\n').filter((one) => one.includes(basename(rest)));
    if (
      [line, ...mentions].some(
        (one) =>
          HEDGE.test(one.replaceAll(rest, '')) ||
          (/(?:>|chmod \S+|cp \S+) *\S*\//.test(one) && !one.includes(whole.trim())),
      )
    )
      continue;
    if (isInside(scope.root, places[0] ?? '') && isGenerated(scope, places[0] ?? '')) continue;
    const message = `The ${kind} tells the model to run ${quoted(`${start.replace('"', '')}/${rest}`)}, which does not exist.`;
    yield finding(
      'prompt-script-missing',
      placeInBody(file, match.index),
      message,
      'Add the script, or correct the path.',
    );
    return;
  }
}
