import type { Context } from '../context.ts';
import { type Examination, examine } from '../doctor/examine.ts';
import type { LiveReport } from '../doctor/live/run.ts';
import { EXIT, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { renderDoctor } from '../ui/doctor.ts';
import { worstFirst } from '../ui/findings.ts';
import { paragraph, printJson } from '../ui/text.ts';
import type { Result, WriteOptions } from './confirm.ts';

interface DoctorOptions extends WriteOptions {
  fix?: boolean;
  strict?: boolean;
  project?: boolean;
  live?: boolean;
  timeout?: number;
  json?: boolean;
}

const DEFAULT_TIMEOUT_SECONDS = 60;
const LIVE_NOTICE =
  'Starting your clients offline, on a throwaway copy of your configuration. Your hooks will run. No tokens are spent.';

function checkUsage({ live, timeout, dryRun }: DoctorOptions): void {
  if (timeout === 0) throw new UsageError('--timeout must be at least 1', 'Give a number of seconds.');
  if (timeout !== undefined && !live) throw new UsageError('--timeout is the time limit of --live', 'Add --live.');
  if (dryRun && live)
    throw new UsageError('--live runs your hooks, which a dry run must not', 'Leave one of the two out.');
}

async function fix(context: Context, options: DoctorOptions, look: () => Promise<Examination>): Promise<Result> {
  const { confirmAndApply } = await import('./confirm.ts');
  const { planAutofixes } = await import('../doctor/fix/plan.ts');
  // With --json, stdout is the document's alone.
  const speaker = options.json ? { ...context, print: context.printError, interactive: false } : context;
  const result = await confirmAndApply(speaker, options, async () => planAutofixes(await look()));
  if (result.outcome === 'applied') speaker.print('Fixed. `dotrig undo` takes it back.\n');
  if (result.outcome === 'unchanged') speaker.print('Nothing to fix.\n');
  return result;
}

async function tryLive(examination: Examination, timeout = DEFAULT_TIMEOUT_SECONDS): Promise<LiveReport> {
  const { context, clients } = examination.scope;
  if (Object.keys(clients).length > 0) context.printError(`${paragraph(context, LIVE_NOTICE)}\n`);
  const { runLive } = await import('../doctor/live/run.ts');
  return runLive(examination, timeout);
}

/** Files stay in the order in which they were checked. */
function byFileAndLine(findings: readonly Finding[]): Finding[] {
  const rank = new Map([...new Set(findings.map(({ path }) => path))].map((path, index) => [path, index]));
  return findings.toSorted(
    (a, b) => (rank.get(a.path) ?? 0) - (rank.get(b.path) ?? 0) || (a.line ?? 0) - (b.line ?? 0),
  );
}

function reported({ autofix, ...finding }: Finding): object {
  return { ...finding, fixable: autofix !== undefined };
}

export async function run(context: Context, options: DoctorOptions, [dir = '.']: string[]): Promise<number> {
  checkUsage(options);
  let latest: Examination | undefined;
  const look = async (): Promise<Examination> => {
    // A client that is started obeys the machine's policy, whatever doctor was asked to look at.
    const withPolicy = !options.project || options.live === true;
    latest = await examine(context, dir, { withHome: !options.project, withPolicy, clients: latest?.scope.clients });
    return latest;
  };
  const outcome = options.fix ? (await fix(context, options, look)).outcome : undefined;
  const examination = latest && outcome !== 'applied' ? latest : await look();
  const live = options.live ? await tryLive(examination, options.timeout) : undefined;

  const findings = worstFirst(byFileAndLine([...examination.findings, ...(live?.findings ?? [])]));
  if (options.json) printJson(context, { findings: findings.map(reported), live: live?.results });
  else if (outcome !== 'previewed') context.print(renderDoctor(examination.scope, findings, live?.results));

  const fails = findings.some(({ severity }) => severity === 'error' || (options.strict && severity === 'warning'));
  return fails && !(options.fix && options.dryRun) ? EXIT.problems : EXIT.ok;
}
