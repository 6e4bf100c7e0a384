// The text with which Codex lists one skill or agent, and their order.

import { dirname, resolve } from 'node:path';
import { realOf } from '../../disk/files.ts';
import { entriesOf, isTable, itemsOf, valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { SKILL_FILE } from '../files.ts';
import { fieldText, type Listed, type UnlistedSkill } from '../listing.ts';
import type { Definition, Level } from '../model.ts';
import type { Setup } from '../setup.ts';
import { allowsImplicitUse } from './definitions.ts';
import { BUNDLED_AGENTS_LISTED, BUNDLED_SKILLS_LISTED } from './listing-limits.ts';
import { numberedRoots } from './listing-roots.ts';

/** A skill before the budget is shared out. */
export interface Candidate extends Pick<Listed, 'name' | 'file'> {
  description: string;
  /** The path of its file as the listing shows it, such as `r0/pdf/SKILL.md`. */
  place: string;
}

const LEVELS: Level[] = ['system', 'project', 'user'];

function oneLine(value: unknown): string {
  // The reader of the frontmatter has masked the dashes.
  return String(value).replaceAll('–––', '---').trim().replace(/\s+/g, ' ');
}

/** The last entry of `[[skills.config]]` that names a skill decides. A project's entries are ignored. */
function switchedOff({ codex, context, disk }: Setup): (name: string, path?: string) => boolean {
  const entries = codex
    .layers()
    .filter(({ level, ignored }) => level === 'user' && (!ignored || ignored.why === 'bad-value'))
    .flatMap((layer) =>
      itemsOf(valueAt(layer.data, ['skills', 'config']))
        .filter(isTable)
        .map(({ name, path, enabled }) => {
          const named = typeof path === 'string' && resolve(dirname(layer.path), expandHome(context.home, path));
          return { name, real: named && realOf(disk, named), enabled };
        }),
    );
  return (name, path) =>
    entries.findLast((entry) => entry.name === name || (path && entry.real === realOf(disk, path)))?.enabled === false;
}

function inByteOrder(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** The bundled skills, then an administrator's, the project's and the user's, each by name. */
export function skillCandidates(setup: Setup): {
  candidates: Candidate[];
  unlisted: UnlistedSkill[];
  tableTokens: number;
} {
  const { codex, disk } = setup;
  const isOff = switchedOff(setup);
  const isFalse = (...key: string[]): boolean => codex.value(['skills', ...key])?.value === false;
  const hasBlock = !isFalse('include_instructions');
  const own: Definition[] = [];
  const unlisted: UnlistedSkill[] = [];
  for (const skill of codex.definitions().filter(({ kind, ignored }) => kind === 'skill' && !ignored)) {
    const [name, path] = [oneLine(skill.name), skill.path];
    if (!hasBlock || isOff(name, path)) unlisted.push({ name, path, why: 'switched-off' });
    else if (allowsImplicitUse(disk, skill)) own.push({ ...skill, name });
    else unlisted.push({ name, path, why: 'user-only' });
  }
  const bundled = Object.entries(BUNDLED_SKILLS_LISTED).filter(
    ([name]) => hasBlock && !isFalse('bundled', 'enabled') && !isOff(name),
  );
  const roots = numberedRoots(setup, own, bundled.length > 0);
  own.sort(
    (a, b) =>
      LEVELS.indexOf(a.folder.level) - LEVELS.indexOf(b.folder.level) ||
      inByteOrder(a.name, b.name) ||
      inByteOrder(a.path, b.path),
  );
  const candidates: Candidate[] = [
    // Only the length of their descriptions is known.
    ...bundled.map(([name, length]) => ({
      name,
      description: ' '.repeat(length),
      place: `${roots.bundled}/${name}/${SKILL_FILE}`,
    })),
    ...own.map((skill) => {
      const { name, path, folder, fields } = skill;
      return { name, file: { path, folder }, description: oneLine(fields.description), place: roots.placeOf(skill) };
    }),
  ];
  return { candidates, unlisted, tableTokens: roots.tokens };
}

function lockedSettings({ model, model_reasoning_effort: effort }: Definition['fields']): string {
  if (model && effort) {
    const both = `model is set to \`${fieldText(model)}\` and its reasoning effort is set to \`${fieldText(effort)}\``;
    return `\n- This role's ${both}. These settings cannot be changed.`;
  }
  const [what, value] = model ? ['model', model] : ['reasoning effort', effort];
  return value ? `\n- This role's ${what} is set to \`${fieldText(value)}\` and cannot be changed.` : '';
}

/** The roles in the `spawn_agent` tool: those in files, and those that a config file declares. */
export function agentsOf({ codex }: Setup): Listed[] {
  const defined = codex.definitions().filter(({ kind }) => kind === 'agent');
  if (codex.switches().some(({ off }) => off === 'agents')) return [];
  const declared = codex
    .layers()
    .flatMap(({ data, path, level, ignored }) =>
      entriesOf(ignored ? undefined : data.agents).flatMap(([name, role]) =>
        isTable(role) ? { name, path, folder: { level, path: dirname(path) }, fields: role } : [],
      ),
    );
  const roles = new Map([...declared, ...defined.filter(({ ignored }) => !ignored)].map((role) => [role.name, role]));
  const own = [...roles.values()].flatMap(({ name, path, folder, fields }): Listed | [] => {
    const description = fields.description ?? codex.value(['agents', name, 'description'])?.value;
    if (typeof description !== 'string') return [];
    const line = `${name}: {\n${description.trim()}${lockedSettings(fields)}\n}`;
    return { name, file: { path, folder }, line, characters: line.length };
  });
  const bundled = Object.entries(BUNDLED_AGENTS_LISTED).filter(([name]) => own.length > 0 && !roles.has(name));
  own.sort((a, b) => inByteOrder(a.name, b.name));
  return [...own, ...bundled.map(([name, characters]) => ({ name, characters }))];
}
