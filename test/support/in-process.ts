import { join } from 'node:path';
import { switchTo } from '../../installer/commands/switch.ts';
import { Refusal } from '../../installer/errors.ts';
import { PACKAGE } from './sandbox.ts';

/** Runs commands in this process, for tests that need hundreds of runs. A refusal is exit 1; anything else throws. */
export function inProcess(box, extraEnv = {}) {
  const env = box.env(extraEnv);
  const claudeDir = env.CLAUDE_CONFIG_DIR ?? join(box.home, '.claude');
  const context = {
    packageDir: PACKAGE,
    bundleDir: join(PACKAGE, 'dist'),
    home: box.home,
    realHome: box.home,
    cwd: box.repo,
    env,
    umask: process.umask(),
    platform: process.platform,
    host: 'box',
    nodePath: process.execPath,
    claudeDir,
    claudeStateFile: join(env.CLAUDE_CONFIG_DIR ?? box.home, '.claude.json'),
    codexDir: env.CODEX_HOME ?? join(box.home, '.codex'),
    stateDir: join(env.XDG_STATE_HOME ?? join(box.home, '.local/state'), 'dotrig'),
    dataDir: join(box.home, '.local/share/dotrig'),
    configFile: join(box.home, '.config/dotrig/config.toml'),
    interactive: false,
    columns: 80,
    rows: 24,
    color: false,
  };
  const dotrig = async (command, options = {}, operands = []) => {
    const lines = [];
    const print = (line) => void lines.push(line);
    const run = ['enable', 'disable'].includes(command)
      ? switchTo(command === 'enable')
      : (await import(`../../installer/commands/${command}.ts`)).run;
    try {
      const code = await run({ ...context, print, printError: print }, { yes: true, ...options }, operands);
      return { code, output: lines.join('\n') };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { code: 1, output: `${error.place?.path}: ${error.message}` };
    }
  };
  return { context, dotrig };
}
