// Runs every check. Nothing here writes, and nothing of the user's or the project's is executed.
import { MANAGED_SETTINGS_DIR } from '../clients/claude-settings.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import { memoryFindings } from '../memory/findings.ts';
import { type Inspection, inspectMemory } from '../memory/inspect.ts';
import { type Start, startIn } from '../memory/start.ts';
import { DEFAULT_LIMITS, type ProjectConfig, readProjectConfig } from '../project-config.ts';
import { type ClaudeSetup, checkClaude } from './claude/check.ts';
import { type CodexSetup, checkCodex } from './codex/check.ts';
import { type Check, type Diagnosis, finding, isolated } from './diagnosis.ts';
import { checkOwnInstall } from './own-install.ts';
import { type InstalledClients, projectOf, type Scope } from './scope.ts';
import { checkStrays } from './strays.ts';
import { checkVersions, findClients } from './versions.ts';

export interface Examination {
  scope: Scope;
  findings: Diagnosis[];
  /** What the clients are expected to load. Each is missing only if its check failed. */
  claude: ClaudeSetup | undefined;
  codex: CodexSetup | undefined;
  memory: Inspection | undefined;
}

export interface ExamineOptions {
  withHome: boolean;
  managedDir?: string;
  /** From an earlier examination, which saves starting them again. */
  clients?: InstalledClients;
}

/** Reads one of dotrig's own files of options. */
function* readOptions<Options>(read: () => Options): Check<Options | undefined> {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal) || !error.place) throw error;
    yield finding('options-invalid', error.place, `dotrig cannot use this file: ${error.message}.`, error.next);
    return undefined;
  }
}

function* checkMemory(start: Start, config: ProjectConfig | undefined): Check<Inspection> {
  const inspection = inspectMemory(start, config?.limits ?? DEFAULT_LIMITS);
  for (const found of memoryFindings(inspection)) {
    yield found.code === 'memory-link-as-text' ? { ...found, mend: { kind: 'link-as-text' } } : found;
  }
  return inspection;
}

function* runChecks(scope: Scope, start: Start): Check<Omit<Examination, 'scope' | 'findings'> & { ignore: readonly string[] }> {
  const { context, dir } = scope;
  const config = yield* readOptions(() => readProjectConfig(dir));
  const claude = yield* isolated(context.claudeDir, checkClaude(scope));
  const codex = yield* isolated(context.codexDir, checkCodex(scope));
  const memory = yield* isolated(dir, checkMemory(start, config));
  yield* isolated(dir, checkStrays(scope));
  if (scope.withHome) yield* isolated(context.stateDir, checkOwnInstall(context));
  yield* checkVersions(scope);
  return { claude, codex, memory, ignore: config?.ignore ?? [] };
}

/** One script can serve several hooks, and one broken file can stop several checks. */
function withoutRepeats(findings: readonly Diagnosis[]): Diagnosis[] {
  const first = new Map<string, Diagnosis>();
  for (const found of findings) {
    const isAboutWholeFile = /^(?:hook-script-(?!missing)|link-dangling|file-unreadable)/.test(found.code);
    const key = JSON.stringify([found.code, found.path, isAboutWholeFile || [found.line, found.message]]);
    if (!first.has(key)) first.set(key, found);
  }
  // What stops dotrig from checking its install has already been said, where it is a fault of the file itself.
  const faulty = new Set(findings.filter(({ code, severity }) => severity === 'error' && code !== 'install-unreadable').map(({ path }) => path));
  return [...first.values()].filter(({ code, path }) => code !== 'install-unreadable' || !faulty.has(path));
}

export async function examine(context: Context, dir: string, options: ExamineOptions): Promise<Examination> {
  const { withHome, managedDir = MANAGED_SETTINGS_DIR } = options;
  const start = startIn(context, dir, { withHome });
  const project = projectOf(start);
  const clients = options.clients ?? (await findClients(context, project.root));
  const scope = { ...project, context, withHome, managedDir, clients };

  const findings: Diagnosis[] = [];
  const checks = runChecks(scope, start);
  let step = checks.next();
  for (; !step.done; step = checks.next()) findings.push(step.value);
  const { ignore, ...setups } = step.value;
  return { scope, ...setups, findings: withoutRepeats(findings).filter(({ code }) => !ignore.includes(code)) };
}
