import { basename, dirname } from 'node:path';
import { type Folder, firstFile } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import type { Task } from './task.ts';
import { taskCommands } from './tasks.ts';

/** In the order in which make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

const DEFINE = /^(?:(?:override|export) +)*define\b[\s\S]*?(?:^[ \t]*endef\b|$(?![\s\S]))/gm;
/** Targets and what follows their colon, which is not the colon of `:=` or `::=`. */
const RULE = /^([^\t:=#][^:=#]*)::?(?![:=])([^#]*)/;
const TARGET_VARIABLE = /^[^;]*=/;
const WORD = /(\S+)/g;
const IF = /^ *ifn?(?:def|eq)\b/;
const ENDIF = /^ *endif\b/;

function parseTargets(text: string): Task[] {
  const targets = new Map<string, Task>();
  let current: Task[] = [];
  let openConditions = 0;
  for (const line of text.replace(DEFINE, '').replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t')) for (const target of current) target.body += `${line}\n`;
    if (IF.test(line)) openConditions++;
    if (ENDIF.test(line)) openConditions--;
    const [, names, rest = ''] = RULE.exec(line) ?? [];
    if (names === undefined || TARGET_VARIABLE.test(rest)) continue;
    // The colon of `$(info test: skipped)` belongs to no rule.
    if (/\$[({][^)}]*$/.test(names)) continue;
    const [prerequisites = '', ...recipe] = rest.split(';');
    current = captures(names, WORD).map((name) => targets.get(name) ?? { name, body: '', needs: [] });
    for (const target of current) {
      // A rule under a condition may not exist, unless another branch has it too.
      const isUnsure = openConditions > 0 && !targets.has(target.name);
      // A dot or a slash marks a file or a special target. Patterns and variables fail the test for a plain word later.
      target.isHidden = isUnsure || /[./]/.test(target.name);
      target.needs = target.needs.concat(captures(prerequisites, WORD));
      target.body += `${recipe.join(';')}\n`;
      targets.set(target.name, target);
    }
  }
  return [...targets.values()];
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
