import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGES = 40;
const FOLDERS = 20_000;
const WRITTEN = ['CLAUDE.md', 'AGENTS.md', '.claude', '.gitignore'];

/** A pnpm workspace with one source file in each folder. Returns the packages. */
function fillMonorepo(repo) {
  writeFileSync(join(repo, 'package.json'), '{ "name": "shop" }');
  writeFileSync(join(repo, 'pnpm-workspace.yaml'), 'packages: [packages/*]\n');
  const packages = Array.from({ length: PACKAGES }, (_, index) => join(repo, `packages/p${index}`));
  for (const folder of packages) {
    for (let index = 0; index < FOLDERS / PACKAGES; index++) {
      const source = join(folder, `src${index % 20}`, index < 20 ? '' : `part${index}`);
      mkdirSync(source, { recursive: true });
      writeFileSync(join(source, 'index.ts'), '');
    }
    writeFileSync(join(folder, 'package.json'), '{ "scripts": { "build": "tsc", "test": "vitest run" } }');
  }
  return packages;
}

export default function* bootstrap(lab) {
  const place = lab.place();
  const packages = fillMonorepo(place.repo);
  place.once(place.entrant('git init', ['git', 'init', '--quiet']));
  place.once(place.entrant('git add', ['git', 'add', '.']));
  const prepare = () => {
    for (const folder of [place.repo, ...packages]) {
      for (const name of WRITTEN) rmSync(join(folder, name), { recursive: true, force: true });
    }
  };
  const limits = { target: 3, memory: 150 };
  yield {
    title: 'Bootstrap, 20,000 folders',
    rounds: 11,
    entrants: [
      place.entrant('find . -name CLAUDE.md', ['find', '.', '-name', 'CLAUDE.md']),
      place.dotrig('dotrig bootstrap --yes', ['bootstrap', '--yes'], { ...limits, prepare }),
      place.dotrig('the same again', ['bootstrap', '--yes'], limits),
    ],
  };
}
