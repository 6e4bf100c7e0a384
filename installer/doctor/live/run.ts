// Starts each installed client in a copy of the configuration, against a stand-in for its API, and judges what it did.

import { dirname, join } from 'node:path';
import { isPlugin } from '../../clients/claude/plugins.ts';
import { CLIENTS } from '../../clients/clients.ts';
import type { Launch } from '../../clients/driver/launch.ts';
import { CLAUDE_SETTINGS_FILE } from '../../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../../clients/ids.ts';
import { realPath } from '../../disk/real.ts';
import { Cancelled, errorCode, errorMessage, explained, Refusal } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { plural } from '../../formats/printable.ts';
import { isInside } from '../../paths.ts';
import { withScratch } from '../../scratch-folder.ts';
import type { Examination } from '../examine.ts';
import { tryClaude } from './claude.ts';
import { tryCodex } from './codex.ts';
import { guardResult } from './guard.ts';
import { openMirror } from './mirror.ts';
import { type SkipReason, whyNotToStart } from './skip-reason.ts';
import type { LiveResult, LoadedItems, Trial } from './trial.ts';
import { prepareLaunch, type TrialSetup } from './trial-setup.ts';

export interface LiveReport {
  results: LiveResult[];
  findings: Finding[];
}

type ClientReport = [LiveResult, ...Finding[]];

/** One for each probe, and one that carries the answer to the last. */
const REQUESTS_IN_A_TRIAL = 3;
/** The longest delay that a timer takes. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const TRIALS: Record<ClientId, (setup: TrialSetup) => Promise<Trial>> = { claude: tryClaude, codex: tryCodex };

function failure(client: ClientId, path: string, reason: string, fix: string): ClientReport {
  return [
    { client, status: 'failed', reason },
    finding('live-client-failed', { path }, `${CLIENTS[client].title} ${reason}.`, fix),
  ];
}

function skip(client: ClientId, { place, reason }: SkipReason, fix: string): ClientReport {
  return [
    { client, status: 'skipped', reason },
    finding('live-skipped', place, `${CLIENTS[client].title} was not started, because ${reason}.`, fix),
  ];
}

function whyUnfinished({ outcome, sent }: Trial, setup: TrialSetup): [reason: string, fix: string] | undefined {
  if (outcome.timedOut) {
    const limit = plural((setup.launch.timeoutMs ?? 0) / 1000, 'second');
    return [`did not finish within ${limit}`, 'Look for a hook that hangs, or allow more time with --timeout.'];
  }
  if (sent.length >= REQUESTS_IN_A_TRIAL) return undefined;
  const lines = outcome.stderr.replaceAll(setup.mirror.pathOf('/'), '/').split('\n');
  const complaint = lines.find((line) => /error/i.test(line)) ?? lines.findLast((line) => line.trim() !== '');
  const said = complaint ? `, saying ${quoted(complaint.trim())}` : '';
  return [`stopped before the test was over${said}`, 'Fix the other findings, then try again.'];
}

function reportOn(client: ClientId, trial: Trial, setup: TrialSetup): ClientReport {
  const unfinished = whyUnfinished(trial, setup);
  if (unfinished) return failure(client, setup.launch.command[0], ...unfinished);
  const arrived: LoadedItems = { agents: [], commands: [], skills: [], instructions: [] };
  const [guard, ...faults] = guardResult(client, trial, setup);
  for (const { kind, name, path, arrived: didArrive } of trial.expected) {
    const message = `dotrig expected ${CLIENTS[client].title} to load this file, but it did not.`;
    const fix = "Compare the file with one that loads. The client's rules may have changed.";
    if (didArrive) arrived[kind].push(name);
    else faults.push(finding('live-not-loaded', { path }, message, fix));
  }
  const status = faults.some(({ severity }) => severity === 'error') ? 'failed' : 'passed';
  return [{ client, status, arrived, guard }, ...faults, ...trial.unexpected];
}

/** What stays out of the copy: settings that could not be made harmless, and the plugins of an untrusted project. */
function exclusionsOf({ scope }: Examination): (real: string) => boolean {
  const { claudeDir } = scope.context;
  const settings = realPath(join(claudeDir, CLAUDE_SETTINGS_FILE));
  const projectRoots = scope.claude.folders().flatMap(({ level, path }) => (level === 'project' ? dirname(path) : []));
  const isForeign = (real: string): boolean =>
    !scope.claude.trusted() && projectRoots.some((root) => isInside(root, real));
  return (real) => real === settings || (isForeign(real) && isPlugin(scope.disk, real));
}

async function tryClient(examination: Examination, client: ClientId, limits: Partial<Launch>): Promise<ClientReport> {
  const { hooks, scope } = examination;
  const program = scope.clients[client]?.program;
  if (program === undefined) return [{ client, status: 'skipped', reason: 'it is not on PATH' }];
  if (!hooks[client]) {
    const place = { path: CLIENTS[client].folder(scope.context) };
    return skip(
      client,
      { place, reason: 'its configuration could not be read' },
      'Fix the other findings, then try again.',
    );
  }
  const skipReason = whyNotToStart(scope, client);
  if (skipReason)
    return skip(client, skipReason, 'Rely on the other checks, or try it on a machine without this policy.');

  try {
    return await withScratch(async (makeFolder) => {
      const mirror = openMirror(makeFolder(), exclusionsOf(examination));
      const setup = { examination, mirror, launch: { ...prepareLaunch(examination, mirror, program), ...limits } };
      return reportOn(client, await TRIALS[client](setup), setup);
    });
  } catch (error) {
    if (!(error instanceof Refusal) && !errorCode(error)) throw error;
    const refusal = explained(error);
    const next = refusal instanceof Refusal ? refusal.next : 'Check that the client starts when you run it yourself.';
    return failure(client, program, `could not be started: ${errorMessage(refusal)}`, next);
  }
}

export async function runLive(examination: Examination, timeoutSeconds: number): Promise<LiveReport> {
  const cancellation = new AbortController();
  const cancel = (): void => cancellation.abort();
  const limits = { timeoutMs: Math.min(timeoutSeconds * 1000, MAX_TIMEOUT_MS), signal: cancellation.signal };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, cancel);
  try {
    const reports = await Promise.all(CLIENT_IDS.map((client) => tryClient(examination, client, limits)));
    if (cancellation.signal.aborted) throw new Cancelled();
    return { results: reports.map(([result]) => result), findings: reports.flatMap(([, ...findings]) => findings) };
  } finally {
    for (const signal of signals) process.off(signal, cancel);
  }
}
