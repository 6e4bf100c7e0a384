// The release tarball beside a checkout, whose command line starts from bytecode.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';

const PACKAGE = resolve(import.meta.dirname, '../../..');
const INSTALL = ['install', '--yes'];

export default function* release(lab) {
  const [built, released] = [lab.place(), lab.place()];
  const tarball = execFileSync('npm', ['run', '--silent', 'release'], { cwd: PACKAGE, encoding: 'utf8' }).trim();
  released.once(released.entrant('tar', ['tar', '-xzf', join(PACKAGE, tarball), '-C', released.root]));
  const bin = [process.execPath, join(released.root, 'package/installer/bin.cjs')];
  const compare = (title, args, isFresh) => ({
    title: `Release: ${title}`,
    entrants: [
      built.node,
      built.dotrig('checkout', args, { prepare: isFresh ? built.emptyHome : undefined }),
      released.entrant('release', [...bin, ...args], { prepare: isFresh ? released.emptyHome : undefined }),
    ],
  });
  yield compare('--help', ['--help']);
  yield compare('fresh install', INSTALL, true);
  yield compare('repeat install', INSTALL);
  yield compare('doctor', ['doctor']);

  const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'npm test | tail' }, cwd: built.repo });
  const guard = (name, place) => place.entrant(name, [join(place.home, '.claude/hooks/protect-paths.sh')], { input });
  yield { title: 'Release: guard', entrants: [built.node, guard('checkout', built), guard('release', released)] };
}
