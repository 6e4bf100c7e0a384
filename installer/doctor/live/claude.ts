import { join } from 'node:path';
import { BUILT_IN_AGENTS } from '../../clients/claude/names.ts';
import { type ClaudeRun, driveClaude } from '../../clients/driver/claude.ts';
import { CLAUDE_OUTWARD_KEYS, OUTWARD_VARIABLES } from '../../clients/outward-keys.ts';
import { names } from '../../clients/shape.ts';
import { entriesOf, isTable, type Table } from '../../formats/config.ts';
import { looksSecret } from '../../formats/secrets.ts';
import { isLoaded } from '../../memory/visit.ts';
import type { ClaudeSetup } from '../claude/check.ts';
import type { Definition } from '../claude/definitions.ts';
import { effectiveValue, type Layer } from '../claude/layers.ts';
import { type Diagnosis, finding } from '../diagnosis.ts';
import { realPath } from '../files.ts';
import { projectFolders } from '../scope.ts';
import { quoted } from '../wording.ts';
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

const PARTS = names('agents commands skills output-styles rules hooks dotrig');
const TRIAL_ARGS = [
  '--strict-mcp-config',
  '--no-session-persistence',
  '--permission-mode=acceptEdits',
  // An http hook, in settings or in a plugin, would send the session to a service.
  `--settings=${JSON.stringify({ allowedHttpHookUrls: [] })}`,
];
const KINDS = { agent: 'agents', command: 'commands', skill: 'skills' } as const;

/** Managed settings apply to the copy as well, and nothing can override them. */
export function managedRedirect({ settings }: ClaudeSetup): string | undefined {
  const redirects = ({ data }: Layer['document']): boolean =>
    'apiKeyHelper' in data ||
    entriesOf(data.env).some(([name]) => /^ANTHROPIC_(?!.*MODEL)|^CLAUDE_CODE_USE_|PROXY$/i.test(name));
  const managed = settings.layers.some(({ kind, document }) => kind === 'managed' && redirects(document));
  return managed ? 'managed settings choose its endpoint or credentials' : undefined;
}

/** Deny rules go too: the probe is to be stopped by the guard, not by them. */
function harmless({ kind, document: { data } }: Layer, trusted: boolean): Table {
  const copy = without(
    data,
    kind === 'user' || trusted ? CLAUDE_OUTWARD_KEYS : [...CLAUDE_OUTWARD_KEYS, 'hooks', 'env'],
  );
  if (isTable(copy.env)) {
    const kept = entriesOf(copy.env).filter(
      ([name, value]) => !OUTWARD_VARIABLES.test(name) && !looksSecret(name, JSON.stringify(value)),
    );
    copy.env = Object.fromEntries(kept);
  }
  const { permissions } = copy;
  if (isTable(permissions)) {
    // A list of the wrong type stays, as it voids the file.
    const lists = ['deny', 'ask'].filter((list) => Array.isArray(permissions[list]));
    copy.permissions = without(permissions, lists);
  }
  return copy;
}

function copyConfiguration(stage: Stage, { settings, hooks, trusted }: ClaudeSetup): void {
  const { mirror, examination } = stage;
  const { scope, memory } = examination;
  const { claudeDir } = scope.context;
  for (const layer of settings.layers.filter(({ kind }) => kind !== 'managed')) {
    const text = JSON.stringify(harmless(layer, trusted));
    // A file that the client cannot parse has to stay that way.
    mirror.replace(layer.document.path, layer.document.broken ? `${text},` : text);
  }
  for (const folder of [...(scope.withHome ? [claudeDir] : []), ...projectFolders(scope, '.claude', claudeDir)]) {
    for (const part of PARTS) mirror.copy(join(folder, part));
  }
  copyInstructions(stage, memory?.claude.visits);
  copyScripts(stage, hooks);
}

/** Whether the client's own list should have it. */
function isListed({ source, file: { fields }, name }: Definition, { settings }: ClaudeSetup): boolean {
  const isHidden = String(fields['user-invocable']) === 'false' || 'paths' in fields;
  return source.prefix === '' && !isHidden && effectiveValue(settings, ['skillOverrides', name]) !== 'off';
}

function compare(
  { mirror, examination }: Stage,
  setup: ClaudeSetup,
  run: ClaudeRun,
): Pick<Trial, 'expected' | 'unexpected'> {
  const agents = run.init?.agents ?? [];
  const listed = { agent: new Set(agents), prompt: new Set(run.init?.slash_commands) };
  const expected: Expected[] = setup.definitions.flatMap((definition) => {
    const { kind, name, file } = definition;
    if (kind === 'style' || !isListed(definition, setup)) return [];
    return { kind: KINDS[kind], name, path: file.path, arrived: listed[kind === 'agent' ? kind : 'prompt'].has(name) };
  });

  const root = mirror.pathOf('/').replace(/\/$/, '');
  const headings = textOf(run.requests[0]).matchAll(/^Contents of (\/.+?)(?: \([^()]*\))?:$/gm);
  const sent = new Set(
    [...headings].map(([, path = '']) => realPath(path.startsWith(root) ? path.slice(root.length) : path)),
  );
  const loaded = examination.memory?.claude.visits.filter(isLoaded) ?? [];
  expected.push(
    ...loaded.map(({ path }) => ({
      kind: 'instructions' as const,
      name: path,
      path,
      arrived: sent.has(realPath(path)),
    })),
  );

  const surprise = (path: string, what: string): Diagnosis =>
    finding(
      'live-unexpected',
      { path },
      `Claude Code loaded ${what}, which dotrig did not predict.`,
      'Check that you want it.',
    );
  const predicted = new Set([
    ...setup.definitions.map(({ name }) => name),
    ...BUILT_IN_AGENTS,
    ...loaded.map(({ path }) => realPath(path)),
  ]);
  const unexpected = [
    ...[...sent].filter((path) => !predicted.has(path)).map((path) => surprise(path, 'this file')),
    ...agents
      .filter((name) => !predicted.has(name))
      .map((name) => surprise(examination.scope.context.claudeDir, `the agent ${quoted(name)}`)),
  ];
  return { expected, unexpected };
}

export async function tryClaude(stage: Stage, setup: ClaudeSetup): Promise<Trial> {
  copyConfiguration(stage, setup);
  const calls = Object.values(PROBE_FILES).map((name) => ({
    name: 'Write',
    input: { file_path: join(stage.launch.cwd, name), content: 'PROBE=1\n' },
  }));
  const run = await driveClaude(stage.launch, { args: TRIAL_ARGS, calls });
  const guard = setup.settings.layers
    .filter(({ kind }) => kind === 'user' || setup.trusted)
    .flatMap(({ hooks }) => hooks)
    .find(({ handler }) => isGuardCommand(handler.command));
  return {
    outcome: run,
    requests: run.requests.length,
    ...compare(stage, setup, run),
    guard: guard && { path: guard.document.path, pending: false },
  };
}
