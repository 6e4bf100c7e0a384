// Tells from a file's name whether a build or a download can bring it back.
import { basename } from 'node:path';
import { isJunk } from '../../disk/junk.ts';

/** Folders that hold only generated or downloaded files, wherever they lie. */
const CACHE_FOLDER =
  /^(node_modules|bower_components|site-packages|\.?venv\d*|\.?virtualenvs?|Pods|DerivedData|CMakeFiles|htmlcov|staticfiles|elm-stuff|zig-out|dist-newstyle|storybook-static|playwright-report|test-results|cdk\.out|(cmake-build|bazel)-.+|.+\.(egg-info|dist-info|dSYM)|[._].*cache|\.(next|nuxt|output|svelte-kit|astro|angular|docusaurus|turbo|vite|expo|tox|nox|eggs|gradle|build|terraform|serverless|aws-sam|dart_tool|stack-work|nyc_output|hypothesis|direnv|pnpm-store|yarn|ipynb_checkpoints))$/;
/** Usually output, but below a source folder such as `src` these names may hold code. */
const OUTPUT_FOLDER = /^(_?build([-_].+)?|dist|out|target|obj|coverage|_site|vendor|deps|\.?caches?|logs?)$/i;
const DOTNET_OUTPUT = /(^|\/)bin\/(Debug|Release)\//;
const SOURCE_FOLDER = /^(src|app|lib|internal|pkg|cmd|Documents|Desktop|Pictures)$/;
const TEMPORARY_FOLDER = /^\.?(tmp|temp)$/i;
const OUTPUT_FILE =
  /\.(py[co]|o|obj|a|so|dylib|class|log(\.\d+)?(\.gz)?|tmp|pid|sock|sw[op]|orig|rej|tsbuildinfo|js\.map|aux|whl|lock)$|~$|^(\.coverage(\..+)?|coverage\.(out|xml)|\.\w+cache|nohup\.out|package-lock\.json|pnpm-lock\.yaml|go\.sum|\.terraform\.lock\.hcl|\.zcompdump.*)$/;

/** What package and version managers keep in a home, and the trash. */
const TOOLS_IN_HOME =
  /^(\.(npm|npm-global|node-gyp|nvm|fnm|volta|bun|deno|cargo\/(registry|git|bin)|rustup|m2\/(repository|wrapper)|ivy2|sbt|gem|bundle|rbenv|pyenv|asdf|sdkman|conda|nuget|dotnet|cocoapods|stack|cabal|ghcup|opam|hex|mix|Trash|vscode(-server)?\/extensions)|go\/(pkg|bin)|(mini|ana)conda3?|miniforge3?|\.local\/(bin|lib|pipx|share\/(Trash|pnpm|mise|uv|pipx|fnm|gem|virtualenvs|nvim))|Library\/(Logs|pnpm|Saved Application State|Developer\/(CoreSimulator|Xcode\/[^/]*DeviceSupport))|Library\/.*Cache[^/]*)(\/|$)/;
const INSTALLED =
  /^(\/private)?\/(usr|opt|etc|s?bin|lib\w*|boot|dev|proc|sys|run|nix|snap|var|Applications|Library|System)\//;
const SERVED =
  /^(\/private|\/usr\/local|\/opt\/homebrew)?\/var\/(www|mail|backups|home|(lib\/)?(postgres|pgsql|mysql|mongo|redis|docker\/volumes))/;

const DATA_FILE =
  /\.(db3?|sqlite3?|duckdb|rdb|mdb|dump|sql(\.gz)?|csv|parquet|jsonl|tfstate(\.backup)?|ipynb|xlsx?|docx?|md|ckpt|pth?|safetensors)(-wal)?$|\.local(\.\w+)?$|^(\.envrc|secrets?\.\w+|local_settings\.py|.+\.tfvars|PG_VERSION)$/i;
const DATA_FOLDER =
  /(^|\/)[._]?((pg|db|postgres|mysql|mongo)?[-_]?data(sets?|base)?|uploads|media|backups?|notes|secrets|checkpoints)\//i;
const TEST_DATA = /(^|[/._-])test(s|ing)?([/._-]|$)/i;

export function isCacheFolder(name: string): boolean {
  return CACHE_FOLDER.test(name) || isJunk(name);
}

/** `name` is relative to its repository, project or home. A folder's name ends in a slash. */
export function isRebuildable(name: string): boolean {
  const folders = name.split('/');
  const file = folders.pop() ?? '';
  const source = folders.findIndex((folder) => SOURCE_FOLDER.test(folder));
  const isOutput = (folder: string, depth: number): boolean =>
    isCacheFolder(folder) || (OUTPUT_FOLDER.test(folder) && (source < 0 || depth < source));
  return OUTPUT_FILE.test(file) || isJunk(file) || DOTNET_OUTPUT.test(name) || folders.some(isOutput);
}

/** For a path that git ignores or that lies in no repository. There, whatever is in a `tmp` folder may go too. */
export function isRebuildableOrTemporary(name: string): boolean {
  const folders = name.split('/').slice(0, -1);
  return isRebuildable(name) || folders.some((folder) => TEMPORARY_FOLDER.test(folder));
}

/** A repository may be called `build` or lie in such a folder, so only caches and `tmp` folders count here. */
export function liesInCache(name: string): boolean {
  return name.split('/').some((folder) => isCacheFolder(folder) || TEMPORARY_FOLDER.test(folder));
}

export function isToolsFolder(belowHome: string): boolean {
  return TOOLS_IN_HOME.test(belowHome);
}

/** The system's own files and its programs, but not the data that its servers store. */
export function isInstalledSoftware(path: string): boolean {
  return INSTALLED.test(path) && !SERVED.test(path);
}

/** Whether an ignored file holds what people put in, such as a database. */
export function isData(name: string): boolean {
  return (DATA_FILE.test(basename(name)) || DATA_FOLDER.test(name)) && !TEST_DATA.test(name);
}
