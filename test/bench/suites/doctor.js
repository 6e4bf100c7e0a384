function definitions(count) {
  const files = {};
  for (let index = 0; index < count / 2; index++) {
    const text = `---\nname: item-${index}\ndescription: "Use when: case ${index} comes up"\nmodel: haiku\n---\nDo it.\n`;
    files[`home/.claude/agents/item-${index}.md`] = text;
    files[`home/.claude/skills/item-${index}/SKILL.md`] = text;
  }
  return files;
}

export default function* doctor(lab) {
  const empty = lab.place();
  const installed = lab.place();
  installed.once(installed.dotrig('install', ['install', '--yes']));
  yield {
    title: 'Doctor, with no client on PATH',
    entrants: [
      empty.node,
      empty.dotrig('doctor, empty home', ['doctor'], { target: 4, memory: 150 }),
      installed.dotrig('doctor, fresh install', ['doctor'], { target: 4, memory: 150 }),
    ],
  };

  const homeWith = (count, more) =>
    lab.place(definitions(count)).dotrig(`${count} agents and skills`, ['doctor'], more);
  yield {
    title: 'Doctor, as a home grows',
    entrants: [homeWith(250), homeWith(1000, { target: 4, memory: 150 }), homeWith(4000, { target: 16, memory: 150 })],
  };
}
