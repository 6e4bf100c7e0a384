// A script that a skill or a command tells the model to run, and that is not there. Prose also names scripts as
// examples and as things to write, so only a path that can mean one place is judged.

import { basename, dirname, join } from 'node:path';
import type { Definition } from '../../clients/model.ts';
import { pathExists, realOf } from '../../disk/files.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { ancestry } from '../../paths.ts';
import { isGenerated } from '../files.ts';
import { fenceAround, placeInBody } from '../markdown.ts';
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
/** A block in one of these languages is an example of a file, and no step to take. */
const SHOWS_A_FILE = /^(?:jsonc?|ya?ml|toml|markdown|md)$/;
const MAKES = /(?:>|\b(?:chmod|cp|mv|ln|tee|curl)\b.*) *\S*$/;
/** Past this a prompt is a catalog of scripts. */
const MOST_JUDGED = 100;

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

/** Whether a line that names the script allows for its absence, or makes it. */
function isProvidedFor(lines: readonly string[], script: string): boolean {
  const name = basename(script);
  return lines.some((line) => {
    const offset = line.indexOf(name);
    return offset !== -1 && (HEDGE.test(line.replaceAll(script, '')) || MAKES.test(line.slice(0, offset).slice(-200)));
  });
}

export function* checkNamedScripts(scope: Scope, file: Definition): Check {
  const { body, kind } = file;
  for (const match of ENDING.test(body) ? [...body.matchAll(RUN)].slice(0, MOST_JUDGED) : []) {
    const [, start = '', rest = ''] = match;
    const places = PLACEHOLDER.test(rest) ? [] : placesOf(scope, file, start, rest);
    if (!places[0] || places.some((place) => pathExists(scope.disk, place))) continue;
    if (isProvidedFor(body.split('\n'), rest) || isGenerated(scope, places[0])) continue;
    if (SHOWS_A_FILE.test(fenceAround(body, match.index)?.[1] ?? '')) continue;
    const message = `The ${kind} tells the model to run ${quoted(`${start.replace('"', '')}/${rest}`)}, which does not exist.`;
    const fix = 'Add the script, or correct the path.';
    yield finding('prompt-script-missing', placeInBody(file, match.index), message, fix);
    return;
  }
}
