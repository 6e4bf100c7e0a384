import { rmSync } from 'node:fs';
import { writeFiles } from '../../support/files.js';

const many = (length, item) => Array.from({ length }, (_, index) => item(index));
const settings = (data) => ({ 'home/.claude/settings.json': JSON.stringify(data, null, 2) });

/** Each is just under the 16 MiB that dotrig accepts. */
const HOMES = {
  'one long value': () => settings({ env: { LONG: 'x'.repeat(15e6) } }),
  '450,000 allow rules': () => settings({ permissions: { allow: many(450_000, (n) => `Bash(command ${n}:*)`) } }),
  '250,000 Codex projects': () => ({
    'home/.codex/config.toml': many(250_000, (n) => `[projects."/home/me/work/p${n}"]\ntrust_level = "trusted"\n`).join(
      '\n',
    ),
  }),
};

export default function* largeConfig(lab) {
  for (const [name, build] of Object.entries(HOMES)) {
    const place = lab.place();
    const files = build();
    const prepare = () => {
      rmSync(place.home, { recursive: true });
      writeFiles(place.root, files);
    };
    yield {
      title: `A 15 MB config file: ${name}`,
      rounds: 3,
      entrants: [place.node, place.dotrig('dotrig install --yes', ['install', '--yes'], { prepare })],
    };
  }
}
