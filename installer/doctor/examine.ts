// Runs every check. Nothing here writes, and nothing of the user's or the project's is executed.

import { copyDrift } from '../bootstrap/copies.ts';
import { sharingDrift } from '../bootstrap/drift.ts';
import type { ClientId } from '../clients/ids.ts';
import { loadSetup, withWorkBudget } from '../clients/setup.ts';
import { foldersFrom, namedFolder, type StartOptions, startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import { type Check, distinctFindings, type Finding, finding } from '../findings/finding.ts';
import { unlessAwaitingSetUp } from '../memory/awaits-setup.ts';
import { memoryFindings } from '../memory/findings/all.ts';
import { type Inspection, inspectMemory } from '../memory/inspect.ts';
import { readProjectOptions, readUserOptions } from '../options/hooks.ts';
import { DEFAULT_LIMITS, type ProjectConfig, readProjectConfig, withoutIgnored } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { checkClaude } from './claude/check.ts';
import { checkMentions } from './claude/mentions.ts';
import { checkCodex } from './codex/check.ts';
import type { CheckedHook } from './hook-checks/repeats.ts';
import { checkListings } from './listings.ts';
import { checkMisplacedFiles } from './misplaced-files.ts';
import { checkOwnInstall } from './own-install.ts';
import { checkAbsentPlugins, withPluginAdvice } from './plugins.ts';
import { checkPolicy, withoutAdministratorsFixes } from './policy.ts';
import { type InstalledClients, isolated, type Scope } from './scope.ts';
import type { Subfolders } from './subfolders.ts';
import { checkVersions, findClients } from './versions.ts';

export interface Examination {
  scope: Scope;
  findings: Finding[];
  /** The hooks of each client, with their scripts. These and `memory` are missing only if their check failed. */
  hooks: Record<ClientId, CheckedHook[] | undefined>;
  memory: Inspection | undefined;
}

interface ExamineOptions extends StartOptions {
  /** From an earlier examination, which saves starting them again. */
  clients?: InstalledClients;
}

type WatchSubfolders = (scope: Scope) => Subfolders;

/** dotrig's own options: the user's config.toml and the project's .dotrig.toml. */
function* readOptions(scope: Scope): Check<ProjectConfig | undefined> {
  const { context, withHome, projectDirs } = scope;
  let config: ProjectConfig | undefined;
  let refused: string | undefined;
  try {
    config = readProjectConfig(scope.folder);
    yield* config.findings;
  } catch (error) {
    if (!(error instanceof Refusal) || !error.place) throw error;
    refused = error.place.path;
    yield finding('options-invalid', error.place, `dotrig cannot use this file: ${error.message}.`, error.next);
  }
  const readings = [...(withHome ? [readUserOptions(context.configFile)] : []), ...projectDirs.map(readProjectOptions)];
  for (const problem of readings.flatMap(({ problems }) => problems).filter(({ path }) => path !== refused)) {
    const message = `dotrig's hooks use their default options, because ${problem.message}.`;
    yield finding('options-invalid', problem, message, "Correct the file. dotrig's docs/hooks.md lists the options.");
  }
  return config;
}

function withLinkFix({ root, context }: Scope, found: Finding): Finding {
  if (found.code !== 'memory-link-as-text') return found;
  return { ...found, autofix: { kind: 'link-as-text', within: isInside(root, found.path) ? root : context.realHome } };
}

function* checkMemory(scope: Scope, config: ProjectConfig | undefined, watch?: WatchSubfolders): Check<Inspection> {
  const subfolders = watch?.(scope);
  const limits = config?.limits ?? DEFAULT_LIMITS;
  const inspection = inspectMemory(withWorkBudget(scope), limits, { onFolder: subfolders?.onFolder });
  const findings = memoryFindings(inspection, config);
  const below = subfolders
    ? isolated(scope.folder, subfolders.check({ disk: inspection.start.disk, config, known: findings }))
    : [];
  for (const found of [...findings, ...below]) yield withLinkFix(scope, found);
  yield* checkMentions(scope, inspection.claude.visits, findings);
  if (!config) return inspection;
  yield* copyDrift(config);
  yield* isolated(scope.folder, sharingDrift(scope, config, subfolders?.configured ?? []));
  return inspection;
}

function* runChecks(
  scope: Scope,
  watch?: WatchSubfolders,
): Check<Omit<Examination, 'scope' | 'findings'> & { config?: ProjectConfig }> {
  const { context, folder } = scope;
  const config = yield* isolated(folder, readOptions(scope));
  const claude = yield* isolated(context.claudeDir, checkClaude(scope));
  const codex = yield* isolated(context.codexDir, checkCodex(scope));
  yield* isolated(folder, checkAbsentPlugins(scope));
  yield* isolated(folder, checkPolicy(scope));
  const memory = yield* isolated(folder, checkMemory(scope, config, watch));
  yield* isolated(folder, checkListings(scope));
  yield* isolated(folder, checkMisplacedFiles(scope));
  if (scope.withHome) yield* isolated(context.stateDir, checkOwnInstall(context));
  yield* checkVersions(scope);
  return { hooks: { claude, codex }, memory, config };
}

/** One script can serve several hooks, and one broken file can stop several checks. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const aboutWholeFile = /^(?:hook-script-(?!missing)|link-dangling|file-unreadable)/;
  const keyOf = (found: Finding): unknown => (aboutWholeFile.test(found.code) ? [found.code, found.path] : found);
  // A file that has an error of its own does not also need `install-unreadable`.
  const errors = findings.filter(({ code, severity }) => severity === 'error' && code !== 'install-unreadable');
  const faulty = new Set(errors.map(({ path }) => path));
  return distinctFindings(findings, keyOf).filter(
    ({ code, path }) => code !== 'install-unreadable' || !faulty.has(path),
  );
}

async function withCodexAnswer(known: Omit<Scope, 'codexAnswer'>): Promise<Scope> {
  const { withHome, clients } = known;
  const scope: Scope = { ...known, codexAnswer: { asked: false, why: withHome ? 'not-installed' : 'project-only' } };
  if (!withHome || !clients.codex) return scope;
  const { askCodex } = await import('./codex/ask.ts');
  // A failure to read the config is reported by the checks, which run into it too.
  const codexAnswer = await askCodex(scope, clients.codex.program).catch(() => undefined);
  return { ...scope, codexAnswer: codexAnswer ?? { asked: false, why: 'no-answer' } };
}

export async function examine(context: Context, dir: string, options: ExamineOptions): Promise<Examination> {
  const start = startAt(context, namedFolder(context, dir), options);
  const clients = options.clients ?? (await findClients(context, start.root));
  const projectDirs = foldersFrom(start.root, start).filter((path) => !start.withHome || path !== context.realHome);
  const scope = await withCodexAnswer({ ...loadSetup(start, clients), projectDirs, clients });

  const findings: Finding[] = [];
  const checks = runChecks(scope, start.withHome ? undefined : (await import('./subfolders.ts')).watchSubfolders);
  let step = checks.next();
  for (; !step.done; step = checks.next()) findings.push(unlessAwaitingSetUp(scope, step.value));
  const { config, ...rest } = step.value;
  const distinct = withPluginAdvice(scope, withoutRepeats(findings));
  const kept = config ? withoutIgnored(config, distinct) : distinct;
  const hooks = Object.values(rest.hooks).flatMap((some) => some ?? []);
  return { scope, ...rest, findings: withoutAdministratorsFixes(scope, hooks, kept) };
}
