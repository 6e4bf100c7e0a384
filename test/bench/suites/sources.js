import { join } from 'node:path';
import { installPinned } from '../../support/npm.js';

const BODY = 'Do the work with care.\n'.repeat(40);

/** A committed repository of skills, each with one further file, and a home that is emptied before each run. */
function collection(lab, size) {
  const files = Array.from({ length: size }, (_, index) => [
    [`source/skills/s${index}/SKILL.md`, `---\nname: s${index}\ndescription: One of many\n---\n${BODY}`],
    [`source/skills/s${index}/notes.md`, `${index}\n${BODY}`],
  ]);
  const place = lab.place(Object.fromEntries(files.flat()));
  const folder = join(place.root, 'source');
  const git = ['git', '-C', folder, '-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Add skills']])
    place.once(place.entrant('', [...git, ...args]));
  const prepare = place.emptyHome;
  return { place, prepare, addresses: { 'a folder': folder, 'a file:// URL': `file://${folder}` } };
}

export default function* sources(lab) {
  const skills = [process.execPath, join(installPinned(['skills@1.5.18']), 'skills'), 'add'];
  const env = { DISABLE_TELEMETRY: '1', DO_NOT_TRACK: '1' };
  const { place, prepare, addresses } = collection(lab, 20);
  for (const [kind, address] of Object.entries(addresses)) {
    const entrants = [
      place.entrant('skills add', [...skills, address, '-g', '-y', '-s', '*', '-a', 'claude-code', 'codex'], {
        prepare,
        env,
      }),
      place.dotrig('dotrig add', ['add', address, '--yes'], { prepare, target: 0.5 }),
    ];
    yield { title: `Adding 20 skills from ${kind}`, entrants };
  }
  const entrants = [{ size: 125 }, { size: 500, target: 4, memory: 150 }, { size: 2000, target: 16 }].map(
    ({ size, ...limits }) => {
      const one = collection(lab, size);
      return one.place.dotrig(`${size} skills`, ['add', one.addresses['a file:// URL'], '--yes'], {
        prepare: one.prepare,
        ...limits,
      });
    },
  );
  yield { title: 'Adding a repository, by size', rounds: 5, entrants };
}
