import { deepStrictEqual } from 'node:assert';
import { cpSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installFromConda } from '../../support/conda.js';
import { snapshot } from '../../support/files.js';
import { installPinned } from '../../support/npm.js';

const KIT = resolve(import.meta.dirname, '../../..');
const INSTALL = ['install', '--yes'];
const memory = 100;

/** chezmoi copies the built-in kit's files as they are. It converts and merges nothing. */
function chezmoiOnKit(lab, conda) {
  const place = lab.place();
  for (const client of ['claude', 'codex'])
    cpSync(join(KIT, client), join(place.repo, `dot_${client}`), { recursive: true });
  const entrant = place.entrant('chezmoi apply, the kit', [join(conda, 'chezmoi'), 'apply', '--source', place.repo]);
  return { entrant, prepare: place.emptyHome };
}

/** chezmoi writes the very files and links that dotrig installs in the clients' folders, having added them, untimed. */
function chezmoiOnInstalled(lab, conda) {
  const place = lab.place();
  const chezmoi = (...args) => [join(conda, 'chezmoi'), '--source', place.repo, ...args];
  const folders = ['.claude', '.codex', '.agents'].map((name) => join(place.home, name));
  const contents = () => folders.map((folder) => snapshot(folder));
  place.once(place.dotrig('install', INSTALL));
  const installed = contents();
  place.once(place.entrant('add', chezmoi('add', '--secrets=ignore', ...folders)));
  const entrant = place.entrant('chezmoi apply, the installed files', chezmoi('apply'));
  place.emptyHome();
  place.once(entrant);
  deepStrictEqual(contents(), installed);
  return { entrant, prepare: place.emptyHome };
}

/** rulesync imports the built-in kit, untimed, and generates both clients' files from that. It needs Node 22. */
function rulesync(lab, conda) {
  const place = lab.place();
  const program = [join(conda, 'node'), join(installPinned(['rulesync@17.0.0']), 'rulesync')];
  cpSync(join(KIT, 'claude'), join(place.repo, '.claude'), { recursive: true });
  renameSync(join(place.repo, '.claude/CLAUDE.md'), join(place.repo, 'CLAUDE.md'));
  place.once(place.entrant('import', [...program, 'import', '--targets', 'claudecode', '--features', '*']));
  const generate = ['generate', '--global', '--targets', 'claudecode,codexcli', '--features', '*'];
  return { entrant: place.entrant('rulesync generate', [...program, ...generate]), prepare: place.emptyHome };
}

export default function* install(lab) {
  const place = lab.place();
  const conda = installFromConda(['chezmoi', 'nodejs=22']);
  const peers = conda ? [chezmoiOnKit(lab, conda), chezmoiOnInstalled(lab, conda), rulesync(lab, conda)] : [];
  yield {
    title: 'Start-up',
    entrants: [place.node, place.dotrig('dotrig --help', ['--help'], { target: 1.8, memory })],
  };
  yield {
    title: 'Fresh install',
    entrants: [
      place.node,
      place.dotrig('dotrig install', INSTALL, { target: 4, memory, prepare: place.emptyHome }),
      ...peers.map(({ entrant, prepare }) => ({ ...entrant, prepare })),
    ],
  };
  yield {
    title: 'Repeat install',
    entrants: [
      place.node,
      place.dotrig('dotrig install', INSTALL, { target: 2.5, memory }),
      ...peers.map(({ entrant }) => entrant),
    ],
  };
}
