// One item of the kit's claude/, as targets for Codex. Where an item does not translate well, the user can write a version
// for Codex in their own kit, and is told so. They cannot in a source, so there it is converted as far as it goes.

import { basename, dirname, join } from 'node:path';
import { isOnlyOnRequest } from '../../clients/claude/skill-overrides.ts';
import { forbidsImplicitUse, MAX_SKILL_NAME_LENGTH, SKILL_POLICY_FILE } from '../../clients/codex/definitions.ts';
import { callNames, claimsName, nameKey } from '../../clients/definition.ts';
import type { Definition, DefinitionKind } from '../../clients/model.ts';
import { type Tree, textAt, treeOf } from '../../engine/tree.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import type { Frontmatter } from '../../formats/frontmatter.ts';
import {
  agentAsToml,
  asSkill,
  readsAlike,
  type Substitutions,
  skillLosses,
  takesPositionalArguments,
} from '../../kit/convert.ts';
import type { Item } from '../../kit/items.ts';
import { isBuiltin, isFromSource } from '../../kit/origin.ts';
import { type FolderPatch } from '../../kit/sources/plugin.ts';
import { type ClientFolder, previousAt } from '../client-folder.ts';
import type { Loss } from '../decision.ts';
import { stored, type Target, targetOf } from './target.ts';
import { patchedTree } from './trees.ts';

export interface Converted {
  files?: Target[];
  findings?: Finding[];
  losses?: Loss[];
}

/**
 * Every Codex of this user reads the shared folder, so it is for the usual CODEX_HOME alone. Where Claude Code reads it
 * too, a command made into a skill there would hide the command.
 */
export function skillPath(folder: ClientFolder, name: string): string {
  const { draft, context, client, strategy } = folder;
  const [shared, own] = [client.sharedFolder?.(context) ?? folder.path, folder.path].map((root) =>
    join(root, 'skills', name),
  ) as [string, string];
  if (strategy.adopts.has(own) || previousAt(folder, own)) return own;
  if (draft.resolve(dirname(shared)) === draft.resolve(join(context.claudeDir, 'skills'))) return own;
  const isAdopted = strategy.adopts.has(shared) || previousAt(folder, shared)?.adopted !== undefined;
  return isAdopted || draft.resolve(folder.path) === draft.resolve(join(context.home, '.codex')) ? shared : own;
}

/** `git-sync`, for `commands/git/sync.md` or `commands/git/sync/SKILL.md`. */
export function flatName({ id }: Item): string {
  return id.replace(/^[^/]*\/|(?<=^commands\/.+)\/SKILL$/g, '').replaceAll('/', '-');
}

function untranslated({ source }: Item, why: string): Finding {
  const fix = 'Write a Codex version under codex/ in your kit, if you want it there.';
  return finding('install-skipped', { path: source }, `Codex does not get this: ${why}.`, fix);
}

export function lossesOf({ id, origin }: Item, name: string, all: readonly string[]): Loss[] {
  return all.map((words) => ({ item: id, origin, name, words }));
}

export function generated(
  { id, origin, source }: Item,
  path: string,
  tree: Tree,
  kind: DefinitionKind,
  names: readonly string[],
): Target {
  return {
    item: id,
    path,
    origin,
    source,
    content: { kind: 'copy', tree, generated: true },
    names: () => names.map((name) => ({ key: nameKey(kind, name), isAlias: false })),
    label: () => ({ bulk: kind === 'skill' ? path : undefined }),
  };
}

export function convertAgent(
  folder: ClientFolder,
  item: Item,
  agent: Frontmatter,
  file = flatName(item),
  substitutions: Substitutions = {},
): Converted {
  const role = agentAsToml(agent, substitutions);
  if (!role) return { findings: [untranslated(item, 'it has no name or no description')] };
  const path = join(folder.path, 'agents', `${file}.toml`);
  return {
    files: [
      generated(item, path, treeOf(folder.draft.newFile(role.form)), 'agent', [
        substitutions.name ?? String(agent.fields.name),
      ]),
    ],
    losses: lossesOf(item, substitutions.name ?? item.id, role.losses),
  };
}

export function convertCommand(folder: ClientFolder, item: Item, command: Frontmatter): Converted {
  if (!isFromSource(item) && takesPositionalArguments(command))
    return { findings: [untranslated(item, 'it takes arguments by position or name')] };
  const name = flatName(item);
  const path = skillPath(folder, name);
  const tree = patchedTree(folder, path, undefined, { files: asSkill(name, command, {}) });
  const target = { ...generated(item, path, tree, 'skill', [name]), label: undefined };
  return {
    files: [{ ...target, content: stored(folder, item, join('skills', name), target.content) }],
    losses: lossesOf(item, item.id, skillLosses(command)),
  };
}

export function ownName({ fields, path }: Definition, fallback = basename(dirname(path))): string {
  return typeof fields.name === 'string' && fields.name !== '' && fields.name.length <= MAX_SKILL_NAME_LENGTH
    ? fields.name
    : fallback;
}

/** The files that have to differ for Codex. Undefined where it takes the skill as Claude Code does. */
export function rewritten(
  { draft }: Pick<ClientFolder, 'draft'>,
  skill: Definition,
  inCodex: Definition | undefined,
  name: string,
  substitutions: Substitutions,
): FolderPatch['files'] | undefined {
  const policy = isOnlyOnRequest(skill) ? textAt(draft, join(dirname(skill.path), SKILL_POLICY_FILE)) : '';
  const keepsLimit = !isOnlyOnRequest(skill) || forbidsImplicitUse(policy);
  const isAlike = !!inCodex && claimsName(inCodex) && keepsLimit && readsAlike(skill, substitutions);
  return isAlike || skill.unreadable ? undefined : asSkill(name, skill, substitutions, policy);
}

/** A copy has a real SKILL.md where the kit has a link. */
function isSkippedByCodex({ choices }: ClientFolder, item: Item): boolean {
  const [skill] = item.definitions('codex');
  return !!skill && !claimsName(skill) && !(skill.ignored?.why === 'link' && choices?.copy);
}

export function convertSkill(folder: ClientFolder, item: Item): Converted {
  if (!isFromSource(item) && isSkippedByCodex(folder, item)) {
    return {
      findings: [untranslated(item, 'Codex is stricter about SKILL.md than Claude Code, and would skip the skill')],
    };
  }
  const path = skillPath(folder, basename(item.name));
  const [inCodex] = item.definitions('codex');
  const skill = isBuiltin(item) ? undefined : item.definitions().find((one) => dirname(one.path) === item.source);
  const name = skill ? ownName(skill, basename(item.name)) : '';
  const files = skill && rewritten(folder, skill, inCodex, name, { skillFolder: path });
  const asItIs = (): Target => ({ ...targetOf(folder, item, path), names: () => callNames(item.definitions('codex')) });
  return {
    files: [
      files
        ? generated(
            item,
            path,
            patchedTree(folder, folder.draft.locate(path), item.source, {
              files,
              copied: item.needsCopy && [item.source],
            }),
            'skill',
            [name],
          )
        : asItIs(),
    ],
    losses: lossesOf(item, item.id, skill ? skillLosses(skill) : []),
  };
}
