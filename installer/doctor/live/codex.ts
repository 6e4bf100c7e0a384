import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { CODEX } from '../../clients/codex/client.ts';
import { isOffered } from '../../clients/codex/definitions.ts';
import { stateKeyOf } from '../../clients/codex/hook-table.ts';
import { trustHash } from '../../clients/codex/hooks.ts';
import { codexPatch, driveCodex } from '../../clients/driver/codex.ts';
import { CODEX_CONFIG_FILE, CODEX_HOOKS } from '../../clients/files.ts';
import type { Hook } from '../../clients/model.ts';
import { CODEX_OUTWARD_KEYS } from '../../clients/outward-keys.ts';
import { fileText } from '../../disk/files.ts';
import { entriesOf, type Table } from '../../formats/config.ts';
import { isLoaded } from '../../memory/visit.ts';
import { copyInstructions, copyScripts, isGuardCommand, PROBE_FILES, type Stage, textOf, without } from './stage.ts';
import type { Expected, Trial } from './trial.ts';

const PARTS = [CODEX_HOOKS, ...CODEX.parts.map(({ part }) => part), 'dotrig'];
/** How much of a file has to be in the request for it to count as arrived. */
const SAMPLE_LENGTH = 200;

function harmless(data: Table): Table {
  // Codex refuses a legacy profile by its name, so the values in it are not needed.
  const profiles = Object.fromEntries(entriesOf(data.profiles).map(([name]) => [name, {}]));
  return { ...without(data, CODEX_OUTWARD_KEYS), profiles };
}

/** Those in the user's own file whose command is one of the built-in kit's. */
function isDotrigs({ examination: { scope } }: Stage, hook: Hook): boolean {
  const kit = readFileSync(join(scope.context.packageDir, 'codex', CODEX_HOOKS), 'utf8');
  const isUsers = hook.file.path === join(scope.context.codexDir, CODEX_HOOKS);
  return isUsers && kit.includes(`"command": ${JSON.stringify(hook.handler.command)}`);
}

function trustedInCopy(stage: Stage): Hook[] {
  const hooks = stage.examination.hooks.codex?.map(({ hook }) => hook) ?? [];
  return hooks.filter((hook) => !hook.ignored || isDotrigs(stage, hook));
}

/** The user's config.toml, with its trust carried over to the paths of the copy. */
function copiedUserConfig(stage: Stage, data: Table): Table {
  const { mirror, examination } = stage;
  const state = trustedInCopy(stage).map((hook) => [
    mirror.pathOf(stateKeyOf(examination.scope, hook)),
    { trusted_hash: trustHash(hook.event, hook.matcher, hook.handler) },
  ]);
  return {
    ...harmless(data),
    projects: Object.fromEntries(entriesOf(data.projects).map(([folder, entry]) => [mirror.pathOf(folder), entry])),
    hooks: { ...Object.fromEntries(entriesOf(data.hooks)), state: Object.fromEntries(state) },
  };
}

function copyConfiguration(stage: Stage): void {
  const { mirror, examination } = stage;
  const { scope, memory, hooks } = examination;
  const layers = scope.codex.layers();
  const user = layers.find(({ level }) => level === 'user');
  const isUnparsable = user?.unreadable && user.unreadable.why !== 'dangling';
  mirror.replace(
    join(scope.context.codexDir, CODEX_CONFIG_FILE),
    isUnparsable ? 'the original is not valid TOML' : stringify(copiedUserConfig(stage, user?.data ?? {})),
  );
  for (const { path, data } of layers.filter(({ level, unreadable }) => level === 'project' && !unreadable)) {
    mirror.replace(path, stringify(harmless(data)));
  }
  for (const { path } of scope.codex.skillFolders()) for (const part of PARTS) mirror.copy(join(path, part));
  copyInstructions(stage, memory?.codex.visits);
  copyScripts(stage, hooks.codex);
}

function compare({ examination: { scope, memory } }: Stage, sent: string): Expected[] {
  const { codex, disk, withHome } = scope;
  const definitions = codex.definitions().flatMap((definition): Expected | [] => {
    const { kind, name, path, ignored } = definition;
    // Without home, the copy trusts no project.
    if (ignored || (kind === 'agent' && !withHome)) return [];
    if (kind === 'agent') return { kind: 'agents', name, path, arrived: sent.includes(`\n${name}: {`) };
    const arrived = sent.includes(`- ${name}:`) || sent.includes(`:${name}:`);
    return isOffered(disk, definition) ? { kind: 'skills', name, path, arrived } : [];
  });
  const instructions = (memory?.codex.visits.filter(isLoaded) ?? []).map(
    ({ path, cutAt = SAMPLE_LENGTH }): Expected => {
      const sample = (fileText(disk, path) ?? '').slice(0, Math.min(cutAt / 4, SAMPLE_LENGTH)).trim();
      return { kind: 'instructions', name: path, path, arrived: sent.includes(sample) };
    },
  );
  return [...definitions, ...instructions];
}

export async function tryCodex(stage: Stage): Promise<Trial> {
  copyConfiguration(stage);
  const calls = Object.values(PROBE_FILES).map((name) =>
    codexPatch(`*** Begin Patch\n*** Add File: ${name}\n+PROBE=1\n*** End Patch`),
  );
  // The stand-in asks for those two files and nothing else. Codex's sandbox cannot start everywhere, as in a container.
  const args = ['--skip-git-repo-check', '--sandbox', 'danger-full-access'];
  const run = await driveCodex(stage.launch, { args, calls });
  const guard = trustedInCopy(stage).find(({ handler }) => isGuardCommand(handler.command));
  return {
    outcome: run,
    requests: run.requests.length,
    expected: compare(stage, textOf(run.requests[0])),
    unexpected: [],
    guard: guard && { path: guard.file.path, pending: guard.ignored !== undefined },
  };
}
