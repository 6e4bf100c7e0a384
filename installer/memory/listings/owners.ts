// Whose each listed skill and agent is, which decides how the user switches it off.
import type { Listed, ListedSkill, Listing } from '../../clients/listing.ts';
import { groupBy } from '../../group-by.ts';
import { ancestry } from '../../paths.ts';

/** What dotrig has installed at a path. */
export interface Installed {
  item: string;
  /** `builtin`, `kit`, or the name of a source. */
  source: string;
}

export type InstalledAt = (path: string) => Installed | undefined;

export interface Owner {
  kind: 'builtin' | 'kit' | 'source' | 'plugin' | 'project' | 'user' | 'managed' | 'bundled';
  /** A source's or a plugin's name, and otherwise the kind. */
  name: string;
  /** Set for what dotrig has installed. */
  item?: string;
}

/** All that one owner has in a listing. */
export interface Share {
  owner: Owner;
  skills: ListedSkill[];
  agents: Listed[];
}

export function ownerOf({ file }: Listed, installedAt: InstalledAt): Owner {
  if (!file) return { kind: 'bundled', name: 'bundled' };
  const { level, plugin } = file.folder;
  const installed = level === 'user' ? ancestry(file.path).map(installedAt).find(Boolean) : undefined;
  if (installed) {
    const { item, source } = installed;
    return { kind: source === 'builtin' || source === 'kit' ? source : 'source', name: source, item };
  }
  if (plugin) return { kind: 'plugin', name: plugin };
  const kind = level === 'user' || level === 'project' ? level : 'managed';
  return { kind, name: kind };
}

export function sharesOf({ skills, agents }: Listing, installedAt: InstalledAt): Share[] {
  const owned = [
    ...skills.map((skill) => ({ owner: ownerOf(skill, installedAt), skills: [skill], agents: [] })),
    ...agents.map((agent) => ({ owner: ownerOf(agent, installedAt), skills: [], agents: [agent] })),
  ];
  return [...groupBy(owned, ({ owner }) => `${owner.kind} ${owner.name}`).values()].map((alike) => ({
    owner: alike[0].owner,
    skills: alike.flatMap((one) => one.skills),
    agents: alike.flatMap((one) => one.agents),
  }));
}

const TITLES: Record<Owner['kind'], string> = {
  builtin: 'the built-in kit',
  kit: 'your kit',
  source: 'the source',
  plugin: 'the plugin',
  project: 'the project',
  user: 'your own files',
  managed: "an administrator's files",
  bundled: "the client's own",
};

/** The owner as a phrase for a sentence, such as "the plugin pdf". */
export function ownerTitle({ kind, name }: Owner): string {
  return kind === 'source' || kind === 'plugin' ? `${TITLES[kind]} ${name}` : TITLES[kind];
}
