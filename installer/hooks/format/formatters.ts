import { join, relative } from 'node:path';
import { namesIn, readText, statOf } from '../../disk/real.ts';
import { textsOf, valueAt } from '../../formats/config.ts';
import { covers } from '../patterns.ts';
import { BIOME_FILES, formatsWithBiome } from './biome.ts';
import type { Run } from './run.ts';
import { hasAnyFile, settingsIn } from './settings.ts';

interface Job {
  file: string;
  /** The folder that configures the formatter. It runs there. */
  folder: string;
  /** From the file's folder up to the top of the project. */
  folders: string[];
  run: Run;
}

export interface FormatterArguments {
  /** To take the file's text on stdin and print the result. */
  filter: string[];
  /**
   * To rewrite the file. As a filter, Black misses a project's exclusions and Biome 1 garbles some characters.
   * Without these, the filter's result is saved.
   */
  inPlace?: string[];
}

export interface Formatter {
  program: string;
  files: RegExp;
  isConfiguredIn: (folder: string, file: string) => boolean;
  /** Where a project installs it, below any of its folders. */
  installedIn: string[];
  /** Whether a copy on PATH will do. Another version of Prettier or Biome would restyle the whole file. */
  fromPath: boolean;
  /** Undefined for a file that the project leaves unformatted. */
  args: (job: Job) => FormatterArguments | undefined;
  /** It gets the text on stdin with no file name, so it looks for its configuration from its working folder. */
  runsBesideFile?: true;
}

const NODE_PROGRAMS = ['node_modules/.bin'];
const PYTHON_PROGRAMS = ['.venv/bin', 'venv/bin'];
const RUFF_FILES = ['.ruff.toml', 'ruff.toml'];
const RUSTFMT_FILES = ['.rustfmt.toml', 'rustfmt.toml'];
const PRETTIER_FILE = /^(\.prettierrc(\.(json5?|ya?ml|toml|[cm]?[jt]s))?|prettier\.config\.[cm]?[jt]s)$/;
/** At the top level: an indented one is a dependency. */
const PRETTIER_KEY = /^["']?prettier["']?[ \t]*:/m;
const SHFMT_SETTING =
  /^\s*(\[.*\b(sh|bash|shell)\b.*\]|(shell_variant|binary_next_line|switch_case_indent|space_redirects|function_next_line)\s*=)/m;

function pythonTool(folder: string, ...keys: string[]): boolean {
  return valueAt(settingsIn(folder, 'pyproject.toml'), ['tool', ...keys]) !== undefined;
}

/** Many projects lint with Ruff and format with Black. */
function formatsWithRuff(folder: string): boolean {
  if (pythonTool(folder, 'ruff', 'format') || settingsIn(folder, ...RUFF_FILES).format) return true;
  return (pythonTool(folder, 'ruff') || hasAnyFile(folder, ...RUFF_FILES)) && !pythonTool(folder, 'black');
}

function formatsWithPrettier(folder: string): boolean {
  return (
    namesIn(folder).some((name) => PRETTIER_FILE.test(name)) ||
    'prettier' in settingsIn(folder, 'package.json') ||
    PRETTIER_KEY.test(readText(join(folder, 'package.yaml')) ?? '')
  );
}

/** Prettier looks for its ignore file only where it runs, and version 2 takes only the last one given. */
function prettierArgs({ file, folders }: Job): FormatterArguments {
  const ignoreFiles = folders.map((folder) => join(folder, '.prettierignore')).filter((path) => statOf(path));
  const ignoring = ['--ignore-unknown', ...ignoreFiles.reverse().flatMap((path) => ['--ignore-path', path])];
  return { filter: [...ignoring, '--stdin-filepath', file], inPlace: [...ignoring, '--write', file] };
}

/** Black applies `exclude` only to files that it finds by itself, so it gets the folder and a pattern for this file. */
function blackArgs({ file, folder }: Job): FormatterArguments {
  const exactly = relative(folder, file).replace(/[^\w/\u0080-\uffff]/g, '\\$&');
  return {
    filter: ['--quiet', '--stdin-filename', file, '-'],
    inPlace: ['--quiet', '--include', `^/${exactly}$`, '.'],
  };
}

/** A shfmt without `--apply-ignore` heeds `ignore = true` only when it lists files, with `-f`. */
function shfmtArgs({ file, run }: Job): FormatterArguments | undefined {
  const filter = ['-filename', file];
  if (run(['-h']).output.join('').includes('apply-ignore')) return { filter, inPlace: ['--apply-ignore', '-w', file] };
  return run(['-f', file]).stdout.length > 0 ? { filter, inPlace: ['-w', file] } : undefined;
}

/** Given a path, rustfmt would also rewrite every module that the file declares. */
function rustfmtArgs({ file, folders }: Job): FormatterArguments | undefined {
  const configured = folders.find((folder) => hasAnyFile(folder, ...RUSTFMT_FILES));
  if (configured) {
    const patterns = textsOf(settingsIn(configured, ...RUSTFMT_FILES).ignore);
    const anchors = { home: configured, project: configured };
    if (patterns.some((pattern) => covers(pattern.replace(/^\//, './'), file, anchors))) return undefined;
  }
  const edition = folders
    .map((folder) => settingsIn(folder, 'Cargo.toml'))
    .flatMap((cargo) => [valueAt(cargo, ['package', 'edition']), valueAt(cargo, ['workspace', 'package', 'edition'])])
    .find((value) => typeof value === 'string');
  return { filter: edition ? ['--edition', edition] : [] };
}

/** If a folder configures two formatters for a file, the first in this list is used. */
export const FORMATTERS: Formatter[] = [
  {
    program: 'biome',
    files: BIOME_FILES,
    isConfiguredIn: formatsWithBiome,
    installedIn: NODE_PROGRAMS,
    fromPath: false,
    args: ({ file }) => ({
      filter: ['format', '--stdin-file-path', file],
      inPlace: ['format', '--write', '--no-errors-on-unmatched', file],
    }),
  },
  {
    program: 'ruff',
    files: /\.(pyi?|ipynb)$/,
    isConfiguredIn: formatsWithRuff,
    installedIn: PYTHON_PROGRAMS,
    fromPath: true,
    args: ({ file }) => ({
      filter: ['format', '--no-cache', '--stdin-filename', file],
      inPlace: ['format', '--force-exclude', '--no-cache', file],
    }),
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
    isConfiguredIn: (folder) => hasAnyFile(folder, 'go.mod'),
    installedIn: [],
    fromPath: true,
    args: ({ file, folder }) =>
      /(^|\/)(vendor|testdata)\//.test(relative(folder, file)) ? undefined : { filter: [], inPlace: ['-w', file] },
  },
  {
    program: 'rustfmt',
    files: /\.rs$/,
    isConfiguredIn: (folder) => hasAnyFile(folder, 'Cargo.toml', ...RUSTFMT_FILES),
    installedIn: [],
    fromPath: true,
    args: rustfmtArgs,
    runsBesideFile: true,
  },
  {
    program: 'shfmt',
    files: /\.(sh|bash|bats)$/,
    isConfiguredIn: (folder) => SHFMT_SETTING.test(readText(join(folder, '.editorconfig')) ?? ''),
    installedIn: [],
    fromPath: true,
    args: shfmtArgs,
  },
  {
    program: 'prettier',
    // Plugins add languages, so Prettier itself is asked about all but those of the formatters above.
    files: /(?<!\.(pyi?|ipynb|go|rs))$/,
    isConfiguredIn: formatsWithPrettier,
    installedIn: NODE_PROGRAMS,
    fromPath: false,
    args: prettierArgs,
  },
];
