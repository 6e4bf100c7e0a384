import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { CLIENTS } from '../clients/clients.ts';
import { startIn } from '../clients/setup.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import { EXIT, explained, Refusal, UsageError } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { shellWords } from '../formats/shell-quote.ts';
import { type LaunchPlan, planLaunch } from '../memory/launch.ts';
import { readProjectConfig, withoutIgnored } from '../options/project.ts';
import { renderFindings } from '../ui/findings.ts';
import { paragraph, printJson } from '../ui/text.ts';

interface RunOptions {
  pin?: boolean;
  repo?: string[];
  dryRun?: boolean;
  json?: boolean;
}

const PIN_NOTICE = "dotrig: pinned. The project's settings, hooks and scoped rules will not load.";

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const;
/** A terminal sends these to the client itself, which would take a second one for a second key press. */
const KEYBOARD_SIGNALS: readonly string[] = ['SIGINT', 'SIGQUIT'];

function findClient(context: Context, command: string): string {
  const program = findProgram(context.env, command);
  if (program) return program;
  throw new Refusal(`${command} is not on PATH`, `Install it: npm install -g ${CLIENTS.claude.package}`);
}

/** Runs the client in this process's place, as nearly as Node allows, and ends as it ends. */
async function handOver(context: Context, { command, args, env }: LaunchPlan): Promise<number> {
  const program = findClient(context, command);
  const forward = (signal: NodeJS.Signals): void => {
    if (!context.interactive || !KEYBOARD_SIGNALS.includes(signal)) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = spawn(program, args, { stdio: 'inherit', env: { ...context.env, ...env } });
  const ending = await new Promise<number | NodeJS.Signals>((done, fail) => {
    child.on('exit', (code, signal) => done(signal ?? code ?? EXIT.problems));
    child.on('error', (error) => fail(explained(error, program)));
  });
  for (const signal of SIGNALS) process.off(signal, forward);
  if (typeof ending === 'number') return ending;
  // A shell stops a loop only for a program that died of the signal. Node would open its debugger on SIGUSR1.
  if (ending !== 'SIGUSR1') process.kill(process.pid, ending);
  return 128 + constants.signals[ending];
}

export function run(context: Context, options: RunOptions, args: string[]): number | Promise<number> {
  const { pin = false, repo: repos = [], dryRun, json } = options;
  if (json && !dryRun) throw new UsageError('--json needs --dry-run', "Claude Code's own flags go after --.");
  if (pin && args.some((arg) => /^--setting-sources(?:=|$)/.test(arg))) {
    throw new UsageError('--setting-sources would undo --pin', 'Leave one of them out.');
  }
  const start = startIn(context, '.');
  const config = readProjectConfig(start.folder);
  const planned = planLaunch(start, { pin, repos, args, limits: config.limits });
  const plan = { ...planned, findings: withoutIgnored(config, planned.findings) };
  if (pin) context.printError(paragraph(context, PIN_NOTICE));
  if (json) {
    printJson(context, plan);
    return EXIT.ok;
  }
  if (plan.findings.length > 0) context.printError(renderFindings(context, plan.findings));

  if (!dryRun) return handOver(context, plan);
  const variables = Object.entries(plan.env).map(([name, value]) => `${name}=${value}`);
  context.print(shellWords([...variables, plan.command, ...plan.args].map(printable)));
  return EXIT.ok;
}
