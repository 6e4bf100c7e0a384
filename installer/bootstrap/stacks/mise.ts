import { basename, dirname } from 'node:path';
import {
  asTable,
  asText,
  entriesOf,
  itemsOf,
  type Table,
  textOf,
  textsOf,
  type Value,
  valueAt,
} from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';
import { type Folder, subfolders } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import { setUpSteps, type Task, withVariables } from './task.ts';
import { runnerStack } from './task-commands.ts';

const CONFIGS = [
  'mise.toml',
  '.mise.toml',
  'mise/config.toml',
  '.mise/config.toml',
  '.config/mise.toml',
  '.config/mise/config.toml',
];
const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];
const DEEPEST_TASK_FOLDER = 2;

/** A task is a command, a list of commands, or a table. */
function declaredTask([name, value]: [string, Value], variables: Table): Task {
  const { run = value, file = '', depends = [], depends_post: after = [], description, hide, confirm } = asTable(value);
  const { alias = [] } = asTable(value);
  const steps = [...setUpSteps(asTable(value)), run, ...itemsOf(run), file];
  const calls = [depends, after, ...steps.map(asTable).map(({ task, tasks }) => task ?? tasks ?? [])].flat();
  return {
    name,
    body: withVariables(textsOf(steps).join('\n'), /\{\{ ?vars\.(\w+) ?\}\}/g, (key) => asText(variables[key])),
    aliases: textsOf([alias].flat()),
    needs: calls.map((call) => textOf(asTable(call).task ?? call).split(' ')[0] ?? ''),
    note: textOf(description),
    isHidden: hide === true || confirm !== undefined,
  };
}

/** Each script is a task, named by its path. Its `#MISE` comments hold the fields. */
function fileTasks(folder: Folder, above: readonly string[] = []): Task[] {
  const own = folder.files.flatMap((file): Task | [] => {
    const body = folder.peek(file) ?? '';
    if (!body.startsWith('#!')) return [];
    const field = (key: string): string => captures(body, new RegExp(`^# ?\\[?MISE\\]? ${key} ?=(.*)`, 'gm')).join(' ');
    return {
      name: [...above, ...(file === '_default' ? [] : [file.replace(/\.\w+$/, '')])].join(':'),
      body,
      needs: captures(field('depends(?:_post)?'), /["']([^"' ]+)/g),
      note: field('description').trim(),
      isHidden: field('hide').includes('true') || field('confirm') !== '',
    };
  });
  const below = above.length < DEEPEST_TASK_FOLDER ? subfolders(folder) : [];
  return [...own, ...below.flatMap((child) => fileTasks(child, [...above, basename(child.path)]))];
}

export function detectMise(folder: Folder): Stack | undefined {
  if (![...folder.files, ...folder.folders].some((name) => /^\.?mise|^\.config$/.test(name))) return undefined;
  const read = (path: string): Table | undefined => folder.at(dirname(path))?.read(basename(path), parseToml);
  const configs = CONFIGS.map(read);
  const includes = configs.flatMap((config) => textsOf(valueAt(config, ['task_config', 'includes'])));
  const taskFiles = includes.filter((path) => path.endsWith('.toml')).map(read);
  const variables = Object.fromEntries(configs.flatMap((config) => entriesOf(config?.vars)));
  const declared = [...configs.map((config) => config?.tasks), ...taskFiles].flatMap((table) => entriesOf(table));
  const tasks = [
    ...declared.map((entry) => declaredTask(entry, variables)),
    ...(includes.length > 0 ? includes : TASK_FOLDERS)
      .flatMap((path) => folder.at(path) ?? [])
      .flatMap((found) => fileTasks(found)),
  ];
  return runnerStack('mise', { tasks, call: /\bmise (?:run |r )?/, lineOf: (task) => `mise run ${task}` });
}
