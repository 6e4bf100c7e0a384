import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { agent, skill } from '../support/homes.ts';
import { inProcess } from '../support/in-process.ts';
import { TOKEN } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { sweep } from '../support/sweeps.ts';

/** Written out here, so that the model's own list is not the judge of itself. */
const STATE =
  /^\.claude\/(projects|cache|history\.jsonl|\.credentials\.json)(\/|$)|^\.codex\/(sessions|cache|auth\.json|history\.jsonl|\.credentials\.json|skills\/\.system)(\/|$)/;

const FOLDERS = [
  '',
  'agents',
  'agents/team',
  'commands',
  'rules',
  'hooks',
  'hooks/lib',
  'output-styles',
  'skills',
  'skills/one',
  'skills/one/deep',
  'skills/two',
  'skills/.system',
  'scripts',
  'scripts/node_modules',
  'a b',
  'projects',
  'sessions',
  'cache',
  '.hidden',
  'repo/.git',
];
const NAMES = [
  'a.md',
  'README.md',
  'SKILL.md',
  'CLAUDE.md',
  'AGENTS.md',
  'AGENTS.override.md',
  'run.sh',
  'x.toml',
  'x.rules',
  'x.log',
  'x.md.bak',
  'é.txt',
  '.env',
  'mcp.json',
  'keybindings.json',
  'history.jsonl',
  'auth.json',
  '.credentials.json',
];

const entry = fc.record({
  root: fc.constantFrom('.claude', '.claude', '.codex', '.agents'),
  folder: fc.oneof(fc.constant(''), fc.constantFrom(...FOLDERS)),
  name: fc.constantFrom(...NAMES),
  kind: fc.constantFrom('plain', 'plain', 'plain', 'secret', 'linked', 'dangling'),
});

function textOf({ name, kind }, mark) {
  const body = kind === 'secret' ? `${mark} ${TOKEN}` : mark;
  if (name === 'SKILL.md') return skill(mark, body);
  return name.endsWith('.md') ? agent(mark, body) : `# ${body}\n`;
}

/** The output may name the path, or a folder above it, below the client's folder or from home. */
function isNamed(path, output) {
  const places = [];
  for (let place = path; place.includes('/'); place = dirname(place))
    places.push(`~/${place}`, place.replace(/^[^/]*\//, ''));
  const escaped = places.map((place) => place.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  const left = output.split(/^(?=info|warning)/m).filter((part) => /^\w+ .*\[adopt-(left|secret)\]/.test(part));
  // A skill goes or stays as a whole, and the finding is at the file that holds it back.
  const inSkill = /^[^/]*\/skills\/[^/]*\//.exec(path)?.[0];
  return left.some(
    (part) =>
      new RegExp(` (${escaped.join('|')})(:\\d+ |[ ,]|\\.\\n)`).test(part) ||
      (inSkill && part.includes(` ~/${inSkill}`)),
  );
}

sweep(
  'every path of a generated home is in the kit, is machine state, or is named',
  { sample: 25, full: 300 },
  async (numRuns) => {
    const property = fc.asyncProperty(fc.array(entry, { minLength: 8, maxLength: 30 }), async (entries) => {
      const box = sandbox({}, { git: false });
      const byPath = new Map(entries.map((one) => [[one.root, one.folder, one.name].filter(Boolean).join('/'), one]));
      const marks = new Map([...byPath.keys()].map((path, index) => [path, `mark${index}x`]));
      for (const [path, one] of byPath) {
        const elsewhere = box.path('home/elsewhere', marks.get(path), basename(path));
        if (one.kind === 'linked') box.write({ [elsewhere]: textOf(one, marks.get(path)) });
        box.write({
          [`home/${path}`]: ['linked', 'dangling'].includes(one.kind)
            ? { link: elsewhere }
            : textOf(one, marks.get(path)),
        });
      }
      const read = () =>
        [...byPath.keys()].map(
          (path) => existsSync(box.path('home', path)) && readFileSync(box.path('home', path), 'utf8'),
        );
      const before = read();

      const { code, output } = await inProcess(box).dotrig('adopt', {}, [box.path('home/kit')]);
      expect(code, output).toBe(0);
      const inKit = box.exists('home/kit') ? Object.values(box.snapshot('home/kit', { skip: ['.git'] })).join() : '';
      const lost = [...byPath.keys()].filter(
        (path) => !inKit.includes(marks.get(path)) && !STATE.test(path) && !isNamed(path, output),
      );
      expect(lost, output).toEqual([]);
      expect([...marks].filter(([path, mark]) => STATE.test(path) && inKit.includes(mark))).toEqual([]);
      expect(inKit + output).not.toContain(TOKEN);
      expect(read(), output).toEqual(before);
    });
    await fc.assert(property, { seed: 14, numRuns, endOnFailure: true });
  },
);
