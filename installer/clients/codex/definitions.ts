// What Codex calls its subagents and skills, and why it drops one.

import { basename, dirname, join, resolve } from 'node:path';
import { type Contents, type FolderEntry, fileText, pathExists, realOf, walkFiles } from '../../disk/files.ts';
import { type FileView, linkAt } from '../../disk/view.ts';
import { BOM } from '../../formats/bom.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import { type Frontmatter, readFrontmatter } from '../../formats/frontmatter.ts';
import { ancestry, childPath } from '../../paths.ts';
import { MANIFEST } from '../claude/plugins.ts';
import { badTextField, NO_FOLDER, readMarkdown, withShadows } from '../definition.ts';
import { SKILL_FILE } from '../files.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, ConfigFolder, Definition, DefinitionKind, Ignored } from '../model.ts';
import { compareWithShape } from '../shape-check.ts';
import { CODEX_AGENT } from './schema.ts';

export const MAX_SKILL_NAME_LENGTH = 64;
const AGENT_FIELDS = ['name', 'description', 'developer_instructions'];
const FENCED = /^---[ \t]*\r?\n([\s\S]*?)^---[ \t]*\r?$/m;

/** YAML that Claude Code repairs and Codex does not. */
const STRICTER = [
  ['tab', /^\t/m],
  ['star', /^[\w-]+:[ \t]+\*/m],
  ['repeated-key', /^(name|description):[\s\S]*^\1:/m],
] as const;

/**
 * Codex accepts a fence only on a line of its own. Dashes inside a value are masked here, so that the shared reader
 * does not stop at them.
 */
function readLikeCodex(text: string): Frontmatter {
  const fenced = FENCED.exec(text);
  if (fenced?.index !== 0) return readFrontmatter(text);
  const body = text.slice(fenced[0].length).trimStart();
  return { ...readFrontmatter(`---\n${fenced[1]?.replaceAll('---', '–––')}---\n`), body };
}

function whySkillIsIgnored({ text, fields, raw = '', problem }: Frontmatter & { text: string }): Ignored | undefined {
  if (text.startsWith(BOM)) return { why: 'byte-order-mark' };
  const kind = problem?.kind ?? STRICTER.find(([, pattern]) => pattern.test(raw))?.[0];
  if (kind) return { why: 'frontmatter', problem: kind };
  // A number or a boolean passes for text.
  if (!['number', 'boolean', 'string'].includes(typeof fields.description) || fields.description === '') {
    return badTextField(fields, 'description');
  }
  const isTooLong = typeof fields.name === 'string' && fields.name.length > MAX_SKILL_NAME_LENGTH;
  return isTooLong ? { why: 'bad-field', key: 'name', problem: 'too-long' } : undefined;
}

/** Codex takes Claude Code's manifest where a plugin has none for Codex. */
export const CODEX_MANIFEST = '.codex-plugin/plugin.json';
export const SKILL_POLICY_FILE = 'agents/openai.yaml';

/** A skill whose real folder lies in a plugin has that plugin's name in front, however Codex came by it. */
export function manifestAbove(disk: FileView, skillFolder: string): string | undefined {
  const places = ancestry(realOf(disk, skillFolder)).flatMap((folder) =>
    [CODEX_MANIFEST, MANIFEST].map((name) => childPath(folder, name)),
  );
  return places.find((path) => pathExists(disk, path));
}

function prefixOf(disk: FileView, skillFolder: string): string {
  const path = manifestAbove(disk, skillFolder);
  const name = path === undefined ? undefined : readConfigFile(disk, 'claude-manifest', 'user', path)[0]?.data.name;
  return typeof name === 'string' ? `${name}:` : '';
}

function defineSkill(disk: FileView, folder: ConfigFolder, skillFolder: string): Definition[] {
  const path = childPath(skillFolder, SKILL_FILE);
  return readMarkdown(disk, path, readLikeCodex).map((file) => {
    const own = (typeof file.fields.name === 'string' && file.fields.name) || basename(skillFolder);
    const name = (folder.plugin ? `${folder.plugin}:` : prefixOf(disk, skillFolder)) + own;
    const ignored: Ignored | undefined = linkAt(disk, path)
      ? { why: 'link' }
      : (file.ignored ?? whySkillIsIgnored(file));
    return { ...file, kind: 'skill', name, folder, ignored };
  });
}

/** `declared` is the agent's name in a config file that declares it. Such an agent has its description there too. */
function defineAgent(disk: FileView, folder: ConfigFolder, path: string, declared?: string): Definition[] {
  return readConfigFile(disk, 'codex-agent', folder.level, path).map((file) => {
    const { text, data: fields } = file;
    const { mismatches, unknownKeys } = compareWithShape(fields, CODEX_AGENT);
    const missing = AGENT_FIELDS.filter((key) => !declared && !file.unreadable && (fields[key] ?? '') === '');
    const problems = [
      ...mismatches,
      ...missing.map((key) => ({ why: 'missing-key', path: [], key }) as const),
      ...unknownKeys.flatMap(({ path: at }) => (at.length === 1 ? ({ why: 'unknown-key', path: at } as const) : [])),
    ];
    const layer = layerOf(file, { faults: faultsOf(problems, 'file') });
    const name = typeof fields.name === 'string' ? fields.name : (declared ?? basename(path, '.toml'));
    return { kind: 'agent', name, folder, path, text, fields, body: '', raw: undefined, layer, ignored: layer.ignored };
  });
}

export function defineCodex(disk: FileView, kind: DefinitionKind, path: string): Definition[] {
  return (kind === 'skill' ? defineSkill : defineAgent)(disk, NO_FOLDER, path);
}

/** The innermost folder wins. */
export function codexAgents(disk: FileView, folders: ConfigFolder[], layers: ConfigFile[]): Definition[] {
  const roles = layers.flatMap(({ data, path }) =>
    entriesOf(data.agents).flatMap(([name, role]) => {
      const file = valueAt(role, ['config_file']);
      return typeof file === 'string' ? { name, file: resolve(dirname(path), file) } : [];
    }),
  );
  // The path may be spelt with ~, or through a link.
  const roleOf = (path: string): string | undefined =>
    (roles.find(({ file }) => file === path) ?? roles.find(({ file }) => basename(file) === basename(path)))?.name;
  const agents = folders.toReversed().flatMap((folder) => {
    const files = walkFiles(disk, childPath(folder.path, 'agents')).entries.filter(({ name }) =>
      name.endsWith('.toml'),
    );
    // Two agents in one folder clash even before the folder is trusted.
    const own = withShadows(files.flatMap(({ path }) => defineAgent(disk, folder, path, roleOf(path))));
    return own.map((one) =>
      one.ignored?.why === 'shadowed' ? one : { ...one, ignored: folder.ignored ?? one.ignored },
    );
  });
  return withShadows(agents);
}

/** A folder below which Codex looks for skills, and whose it is. */
export interface SkillRoot {
  folder: ConfigFolder;
  path: string;
}

/** The number of folder levels that Codex searches below a root. */
const DEEPEST_SKILL = 6;
/** The number of folders that Codex searches in one root, the shallowest first. Those in `node_modules` count too. */
export const MOST_SKILL_FOLDERS = 2000;

export function walkSkills(disk: FileView, root: SkillRoot): Contents {
  const depthOf = (path: string): number => path.slice(root.path.length + 1).split('/').length;
  const enters = ({ name, path }: FolderEntry): boolean => !name.startsWith('.') && depthOf(path) <= DEEPEST_SKILL;
  return walkFiles(disk, root.path, enters, { skipped: [], mostFolders: MOST_SKILL_FOLDERS });
}

/** Skills need no trust, and none hides another. Two links to one folder are one skill. */
export function codexSkills(disk: FileView, roots: readonly SkillRoot[]): Definition[] {
  const seen = new Set<string>();
  return roots.flatMap((root) =>
    walkSkills(disk, root).entries.flatMap(({ name, path }) => {
      const real = realOf(disk, dirname(path));
      if (name !== SKILL_FILE || seen.has(real)) return [];
      seen.add(real);
      return defineSkill(disk, root.folder, dirname(path));
    }),
  );
}

export function forbidsImplicitUse(policyFile: string): boolean {
  return /allow_implicit_invocation:\s*false/.test(policyFile);
}

/** False for a skill that runs only when the user names it. */
export function allowsImplicitUse(disk: FileView, { path }: Definition): boolean {
  return !forbidsImplicitUse(fileText(disk, join(dirname(path), SKILL_POLICY_FILE)) ?? '');
}
