import { rmSync } from 'node:fs';
import { writeFiles } from '../../support/files.js';

const KIT = {
  'kit/claude/mcp.json': { json: { mcpServers: { notes: { command: 'true' }, wiki: { command: 'true' } } } },
};

/** Many projects, each with a history of short prompts, which is how the file grows. */
function stateOf(megabytes) {
  const history = Array.from({ length: 100 }, (_, n) => ({
    display: `Fix the “${n}th” failing test`,
    pastedContents: {},
  }));
  const project = { allowedTools: [], history, hasTrustDialogAccepted: true };
  const size = Buffer.byteLength(JSON.stringify({ projects: { project } }, null, 2));
  const projects = Array.from({ length: (megabytes * 1e6) / size }, (_, n) => [`/home/me/work/p${n}`, project]);
  return JSON.stringify({ numStartups: 1, projects: Object.fromEntries(projects) }, null, 2);
}

export default function* largeState(lab) {
  const install = ['install', '--yes', '--from', '../kit'];
  for (const args of [install, ['status'], ['undo', '--yes'], ['uninstall', '--yes'], ['doctor']]) {
    const entrants = [4, 40].map((megabytes) => {
      const place = lab.place(KIT);
      const files = { 'home/.claude.json': stateOf(megabytes) };
      const prepare = () => {
        rmSync(place.home, { recursive: true });
        writeFiles(place.root, files);
        if (args !== install) place.once(place.dotrig('', install));
      };
      return place.dotrig(`${megabytes} MB`, args, { prepare, ...(megabytes > 4 && { target: 10, memory: 400 }) });
    });
    yield { title: `\`${args[0]}\` with a large .claude.json and two servers`, rounds: 5, entrants };
  }
}
