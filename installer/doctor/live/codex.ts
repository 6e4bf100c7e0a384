import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { trustHash } from '../../clients/codex/hooks.ts';
import { codexPatch, driveCodex } from '../../clients/driver/codex.ts';
import { CODEX_HOOKS, MAIN_CONFIG } from '../../clients/files.ts';
import { CODEX_OUTWARD_KEYS } from '../../clients/outward-keys.ts';
import { names } from '../../clients/shape.ts';
import type { Table } from '../../formats/config.ts';
import { entriesOf } from '../../formats/config.ts';
import { isLoaded } from '../../memory/visit.ts';
import type { CodexSetup } from '../codex/check.ts';
import { type CodexHook, stateKeyOf } from '../codex/hooks.ts';
import { userConfig } from '../codex/layers.ts';
import { quietly } from '../diagnosis.ts';
import { readText, statOf } from '../files.ts';
import { projectFolders } from '../scope.ts';
import {
  copyInstructions,
  copyScripts,
  type Expected,
  isGuardCommand,
  PROBE_FILES,
  type Stage,
  type Trial,
  textOf,
  without,
} from './stage.ts';

const PARTS = names('hooks.json hooks agents skills rules dotrig');
/** How much of a file has to be in the request for it to count as arrived. */
const SAMPLE_LENGTH = 200;

function harmless(data: Table): Table {
  // Codex refuses a legacy profile by its name, so the values in it are not needed.
  return {
    ...without(data, CODEX_OUTWARD_KEYS),
    profiles: Object.fromEntries(entriesOf(data.profiles).map(([name]) => [name, {}])),
  };
}

/** Those in the user's own file whose command is one of the built-in kit's. */
function isDotrigs({ examination: { scope } }: Stage, { hook }: CodexHook): boolean {
  const kit = readFileSync(join(scope.context.packageDir, 'codex', CODEX_HOOKS), 'utf8');
  const isUsers = hook.document.path === join(scope.context.codexDir, CODEX_HOOKS);
  return isUsers && kit.includes(`"command": ${JSON.stringify(hook.handler.command)}`);
}

/** The user's config.toml, with its trust carried over to the paths of the copy. */
function copiedUserConfig(stage: Stage, { layers, hooks }: CodexSetup): Table {
  const { mirror, examination } = stage;
  const data = userConfig(layers)?.data ?? {};
  const state = hooks
    .filter((one) => one.trusted || isDotrigs(stage, one))
    .map(({ hook }) => [
      mirror.pathOf(stateKeyOf(examination.scope, hook)),
      { trusted_hash: trustHash(hook.event, hook.matcher, hook.handler) },
    ]);
  return {
    ...harmless(data),
    projects: Object.fromEntries(entriesOf(data.projects).map(([folder, entry]) => [mirror.pathOf(folder), entry])),
    hooks: { ...Object.fromEntries(entriesOf(data.hooks)), state: Object.fromEntries(state) },
  };
}

function copyConfiguration(stage: Stage, setup: CodexSetup): void {
  const { mirror, examination } = stage;
  const { scope, memory } = examination;
  const { codexDir, home } = scope.context;
  const configPath = join(codexDir, MAIN_CONFIG.codex);
  const isUnparsable = scope.withHome && statOf(configPath) && !userConfig(setup.layers);
  mirror.replace(
    configPath,
    isUnparsable ? 'the original is not valid TOML' : stringify(copiedUserConfig(stage, setup)),
  );
  for (const { document } of setup.layers.filter(({ kind }) => kind === 'project')) {
    mirror.replace(document.path, stringify(harmless(document.data)));
  }
  const shared = join(home, '.agents');
  const folders = [
    ...(scope.withHome ? [codexDir, shared] : []),
    ...projectFolders(scope, '.codex', codexDir),
    ...projectFolders(scope, '.agents', shared),
  ];
  for (const folder of folders) for (const part of PARTS) mirror.copy(join(folder, part));
  copyInstructions(stage, memory?.codex.visits);
  copyScripts(stage, setup.hooks);
}

function compare({ examination }: Stage, { agents, skills }: CodexSetup, sent: string): Expected[] {
  const sampleOf = (path: string, cutAt = SAMPLE_LENGTH): string =>
    (quietly(readText(path, '')) ?? '').slice(0, Math.min(cutAt / 4, SAMPLE_LENGTH)).trim();
  const instructions = examination.memory?.codex.visits.filter(isLoaded) ?? [];
  return [
    ...agents.map(
      ({ name, path }): Expected => ({ kind: 'agents', name, path, arrived: sent.includes(`\n${name}: {`) }),
    ),
    ...skills
      .filter(({ offered }) => offered)
      .map(
        ({ name, path }): Expected => ({
          kind: 'skills',
          name,
          path,
          arrived: sent.includes(`- ${name}:`) || sent.includes(`:${name}:`),
        }),
      ),
    ...instructions.map(
      ({ path, cutAt }): Expected => ({
        kind: 'instructions',
        name: path,
        path,
        arrived: sent.includes(sampleOf(path, cutAt)),
      }),
    ),
  ];
}

export async function tryCodex(stage: Stage, setup: CodexSetup): Promise<Trial> {
  copyConfiguration(stage, setup);
  const calls = Object.values(PROBE_FILES).map((name) =>
    codexPatch(`*** Begin Patch\n*** Add File: ${name}\n+PROBE=1\n*** End Patch`),
  );
  // The stand-in asks for those two files and nothing else. Codex's sandbox cannot start everywhere, as in a container.
  const run = await driveCodex(stage.launch, {
    args: ['--skip-git-repo-check', '--sandbox', 'danger-full-access'],
    calls,
  });
  const guard = setup.hooks.find(
    (one) => isGuardCommand(one.hook.handler.command) && (one.trusted || isDotrigs(stage, one)),
  );
  return {
    outcome: run,
    requests: run.requests.length,
    expected: compare(stage, setup, textOf(run.requests[0])),
    unexpected: [],
    guard: guard && { path: guard.hook.document.path, pending: !guard.trusted },
  };
}
