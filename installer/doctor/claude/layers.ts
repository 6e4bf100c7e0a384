// Claude Code's settings files: which there are, and which of them it takes.

import { dirname, join, resolve } from 'node:path';
import { GATE_EVENTS } from '../../clients/claude/hooks.ts';
import { CLAUDE_SETTINGS } from '../../clients/claude/schema.ts';
import { LOCAL_SETTINGS, MAIN_CONFIG } from '../../clients/files.ts';
import { entriesOf, isTable, itemsOf, type KeyPath, type Table, type Value, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, readJson } from '../document.ts';
import { linkTarget, listFolder, realPath, statOf } from '../files.ts';
import { projectFolders, type Scope } from '../scope.ts';
import { compareWithShape, type Mismatch } from '../shapes.ts';
import type { Hook } from '../wiring/hooks-table.ts';
import { keyName, listed } from '../wording.ts';
import { readHooks } from './hooks.ts';
import { checkKeys } from './keys.ts';

type LayerKind = 'user' | 'project' | 'local' | 'managed';

export interface Layer {
  kind: LayerKind;
  document: Document;
  hooks: Hook[];
  /** False when the client ignores the whole file. */
  applies: boolean;
}

export interface Settings {
  /** The lowest first. */
  layers: Layer[];
  /** The folder that the project's settings are for. */
  projectDir: string;
}

function wholeFileLoss(data: Table): string {
  const denials = itemsOf(valueAt(data, ['permissions', 'deny'])).length;
  const hooks = entriesOf(data.hooks).flatMap(([, groups]) => itemsOf(groups)).length;
  const stakes = [denials && plural(denials, 'deny rule'), hooks && plural(hooks, 'hook')].filter(
    (stake) => stake !== 0,
  );
  const verb = denials + hooks === 1 ? 'is' : 'are';
  return `Claude Code ignores this whole file${stakes.length > 0 ? `, and your ${listed(stakes)} ${verb} off` : ''}`;
}

/** The client would rather drop the file than run without a guard that it finds astray. */
function* strayGates(value: Value | undefined, path: KeyPath): Generator<Mismatch> {
  for (const [key, inner] of entriesOf(value)) {
    const here = [...path, key];
    const inPlace = path.length === 1 && path[0] === 'hooks';
    if (!GATE_EVENTS.includes(key)) yield* strayGates(inner, here);
    else if (!inPlace && itemsOf(inner).some(isTable)) {
      const problem = `${keyName(here)} does not stand directly under the top-level \`hooks\``;
      yield { path: here, problem, fix: 'Move it there.' };
    }
  }
}

function* readLayer(kind: LayerKind, path: string): Check<Layer[]> {
  const document = yield* readJson(path, { code: 'settings-syntax', loss: wholeFileLoss });
  return document ? [yield* judgeLayer(kind, document)] : [];
}

export function* judgeLayer(kind: LayerKind, document: Document): Check<Layer> {
  const { mismatches, unknownKeys } = compareWithShape(document.data, CLAUDE_SETTINGS);
  const strays = [...strayGates(document.data, [])];
  const { hooks, fatal } = yield* readHooks(document);
  // What an administrator's file loses to one bad value has not been observed, so it is not claimed.
  const loss = kind === 'managed' ? 'Claude Code rejects it' : wholeFileLoss(document.data);
  for (const [code, faults] of [
    ['settings-value', mismatches],
    ['hook-malformed', [...strays, ...fatal]],
  ] as const) {
    for (const { path: at, problem, fix } of faults)
      yield finding(code, document.at(at), `${problem}. So ${loss}.`, fix);
  }
  yield* checkKeys(
    kind,
    document,
    unknownKeys.filter(({ key }) => !strays.some((stray) => stray.path.includes(key))),
  );
  return { kind, document, hooks, applies: !document.broken && mismatches.length + strays.length + fatal.length === 0 };
}

function* checkLinkChain(path: string): Check {
  const target = linkTarget(path);
  if (target === undefined || !statOf(path)) return;
  const middle = resolve(realPath(dirname(path)), target);
  if (linkTarget(middle) === undefined) return;
  const message =
    'It links to another link. When Claude Code saves a setting, it turns that second link into a plain file, and the real file goes stale.';
  yield finding('settings-link-chain', { path }, message, 'Link straight to the real file.');
}

function* managedFiles(folder: string): Check<string[]> {
  const dropIns = yield* listFolder(join(folder, 'managed-settings.d'), 'its settings are not checked');
  const named = dropIns.filter(({ name }) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(folder, 'managed-settings.json'), ...named.map(({ path }) => path)];
}

export function* readSettings(scope: Scope): Check<Settings> {
  const { claudeDir, realHome } = scope.context;
  const folders = projectFolders(scope, '.claude', claudeDir);
  const nearest = (name: string): string[] =>
    folders
      .map((folder) => join(folder, name))
      .filter((path) => statOf(path) || linkTarget(path))
      .slice(0, 1);
  const [project] = nearest(MAIN_CONFIG.claude);
  const files: [LayerKind, string[]][] = [
    ['project', nearest(MAIN_CONFIG.claude)],
    ['local', nearest(LOCAL_SETTINGS)],
  ];
  if (scope.withHome) {
    yield* checkLinkChain(join(claudeDir, MAIN_CONFIG.claude));
    files.unshift(['user', [join(claudeDir, MAIN_CONFIG.claude)]]);
    if (realPath(scope.dir) === realHome) files.push(['local', [join(scope.dir, '.claude', LOCAL_SETTINGS)]]);
    files.push(['managed', yield* managedFiles(scope.managedDir)]);
  }

  const layers: Layer[] = [];
  for (const [kind, paths] of files) for (const path of paths) layers.push(...(yield* readLayer(kind, path)));
  const projectDir = project ? dirname(dirname(project)) : scope.dir;
  if (project && projectDir !== scope.dir) {
    const message = 'Claude Code reads this file only when it starts in that folder, not in a folder below it.';
    yield finding('settings-value-ignored', { path: project }, message, 'Start it there.');
  }
  return { layers, projectDir };
}

/** The layer whose value is in force. */
export function winnerOf({ layers }: Settings, path: KeyPath): Layer | undefined {
  return layers.findLast(({ applies, document }) => applies && valueAt(document.data, path) !== undefined);
}

export function effectiveValue(settings: Settings, path: KeyPath): Value | undefined {
  return valueAt(winnerOf(settings, path)?.document.data, path);
}
