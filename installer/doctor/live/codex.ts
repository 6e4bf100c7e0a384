import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'smol-toml';
import { CODEX } from '../../clients/codex/client.ts';
import { mergedAt } from '../../clients/codex/config.ts';
import { allowsImplicitUse, manifestAbove } from '../../clients/codex/definitions.ts';
import { trustHash } from '../../clients/codex/hooks.ts';
import { allowsFullAccess } from '../../clients/codex/policy.ts';
import { stateKeyOf } from '../../clients/codex/read-hooks.ts';
import { codexPatch, driveCodex } from '../../clients/driver/codex.ts';
import { CODEX_EXTERNAL_KEYS } from '../../clients/external-keys.ts';
import { CODEX_CONFIG_FILE, CODEX_HOOKS_FILE } from '../../clients/files.ts';
import type { Hook, Layer } from '../../clients/model.ts';
import { fileText } from '../../disk/files.ts';
import { asTable, entriesOf, type Table, without } from '../../formats/config.ts';
import { isLoaded } from '../../memory/visit.ts';
import { administratorsFiles } from '../policy.ts';
import { guardAmong } from './guard.ts';
import type { Expected, Trial } from './trial.ts';
import {
  copyInstructions,
  copyParts,
  copyScripts,
  PROBE_FILES,
  readyToLaunch,
  requestText,
  type TrialSetup,
} from './trial-setup.ts';

const PARTS = [CODEX_HOOKS_FILE, ...CODEX.parts.map(({ part }) => part), 'dotrig'];
/** How much of a file has to be in the request for it to count as arrived. */
const SAMPLE_LENGTH = 200;

function safeCopyOf(data: Table): Table {
  // Codex refuses a legacy profile by its name, so the values in it are not needed.
  const profiles = Object.fromEntries(entriesOf(data.profiles).map(([name]) => [name, {}]));
  return { ...without(data, CODEX_EXTERNAL_KEYS), profiles };
}

/** Those in the user's own file whose command is one of the built-in kit's. */
function isDotrigs({ examination: { scope } }: TrialSetup, hook: Hook): boolean {
  const kit = readFileSync(join(scope.context.packageDir, 'codex', CODEX_HOOKS_FILE), 'utf8');
  const isUsers = hook.file.path === join(scope.context.codexDir, CODEX_HOOKS_FILE);
  return isUsers && kit.includes(`"command": ${JSON.stringify(hook.handler.command)}`);
}

function trustedInCopy(setup: TrialSetup): Hook[] {
  const hooks = setup.examination.hooks.codex?.map(({ hook }) => hook) ?? [];
  return hooks.filter((hook) => !hook.file.plugin && (!hook.ignored || isDotrigs(setup, hook)));
}

/** The system's config.toml lies below the user's, where its servers and its notifier can be switched off. */
function systemOverrides(layers: readonly Layer[]): Table {
  const servers = layers.flatMap(({ level, servers: own }) => (level === 'system' ? own : []));
  return { notify: [], mcp_servers: Object.fromEntries(servers.map(({ name }) => [name, { enabled: false }])) };
}

/** The user's config.toml, with trust carried over to the paths of the copy. */
function copiedUserConfig(setup: TrialSetup, data: Table): Table {
  const { mirror, examination } = setup;
  const layers = examination.scope.codex.layers();
  const projects = entriesOf(mergedAt(layers, ['projects']));
  const state = trustedInCopy(setup).map((hook) => [
    mirror.pathOf(stateKeyOf(examination.scope, hook)),
    { trusted_hash: trustHash(hook.event, hook.matcher, hook.handler) },
  ]);
  return {
    ...safeCopyOf(data),
    ...systemOverrides(layers),
    projects: Object.fromEntries(projects.map(([folder, entry]) => [mirror.pathOf(folder), entry])),
    hooks: { ...asTable(data.hooks), state: Object.fromEntries(state) },
  };
}

function copyConfiguration(setup: TrialSetup): void {
  const { mirror, examination } = setup;
  const { scope, memory, hooks } = examination;
  const layers = scope.codex.layers();
  const user = layers.find(({ level }) => level === 'user');
  const isUnparsable = user?.unreadable && user.unreadable.why !== 'dangling';
  mirror.replace(
    join(scope.context.codexDir, CODEX_CONFIG_FILE),
    isUnparsable ? 'the original is not valid TOML' : stringify(copiedUserConfig(setup, user?.data ?? {})),
  );
  for (const { path, data } of layers.filter(({ level, unreadable }) => level === 'project' && !unreadable)) {
    mirror.replace(path, stringify(safeCopyOf(data)));
  }
  copyParts(setup, scope.codex.skillFolders(), PARTS);
  const skills = scope.codex.definitions().filter(({ kind, folder }) => kind === 'skill' && !folder.plugin);
  for (const manifest of new Set(skills.flatMap(({ path }) => manifestAbove(scope.disk, dirname(path)) ?? [])))
    mirror.copy(manifest);
  copyInstructions(setup, memory?.codex.visits);
  copyScripts(setup, hooks.codex);
}

function compare({ examination: { scope, memory } }: TrialSetup, sent: string): Expected[] {
  const { codex, disk, withHome } = scope;
  const listsSkills = codex.value(['skills', 'include_instructions'])?.value !== false;
  const definitions = codex.definitions().flatMap((definition): Expected | [] => {
    const { kind, name, path, folder, ignored } = definition;
    // The copy has no installed plugins, and without home it trusts no project.
    if (ignored || folder.plugin || (kind === 'agent' && !withHome)) return [];
    if (kind === 'agent') return { kind: 'agents', name, path, arrived: sent.includes(`\n${name}: {`) };
    const arrived = sent.includes(`- ${name}:`) || sent.includes(`:${name}:`);
    return listsSkills && allowsImplicitUse(disk, definition) ? { kind: 'skills', name, path, arrived } : [];
  });
  const instructions = (memory?.codex.visits.filter(isLoaded) ?? []).map(
    ({ path, cutAt = SAMPLE_LENGTH }): Expected => {
      const sample = (fileText(disk, path) ?? '').slice(0, Math.min(cutAt / 4, SAMPLE_LENGTH)).trim();
      return { kind: 'instructions', name: path, path, arrived: sent.includes(sample) };
    },
  );
  return [...definitions, ...instructions];
}

export async function tryCodex(setup: TrialSetup): Promise<Trial> {
  copyConfiguration(setup);
  const calls = Object.values(PROBE_FILES).map((name) =>
    codexPatch(`*** Begin Patch\n*** Add File: ${name}\n+PROBE=1\n*** End Patch`),
  );
  // The stand-in asks for those two files and nothing else. Codex's sandbox cannot start everywhere, as in a container.
  const isUnlimited = allowsFullAccess(administratorsFiles(setup.examination.scope.codex));
  const args = ['--skip-git-repo-check', '--sandbox', isUnlimited ? 'danger-full-access' : 'workspace-write'];
  const run = await driveCodex(readyToLaunch(setup), { args, calls });
  return {
    outcome: run,
    sent: run.requests.map(requestText),
    expected: compare(setup, requestText(run.requests[0])),
    unexpected: [],
    guard: guardAmong(trustedInCopy(setup)),
  };
}
