import { join, relative } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { namesIn, readText, statOf } from '../../disk/real.ts';
import { isTable, type Table, valueAt } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';
import { covers } from '../patterns.ts';

export interface Job {
  file: string;
  /** The folder that configures the formatter. It runs there. */
  folder: string;
  /** From the file's folder up to the top of the project. */
  folders: string[];
}

export interface Formatter {
  program: string;
  files: RegExp;
  isConfiguredIn: (folder: string) => boolean;
  /** Where a project installs it, below any of its folders. */
  installedIn: string[];
  /** Whether a copy on PATH will do. Another version of Prettier or Biome would restyle the whole file. */
  fromPath: boolean;
  /** Undefined for a file that the project leaves unformatted. */
  args: (job: Job) => string[] | undefined;
  /** It takes the text on stdin and prints the result. */
  isFilter?: true;
}

const NODE_PROGRAMS = ['node_modules/.bin'];
const PYTHON_PROGRAMS = ['.venv/bin', 'venv/bin'];
const BIOME_FILES = ['biome.json', 'biome.jsonc'];
const RUFF_FILES = ['.ruff.toml', 'ruff.toml'];
const RUSTFMT_FILES = ['.rustfmt.toml', 'rustfmt.toml'];
const PRETTIER_FILE = /^(\.prettierrc(\.(json5?|ya?ml|toml|[cm]?[jt]s))?|prettier\.config\.[cm]?[jt]s)$/;
const SHFMT_SETTING =
  /^\s*(\[.*\b(sh|bash|shell)\b.*\]|(shell_variant|binary_next_line|switch_case_indent|space_redirects|function_next_line)\s*=)/m;

/** The settings in the first of these files that exists. What does not parse configures nothing. */
function settingsIn(folder: string, ...names: string[]): Table {
  const name = names.find((candidate) => statOf(join(folder, candidate)));
  if (!name) return {};
  try {
    const text = readText(join(folder, name)) ?? '';
    const settings: unknown = name.endsWith('.toml') ? parseToml(text) : parseJsonc(text);
    return isTable(settings) ? settings : {};
  } catch {
    return {};
  }
}

function holds(folder: string, ...names: string[]): boolean {
  return names.some((name) => statOf(join(folder, name)));
}

function pythonTool(folder: string, ...keys: string[]): boolean {
  return valueAt(settingsIn(folder, 'pyproject.toml'), ['tool', ...keys]) !== undefined;
}

/** Many projects lint with Ruff and format with Black. */
function formatsWithRuff(folder: string): boolean {
  if (pythonTool(folder, 'ruff', 'format') || settingsIn(folder, ...RUFF_FILES).format) return true;
  return (pythonTool(folder, 'ruff') || holds(folder, ...RUFF_FILES)) && !pythonTool(folder, 'black');
}

/** Prettier looks for its ignore file only where it runs, and version 2 takes only the last one given. */
function prettierArgs({ file, folders }: Job): string[] {
  const ignoreFiles = folders.map((folder) => join(folder, '.prettierignore')).filter((path) => statOf(path));
  return ['--write', '--ignore-unknown', ...ignoreFiles.reverse().flatMap((path) => ['--ignore-path', path]), file];
}

/** Black applies `exclude` only to files that it finds by itself, so it is sent to find this one. */
function blackArgs({ file, folder }: Job): string[] {
  const exactly = relative(folder, file).replace(/[^\w/\u0080-\uffff]/g, '\\$&');
  return ['--quiet', '--include', `^/${exactly}$`, '.'];
}

function rustfmtArgs({ file, folders }: Job): string[] | undefined {
  const configured = folders.find((folder) => holds(folder, ...RUSTFMT_FILES));
  if (configured) {
    const { ignore } = settingsIn(configured, ...RUSTFMT_FILES);
    const patterns = Array.isArray(ignore) ? ignore.filter((item) => typeof item === 'string') : [];
    const anchors = { home: configured, project: configured };
    if (patterns.some((pattern) => covers(pattern.replace(/^\//, './'), file, anchors))) return undefined;
  }
  const edition = folders
    .map((folder) => settingsIn(folder, 'Cargo.toml'))
    .flatMap((cargo) => [valueAt(cargo, ['package', 'edition']), valueAt(cargo, ['workspace', 'package', 'edition'])])
    .find((value) => typeof value === 'string');
  return edition ? ['--edition', edition] : [];
}

/** Of two that are configured in one folder, the earlier is used. */
export const FORMATTERS: Formatter[] = [
  {
    program: 'biome',
    files: /\.([cm]?[jt]sx?|jsonc?|css|graphql|gql)$/,
    isConfiguredIn: (folder) =>
      holds(folder, ...BIOME_FILES) && valueAt(settingsIn(folder, ...BIOME_FILES), ['formatter', 'enabled']) !== false,
    installedIn: NODE_PROGRAMS,
    fromPath: false,
    args: ({ file }) => ['format', '--write', '--no-errors-on-unmatched', file],
  },
  {
    program: 'ruff',
    files: /\.(pyi?|ipynb)$/,
    isConfiguredIn: formatsWithRuff,
    installedIn: PYTHON_PROGRAMS,
    fromPath: true,
    args: ({ file }) => ['format', '--force-exclude', '--no-cache', file],
  },
  {
    program: 'black',
    files: /\.pyi?$/,
    isConfiguredIn: (folder) => pythonTool(folder, 'black'),
    installedIn: PYTHON_PROGRAMS,
    fromPath: true,
    args: blackArgs,
  },
  {
    program: 'gofmt',
    files: /\.go$/,
    isConfiguredIn: (folder) => holds(folder, 'go.mod'),
    installedIn: [],
    fromPath: true,
    args: ({ file, folder }) => (/(^|\/)(vendor|testdata)\//.test(relative(folder, file)) ? undefined : ['-w', file]),
  },
  {
    program: 'rustfmt',
    files: /\.rs$/,
    isConfiguredIn: (folder) => holds(folder, 'Cargo.toml', ...RUSTFMT_FILES),
    installedIn: [],
    fromPath: true,
    args: rustfmtArgs,
    // Given a path, it would also rewrite every module that the file declares.
    isFilter: true,
  },
  {
    program: 'shfmt',
    files: /\.(sh|bash|bats)$/,
    isConfiguredIn: (folder) => SHFMT_SETTING.test(readText(join(folder, '.editorconfig')) ?? ''),
    installedIn: [],
    fromPath: true,
    args: ({ file }) => ['--apply-ignore', '--write', file],
  },
  {
    program: 'prettier',
    // Plugins add languages, so Prettier itself is asked about all but those of the formatters above.
    files: /(?<!\.(pyi?|ipynb|go|rs))$/,
    isConfiguredIn: (folder) =>
      namesIn(folder).some((name) => PRETTIER_FILE.test(name)) || 'prettier' in settingsIn(folder, 'package.json'),
    installedIn: NODE_PROGRAMS,
    fromPath: false,
    args: prettierArgs,
  },
];
