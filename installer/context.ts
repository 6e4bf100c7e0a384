import { homedir, hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { realPath } from './disk/real.ts';
import { lineWriter, terminalOf } from './standard-streams.ts';
import { dotrigFolder } from './xdg.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Installation {
  /** Holds the built-in kit. */
  packageDir: string;
  /** Holds the bundled hooks, under `runtime/`. */
  bundleDir: string;
}

/** Everything that dotrig takes from its process, read once and passed down. Paths are absolute. */
export interface Context extends Installation {
  home: string;
  /** `home` with its links resolved. */
  realHome: string;
  cwd: string;
  env: Environment;
  umask: number;
  platform: string;
  /** The host name, up to its first dot. */
  host: string;
  nodePath: string;
  nodeVersion: string;
  /** `~/.claude`, or CLAUDE_CONFIG_DIR. */
  claudeDir: string;
  /** `.claude.json`, which lies beside `~/.claude` but inside CLAUDE_CONFIG_DIR. */
  claudeStateFile: string;
  /** `~/.codex`, or CODEX_HOME. */
  codexDir: string;
  /** Records, journal and backups. */
  stateDir: string;
  /** Kits cloned from a URL, and the checkouts of sources. */
  dataDir: string;
  /** The user's own options. */
  configFile: string;
  /** Whether a question can be asked: both stdin and stdout are a terminal. */
  interactive: boolean;
  columns: number;
  rows: number;
  color: boolean;
  /** Each writes the text and a newline. */
  print: (text: string) => void;
  printError: (text: string) => void;
}

export function readContext(installation: Installation): Context {
  const { env } = process;
  const screen = terminalOf('stdout');
  const home = resolve(env.HOME || homedir());
  const claudeDir = resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude'));
  return {
    ...installation,
    home,
    realHome: realPath(home),
    cwd: process.cwd(),
    env,
    umask: process.umask(),
    platform: process.platform,
    host: hostname().replace(/\..*/, ''),
    nodePath: process.execPath,
    nodeVersion: process.version,
    claudeDir,
    claudeStateFile: join(env.CLAUDE_CONFIG_DIR ? claudeDir : home, '.claude.json'),
    codexDir: resolve(env.CODEX_HOME || join(home, '.codex')),
    stateDir: dotrigFolder({ env, home }, 'state'),
    dataDir: dotrigFolder({ env, home }, 'data'),
    configFile: join(dotrigFolder({ env, home }, 'config'), 'config.toml'),
    interactive: screen !== undefined && terminalOf('stdin') !== undefined,
    columns: screen?.columns || 80,
    rows: screen?.rows || 24,
    color: screen !== undefined && !env.NO_COLOR && env.TERM !== 'dumb',
    print: lineWriter('stdout'),
    printError: lineWriter('stderr'),
  };
}
