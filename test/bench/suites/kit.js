const PLACES = ['agents/N.md', 'commands/N.md', 'skills/N/SKILL.md', 'rules/N.md'];
const BODY = 'Do the work with care.\n'.repeat(40);

function installOf(lab, size, limits) {
  const files = Array.from({ length: size }, (_, index) => {
    const name = `item-${index}`;
    const path = `repo/claude/${PLACES[index % PLACES.length].replace('N', name)}`;
    return [path, `---\nname: ${name}\ndescription: One of many\n---\n${BODY}`];
  });
  const place = lab.place(Object.fromEntries(files));
  const prepare = place.emptyHome;
  return place.dotrig(`${size} files`, ['install', '--yes', '--from', place.repo], { prepare, ...limits });
}

/** Linear time means at most as many times the time as there are times the files. */
export default function* kit(lab) {
  const entrants = [
    installOf(lab, 250),
    installOf(lab, 1000, { target: 4, memory: 150 }),
    installOf(lab, 4000, { target: 16 }),
  ];
  yield { title: 'Install of a kit, by size', rounds: 5, entrants };
}
