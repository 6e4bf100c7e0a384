import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLAUDE } from '../../clients/claude/client.ts';
import { BUILT_IN_AGENTS } from '../../clients/claude/names.ts';
import { overrideOf } from '../../clients/claude/skill-overrides.ts';
import { type ClaudeRun, driveClaude } from '../../clients/driver/claude.ts';
import { CLAUDE_EXTERNAL_KEYS, EXTERNAL_VARIABLES } from '../../clients/external-keys.ts';
import type { Definition, Hook, Layer } from '../../clients/model.ts';
import { isAdministrators } from '../../clients/policy.ts';
import { realPath } from '../../disk/real.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { entriesOf, isTable, type Table, without } from '../../formats/config.ts';
import { looksSecret } from '../../formats/secrets.ts';
import { PLUGIN_ENDING } from '../../kit/layout.ts';
import { isLoaded } from '../../memory/visit.ts';
import type { Scope } from '../scope.ts';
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

const PARTS = [...CLAUDE.parts.map(({ part }) => part), 'dotrig'];
const TRIAL_ARGS = [
  '--strict-mcp-config',
  '--no-session-persistence',
  '--permission-mode=acceptEdits',
  // An http hook, in settings or in a plugin, would send the session to a service.
  `--settings=${JSON.stringify({ allowedHttpHookUrls: [] })}`,
];
const MANAGED_TEXT_HEADING = 'Contents of <managed-settings>';
const KINDS = { agent: 'agents', command: 'commands', skill: 'skills' } as const;

/** Deny and ask rules are removed too, so that only the guard can stop the test write. */
function safeCopyOf({ level, data }: Layer, trusted: boolean): Table {
  const unproven = level === 'user' || trusted ? [] : ['hooks', 'env'];
  const copy = without(data, [...CLAUDE_EXTERNAL_KEYS, ...unproven]);
  if (isTable(copy.env)) {
    const kept = entriesOf(copy.env).filter(
      ([name, value]) => !EXTERNAL_VARIABLES.test(name) && !looksSecret(name, JSON.stringify(value)),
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

function copyConfiguration(setup: TrialSetup): void {
  const { mirror, examination } = setup;
  const { scope, memory, hooks } = examination;
  for (const layer of scope.claude.layers().filter(({ level, text }) => level !== 'managed' && text !== '')) {
    const text = JSON.stringify(safeCopyOf(layer, scope.claude.trusted()));
    // A file that the client cannot parse has to stay that way.
    mirror.replace(layer.path, layer.unreadable ? `${text},` : text);
  }
  copyParts(setup, scope.claude.folders(), PARTS);
  copyInstructions(setup, memory?.claude.visits);
  copyScripts(
    setup,
    hooks.claude?.filter(({ hook }) => !hook.file.plugin?.pluginId),
  );
  // A source's plugin would run its hooks, and nothing of it is compared. The copy's settings switch no plugin off.
  for (const { folder } of scope.claude.plugins()) {
    if (!folder.path.endsWith(PLUGIN_ENDING) && folder.ignored?.why !== 'disabled') continue;
    rmSync(mirror.pathOf(folder.path), { recursive: true, force: true });
  }
}

/** Whether the client's own list should have it. */
function isListed({ folder, fields, name }: Definition, { claude }: Scope): boolean {
  const isHidden = String(fields['user-invocable']) === 'false' || 'paths' in fields;
  return !folder.plugin && !isHidden && overrideOf(claude, name) !== 'off';
}

function compare({ mirror, examination }: TrialSetup, run: ClaudeRun): Pick<Trial, 'expected' | 'unexpected'> {
  const definitions = examination.scope.claude.definitions().filter(({ ignored }) => !ignored);
  const agents = run.init?.agents ?? [];
  const listed = { agent: new Set(agents), prompt: new Set(run.init?.slash_commands) };
  const expected: Expected[] = definitions.flatMap((definition) => {
    const { kind, name, path } = definition;
    if (kind === 'style' || !isListed(definition, examination.scope)) return [];
    return { kind: KINDS[kind], name, path, arrived: listed[kind === 'agent' ? kind : 'prompt'].has(name) };
  });

  const root = mirror.pathOf('/').replace(/\/$/, '');
  const request = requestText(run.requests[0]);
  const headings = request.matchAll(/^Contents of (\/.+?)(?: \([^()]*\))?:$/gm);
  const sent = new Set(
    [...headings].map(([, path = '']) => realPath(path.startsWith(root) ? path.slice(root.length) : path)),
  );
  const loaded = examination.memory?.claude.visits.filter(isLoaded) ?? [];
  for (const { path, key } of loaded) {
    const arrived = key ? request.includes(MANAGED_TEXT_HEADING) : sent.has(realPath(path));
    expected.push({ kind: 'instructions', name: path, path, arrived });
  }

  const surprise = (path: string, what: string): Finding => {
    const message = `Claude Code loaded ${what}, which dotrig did not predict.`;
    return finding('live-unexpected', { path }, message, 'Check that you want it loaded.');
  };
  const paths = loaded.map(({ path }) => realPath(path));
  const predicted = new Set([...definitions.map(({ name }) => name), ...BUILT_IN_AGENTS, ...paths]);
  const unexpected = [
    ...[...sent].filter((path) => !predicted.has(path)).map((path) => surprise(path, 'this file')),
    ...agents
      .filter((name) => !predicted.has(name))
      .map((name) => surprise(examination.scope.context.claudeDir, `the agent ${quoted(name)}`)),
  ];
  return { expected, unexpected };
}

export async function tryClaude(setup: TrialSetup): Promise<Trial> {
  copyConfiguration(setup);
  const calls = Object.values(PROBE_FILES).map((name) => ({
    name: 'Write',
    input: { file_path: join(setup.launch.cwd, name), content: 'PROBE=1\n' },
  }));
  const run = await driveClaude(readyToLaunch(setup), { args: TRIAL_ARGS, calls });
  const { claude } = setup.examination.scope;
  const inCopy = ({ file, ignored }: Hook): boolean =>
    file.kind === 'claude-settings' &&
    ignored?.why !== 'not-started-here' &&
    (file.level === 'user' || isAdministrators(file) || claude.trusted());
  const guard = guardAmong(claude.hooks().filter(inCopy));
  return { outcome: run, sent: run.requests.map(requestText), ...compare(setup, run), guard };
}
