import { examine } from '../../installer/doctor/examine.ts';

export const problems = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');
export const codes = ({ findings }) => findings.map(({ code }) => code);

/** The checks in this process, which is fast enough for hundreds of cases and lets a test place managed settings. */
export function examineHere(box) {
  const context = {
    home: box.home,
    realHome: box.home,
    cwd: box.repo,
    env: box.env(),
    umask: 0o022,
    nodePath: process.execPath,
    claudeDir: box.path('home/.claude'),
    claudeStateFile: box.path('home/.claude.json'),
    codexDir: box.path('home/.codex'),
    stateDir: box.path('home/state'),
    configFile: box.path('home/config.toml'),
  };
  return examine(context, '.', { withHome: true, managedDir: box.path('managed'), systemRoot: box.root });
}
