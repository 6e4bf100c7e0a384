// A script that a skill or a command tells the model to run, and that is not there. Prose also names scripts as
// examples and as things to write, so only a path whose possible places are all known is judged.

import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../clients/files.ts';
import { fieldText } from '../clients/listing.ts';
import type { Definition } from '../clients/model.ts';
import { pathExists, realOf } from '../disk/files.ts';
import { type Check, finding } from '../findings/finding.ts';
import { quoted } from '../findings/wording.ts';
import { lineStart } from '../formats/edit/text.ts';
import { isGenerated } from '../memory/awaits-setup.ts';
import { ancestry } from '../paths.ts';
import { fenceAround, placeInBody } from './markdown.ts';
import type { Scope } from './scope.ts';

const ENDING = /\.(?:sh|bash|py|[cm]?[jt]s|rb|pl)\b/;
/** After an interpreter, at the start of a line of code, or in backticks after "run". */
const RUN =
  /(?:\b(?:(?:ba|z)?sh|source|python3?|node|bun|tsx|ruby|perl|(?:uv|bun|deno) run)(?: -[\w-]+)* +|^[ \t]*(?:\$ )?|(?:\b(?:[Rr]un|[Ee]xecute|[Cc]all|[Uu]s(?:e|ing))[\w :]{0,20}|!)`)"?((?:~|\$\{?[A-Z_]+\}?|\{baseDir\}|<skill[\w-]*>|\.|\.(?:claude|agents|codex)|scripts)"?)\/([\w./-]+\.(?:sh|bash|py|[cm]?[jt]s|rb|pl))(?![\w./*-])/gm;
const PLACEHOLDER =
  /\b(?:my|your|example|sample|foo|some|name|xxx|path\/to)[\w-]*[./]|(?:^|\/)(?:script|hook|helper|tool|test)\.\w+$|\.\.\./i;
/** After one of these, a line may name a script as an example. */
const HEDGE =
  /\b(?:if|when|unless|e\.g|examples?|such as|like|create\w*|write|generate\w*|save|never|don't|do not|wrong|bad|instead)\b/i;
/** A block in one of these languages is an example of a file, and no step to take. */
const SHOWS_A_FILE = /^(?:jsonc?|ya?ml|toml|markdown|md)$/;
/** Before a script's name, these show that it is yet to be made. */
const MAKES = /(?:>|\b(?:chmod|cp|mv|ln|tee|curl)\b.*|\b(?:create|write|generate|save|add)\b[\w :]{0,40}) *\S*$/i;
const MAY_BE_ABSENT = /\b(?:exists?|present|available|missing|optional\w*)\b|\|\||\[ -[fxe] /i;
/** Past this a prompt is a catalog of scripts. */
const MOST_CHECKED = 100;

const CLIENT_FOLDER = /^\.(?:claude|agents|codex)\//;
const SKILL_FOLDER = /^(?:baseDir|SKILL_(?:DIR|ROOT|PATH)|<skill.*)$/;

/** A skill says in these words that scripts come with it. */
const BRINGS_SCRIPTS =
  /\]\((?:\.\/)?scripts\/|\b(?:bundled|included|provided|helper|skill's(?: own)?) `?scripts?\b|^#+ (?:bundled |available |helper )?scripts\s*$|\b(?:this|the) skill(?:'s)? (?:directory|folder)/im;
/** And in these, that a relative path starts somewhere else. */
const CHANGES_FOLDER =
  /\bcd +\S|--(?:directory|cwd)\b|\b(?:docker|podman|compose|kubectl) (?:exec|run)\b|\b(?:from|in|inside|under) (?:the )?`[\w.-]+\/[\w./-]*`(?<!\.\w+`|scripts\/`)/i;
const FROM_PROJECT_ROOT = /\b(?:repo(?:sitory)?|project|workspace)(?:'s)? root\b|\broot of (?:the|your|this)\b/i;
const PROJECT = /(?<![<\w-])(?:(?:mono)?repo(?:s|sitory|sitories)?|projects?|codebase|checkout)(?![\w>-])/i;
/** What projects keep in a scripts folder of their own. */
const PROJECT_TASK =
  /^(?:run[-_])?(?:build|tests?|lint|check|verify|format|fmt|deploy|release|publish|bump|setup|bootstrap|install|dev|start|ci|migrate|seed|db)(?:[-_./]|$)/;
/** How far before a script the text may say whose it is. */
const LEAD_IN = 300;

/** Whether a script that is written as `scripts/…` has to lie in the skill's folder or in this project. */
function isExpectedHere({ disk }: Scope, skill: Definition, script: string, match: RegExpExecArray): boolean {
  const { path, body, fields, folder } = skill;
  const around =
    body.slice(Math.max(0, match.index - LEAD_IN), match.index) + body.slice(match.index).split('\n', 1).join();
  if (CHANGES_FOLDER.test(around)) return false;
  if (folder.level === 'project' && !folder.plugin) return true;
  if (FROM_PROJECT_ROOT.test(around)) return false;
  if (pathExists(disk, join(dirname(path), 'scripts')) || BRINGS_SCRIPTS.test(body)) return true;
  // Any other skill is used in many projects, and may mean the script of whichever has one.
  const speaksOfProject = FROM_PROJECT_ROOT.test(body) || PROJECT.test(`${fieldText(fields.description)} ${around}`);
  return !speaksOfProject && match[1] !== '.' && !PROJECT_TASK.test(script);
}

/** Each file that the path could mean. Empty if that depends on the project in which the prompt is used. */
function placesOf(scope: Scope, file: Definition, match: RegExpExecArray): string[] {
  const { context, disk, root, withHome } = scope;
  const { path, folder } = file;
  const [, start = '', rest = ''] = match;
  const name = start.replace(/[${}"]/g, '');
  if (name === '~' || name === 'HOME') return withHome && CLIENT_FOLDER.test(rest) ? [join(context.home, rest)] : [];
  if (name === 'CLAUDE_PLUGIN_ROOT') return folder.plugin ? [join(folder.path, rest)] : [];
  const isRelative = /^(?:\.|scripts$)/.test(name);
  const relative = isRelative ? join(name, rest) : rest;
  const project = folder.level === 'project' && !folder.plugin ? [dirname(folder.path), root] : [];
  if (name === 'CLAUDE_PROJECT_DIR' || (isRelative && CLIENT_FOLDER.test(relative)))
    return project.map((one) => join(one, relative));
  if (basename(path) !== SKILL_FILE) return [];
  const isOwn = isRelative
    ? relative.startsWith('scripts/') && isExpectedHere(scope, file, relative.slice('scripts/'.length), match)
    : SKILL_FOLDER.test(name);
  const folders = isOwn
    ? [...ancestry(dirname(path)), ...ancestry(dirname(realOf(disk, path))), scope.folder, root]
    : [];
  return folders.map((one) => join(one, relative));
}

/** Whether a line that names the script allows for its absence, or makes it. */
function isProvidedFor(lines: readonly string[], script: string): boolean {
  const name = basename(script);
  return lines.some((line) => {
    const offset = line.indexOf(name);
    return (
      offset !== -1 &&
      (MAY_BE_ABSENT.test(line.replaceAll(script, '')) || MAKES.test(line.slice(0, offset).slice(-200)))
    );
  });
}

export function* checkNamedScripts(scope: Scope, file: Definition): Check {
  const { body, kind } = file;
  const named = (ENDING.test(body) ? [...body.matchAll(RUN)].slice(0, MOST_CHECKED) : []).map((match) => {
    const [, start = '', rest = ''] = match;
    const places = PLACEHOLDER.test(rest) ? [] : placesOf(scope, file, match);
    return { match, start, rest, places, exists: places.some((place) => pathExists(scope.disk, place)) };
  });
  // A second path to a script that is there is for another way to install it.
  const found = new Set(named.filter(({ exists }) => exists).map(({ rest }) => basename(rest)));
  for (const { match, start, rest, places } of named) {
    if (!places[0] || found.has(basename(rest))) continue;
    if (HEDGE.test(body.slice(lineStart(body, match.index), match.index))) continue;
    if (isProvidedFor(body.split('\n'), rest) || isGenerated(scope, places[0])) continue;
    if (SHOWS_A_FILE.test(fenceAround(body, match.index)?.[1] ?? '')) continue;
    const message = `The ${kind} tells the model to run ${quoted(`${start.replace('"', '')}/${rest}`)}, which does not exist.`;
    const mayBeProjects = start === 'scripts' && !pathExists(scope.disk, join(dirname(file.path), start));
    const fix = mayBeProjects
      ? "Copy the skill's scripts/ folder too. If the script belongs to the project, say so in the skill."
      : 'Add the script, or correct the path.';
    yield finding('prompt-script-missing', placeInBody(file, match.index), message, fix);
    return;
  }
}
