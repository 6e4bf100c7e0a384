import { basename, dirname } from 'node:path';
import { type Folder, firstFile } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import { type Task, taskCommands } from './tasks.ts';

/** In the order in which make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

const DEFINE = /^(?:(?:override|export) +)*define\b[\s\S]*?(?:^[ \t]*endef\b|$(?![\s\S]))/gm;
/** Targets and what follows their colon, which is not the colon of `:=` or `::=`. */
const RULE = /^([^\t:=#][^:=#]*)::?(?![:=])([^#]*)/;
const TARGET_VARIABLE = /^[^;]*=/;

function parseTargets(text: string): Task[] {
  const targets = new Map<string, Task>();
  let current: Task[] = [];
  for (const line of text.replace(DEFINE, '').replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t')) for (const target of current) target.body += `${line}\n`;
    const [, names, rest = ''] = RULE.exec(line) ?? [];
    if (names === undefined || TARGET_VARIABLE.test(rest)) continue;
    // The colon of `$(info test: skipped)` belongs to no rule.
    if (/\$[({][^)}]*$/.test(names)) continue;
    current = names.split(/\s+/).map((name) => targets.get(name) ?? { name, body: '' });
    for (const target of current) targets.set(target.name, target);
  }
  // A dot or a slash marks a file or a special target. Patterns and variables fail the test for a plain word later.
  return [...targets.values()].filter(({ name }) => !/[./]/.test(name));
}

function includedTexts(folder: Folder, makefile: string): string[] {
  return captures(makefile, /^[-s]?include +([^#\n]+)/gm)
    .flatMap((paths) => paths.trim().split(/\s+/))
    .filter((path) => /(?:\.mk|makefile[\w.]*)$/i.test(path))
    .flatMap((path) => folder.at(dirname(path))?.text(basename(path)) ?? []);
}

export function detectMake(folder: Folder): Stack | undefined {
  const name = firstFile(folder, MAKEFILES);
  const makefile = name && folder.text(name);
  if (!makefile) return undefined;
  const targets = parseTargets([makefile, ...includedTexts(folder, makefile)].join('\n'));
  return { title: 'Make', commands: taskCommands(targets, (target) => `make ${target}`) };
}
