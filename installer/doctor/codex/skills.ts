import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../../clients/files.ts';
import { type Frontmatter, readFrontmatter } from '../../formats/frontmatter.ts';
import { contractHome } from '../../paths.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { type Entry, readText, realPath, walkFiles } from '../files.ts';
import { PROBLEMS } from '../markdown.ts';
import { projectFolders, type Scope } from '../scope.ts';
import { quoted } from '../wording.ts';

export interface CodexSkill {
  name: string;
  path: string;
  inProject: boolean;
  /** False for one that only runs when the user names it. */
  offered: boolean;
}

const LOSS = 'Codex skips the skill';
const MAX_NAME_LENGTH = 64;
const FENCED = /^---[ \t]*\r?\n([\s\S]*?)^---[ \t]*\r?$/m;
/** YAML that Claude Code repairs and Codex does not. */
const STRICTER: [RegExp, problem: string, fix: string][] = [
  [/^\t/m, 'is indented with a tab', 'Indent with spaces.'],
  [/^[\w-]+:[ \t]+\*/m, 'has a value that starts with *', 'Put the value in double quotes.'],
  [/^(name|description):[\s\S]*^\1:/m, 'repeats a key', 'Keep one of the two.'],
];

/** Codex takes fences by the line, so three dashes inside a value are text to it. */
function readLikeCodex(text: string): Frontmatter {
  const fenced = FENCED.exec(text);
  return readFrontmatter(fenced?.index === 0 ? `---\n${fenced[1]?.replaceAll('---', '–––')}---\n` : text);
}

function whyNotLoaded(
  text: string,
  { fields, raw = '', problem }: Frontmatter,
): [problem: string, fix: string] | undefined {
  if (text.startsWith('\uFEFF')) return ['It starts with a byte order mark', 'Save it without one.'];
  const stricter = STRICTER.find(([pattern]) => pattern.test(raw));
  const [what, fix] = problem ? PROBLEMS[problem.kind] : (stricter?.slice(1) ?? []);
  if (typeof what === 'string' && typeof fix === 'string') return [`The frontmatter ${what}`, fix];
  if ((fields.description ?? '') === '') return ['It has no `description`', 'Add `description:` to its frontmatter.'];
  if (typeof fields.description === 'object')
    return ['Its `description` is not text', 'Put the value in double quotes.'];
  const isTooLong = typeof fields.name === 'string' && fields.name.length > MAX_NAME_LENGTH;
  return isTooLong ? [`Its name has more than ${MAX_NAME_LENGTH} characters`, 'Shorten it.'] : undefined;
}

function* checkClaudeHabits(path: string, text: string, wantsExplicit: boolean): Check {
  if (wantsExplicit) {
    const message = 'Codex ignores `disable-model-invocation`, so its model may start this skill by itself.';
    const fix = "Set `policy.allow_implicit_invocation: false` in the skill's agents/openai.yaml.";
    yield finding('codex-value-ignored', { path }, message, fix);
  }
  // A skill that speaks of Codex is taken to tell it what to do instead.
  if (/\bCodex\b/.test(text)) return;
  if (text.includes('${CLAUDE_SKILL_DIR}')) {
    const message = 'Codex leaves ${CLAUDE_SKILL_DIR} as it is, so the paths that start with it lead nowhere.';
    yield finding('codex-value-ignored', { path }, message, 'Give paths relative to SKILL.md.');
  } else if (text.includes('$ARGUMENTS')) {
    yield finding(
      'placeholder-literal',
      { path },
      'Codex leaves $ARGUMENTS as it is.',
      "Refer to the user's request instead.",
    );
  }
}

function* readSkill({ path, isLink }: Entry, inProject: boolean): Check<CodexSkill | undefined> {
  if (isLink) {
    const message = `SKILL.md is a link, so ${LOSS} without a word.`;
    yield finding('codex-needs-real-file', { path }, message, 'Link the whole folder instead.');
    return undefined;
  }
  const text = yield* readText(path, LOSS);
  if (text === undefined) return undefined;
  const frontmatter = readLikeCodex(text);
  const [problem, fix] = whyNotLoaded(text, frontmatter) ?? [];
  if (fix) {
    const place = { path, line: frontmatter.problem?.line ?? 1 };
    yield finding(
      'skill-not-loaded',
      place,
      `${problem}, so ${LOSS}.`,
      fix,
      text.startsWith('\uFEFF') ? { kind: 'byte-order-mark' } : undefined,
    );
    return undefined;
  }
  const { name, 'disable-model-invocation': explicitOnly } = frontmatter.fields;
  const policy = quietly(readText(join(dirname(path), 'agents', 'openai.yaml'), '')) ?? '';
  const offered = !/allow_implicit_invocation:\s*false/.test(policy);
  yield* checkClaudeHabits(path, text, explicitOnly === true && offered);
  return { name: typeof name === 'string' && name ? name : basename(dirname(path)), path, inProject, offered };
}

function* skillFiles(root: string): Check<Entry[]> {
  const files = yield* walkFiles(root, LOSS, ({ name }) => !name.startsWith('.'));
  const skills = files.filter(({ name }) => name === SKILL_FILE);
  const folders = new Set(skills.map(({ path }) => dirname(path)));
  for (const { name, path } of files) {
    const isFlat =
      dirname(path) === root && name.endsWith('.md') && !/^(?:readme|skill|agents|claude)\.md$/i.test(name);
    if (folders.has(dirname(path)) || !(isFlat || name.toLowerCase() === 'skill.md')) continue;
    const message = 'Codex loads a skill only from a file named SKILL.md.';
    yield finding('skill-not-loaded', { path }, message, isFlat ? 'Move it to NAME/SKILL.md.' : 'Rename it.');
  }
  return skills;
}

export function* checkCodexSkills(scope: Scope): Check<CodexSkill[]> {
  const { home, codexDir } = scope.context;
  const shared = join(home, '.agents');
  const own = scope.withHome ? [shared, codexDir] : [];
  const folders = [...own, ...projectFolders(scope, '.agents', shared), ...projectFolders(scope, '.codex', codexDir)];
  const byName = new Map<string, CodexSkill>();
  const seen = new Set<string>();
  for (const folder of folders) {
    for (const entry of yield* skillFiles(join(folder, 'skills'))) {
      const real = realPath(dirname(entry.path));
      const skill = seen.has(real) ? undefined : yield* readSkill(entry, !own.includes(folder));
      seen.add(real);
      if (!skill) continue;
      const first = byName.get(skill.name);
      if (!first) byName.set(skill.name, skill);
      else if (first.inProject === skill.inProject) {
        const message = `${contractHome(home, first.path)} is also named ${quoted(skill.name)}, and Codex lists both.`;
        yield finding(
          'codex-skill-duplicate',
          { path: skill.path },
          message,
          'Remove one, or make it a link to the other folder.',
        );
      }
    }
  }
  return [...byName.values()];
}
