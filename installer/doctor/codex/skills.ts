import { basename, dirname } from 'node:path';
import { PLUGIN_ROOT } from '../../clients/claude/plugins.ts';
import { isOnlyOnRequest } from '../../clients/claude/skill-overrides.ts';
import { allowsImplicitUse, MOST_SKILL_FOLDERS, type SkillRoot, walkSkills } from '../../clients/codex/definitions.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Definition } from '../../clients/model.ts';
import { isAdministrators } from '../../clients/policy.ts';
import { pathExists, realOf } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { type Autofix, type Check, type Finding, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { listed, quoted } from '../../findings/wording.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import { contractHome } from '../../paths.ts';
import { describeField } from '../definitions.ts';
import { checkContents } from '../files.ts';
import { PROBLEMS } from '../markdown.ts';
import { checkNamedScripts } from '../named-scripts.ts';
import type { Scope } from '../scope.ts';

const LOSS = 'Codex skips the skill';

/** A skill on writing plugins shows the variable too, but before paths that its own plugin lacks. */
function usesPluginRoot(disk: FileView, { text, folder }: Definition): boolean {
  const after = folder.plugin ? text.split(PLUGIN_ROOT).slice(1) : [];
  const paths = after.flatMap((rest) => /^\/[\w./-]+\.\w+/.exec(rest)?.[0] ?? []);
  return paths.some((path) => pathExists(disk, folder.path + path));
}

function* checkClaudeOnlyFeatures(disk: FileView, skill: Definition): Check {
  const { path, text } = skill;
  if (isOnlyOnRequest(skill) && allowsImplicitUse(disk, skill)) {
    const message = 'Codex ignores `disable-model-invocation`, so its model may start this skill by itself.';
    const fix = "Set `policy.allow_implicit_invocation: false` in the skill's agents/openai.yaml.";
    yield finding('codex-value-ignored', { path }, message, fix);
  }
  // A skill that speaks of Codex is taken to tell it what to do instead.
  if (/\bCodex\b/.test(text)) return;
  const folder = text.includes('${CLAUDE_SKILL_DIR}')
    ? '${CLAUDE_SKILL_DIR}'
    : usesPluginRoot(disk, skill) && PLUGIN_ROOT;
  if (folder) {
    const message = `Codex does not replace ${folder}, so it cannot find the files whose paths start with that variable.`;
    yield finding('codex-value-ignored', { path }, message, 'Give paths relative to SKILL.md.');
  } else if (text.includes('$ARGUMENTS')) {
    const fix = "Refer to the user's request instead.";
    yield finding(
      'placeholder-literal',
      { path },
      'Codex does not replace $ARGUMENTS, so its model sees that literal text.',
      fix,
    );
  }
}

/** Faults that affect either client. If Claude Code loads the same file, its checks have reported them. */
function* checkFile(scope: Scope, skill: Definition): Check {
  const { claude, disk } = scope;
  const { path, unreadable } = skill;
  const [found] = unreadable ? [unreadableFinding(path, unreadable, LOSS)] : checkNamedScripts(scope, skill);
  if (found && !claude.definitions().some((one) => realOf(disk, one.path) === realOf(disk, path))) yield found;
}

function* checkSkill(scope: Scope, skill: Definition): Check {
  const { path, ignored, unreadable } = skill;
  const notLoaded = (problem: string, fix: string, autofix?: Autofix): Finding =>
    finding('skill-not-loaded', { path, line: skill.problem?.line ?? 1 }, `${problem}, so ${LOSS}.`, fix, autofix);
  if (ignored?.why === 'link') {
    const message = `SKILL.md is a link, so ${LOSS} silently.`;
    yield finding('codex-needs-real-file', { path }, message, 'Link the whole folder instead.');
  } else if (unreadable) yield* checkFile(scope, skill);
  else if (ignored?.why === 'byte-order-mark') {
    yield notLoaded('The file starts with a byte order mark', 'Save it as UTF-8 without the mark.', {
      kind: 'byte-order-mark',
    });
  } else if (ignored?.why === 'frontmatter') {
    yield notLoaded(`The frontmatter ${PROBLEMS[ignored.problem][0]}`, PROBLEMS[ignored.problem][1]);
  } else if (ignored?.why === 'bad-field') yield notLoaded(...describeField(ignored));
  else {
    yield* checkClaudeOnlyFeatures(scope.disk, skill);
    yield* checkFile(scope, skill);
  }
}

function* checkSkillsFolder(disk: FileView, skills: SkillRoot): Check {
  const root = skills.path;
  const { entries, problems } = walkSkills(disk, skills);
  if (problems.some(({ problem }) => problem.why === 'too-many-folders')) {
    const message = `Codex searches only the first ${grouped(MOST_SKILL_FOLDERS)} folders here, and misses any skill that lies deeper.`;
    yield finding(
      'codex-skill-search-cut',
      { path: root },
      message,
      'Move large folders, such as node_modules, elsewhere.',
    );
  }
  // No file of a package was meant to be a skill.
  const isOwn = ({ path }: { path: string }): boolean => !path.includes('/node_modules/', root.length);
  const unreadable = problems.filter((one) => isOwn(one) && one.problem.why !== 'too-many-folders');
  const files = yield* checkContents({ entries: entries.filter(isOwn), problems: unreadable }, root, LOSS);
  const skillFolders = new Set(files.filter(({ name }) => name === SKILL_FILE).map(({ path }) => dirname(path)));
  for (const { name, path } of files) {
    const isFlat =
      dirname(path) === root && name.endsWith('.md') && !/^(?:readme|skill|agents|claude)\.md$/i.test(name);
    if (skillFolders.has(dirname(path)) || !(isFlat || name.toLowerCase() === 'skill.md')) continue;
    const message = 'Codex loads a skill only from a file named SKILL.md.';
    yield finding(
      'skill-not-loaded',
      { path },
      message,
      isFlat ? 'Move it to NAME/SKILL.md.' : 'Rename it to SKILL.md.',
    );
  }
}

/** A skill counts as seen by Claude Code if it has that file, or anything of that name. */
function* checkOnlyCodex({ claude, context, disk }: Scope, skills: readonly Definition[]): Check {
  const own = skills.filter(({ folder }) => !folder.plugin && !isAdministrators(folder));
  if (own.length === 0 || !claude.folders().some((one) => !isAdministrators(one) && pathExists(disk, one.path))) return;
  const bare = (name: string): string => name.slice(name.lastIndexOf(':') + 1);
  const seen = new Set(
    claude
      .definitions()
      .flatMap(({ name, alias = name, path }) => [
        bare(name),
        name.replaceAll(':', '-'),
        bare(alias),
        realOf(disk, path),
      ]),
  );
  const isSeen = ({ name, path }: Definition): boolean =>
    [bare(name), basename(dirname(path)), realOf(disk, path)].some((one) => seen.has(one));
  const unseen = own.filter((skill) => !isSeen(skill));
  const [first] = unseen;
  if (!first) return;
  const message = `Only Codex can see ${plural(unseen.length, 'skill')}: ${listed(unseen.map(({ name }) => quoted(name)))}.`;
  const folder = first.folder.level === 'user' ? contractHome(context.home, context.claudeDir) : '.claude';
  yield finding(
    'codex-only-skill',
    { path: first.path },
    message,
    `To share one, link its folder into ${folder}/skills.`,
  );
}

export function* checkCodexSkills(scope: Scope): Check {
  const { codex, context, disk } = scope;
  for (const root of codex.skillRoots()) yield* checkSkillsFolder(disk, root);
  const skills = codex.definitions().filter(({ kind }) => kind === 'skill');
  for (const skill of skills) yield* checkSkill(scope, skill);
  const loaded = skills.filter(({ ignored }) => !ignored);
  yield* checkOnlyCodex(scope, loaded);
  for (const [first, ...others] of groupBy(loaded, ({ name, folder }) => `${folder.level} ${name}`).values()) {
    for (const { path } of others) {
      const message = `${contractHome(context.home, first.path)} is also named ${quoted(first.name)}, and Codex lists both.`;
      yield finding('codex-skill-duplicate', { path }, message, 'Remove one, or make it a link to the other folder.');
    }
  }
}
