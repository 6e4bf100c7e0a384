// Picks a folder's commands: what the project says that it runs, then its tasks, then its stack's defaults.
import { groupBy } from '../../group-by.ts';
import { actsOnLiveService, neverEnds } from '../stacks/effects.ts';
import type { Folder } from '../stacks/folder.ts';
import { type Command, captures, PURPOSES, type Stack } from '../stacks/stack.ts';
import { stepsOf, toolsOf } from '../stacks/task.ts';
import { isUsual, MOST_PER_PURPOSE } from '../stacks/tasks.ts';
import { type Tool, toolOf } from '../stacks/tools.ts';
import type { Evidence } from './evidence.ts';
import { recognise, type Stated } from './recognise.ts';

/** A command, with the stack that it belongs to. */
export type Chosen = Command & { stack?: Stack };

function toolsIn({ task, line }: Chosen): Tool[] {
  return task ? toolsOf(task) : [toolOf(line) ?? []].flat();
}

/** Whether `better` leaves no need for `other`. A Make target that only starts Cargo says nothing of the Node side. */
function replaces(better: Chosen, other: Chosen): boolean {
  if (better.isPartial) return false;
  const [ours, theirs] = [better.stack?.language, other.stack?.language];
  const tools = toolsIn(better).filter(({ purpose }) => purpose === better.purpose);
  // A `setup` task may install only tools, or need the packages itself.
  if (tools.length === 0 && better.purpose === 'install') return false;
  if (ours && theirs) return ours === theirs;
  return tools.length === 0 || !theirs || tools.some(({ scope }) => scope === theirs || scope === 'any');
}

function shareTool(a: Chosen, b: Chosen): boolean {
  const heads = toolsIn(a).map(({ head }) => head.replace(/ run$/, ''));
  return toolsIn(b).some(({ head }) => heads.includes(head.replace(/ run$/, '')));
}

/** The plain `test` stays beside the variant that CI runs, and beside the program that it wraps. */
function staysBeside(task: Chosen, stated: Chosen): boolean {
  if (!task.task || !isUsual(task) || neverEnds(task.task)) return false;
  return stated.task ? stated.stack === task.stack && !isUsual(stated) : shareTool(task, stated);
}

/** A project with two task runners often keeps the same tasks in both. */
function isTwin(a: Chosen, b: Chosen): boolean {
  return !a.stack?.language && !b.stack?.language && a.task?.name === b.task?.name;
}

/** Of the ways in which one job is run: a whole one, over the whole workspace, with the fewest options. */
function plainest(ways: readonly Stated[]): Stated | undefined {
  const rank = ({ isCut, line }: Stated): number =>
    (isCut ? 1000 : 0) + (/ (?:--workspace|--all|\.\/\.\.\.)(?: |$)/.test(line) ? 0 : 100) + line.split(' ').length;
  return [...ways].sort((a, b) => rank(a) - rank(b))[0];
}

function best(stated: readonly Stated[], own: readonly Chosen[]): Chosen[] {
  const jobs = [...groupBy(stated, ({ key }) => key).values()].flatMap((ways) => plainest(ways) ?? []);
  return jobs.flatMap((job): Chosen | [] => {
    // What is left of a command may lack what it needs, so the default for the same program is better.
    const sameProgram = job.isCut ? own.find((other) => !other.task && shareTool(job, other)) : undefined;
    // A linter without its files is no command at all.
    const isUsable = !job.isCut || job.purpose === 'test' || job.purpose === 'build';
    return own.find(({ line }) => line === job.line) ?? sameProgram ?? (isUsable ? job : []);
  });
}

function chooseAmong(sources: readonly Stated[][], own: readonly Chosen[]): Chosen[] {
  const tasks = own.filter((one, index) => one.task && !own.slice(0, index).some((other) => isTwin(one, other)));
  const usable = sources.map((source) =>
    source.filter((one) => !one.isImplied || !tasks.some((task) => replaces(task, one))),
  );
  const source =
    usable.find((each) => each.some(({ isPartial }) => !isPartial)) ?? usable.find((each) => each.length > 0);
  const stated = best(source ?? [], own);
  const keptTasks = tasks.filter((task) =>
    stated.every((one) => one.task !== task.task && (!replaces(one, task) || staysBeside(task, one))),
  );
  const better = [...stated, ...keptTasks];
  const defaults = own.filter(
    (one) => !one.task && !stated.includes(one) && !better.some((other) => replaces(other, one)),
  );

  const isVariant = (one: Chosen): boolean => one.task !== undefined && !isUsual(one);
  const rank = (one: Chosen): number => (one.isPartial ? 2 : Number(isVariant(one)));
  const hasPlain = better.some(isUsual);
  const isRepeat = ({ task }: Chosen): boolean => hasPlain && /\bcov(?:erage)?$/.test(task?.name ?? '');
  const ranked = [...better, ...defaults].filter((one) => !isRepeat(one)).sort((a, b) => rank(a) - rank(b));
  return ranked.filter((one, index) => index < MOST_PER_PURPOSE || defaults.includes(one));
}

/** The usual tasks are spared: a long script may well upload a report after the tests. */
function startsLiveScript(folder: Folder, command: Command): boolean {
  if (!command.task || isUsual(command)) return false;
  const scripts = captures(stepsOf(command.task).join('\n'), /(?<!\S)([\w./-]+\.sh)\b/g);
  return scripts.some((name) => actsOnLiveService({ name, body: folder.peek(name) ?? '', needs: [] }));
}

export function chooseCommands(folder: Folder, stacks: readonly Stack[], { sources, forbidden }: Evidence): Chosen[] {
  // A module of Maven or Gradle is built from the top, and what is run in its folder does not say how.
  const local = stacks.filter(({ runFrom = folder }) => runFrom === folder);
  const banned = new Set(forbidden.filter((one) => one.folder === folder).map(({ words }) => words.join(' ')));
  const isWanted = (command: Command): boolean => !banned.has(command.line) && !startsLiveScript(folder, command);
  const stated = sources.map((mentions) =>
    mentions.flatMap((one) => (one.folder === folder ? recognise(one, local) : [])),
  );
  const own = stacks.flatMap((stack) => stack.commands.map((command) => ({ ...command, stack })));
  return PURPOSES.flatMap((purpose) => {
    const fits = (command: Command): boolean => command.purpose === purpose && isWanted(command);
    return chooseAmong(
      stated.map((source) => source.filter(fits)),
      own.filter(fits),
    );
  });
}
