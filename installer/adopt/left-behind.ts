// Findings for what `adopt` cannot take, and for what another machine would lack.

import { join, relative } from 'node:path';
import { PROJECTS, projectServers } from '../clients/claude/project-servers.ts';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { NAMED_FILES } from '../clients/codex/named-files.ts';
import { CLAUDE_SETTINGS_FILE } from '../clients/files.ts';
import { isFolder } from '../disk/real.ts';
import { isTooLarge, readKeyFile, tooLarge } from '../engine/key-file.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { inConfigFile } from '../formats/config.ts';
import { findImports } from '../formats/imports.ts';
import { json } from '../formats/json.ts';
import { firstOf } from '../formats/printable.ts';
import { byGitStatus } from '../git.ts';
import { groupBy } from '../group-by.ts';
import { installFolders } from '../kit/layout.ts';
import { describe, isServer, type Setting, shellCommandOf } from '../kit/setting.ts';
import { ancestry, contractHome, expandHome, isInside } from '../paths.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { pathOf, recordPathIn } from '../targets/record.ts';
import { leaveBehind, type Scan } from './candidates.ts';
import { namesHome, portableSetting } from './home-paths.ts';
import { isUsers, type LocalFile, type LocalFiles, type MachineConfig } from './machine.ts';
import { holdsSecret } from './setting-secrets.ts';

const IN_HOME = /(?:~|\$HOME|\$\{HOME\})(?:\\?")?\/(?:\\?")?([^\s"'\\;|&)]+)/g;

export function noteUnadoptable(scan: Scan, owner: ClientFolder, { state, others }: LocalFiles): void {
  const { context, draft, root } = scan;
  if (state.length > 0)
    leaveBehind(
      scan,
      undefined,
      owner.path,
      state.join(', '),
      `These are ${owner.client.title}'s own machine state, such as history, logins and downloads. They keep working here.`,
    );
  const shown = (path: string): string =>
    isInside(owner.path, path) ? relative(owner.path, path) : contractHome(context.home, path);
  for (const [why, some] of groupBy(others, (one) => one.why)) {
    const isRepository = some.every(({ path }) => draft.stat(join(path, '.git')).kind !== 'absent');
    const fix = isRepository
      ? 'Clone each on the other machines, or pin it with `dotrig add URL`.'
      : 'If another machine needs any of them, copy it by hand.';
    const names = some.filter(({ path }) => draft.resolve(path) !== draft.resolve(root)).map(({ path }) => shown(path));
    if (names.length > 0) leaveBehind(scan, undefined, owner.path, `${names.join(', ')} (${why})`, fix);
  }
}

/** Claude Code keeps the servers of one project under that project's path, which no other machine has. */
export function noteProjectServers(scan: Scan, { client }: ClientFolder): void {
  const { context, draft } = scan;
  const path = client.stateFile?.(context);
  if (path === undefined) return;
  if (isTooLarge(path))
    return void scan.left.push({ id: 'mcp', finding: tooLarge(path, 'its MCP servers stay on this machine') });
  const data = inConfigFile(path, () => json.parse(readKeyFile(draft.resolve(path), PROJECTS)?.text ?? ''));
  const servers = projectServers(data).map(({ name, project }) => `${name} in ${contractHome(context.home, project)}`);
  const fix =
    "To keep one in its project's .mcp.json, add it again with `claude mcp add --scope project`. To have it everywhere, use `--scope user`, then adopt again.";
  if (servers.length > 0)
    leaveBehind(scan, 'mcp', path, `the MCP servers of single projects (${servers.join(', ')})`, fix);
}

/** A config file that is the kit's own goes to other machines as it is. */
export function noteUnportable(scan: Scan, { file, path, settings }: MachineConfig): void {
  const keysOf = (isFaulty: (setting: Setting) => boolean): string =>
    [...new Set(settings.filter(isFaulty).map(({ key }) => key.join('.')))].join(', ');
  const notes = [
    [
      'adopt-secret',
      keysOf(({ key, value }) => holdsSecret(key.at(-1), value)),
      'seems to hold a secret',
      'Take it out before you push.',
    ],
    [
      'adopt-left',
      keysOf((one) => namesHome(scan.context, describe(one))),
      "holds this machine's home path",
      'Write ~ or $HOME in its place.',
    ],
    [
      'adopt-clients',
      keysOf((one) => file === CLAUDE_SETTINGS_FILE && isServer(one)),
      'had no effect here, and is now installed as a server',
      'Remove it if you do not want it.',
    ],
  ] as const;
  for (const [code, keys, words, fix] of notes) {
    if (keys)
      scan.left.push({ finding: finding(code, { path }, `This is your kit's own file, and ${keys} ${words}.`, fix) });
  }
}

/** What the settings and instructions in the kit use from outside the clients' folders. */
export function outsideDependencies(
  { context, draft, root }: Scan,
  settings: readonly Setting[],
  locals: readonly LocalFile[],
): Finding[] {
  const isMarketplace = ({ key }: Setting): boolean => /marketplaces$/i.test(key[0] ?? '');
  const runs = (one: Setting): boolean =>
    shellCommandOf(one) !== undefined ||
    isServer(one) ||
    one.kind === 'hook' ||
    NAMED_FILES.includes(one.key.join('.')) ||
    isMarketplace(one) ||
    one.key[0] === 'notify';
  const pathsIn = (some: readonly Setting[]): string[] =>
    some
      .flatMap((one) => [...JSON.stringify(portableSetting(context, one).value).matchAll(IN_HOME)])
      .map(([, path = '']) => join(context.home, path));
  // Some users keep their own marketplace among the client's downloaded plugins, which `adopt` never takes.
  const isInState = (path: string): boolean =>
    ALL_CLIENTS.some((client) => client.isMachineState(relative(client.folder(context), path).replace(/\/.*/, '')));
  const amongState = pathsIn(settings.filter(isMarketplace)).filter(isInState);
  const imported = locals
    .filter(({ id, owner }) => owner.client.expandsImports && /^(?:instructions|rules\/)/.test(id))
    .flatMap(({ path }) => findImports(textAt(draft, path)).map((one) => expandHome(context.home, one.path)))
    .filter((path) => path.startsWith('/'));
  const folders = installFolders(context).map((folder) => contractHome(context.realHome, draft.locate(folder)));
  const outside = [...pathsIn(settings.filter(runs)), ...imported]
    .filter((path) => draft.stat(path).kind !== 'absent')
    .filter(
      (path) => amongState.includes(path) || !folders.some((one) => isInside(one, contractHome(context.home, path))),
    )
    .map((path) => contractHome(context.home, path));
  if (outside.length === 0) return [];
  const message = `Left on this machine: ${[...new Set(outside)].join(', ')}, which your settings or instructions use.`;
  return [
    finding(
      'adopt-left',
      { path: root },
      message,
      "Create the same paths on your other machines, or move the files into a client's folder and adopt again.",
    ),
  ];
}

const MOST_NAMED = 100;

/** git runs in `repository`, which for a new kit is a temporary folder. The names are relative to the repository. */
function splitByIgnored(
  { context, draft, root }: Scan,
  repository: string,
  paths: readonly string[],
): ReturnType<typeof byGitStatus> {
  // The kit's folder may not exist yet.
  const top = ancestry(repository).find(isFolder) ?? repository;
  const base = draft.resolve(repository === root ? top : root);
  const names = [...new Set(paths.filter((path) => isInside(base, path)).map((path) => relative(base, path)))];
  return byGitStatus(context, top, names);
}

/** Dotfiles often ignore all but a few files. */
export function ignoredByGit(scan: Scan, repository: string, paths: readonly string[]): Finding[] {
  const { ignored } = splitByIgnored(scan, repository, paths);
  const message = `git ignores these, so no other machine would get them: ${ignored.join(', ')}.`;
  const fix = 'Add them with `git add --force`, or change the ignore file.';
  return ignored.length > 0 ? [finding('adopt-ignored', { path: scan.root }, message, fix)] : [];
}

/** If the user links a folder such as ~/.claude/skills into the kit, what dotrig installs there lies in the kit too. */
export function installedInKit(scan: Scan, repository: string): Finding[] {
  const { draft, root, folders } = scan;
  const paths = folders.flatMap((owner) =>
    [...owner.previous.entries.keys()]
      .map((key) => pathOf(owner, key))
      .filter((path) => !isUsers(owner, path))
      .concat(owner.previous.entries.size > 0 ? recordPathIn(owner.path, owner.client.id) : [])
      .filter((path) => isInside(draft.resolve(root), draft.locate(path)))
      .map((path) => draft.locate(path)),
  );
  const { untracked } = splitByIgnored(scan, repository, paths);
  const message = `dotrig installed these for this machine, and your links put them inside the kit: ${firstOf(untracked, MOST_NAMED)}.`;
  const fix = 'Do not commit them. List them in .git/info/exclude or .gitignore.';
  return untracked.length > 0 ? [finding('adopt-left', { path: root }, message, fix)] : [];
}
