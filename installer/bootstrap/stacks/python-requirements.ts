// Where a Python project declares each dependency, which decides the flag that installs it.
import { asTable, asText, itemsOf, type Table, textsOf, type Value, valueAt } from '../../formats/config.ts';
import type { Folder } from './folder.ts';
import { isPlainWord } from './stack.ts';

export interface RequirementSet {
  /** `main` needs no flag. */
  kind: 'main' | 'group' | 'extra' | 'file';
  name: string;
  packages: string[];
}

const REQUIREMENTS_FILE = /^(?:(?:dev|test)[-_])?requirements(?:[-_.](?:dev|development|tests?|lint))?\.txt$/;
const IN_REQUIREMENTS_FOLDER = /^(?:base|common|dev|development|local|tests?|lint)\.txt$/;

function packageNames(requirements: readonly string[]): string[] {
  return requirements.flatMap((line) => /^\s*([a-z\d][\w.-]*)/i.exec(line)?.[1]?.toLowerCase() ?? []);
}

/** A dependency group's requirements, with those of the groups that it includes. */
function groupRequirements(groups: Table, name: string, seen = new Set<string>()): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  return itemsOf(valueAt(groups, [name])).flatMap((entry) => {
    const included = asText(asTable(entry)['include-group']);
    return included === undefined ? (asText(entry) ?? []) : groupRequirements(groups, included, seen);
  });
}

function requirementSet(kind: RequirementSet['kind'], name: string, requirements: readonly string[]): RequirementSet {
  return { kind, name, packages: packageNames(requirements) };
}

export function declaredRequirements(pyproject: Table): RequirementSet[] {
  const at = (...path: string[]): Value | undefined => valueAt(pyproject, path);
  const keys = (...path: string[]): string[] => Object.keys(asTable(at(...path)));
  const groups = asTable(at('dependency-groups'));
  const sets = [
    requirementSet('main', 'main', [
      ...textsOf(at('project', 'dependencies')),
      ...textsOf(at('tool', 'uv', 'dev-dependencies')),
      ...keys('tool', 'poetry', 'dependencies'),
      ...keys('tool', 'poetry', 'dev-dependencies'),
    ]),
    ...Object.keys(groups).map((name) => requirementSet('group', name, groupRequirements(groups, name))),
    ...keys('tool', 'poetry', 'group').map((name) =>
      requirementSet('group', name, keys('tool', 'poetry', 'group', name, 'dependencies')),
    ),
    ...keys('project', 'optional-dependencies').map((name) =>
      requirementSet('extra', name, textsOf(at('project', 'optional-dependencies', name))),
    ),
  ];
  return sets.filter(({ name }) => isPlainWord(name));
}

export function requirementFiles(folder: Folder): RequirementSet[] {
  const read = (from: Folder | undefined, pattern: RegExp, prefix: string): RequirementSet[] =>
    (from?.files ?? [])
      .filter((name) => pattern.test(name))
      .sort((a, b) => a.length - b.length)
      .map((name) => requirementSet('file', prefix + name, from?.text(name)?.split('\n') ?? []));
  return [
    ...read(folder, REQUIREMENTS_FILE, ''),
    ...read(folder.at('requirements'), IN_REQUIREMENTS_FOLDER, 'requirements/'),
  ];
}
