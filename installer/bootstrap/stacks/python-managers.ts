// How uv, Poetry and pip install a project and run its programs.
import { asTable, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';
import type { Folder } from './folder.ts';
import type { RequirementSet } from './python-requirements.ts';

export interface PythonProject {
  folder: Folder;
  pyproject: Table;
  sets: RequirementSet[];
}

export interface PythonManager {
  name: string;
  /** Whether a plain install brings this set. */
  installs(project: PythonProject, set: RequirementSet): boolean;
  install(project: PythonProject, further: readonly RequirementSet[]): string | undefined;
  /** Whether the project itself is installed, without which its scripts do not exist. */
  installsProject(project: PythonProject): boolean;
  /** What stands before a program of the project's environment. */
  prefix(flags: readonly string[]): string[];
  build?: string;
}

export const uvFlag = ({ kind, name }: RequirementSet): string => `--${kind} ${name}`;

const poetryFlag = ({ kind, name }: RequirementSet): string => `--${kind === 'extra' ? 'extras' : 'with'} ${name}`;

const UV: PythonManager = {
  name: 'uv',
  installs({ pyproject }, { kind, name }) {
    const defaults = valueAt(pyproject, ['tool', 'uv', 'default-groups']) ?? ['dev'];
    return kind === 'main' || (kind === 'group' && (defaults === 'all' || textsOf(defaults).includes(name)));
  },
  install({ pyproject }, further) {
    const everyPackage = valueAt(pyproject, ['tool', 'uv', 'workspace']) ? ['--all-packages'] : [];
    return ['uv sync', ...everyPackage, ...further.map(uvFlag)].join(' ');
  },
  installsProject: ({ pyproject }) =>
    Boolean(valueAt(pyproject, ['tool', 'uv', 'package']) ?? pyproject['build-system']),
  prefix: (flags) => ['uv run', ...flags],
  build: 'uv build',
};

const POETRY: PythonManager = {
  name: 'Poetry',
  installs: ({ pyproject }, { kind, name }) =>
    kind !== 'extra' && valueAt(pyproject, ['tool', 'poetry', 'group', name, 'optional']) !== true,
  install: (_project, further) => ['poetry install', ...further.map(poetryFlag)].join(' '),
  installsProject: ({ pyproject }) => valueAt(pyproject, ['tool', 'poetry', 'package-mode']) !== false,
  prefix: () => ['poetry run'],
  build: 'poetry build',
};

export const PIP: PythonManager = {
  name: 'pip',
  installs: (_project, { kind }) => kind === 'main' || kind === 'file',
  install(project, further) {
    const extras = further.filter(({ kind }) => kind === 'extra').map(({ name }) => name);
    const parts = [
      ...project.sets.filter(({ kind }) => kind === 'file').map(({ name }) => `-r ${name}`),
      ...(PIP.installsProject(project) ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : []),
      ...further.filter(({ kind }) => kind === 'group').map(({ name }) => `--group ${name}`),
    ];
    return parts.length > 0 ? `pip install ${parts.join(' ')}` : undefined;
  },
  installsProject: ({ folder, pyproject }) => pyproject.project !== undefined || folder.files.includes('setup.py'),
  prefix: () => [],
};

export function pyprojectOf(folder: Folder): Table | undefined {
  return folder.read('pyproject.toml', parseToml);
}

export function managerOf(folder: Folder, pyproject: Table | undefined): PythonManager {
  if (!pyproject) return PIP;
  const tools = asTable(pyproject.tool);
  if (folder.files.includes('uv.lock')) return UV;
  if (folder.files.includes('poetry.lock') || tools.poetry) return POETRY;
  const inWorkspace = folder.upwards().some((above) => valueAt(pyprojectOf(above), ['tool', 'uv', 'workspace']));
  return tools.uv || inWorkspace ? UV : PIP;
}
