// Runs every check. Nothing here writes, and nothing of the user's or the project's is executed.

import { copyDrift } from '../bootstrap/copies.ts';
import { MANAGED_FOLDER } from '../clients/claude/memory.ts';
import type { Context } from '../context.ts';
import { type Place, Refusal } from '../errors.ts';
import { memoryFindings } from '../memory/findings.ts';
import { type Inspection, inspectMemory } from '../memory/inspect.ts';
import { type Start, startIn } from '../memory/start.ts';
import { isInside } from '../paths.ts';
import { DEFAULT_LIMITS, type ProjectConfig, readProjectConfig } from '../project-config.ts';
import { type ClaudeSetup, checkClaude } from './claude/check.ts';
import { settingsInForce } from './claude/in-force.ts';
import { checkMentions } from './claude/mentions.ts';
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

interface ExamineOptions {
  withHome: boolean;
  /** What the hooks find wrong with their options. They own that reader, and nothing here may import them. */
  optionProblems: (scope: Scope) => (Place & { message: string })[];
  managedDir?: string;
  /** From an earlier examination, which saves starting them again. */
  clients?: InstalledClients;
}

/** dotrig's own options: the user's config.toml and the project's .dotrig.toml. */
function* readOptions(scope: Scope, { optionProblems }: ExamineOptions): Check<ProjectConfig | undefined> {
  let config: ProjectConfig | undefined;
  let refused: string | undefined;
  try {
    config = readProjectConfig(scope.dir);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.place) throw error;
    refused = error.place.path;
    yield finding('options-invalid', error.place, `dotrig cannot use this file: ${error.message}.`, error.next);
  }
  for (const problem of optionProblems(scope).filter(({ path }) => path !== refused)) {
    const message = `The hooks go by their defaults, as ${problem.message}.`;
    yield finding('options-invalid', problem, message, 'Correct it. docs/hooks.md lists the options.');
  }
  return config;
}

function* checkMemory(scope: Scope, start: Start, config: ProjectConfig | undefined): Check<Inspection> {
  const inspection = inspectMemory(start, config?.limits ?? DEFAULT_LIMITS, { settingsInForce });
  const findings = memoryFindings(inspection, config);
  for (const found of findings) {
    const within = isInside(scope.root, found.path) ? scope.root : scope.context.realHome;
    yield found.code === 'memory-link-as-text' ? { ...found, mend: { kind: 'link-as-text', within } } : found;
  }
  yield* checkMentions(scope.context.home, inspection.claude.visits, findings);
  if (config) yield* copyDrift(config);
  return inspection;
}

function* runChecks(
  scope: Scope,
  start: Start,
  options: ExamineOptions,
): Check<Omit<Examination, 'scope' | 'findings'> & { ignore: readonly string[] }> {
  const { context, dir } = scope;
  const config = yield* isolated(dir, readOptions(scope, options));
  const claude = yield* isolated(context.claudeDir, checkClaude(scope));
  const codex = yield* isolated(context.codexDir, checkCodex(scope));
  const memory = yield* isolated(dir, checkMemory(scope, start, config));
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
  const faulty = new Set(
    findings
      .filter(({ code, severity }) => severity === 'error' && code !== 'install-unreadable')
      .map(({ path }) => path),
  );
  return [...first.values()].filter(({ code, path }) => code !== 'install-unreadable' || !faulty.has(path));
}

export async function examine(context: Context, dir: string, options: ExamineOptions): Promise<Examination> {
  const { withHome, managedDir = MANAGED_FOLDER } = options;
  const start = startIn(context, dir, { withHome });
  const project = projectOf(start);
  const clients = options.clients ?? (await findClients(context, project.root));
  const scope = { ...project, context, withHome, managedDir, clients };

  const findings: Diagnosis[] = [];
  const checks = runChecks(scope, start, options);
  let step = checks.next();
  for (; !step.done; step = checks.next()) findings.push(step.value);
  const { ignore, ...setups } = step.value;
  return { scope, ...setups, findings: withoutRepeats(findings).filter(({ code }) => !ignore.includes(code)) };
}
