// Picks a folder's commands: what the project says that it runs, then its tasks, then its stack's defaults.
import { groupBy } from '../../group-by.ts';
import { actsOnLiveService, neverEnds } from '../stacks/effects.ts';
import type { Folder } from '../stacks/folder.ts';
import { type Command, captures, PURPOSES, type Stack } from '../stacks/stack.ts';
import { stepsOf, toolsOf } from '../stacks/task.ts';
import { isUsual, MOST_PER_PURPOSE } from '../stacks/task-commands.ts';
import { type Tool, toolOf } from '../stacks/tools.ts';
import type { Evidence } from './evidence.ts';
import { type MentionedCommand, recognise } from './recognise.ts';

/** A command, with the stack that it belongs to. */
export type ListedCommand = Command & { stack?: Stack };

function toolsIn({ task, line }: ListedCommand): Tool[] {
  return task ? toolsOf(task) : [toolOf(line) ?? []].flat();
}

/** Whether `better` makes `other` unnecessary. A Make target that only starts Cargo does not replace an npm script. */
function replaces(better: ListedCommand, other: ListedCommand): boolean {
  if (better.isPartial) return false;
  const [ours, theirs] = [better.stack?.language, other.stack?.language];
  const tools = toolsIn(better).filter(({ purpose }) => purpose === better.purpose);
  // A `setup` task may install only tools, or need the packages itself.
  if (tools.length === 0 && better.purpose === 'install') return false;
  if (ours && theirs) return ours === theirs;
  return tools.length === 0 || !theirs || tools.some(({ scope }) => scope === theirs || scope === 'any');
}

function shareTool(a: ListedCommand, b: ListedCommand): boolean {
  const heads = toolsIn(a).map(({ head }) => head.replace(/ run$/, ''));
  return toolsIn(b).some(({ head }) => heads.includes(head.replace(/ run$/, '')));
}

/** The plain `test` stays beside the variant that CI runs, and beside the program that it wraps. */
function staysBeside(task: ListedCommand, mentioned: ListedCommand): boolean {
  if (!task.task || !isUsual(task) || neverEnds(task.task)) return false;
  return mentioned.task ? mentioned.stack === task.stack && !isUsual(mentioned) : shareTool(task, mentioned);
}

/** A project with two task runners often keeps the same tasks in both. */
function isSameTask(a: ListedCommand, b: ListedCommand): boolean {
  return !a.stack?.language && !b.stack?.language && a.task?.name === b.task?.name;
}

/** Picks one way to run a job: uncut if possible, then covering the whole workspace, then with the fewest options. */
function plainest(ways: readonly MentionedCommand[]): MentionedCommand | undefined {
  const rank = ({ isCut, line }: MentionedCommand): number =>
    (isCut ? 1000 : 0) + (/ (?:--workspace|--all|\.\/\.\.\.)(?: |$)/.test(line) ? 0 : 100) + line.split(' ').length;
  return [...ways].sort((a, b) => rank(a) - rank(b))[0];
}

function best(mentioned: readonly MentionedCommand[], own: readonly ListedCommand[]): ListedCommand[] {
  const jobs = [...groupBy(mentioned, ({ key }) => key).values()].flatMap((ways) => plainest(ways) ?? []);
  return jobs.flatMap((job): ListedCommand | [] => {
    // A command that lost arguments may not work, so the default for the same program is preferred.
    const sameProgram = job.isCut ? own.find((other) => !other.task && shareTool(job, other)) : undefined;
    // A linter that lost its file arguments would do nothing.
    const isUsable = !job.isCut || job.purpose === 'test' || job.purpose === 'build';
    return own.find(({ line }) => line === job.line) ?? sameProgram ?? (isUsable ? job : []);
  });
}

function chooseAmong(sources: readonly MentionedCommand[][], own: readonly ListedCommand[]): ListedCommand[] {
  const tasks = own.filter((one, index) => one.task && !own.slice(0, index).some((other) => isSameTask(one, other)));
  const usable = sources.map((source) =>
    source.filter((one) => !one.isImplied || !tasks.some((task) => replaces(task, one))),
  );
  const source =
    usable.find((each) => each.some(({ isPartial }) => !isPartial)) ?? usable.find((each) => each.length > 0);
  const mentioned = best(source ?? [], own);
  const keptTasks = tasks.filter((task) =>
    mentioned.every((one) => one.task !== task.task && (!replaces(one, task) || staysBeside(task, one))),
  );
  const better = [...mentioned, ...keptTasks];
  const defaults = own.filter(
    (one) => !one.task && !mentioned.includes(one) && !better.some((other) => replaces(other, one)),
  );

  const isVariant = (one: ListedCommand): boolean => one.task !== undefined && !isUsual(one);
  const rank = (one: ListedCommand): number => (one.isPartial ? 2 : Number(isVariant(one)));
  const hasPlain = better.some(isUsual);
  const isRepeat = ({ task }: ListedCommand): boolean => hasPlain && /\bcov(?:erage)?$/.test(task?.name ?? '');
  const ranked = [...better, ...defaults].filter((one) => !isRepeat(one)).sort((a, b) => rank(a) - rank(b));
  return ranked.filter((one, index) => index < MOST_PER_PURPOSE || defaults.includes(one));
}

/** Tasks with a usual name such as `test` are exempt: their script may well upload a report after the tests. */
function startsLiveScript(folder: Folder, command: Command): boolean {
  if (!command.task || isUsual(command)) return false;
  const scripts = captures(stepsOf(command.task).join('\n'), /(?<!\S)([\w./-]+\.sh)\b/g);
  return scripts.some((name) => actsOnLiveService({ name, body: folder.peek(name) ?? '', needs: [] }));
}

export function chooseCommands(
  folder: Folder,
  stacks: readonly Stack[],
  { sources, forbidden }: Evidence,
): ListedCommand[] {
  // A module of Maven or Gradle is built from the top, and what is run in its folder does not say how.
  const local = stacks.filter(({ runFrom = folder }) => runFrom === folder);
  const banned = new Set(forbidden.filter((one) => one.folder === folder).map(({ words }) => words.join(' ')));
  const isWanted = (command: Command): boolean => !banned.has(command.line) && !startsLiveScript(folder, command);
  const mentioned = sources.map((mentions) =>
    mentions.flatMap((one) => (one.folder === folder ? recognise(one, local) : [])),
  );
  const own = stacks.flatMap((stack) => stack.commands.map((command) => ({ ...command, stack })));
  return PURPOSES.flatMap((purpose) => {
    const fits = (command: Command): boolean => command.purpose === purpose && isWanted(command);
    return chooseAmong(
      mentioned.map((source) => source.filter(fits)),
      own.filter(fits),
    );
  });
}
