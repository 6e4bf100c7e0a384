import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeFiles } from '../support/files.js';
import { linkTools } from '../support/tools.js';

const CLI = resolve(import.meta.dirname, '../../installer/bin.cjs');

/** What a suite builds its comparisons from. Every process gets a throwaway HOME and an otherwise empty environment. */
export function openLab() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dotrig-bench-')));
  const tools = join(scratch, 'tools');
  linkTools(tools);
  return {
    /** A folder with `home/` and `repo/`, and the entrants that run in it. */
    place(files = {}) {
      const root = mkdtempSync(join(scratch, 'place-'));
      const [home, repo] = [join(root, 'home'), join(root, 'repo')];
      mkdirSync(home);
      mkdirSync(repo);
      writeFiles(root, files);
      const where = { cwd: repo, env: { PATH: tools, HOME: home } };
      /** `more` may hold `input`, `cwd`, `env`, the expected exit `code`, and an untimed `prepare()`. */
      const entrant = (name, command, more) => ({
        name,
        command,
        ...where,
        ...more,
        env: { ...where.env, ...more?.env },
      });
      return {
        root,
        home,
        repo,
        entrant,
        node: entrant('node -e 0', [process.execPath, '-e', '0']),
        dotrig: (name, args, more) => entrant(name, [process.execPath, CLI, ...args], more),
        emptyHome() {
          rmSync(home, { recursive: true });
          mkdirSync(home);
        },
        /** Runs an entrant once, untimed, to set the place up. */
        once: ({ command: [program, ...args], cwd, env }) => execFileSync(program, args, { cwd, env, stdio: 'pipe' }),
      };
    },
    close: () => rmSync(scratch, { recursive: true, force: true }),
  };
}
