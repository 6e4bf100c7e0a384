// One folder of a project, as each client would find it in a fresh checkout that held no counterparts.
import { basename, dirname, join } from 'node:path';
import { LOCAL_SETTINGS, PROJECT_SERVERS, SKILL_FILE } from '../../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../../clients/ids.ts';
import type { Definition, DefinitionKind } from '../../clients/model.ts';
import { loadSetup, type Setup } from '../../clients/setup.ts';
import { startAt } from '../../clients/start.ts';
import type { Context } from '../../context.ts';
import { pathExists } from '../../disk/files.ts';
import type { Draft } from '../../engine/draft.ts';
import type { ProjectConfig } from '../../options/project.ts';
import { ancestry, isInside } from '../../paths.ts';
import type { IgnoreTest } from '../../source-folders/ignored.ts';

/** What every step of sharing works on. */
export interface Sharing {
  context: Context;
  draft: Draft;
  config: ProjectConfig;
  /** The root of the repository. Nothing outside it is copied into a counterpart, or written. */
  top: string;
  ignoredOf: IgnoreTest;
  /** Whether to write copies instead of links. */
  copy: boolean;
}

export interface SharedFolder extends Sharing {
  path: string;
  setup: Setup;
  /** The originals that teammates would not have, each with the reason. */
  uncommitted: Map<string, string>;
  /** Picks the paths that teammates would not have, each with the reason. Call it before the draft changes them. */
  uncommittable: (paths: readonly string[]) => Map<string, string>;
}

/** git refuses a path behind a link or in a submodule, so it is asked about that link or submodule instead. */
function pathForGit({ draft, top }: Sharing, path: string): string {
  const above = ancestry(dirname(path)).filter((folder) => folder !== top && isInside(top, folder));
  const isBarrier = (folder: string): boolean =>
    draft.stat(folder).kind === 'link' || draft.stat(join(folder, '.git')).kind !== 'absent';
  return above.findLast(isBarrier) ?? path;
}

function uncommittable(sharing: Sharing, paths: readonly string[]): Map<string, string> {
  const { draft, top, ignoredOf } = sharing;
  const inside = paths.filter((path) => isInside(top, draft.resolve(path)));
  const asked = new Map(
    inside.map((path) => [path, [path, draft.resolve(path)].map((one) => pathForGit(sharing, one))]),
  );
  const ignored = ignoredOf([...new Set([...asked.values()].flat())]);
  return new Map(
    paths.flatMap((path): [string, string][] => {
      if (!asked.has(path)) return [[path, 'leads out of the project']];
      return asked.get(path)?.some((one) => ignored.has(one)) ? [[path, 'is ignored by git']] : [];
    }),
  );
}

/** The definitions in the folder itself, without those of a folder above it or of a plugin. */
function definitionsAt(setup: Setup, client: ClientId): Definition[] {
  return setup[client]
    .definitions()
    .filter(({ kind, folder }) => kind !== 'style' && !folder.plugin && dirname(folder.path) === setup.folder)
    .filter(({ ignored }) => !ignored);
}

/** `places` are those of the counterparts that an earlier run made. */
export function openSharedFolder(sharing: Sharing, path: string, places: readonly string[]): SharedFolder {
  const made = new Set(places);
  const disk = sharing.draft.view((located) => made.has(located) || basename(located) === LOCAL_SETTINGS);
  const setup = loadSetup(startAt(sharing.context, path, { disk, withHome: false }));
  const originals = CLIENT_IDS.flatMap((client) => definitionsAt(setup, client)).map((one) => one.path);
  const servers = [join(path, PROJECT_SERVERS)].filter((file) => pathExists(disk, file));
  const reasons = new Map<string, string | undefined>();
  const askOnce: SharedFolder['uncommittable'] = (paths) => {
    const unknown = paths.filter((one) => !reasons.has(one));
    const found = uncommittable(sharing, unknown);
    for (const one of unknown) reasons.set(one, found.get(one));
    return new Map(paths.flatMap((one) => [reasons.get(one) ?? []].flat().map((why) => [one, why])));
  };
  // Ask about most paths at once, so that git starts only a few times.
  const skills = originals.filter((file) => basename(file) === SKILL_FILE).map(dirname);
  askOnce([
    ...originals,
    ...servers,
    ...skills.flatMap((skill) => sharing.draft.list(skill).map((name) => join(skill, name))),
  ]);
  return { ...sharing, path, setup, uncommitted: askOnce([...originals, ...servers]), uncommittable: askOnce };
}

export function definedIn({ setup, uncommitted }: SharedFolder, client: ClientId, kind: DefinitionKind): Definition[] {
  return definitionsAt(setup, client).filter((one) => one.kind === kind && !uncommitted.has(one.path));
}
