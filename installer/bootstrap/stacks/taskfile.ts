import { basename, dirname, join } from 'node:path';
import { asTable, asText, entriesOf, itemsOf, type Table, textOf, textsOf, type Value } from '../../formats/config.ts';
import { type Folder, firstFile } from './folder.ts';
import { type Stack } from './stack.ts';
import { setUpSteps, type Task, withVariables } from './task.ts';
import { runnerStack } from './task-commands.ts';
import { parseYaml } from './yaml.ts';

/** In the order in which Task looks for them. */
const TASKFILES = ['', '.dist'].flatMap((dist) =>
  ['yml', 'yaml'].flatMap((ending) => [`Taskfile${dist}.${ending}`, `taskfile${dist}.${ending}`]),
);
const MOST_INCLUDES = 20;

/** A task is a command, a list of commands, or a table. */
function taskOf(name: string, value: Value, variables: Table, namespace: string): Task {
  const table = asTable(value);
  const steps = typeof value === 'string' ? [value] : [...itemsOf(value), ...itemsOf(table.cmds), table.cmd ?? ''];
  const calls = [...itemsOf(table.deps), ...steps.map(asTable)].flatMap(
    (call) => asText(asTable(call).task ?? call) ?? [],
  );
  const known = { ...variables, ...asTable(table.vars) };
  const lines = [
    ...setUpSteps(table),
    ...steps.map((step) => textOf(asTable(step).cmd ?? asTable(step).defer ?? step)),
  ];
  return {
    name: name === 'default' && namespace ? namespace.slice(0, -1) : namespace + name,
    body: withVariables(lines.join('\n'), /\{\{ ?\.(\w+) ?\}\}/g, (key) => asText(known[key])),
    aliases: textsOf(table.aliases).map((alias) => namespace + alias),
    needs: calls.map((call) => (call.startsWith(':') ? call.slice(1) : namespace + call)),
    note: `${textOf(table.desc)}\n${textOf(table.summary)}`,
    isHidden: table.internal === true || table.prompt !== undefined || table.requires !== undefined,
  };
}

function tasksIn(taskfile: Table | undefined, namespace = ''): Task[] {
  return entriesOf(taskfile?.tasks).map(([name, value]) => taskOf(name, value, asTable(taskfile?.vars), namespace));
}

function includedTasks(folder: Folder, [namespace, value]: [string, Value]): Task[] {
  const { taskfile = value, flatten, internal } = asTable(value);
  const target = textOf(taskfile);
  const inside = folder.at(target);
  const path = inside ? join(target, firstFile(inside, TASKFILES) ?? '') : target;
  if (inside === folder) return [];
  const tasks = tasksIn(folder.at(dirname(path))?.read(basename(path), parseYaml), flatten ? '' : `${namespace}:`);
  return internal ? tasks.map((task) => ({ ...task, isHidden: true })) : tasks;
}

export function detectTaskfile(folder: Folder): Stack | undefined {
  const name = firstFile(folder, TASKFILES);
  const taskfile = name === undefined ? undefined : folder.read(name, parseYaml);
  if (!taskfile) return undefined;
  const includes = entriesOf(taskfile.includes).slice(0, MOST_INCLUDES);
  const tasks = [...tasksIn(taskfile), ...includes.flatMap((include) => includedTasks(folder, include))];
  return runnerStack('Task', { tasks, call: /\btask /, takesMany: true, lineOf: (task) => `task ${task}` });
}
