import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FAN_OUT = 12;
const CHAIN_LENGTH = 30;

/** A tree that is filled level by level, with a CLAUDE.md in a dozen of its folders. */
export function plainTree(lab, size) {
  const place = lab.place();
  const folders = [place.repo];
  for (let index = 1; index <= size; index++) {
    folders.push(join(folders[Math.floor((index - 1) / FAN_OUT)], `d${index}`));
    mkdirSync(folders[index]);
    writeFileSync(join(folders[index], index % Math.ceil(size / 12) === 1 ? 'CLAUDE.md' : 'index.ts'), 'Text.\n');
  }
  return place;
}

/** Every folder's CLAUDE.md lies behind a chain of links, each of which wanders through `d/../` on its way. */
function linkedTree(lab, { chains, detours }) {
  const place = lab.place({ 'repo/.links/d': { folder: true }, 'repo/.links/end.md': 'Text.\n' });
  for (let chain = 0; chain < chains; chain++) {
    for (let hop = 1; hop < CHAIN_LENGTH; hop++) {
      const next = hop === CHAIN_LENGTH - 1 ? 'end.md' : `${chain}-${hop + 1}`;
      symlinkSync('d/../'.repeat(detours) + next, join(place.repo, '.links', `${chain}-${hop}`));
    }
  }
  for (let index = 0; index < 1000; index++) {
    mkdirSync(join(place.repo, `d${index}`));
    symlinkSync(`../.links/${index % chains}-1`, join(place.repo, `d${index}`, 'CLAUDE.md'));
  }
  return place;
}

export default function* memory(lab) {
  const measure = (place, name, more) => place.dotrig(name, ['memory', '--json'], { memory: 150, ...more });
  const wide = plainTree(lab, 20_000);
  const find = wide.entrant('find, 20,000 folders', ['find', '.', '-name', 'CLAUDE.md']);
  yield {
    title: '20,000 folders',
    rounds: 15,
    entrants: [find, measure(wide, 'dotrig memory', { target: 2 })],
  };
  // The baseline is find on the wide tree: on these trees it follows no link, and ends before Node has started.
  // 200 detours keep a target within the 1,024 bytes that macOS allows. With a chain each, 16 stay just within the
  // work budget, so that every link is followed.
  const overBudget = { target: 4, code: 1 };
  yield {
    title: '1,000 folders behind 30 links',
    rounds: 15,
    entrants: [
      find,
      measure(linkedTree(lab, { chains: 1, detours: 200 }), 'one shared chain', overBudget),
      measure(linkedTree(lab, { chains: 1000, detours: 16 }), 'a chain each, followed in full', overBudget),
      measure(linkedTree(lab, { chains: 1000, detours: 200 }), 'a chain each, stopped by the work limit', overBudget),
    ],
  };
  yield {
    title: 'Growth',
    rounds: 9,
    entrants: [
      measure(plainTree(lab, 5000), '5,000 folders'),
      measure(wide, '20,000 folders', { target: 4 }),
      measure(plainTree(lab, 50_000), '50,000 folders', { target: 10 }),
    ],
  };
}
