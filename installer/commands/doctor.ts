import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { type Examination, examine } from '../doctor/examine.ts';
import type { LiveReport } from '../doctor/live/run.ts';
import { EXIT, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import { type Report, renderDoctor, renderVerdict } from '../ui/doctor.ts';
import { worstFirst } from '../ui/findings.ts';
import { paragraph, printJson, shownPath } from '../ui/text.ts';
import type { Result, WriteOptions } from './confirm.ts';

type Format = 'text' | 'json' | 'github' | 'sarif';

interface DoctorOptions extends WriteOptions {
  fix?: boolean;
  strict?: boolean;
  project?: boolean;
  live?: boolean;
  timeout?: number;
  json?: boolean;
  format?: Format;
  baseline?: string;
  writeBaseline?: string;
}

const DEFAULT_TIMEOUT_SECONDS = 60;
const ONE_OF_TWO = 'Leave one of the two out.';
const LIVE_NOTICE =
  'Starting your clients offline, on a throwaway copy of your configuration. Your hooks will run. No tokens are spent.';

function checkUsage({ live, timeout, dryRun, json, format, baseline, writeBaseline }: DoctorOptions): void {
  if (json && format && format !== 'json') throw new UsageError(`--json conflicts with --format ${format}`, ONE_OF_TWO);
  if (baseline && writeBaseline)
    throw new UsageError('--write-baseline conflicts with --baseline', 'Leave --baseline out.');
  if (timeout === 0) throw new UsageError('--timeout must be at least 1', 'Give a number of seconds.');
  if (timeout !== undefined && !live) throw new UsageError('--timeout needs --live', 'Add --live.');
  if (dryRun && live) throw new UsageError('--live runs your hooks, so it cannot be a dry run', ONE_OF_TWO);
}

function formatOf({ json, format = 'text' }: DoctorOptions): Format {
  return json ? 'json' : format;
}

/** When a program reads the report, all other output goes to stderr. */
function contextForMessages(context: Context, options: DoctorOptions): Context {
  return formatOf(options) === 'text' ? context : { ...context, print: context.printError, interactive: false };
}

async function fix(context: Context, options: DoctorOptions, look: () => Promise<Examination>): Promise<Result> {
  const { confirmAndApply } = await import('./confirm.ts');
  const { planAutofixes } = await import('../doctor/fix/plan.ts');
  const messages = contextForMessages(context, options);
  const result = await confirmAndApply(messages, options, async () => planAutofixes(await look()));
  if (result.outcome === 'applied') messages.print('Fixed. `dotrig undo` takes it back.\n');
  if (result.outcome === 'unchanged') messages.print('Nothing to fix.\n');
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

const PRINTERS: Record<Format, (context: Context, report: Report) => void | Promise<void>> = {
  text: (context, report) => context.print(renderDoctor(report)),
  json: (context, { findings, live, baseline }) =>
    printJson(context, { findings: findings.map(reported), live, baseline }),
  async github(context, report) {
    const { renderAnnotation } = await import('../ui/github.ts');
    const annotations = report.findings.map((found) => renderAnnotation(report.scope, found));
    context.print([...annotations, renderVerdict(report)].join('\n'));
  },
  async sarif(context, { scope, findings }) {
    const { sarifLog } = await import('../ui/sarif.ts');
    printJson(context, sarifLog(scope, findings));
  },
};

/** Reads the baseline before anything is fixed or started, and returns what takes its findings out of a report. */
async function baselineFilter(path: string): Promise<(report: Report) => Report> {
  const { readBaseline, withoutKnown } = await import('../doctor/baseline.ts');
  const baseline = readBaseline(path);
  return (report) => ({ ...report, ...withoutKnown(report.scope, baseline, report.findings) });
}

/** Refuses a file that would be lost before anything is fixed or started, and returns what writes a report to it. */
async function baselineWriter(
  context: Context,
  options: DoctorOptions,
  path: string,
): Promise<(report: Report) => Promise<void>> {
  const { confirmAndApply } = await import('./confirm.ts');
  const { checkReplaceable, planBaseline } = await import('../doctor/baseline.ts');
  checkReplaceable(path);
  return async ({ scope, findings }) => {
    const messages = contextForMessages(context, options);
    messages.print('');
    // Naming the file is consent enough, as nothing but an earlier baseline is replaced.
    const { outcome } = await confirmAndApply(messages, { ...options, yes: true }, () =>
      planBaseline(scope, path, findings),
    );
    if (outcome !== 'previewed')
      messages.print(`${shownPath(context, path)} records ${plural(findings.length, 'finding')}.`);
  };
}

export async function run(context: Context, options: DoctorOptions, [dir = '.']: string[]): Promise<number> {
  checkUsage(options);
  const { baseline, writeBaseline } = options;
  const onlyNew = baseline ? await baselineFilter(resolve(context.cwd, baseline)) : undefined;
  const record = writeBaseline
    ? await baselineWriter(context, options, resolve(context.cwd, writeBaseline))
    : undefined;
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
  const whole = { scope: examination.scope, findings, live: live?.results };
  const report = onlyNew?.(whole) ?? whole;
  const format = formatOf(options);
  if (format !== 'text' || outcome !== 'previewed') await PRINTERS[format](context, report);
  await record?.(report);

  const fails = report.findings.some(
    ({ severity }) => severity === 'error' || (options.strict && severity === 'warning'),
  );
  return fails && !record && !(options.fix && options.dryRun) ? EXIT.problems : EXIT.ok;
}
