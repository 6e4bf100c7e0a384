import { asTable, asText, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { type Folder, findFile, firstFile, hasFile } from './folder.ts';
import { findMembers } from './members.ts';
import { managerOf, PIP, type PythonManager, type PythonProject, pyprojectOf, uvFlag } from './python-managers.ts';
import { declaredRequirements, type RequirementSet, requirementFiles } from './python-requirements.ts';
import { type Command, command, isPlainWord, type Purpose, type Stack } from './stack.ts';

interface PythonTool {
  name: string;
  purpose: Purpose;
  line: string;
  configFiles: string[];
}

/** The first one that a project uses serves each purpose. */
const TOOLS: PythonTool[] = [
  { name: 'pytest', purpose: 'test', line: 'pytest', configFiles: ['pytest.ini', 'conftest.py'] },
  { name: 'tox', purpose: 'test', line: 'tox', configFiles: ['tox.ini'] },
  { name: 'ruff', purpose: 'lint', line: 'ruff check .', configFiles: ['ruff.toml', '.ruff.toml'] },
  { name: 'flake8', purpose: 'lint', line: 'flake8', configFiles: ['.flake8'] },
  { name: 'mypy', purpose: 'typecheck', line: 'mypy .', configFiles: ['mypy.ini'] },
  { name: 'pyright', purpose: 'typecheck', line: 'pyright', configFiles: [] },
  { name: 'black', purpose: 'format', line: 'black .', configFiles: [] },
  { name: 'ruff', purpose: 'format', line: 'ruff format .', configFiles: ['ruff.toml', '.ruff.toml'] },
];

/** The text of one of the project's test files. */
function sampleTest(folder: Folder): string | undefined {
  const isTest = (name: string): boolean => /^test_.*\.py$|_test\.py$/.test(name);
  const path = folder.files.find(isTest) ?? findFile(folder.at('tests') ?? folder.at('test'), isTest);
  return path && folder.peek(path);
}

function isDjango({ folder, sets }: PythonProject): boolean {
  const script = folder.text('manage.py');
  return script !== undefined && (/django/i.test(script) || sets.some(({ packages }) => packages.includes('django')));
}

/** For a project that has tests, and names no tool for them. */
function undeclaredTests(project: PythonProject): { line: string; flags?: string[] } | undefined {
  if (isDjango(project)) return { line: 'python manage.py test' };
  const text = sampleTest(project.folder);
  if (text === undefined) return undefined;
  if (!text.includes('TestCase') || text.includes('pytest')) return { line: 'pytest', flags: ['--with pytest'] };
  const start = ['tests', 'test'].find((name) => project.folder.folders.includes(name));
  return { line: start ? `python -m unittest discover -s ${start}` : 'python -m unittest' };
}

function isConfigured({ folder, pyproject }: PythonProject, { name, configFiles }: PythonTool): boolean {
  if (valueAt(pyproject, ['tool', name]) || firstFile(folder, configFiles)) return true;
  const lines = ['setup.cfg', 'tox.ini'].flatMap((file) => folder.text(file)?.split('\n') ?? []);
  return lines.some((line) => [`[${name}]`, `[tool:${name}]`].includes(line.trim()));
}

/** The tools in use. `set` is the group or extra that provides a tool, if a plain install does not. */
function toolsOf(
  project: PythonProject,
  manager: PythonManager,
): { tool: PythonTool; declared: boolean; set?: RequirementSet }[] {
  const used = TOOLS.flatMap((tool) => {
    // A plugin such as pytest-cov brings its host along.
    const provides = (name: string): boolean =>
      name === tool.name || (tool.name === 'pytest' && /^pytest[-_]/.test(name));
    const sets = project.sets.filter(({ packages }) => packages.some(provides));
    if (sets.length === 0 && !isConfigured(project, tool)) return [];
    const comesAnyway = sets.some((set) => manager.installs(project, set));
    return { tool, declared: sets.length > 0, set: comesAnyway ? undefined : sets[0] };
  });
  return used.filter((entry) => entry === used.find(({ tool }) => tool.purpose === entry.tool.purpose));
}

function mypyLine({ folder, pyproject }: PythonProject): string {
  // An argument would override the files that mypy is configured to check.
  if (valueAt(pyproject, ['tool', 'mypy', 'files'])) return 'mypy';
  return folder.folders.includes('src') ? 'mypy src' : 'mypy .';
}

function commandsOf(project: PythonProject, manager: PythonManager): Command[] {
  const { pyproject } = project;
  const run = (line: string, flags: string[] = []): string => [...manager.prefix(flags), line].join(' ');
  const tools = toolsOf(project, manager);
  const commands = tools.map(({ tool, declared, set }) => {
    const flags = declared ? [set ?? []].flat().map(uvFlag) : [`--with ${tool.name}`];
    return command(tool.purpose, run(tool.name === 'mypy' ? mypyLine(project) : tool.line, flags));
  });

  const install = manager.install(project, [...new Set(tools.flatMap(({ set }) => set ?? []))]);
  if (install) commands.push(command('install', install));
  const isPackage = manager.installsProject(project);
  if (manager.build && isPackage && pyproject['build-system']) commands.push(command('build', manager.build));

  const tests = commands.some(({ purpose }) => purpose === 'test') ? undefined : undeclaredTests(project);
  if (tests) commands.push(command('test', run(tests.line, tests.flags)));
  if (isDjango(project)) commands.push(command('run', run('python manage.py runserver')));
  const scripts = valueAt(pyproject, ['project', 'scripts']) ?? valueAt(pyproject, ['tool', 'poetry', 'scripts']);
  const programs = isPackage ? Object.keys(asTable(scripts)).filter(isPlainWord) : [];
  return [...commands, ...programs.slice(0, 2).map((name) => command('run', run(name)))];
}

function hasProduct(folder: Folder, pyproject: Table): boolean {
  if (pyproject['build-system'] || firstFile(folder, ['setup.py', 'manage.py', 'main.py', 'app.py'])) return true;
  const name = asText(valueAt(pyproject, ['project', 'name']))?.replaceAll('-', '_') ?? 'app';
  return [name, `src/${name}`].some((path) => hasFile(folder, `${path}/__init__.py`));
}

export function detectPython(folder: Folder): Stack | undefined {
  const found = pyprojectOf(folder);
  const manager = managerOf(folder, found);
  const files = manager === PIP ? requirementFiles(folder) : [];
  if (!found && files.length === 0 && !folder.files.includes('setup.py')) return undefined;

  const pyproject = found ?? {};
  const commands = commandsOf({ folder, pyproject, sets: [...declaredRequirements(pyproject), ...files] }, manager);
  const about = asTable(pyproject.project ?? valueAt(pyproject, ['tool', 'poetry']));
  const { members, exclude } = asTable(valueAt(pyproject, ['tool', 'uv', 'workspace']));
  const buildsNothing = members === undefined && !hasProduct(folder, pyproject);
  return {
    title: `Python (${manager.name})`,
    language: 'python',
    name: asText(about.name),
    description: asText(about.description),
    commands,
    buildsNothing,
    isToolingOnly: buildsNothing && !commands.some(({ purpose }) => purpose === 'test'),
    members: findMembers(
      folder,
      [...textsOf(members), ...textsOf(exclude).map((glob) => `!${glob}`)],
      'pyproject.toml',
    ),
  };
}
