// Read and Edit rules. Their patterns are those of .gitignore, without regard to case.

import { dirname, relative, resolve } from 'node:path';
import { followLinks } from '../../../disk/real.ts';
import { textsOf, valueAt } from '../../../formats/config.ts';
import { testGlob } from '../../../formats/time-limit.ts';
import { contractHome, expandHome, isInside } from '../../../paths.ts';
import { names } from '../../shape.ts';
import type { Start } from '../../start.ts';
import type { ClaudeConfig } from '../client.ts';
import { type PermissionRule, parseRule } from '../rules.ts';
import { isWholeTool } from './patterns.ts';

/** The client asks before it changes one of these, or anything below one, whatever the rules allow. */
const PROTECTED_NAMES = names(`
  .git .claude .vscode .idea .husky .devcontainer .cargo .yarn .mvn .bashrc .bash_profile .zshrc .zshenv .zprofile
  .profile .envrc .gitconfig .gitmodules .npmrc .yarnrc.yml .ripgreprc .bazelrc .mcp.json .claude.json bunfig.toml
  lefthook.yml .pre-commit-config.yaml`);

export function isProtected(path: string): boolean {
  const steps = path.toLowerCase().replaceAll('/.claude/worktrees/', '/').split('/');
  return steps.some((name) => PROTECTED_NAMES.includes(name));
}

/** The folder that a pattern starts at, and the pattern from there. */
export function anchored(
  { context, folder }: Start,
  { layer, list }: PermissionRule,
  content: string,
): { base: string; pattern: string } {
  if (content.startsWith('//')) return { base: '/', pattern: content.slice(1) };
  if (content.startsWith('~/')) return { base: context.home, pattern: content.slice(1) };
  if (content.startsWith('/')) return { base: layer.level === 'user' ? dirname(layer.path) : folder, pattern: content };
  const pattern = content.replace(/^\.\//, '');
  // In a deny or ask rule, `name/**` matches at any depth.
  return { base: folder, pattern: list !== 'allow' && /^[^/]+\/\*\*$/.test(pattern) ? `**/${pattern}` : pattern };
}

/** The later rules in the same list that start with `!`. They take paths out of a relative pattern again. */
function exceptionsTo({ layer, path, text }: PermissionRule): string[] {
  const { tool } = parseRule(text);
  const later = textsOf(valueAt(layer.data, path.slice(0, -1))).slice(Number(path.at(-1)) + 1);
  return later.flatMap((one) => (one.startsWith(`${tool}(!`) ? (parseRule(one).content ?? []) : []));
}

export function matchesPath(start: Start, rule: PermissionRule, path: string): boolean {
  const { content } = parseRule(rule.text);
  if (isWholeTool(content)) return false;
  const { base, pattern } = anchored(start, rule, content);
  if (path === base || !isInside(base, path)) return false;
  const ignore = require('ignore') as typeof import('ignore');
  // `folder/**` covers the folder itself too.
  const patterns = ignore({ allowRelativePaths: true }).add([pattern.replace(/^\/?(.+)\/\*\*$/, '/$1')]);
  const below = relative(base, path);
  const test = (): boolean =>
    patterns.ignores(below) && (pattern.startsWith('/') || patterns.add(exceptionsTo(rule)).ignores(below));
  return testGlob(pattern, test);
}

/** A file that a call names. */
export interface NamedFile {
  path: string;
  /** `path`, and where it leads if that is elsewhere. */
  spellings: string[];
  isInWorkingFolder: boolean;
  /** The pattern for this file alone. */
  pattern: string;
}

export function namedFile(start: Start, claude: ClaudeConfig, name: string, cwd = start.folder): NamedFile {
  const { context, folder } = start;
  const located = (text: string, from: string): string => resolve(from, expandHome(context.home, text));
  const path = located(name, cwd);
  const spellings = [...new Set([path, followLinks(path)])];
  const added = claude
    .layers()
    .filter(({ ignored, level }) => !ignored && (level !== 'project' || claude.trusted()))
    .flatMap(({ data }) => textsOf(valueAt(data, ['permissions', 'additionalDirectories'])))
    .map((one) => located(one, folder));
  const working = [folder, ...added, ...added.map((one) => followLinks(one))];
  const fromRoot = contractHome(context.home, path).replace(/^\//, '//');
  const literal = isInside(folder, path) && path !== folder ? `./${relative(folder, path)}` : fromRoot;
  return {
    path,
    spellings,
    isInWorkingFolder: spellings.every((one) => working.some((top) => isInside(top, one))),
    pattern: literal.replace(/[*[\]]/g, '\\$&'),
  };
}

/** A deny or ask rule applies if it matches a link or its target. An allow rule has to match both. */
export function coversFile(start: Start, rule: PermissionRule, { spellings }: NamedFile): boolean {
  const matches = (path: string): boolean => matchesPath(start, rule, path);
  return rule.list === 'allow' ? spellings.every(matches) : spellings.some(matches);
}
