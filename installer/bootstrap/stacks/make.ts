import { basename, dirname } from 'node:path';
import { ConfigError } from '../../formats/config.ts';
import { type Folder, firstFile } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import { LONGEST_VALUE, type Task, withVariables } from './task.ts';
import { runnerStack } from './task-commands.ts';

/** In the order in which make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

const DEFINE = /^(?:(?:override|export) +)*define\b *(\w*)([\s\S]*?)(?:^[ \t]*endef\b|$(?![\s\S]))/gm;
/** Targets and what follows their colon, which is not the colon of `:=` or `::=`. */
const RULE = /^([^\t:=#][^:=#]*)::?(?![:=])([^#]*)/;
const TARGET_VARIABLE = /^[^;]*=/;
const WORD = /(\S+)/g;
const IF = /^ *ifn?(?:def|eq)\b/;
const ENDIF = /^ *endif\b/;
const ASSIGNMENT = /^(?:export +)?(\w+) *[:?+]{0,2}= *(.*)/gm;
const REFERENCE = /\$[({](?:call )?(\w+)(?:[)}]|,)/g;
const MAX_TARGETS = 2000;
const MAX_EXPANDED_CHARACTERS = 2 * 1024 * 1024;

/** Expands variables two levels deep, so that `$(LINT) $(FLAGS)` shows what it runs. */
function expander(text: string): (recipe: string) => string {
  const values = new Map([['MAKE', 'make']]);
  const assignments = [...text.matchAll(DEFINE), ...text.replace(DEFINE, '').matchAll(ASSIGNMENT)];
  for (const [, name = '', value = ''] of assignments) {
    values.set(name, `${values.get(name) ?? ''} ${value}`.trim().slice(0, LONGEST_VALUE));
  }
  const once = (recipe: string): string => withVariables(recipe, REFERENCE, (name) => values.get(name));
  let total = 0;
  return (recipe) => {
    const expanded = once(once(recipe));
    total += expanded.length;
    if (total > MAX_EXPANDED_CHARACTERS)
      throw new ConfigError('its recipes are over 2 MiB once their variables are expanded');
    return expanded;
  };
}

function parseTargets(text: string): Task[] {
  const targets = new Map<string, Task>();
  let current: Task[] = [];
  let openConditions = 0;
  let comment = '';
  const exports = new Map<string, string>();
  const joined = text.replaceAll('\\\n', ' ');
  for (const line of joined.replace(DEFINE, '').split('\n')) {
    if (line.startsWith('.PHONY')) continue;
    const above = comment;
    comment = line.startsWith('#') ? `${comment}${line}\n` : '';
    if (line.startsWith('\t')) for (const target of current) target.body += `${line}\n`;
    if (IF.test(line)) openConditions++;
    if (ENDIF.test(line)) openConditions--;
    const [, names, rest = ''] = RULE.exec(line) ?? [];
    if (names === undefined) continue;
    if (TARGET_VARIABLE.test(rest)) {
      const step = `export ${rest.replace(/^ *(?:export +)?(\w+) *[:?+]*= */, '$1=').slice(0, LONGEST_VALUE)}\n`;
      for (const name of captures(names, WORD)) exports.set(name, (exports.get(name) ?? '') + step);
      continue;
    }
    // The colon of `$(info test: skipped)` belongs to no rule.
    if (/\$[({][^)}]*$/.test(names)) continue;
    const [prerequisites = '', ...recipe] = rest.split(';');
    current = captures(names, WORD).map((name) => targets.get(name) ?? { name, body: '', needs: [] });
    if (targets.size + current.length > MAX_TARGETS) throw new ConfigError('it has over 2,000 targets');
    for (const target of current) {
      // A rule under a condition may not exist, unless another branch has it too.
      const isUnsure = openConditions > 0 && !targets.has(target.name);
      // A dot or a slash marks a file or a special target. Patterns and variables fail the test for a plain word later.
      target.isHidden = isUnsure || /[./]/.test(target.name);
      target.needs = target.needs.concat(captures(prerequisites, WORD));
      target.body += `${recipe.join(';')}\n`;
      target.note = `${target.note ?? ''}${above}${/#.*/.exec(line)?.[0] ?? ''}\n`;
      targets.set(target.name, target);
    }
  }
  const expand = expander(joined);
  return [...targets.values()].map((target) => ({
    ...target,
    body: expand((exports.get(target.name) ?? '') + target.body),
    aliases: target.name.includes('%') ? [target.name.replace('%', '*')] : [],
    needs: captures(expand(target.needs.join(' ')), WORD),
  }));
}

function includedTexts(folder: Folder, makefile: string): string[] {
  return captures(makefile, /^[-s]?include +([^#\n]+)/gm)
    .flatMap((paths) => paths.trim().split(/\s+/))
    .filter((path) => /(?:\.mk|makefile[\w.]*)$/i.test(path))
    .flatMap((path) => folder.at(dirname(path))?.text(basename(path)) ?? []);
}

export function detectMake(folder: Folder): Stack | undefined {
  const name = firstFile(folder, MAKEFILES);
  const tasks = name && folder.read(name, (text) => parseTargets([text, ...includedTexts(folder, text)].join('\n')));
  if (!tasks) return undefined;
  const call = /\bmake(?: -[sk]| -j ?\d*)* /;
  return runnerStack('Make', { tasks, call, takesMany: true, lineOf: (target) => `make ${target}` });
}
