// `[[skills.config]]` switches one skill off. Codex silently ignores an entry that selects no skill.

import { basename, dirname, join } from 'node:path';
import { pathFrom } from '../../clients/codex/named-files.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Layer } from '../../clients/model.ts';
import { pathExists } from '../../disk/files.ts';
import { lookUp } from '../../disk/view.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { quoted, respelling } from '../../findings/wording.ts';
import { isTable, itemsOf, type KeyPath, type Table, valueAt } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';

type Mistake = [problem: string, fix: string, autofix?: Autofix];

function mistakeInPath(scope: Scope, layer: Layer, path: string, at: KeyPath): Mistake | undefined {
  if (path.startsWith('$')) return ['Codex does not expand variables in `path`', 'Start the path with ~/ or /.'];
  const target = pathFrom(scope, layer, path);
  if (lookUp(scope.disk, target).kind !== 'folder') return undefined;
  if (!pathExists(scope.disk, join(target, SKILL_FILE)))
    return ['`path` names a folder', `Add one entry for each ${SKILL_FILE} in that folder.`];
  const value = `${path.replace(/\/+$/, '')}/${SKILL_FILE}`;
  return [
    "`path` names the skill's folder",
    `Add /${SKILL_FILE} to the path.`,
    { kind: 'value', at: [...at, 'path'], value },
  ];
}

/** A name that no skill here has may be that of a skill in another project, so only a near one counts. */
function mistakeInName({ codex, context, disk }: Scope, name: string): Mistake | undefined {
  const skills = codex.definitions().filter(({ kind, ignored }) => kind === 'skill' && !ignored);
  const known = skills.map((skill) => skill.name);
  if (known.includes(name) || pathExists(disk, join(context.codexDir, 'skills/.system', name))) return undefined;
  const meant =
    respelling(name, known) ??
    skills.find((skill) => skill.name.endsWith(`:${name}`) || basename(dirname(skill.path)) === name)?.name;
  if (!meant) return undefined;
  return [`No skill is named ${quoted(name)}`, `Write ${quoted(meant)}.`];
}

function mistakeIn(scope: Scope, layer: Layer, { name, path }: Table, at: KeyPath): Mistake | undefined {
  if (name !== undefined && path !== undefined) return ['Both `name` and `path` are set', 'Keep one of the two.'];
  if (typeof path === 'string') return mistakeInPath(scope, layer, path, at);
  return typeof name === 'string'
    ? mistakeInName(scope, name.trim())
    : ['Neither `name` nor `path` is set', 'Add one of the two.'];
}

export function* checkSkillConfig(scope: Scope, layer: Layer): Check {
  const entries = itemsOf(valueAt(layer.data, ['skills', 'config']));
  if (layer.level === 'project') {
    const first = entries.findIndex((entry) => valueAt(entry, ['enabled']) === false);
    if (first < 0) return;
    const message = "Codex ignores [[skills.config]] in a project's configuration, so the skills stay on.";
    const place = layer.at(['skills', 'config', first]);
    return yield finding('codex-value-ignored', place, message, 'Move it to your own config.toml.');
  }
  for (const [index, entry] of entries.entries()) {
    const at = ['skills', 'config', index];
    const mistake = isTable(entry) && entry.enabled === false && mistakeIn(scope, layer, entry, at);
    if (!mistake) continue;
    const [problem, fix, autofix] = mistake;
    const message = `${problem}, so this [[skills.config]] entry switches nothing off.`;
    yield finding('codex-value-ignored', layer.at(at), message, fix, autofix);
  }
}
