// The tasks that Composer, Mix and Rake run.
import { entriesOf, type Table, textOf, textsOf, valueAt } from '../../formats/config.ts';
import type { Folder } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import type { Runner, Task } from './task.ts';
import { runnerStack } from './task-commands.ts';

export const RUBY_MANIFEST = /^Gemfile$|\.gemspec$/;

export function composerScripts(_folder: Folder, manifest: Table): Runner {
  const tasks = entriesOf(manifest.scripts).map(([name, value]): Task => {
    const steps = textsOf([value].flat());
    return {
      name,
      body: steps.join('\n').replace(/^@php (?!artisan)/gm, ''),
      needs: captures(steps.join('\n'), /^@([\w:-]+)/gm),
      note: textOf(valueAt(manifest, ['scripts-descriptions', name])),
      // Composer runs these by itself, and its own commands win over a script of their name.
      isHidden: /^(?:(?:pre|post)-|(?:install|validate|run|auto-scripts)$)/.test(name),
    };
  });
  return { tasks, call: /\bcomposer (?:run(?:-script)? )?/, lineOf: (name) => `composer ${name}` };
}

const MIX_ALIASES = /\bdefp? aliases\b([\s\S]*?)(?:\n[ \t]*end\b|$)/;
const MIX_ALIAS = /(?:"([\w.-]+)"|\b(\w+)): (\[[^[\]]*\]|"[^"\n]*")/g;

export function mixAliases(folder: Folder): Runner {
  const aliases = MIX_ALIASES.exec(folder.text('mix.exs') ?? '')?.[1] ?? '';
  const tasks = [...aliases.matchAll(MIX_ALIAS)].map(([, quoted, bare = '', steps = '']): Task => {
    const lines = captures(steps, /"([^"\n]*)"/g).map((step) => `mix ${step}`);
    return { name: quoted ?? bare, body: lines.join('\n'), needs: [] };
  });
  return { tasks, call: /\bmix /, lineOf: (name) => `mix ${name}` };
}

/** At the margin, and so outside any namespace. A block ends at the next line that starts there. */
const RAKE_TASK =
  /^(?:desc (.*)\n)?(?:task[ (]+|(\S+Task)\.(?:new|create)\b[ (]*)(?:[:"']?([\w:-]*\w))?(.*)((?:\n[ \t].*|\n(?=\n))*)/gm;
const RAKE_DEFAULT_NAMES: [taskClass: RegExp, name: string][] = [
  [/RSpec/, 'spec'],
  [/RuboCop/, 'rubocop'],
  [/TestTask/, 'test'],
];

const RAKE_NAMESPACE = /^namespace[ (]+[:"'](\w+).*((?:\n[ \t].*|\n(?=\n))*)/gm;

function parseRakefile(text: string): Task[] {
  return [...text.matchAll(RAKE_TASK)].map(([, note, taskClass = '', given = 'do', rest = '', body = '']) => ({
    name: given === 'do' ? (RAKE_DEFAULT_NAMES.find(([pattern]) => pattern.test(taskClass))?.[1] ?? '') : given,
    // The options of RuboCop's task are flags of that program.
    body: taskClass.includes('RuboCop') ? `rubocop ${`${rest} ${body}`.replace(/[^\w-]+/g, ' ')}` : body,
    needs: captures(rest, /(\w[\w:-]*)/g),
    note,
  }));
}

export function rakeTasks(folder: Folder): Runner {
  const text = folder.text('Rakefile') ?? '';
  // These are not listed, but the tasks at the top may need them.
  const nested = [...text.matchAll(RAKE_NAMESPACE)].flatMap(([, namespace, block = '']) =>
    parseRakefile(block.replace(/^(?: {2}|\t)/gm, '')).map((task) => ({
      ...task,
      name: `${namespace}:${task.name}`,
      needs: task.needs.flatMap((name) => [name, `${namespace}:${name}`]),
      isHidden: true,
    })),
  );
  const rake = hasBundle(folder) ? 'bundle exec rake' : 'rake';
  return {
    tasks: [...parseRakefile(text), ...nested],
    call: /(?:\bbundle exec |\bbin\/|\b)rake /,
    takesMany: true,
    lineOf: (name) => `${rake} ${name}`,
  };
}

/** Without Bundler, Rake is a task runner like any other. */
export function detectRake(folder: Folder): Stack | undefined {
  return folder.files.includes('Rakefile') && !hasBundle(folder) ? runnerStack('Rake', rakeTasks(folder)) : undefined;
}

function hasBundle(folder: Folder): boolean {
  return folder.files.some((name) => RUBY_MANIFEST.test(name));
}
