// The tasks that Composer, Mix and Rake run.
import { entriesOf, type Table, textOf, textsOf, valueAt } from '../../formats/config.ts';
import type { Folder } from './folder.ts';
import { captures } from './stack.ts';
import type { Runner, Task } from './task.ts';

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

export function rakeTasks(folder: Folder): Runner {
  const tasks = [...(folder.text('Rakefile') ?? '').matchAll(RAKE_TASK)].map(
    ([, note, taskClass = '', given = 'do', rest = '', body = '']): Task => ({
      name: given === 'do' ? (RAKE_DEFAULT_NAMES.find(([pattern]) => pattern.test(taskClass))?.[1] ?? '') : given,
      // The options of RuboCop's task are flags of that program.
      body: taskClass.includes('RuboCop') ? `rubocop ${`${rest} ${body}`.replace(/[^\w-]+/g, ' ')}` : body,
      needs: captures(rest, /(\w[\w:-]*)/g),
      note,
    }),
  );
  return {
    tasks,
    call: /(?:\bbundle exec |\bbin\/|\b)rake /,
    takesMany: true,
    lineOf: (name) => `bundle exec rake ${name}`,
  };
}
