import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPinned } from '../../support/npm.js';

const PEERS = ['cc-safety-net@2.4.5', 'ccstatusline@2.2.30'];
const MEMORY_MB = 60;

function repository(lab, fileCount) {
  const names = Array.from({ length: fileCount }, (_, index) => `repo/src/${index % 500}/${index}.ts`);
  const place = lab.place(Object.fromEntries(names.map((name) => [name, 'export {};\n'])));
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  for (const args of [['init'], ['add', '.'], ['commit', '--quiet', '--message=Start']]) {
    place.once(place.entrant('git', ['git', ...identity, ...args]));
  }
  // A launcher that is not installed has no note of its Node, and spends a process on finding one.
  place.once(place.dotrig('install', ['install', '--yes']));
  return place;
}

function guard(place, peers, title, call, code = 0) {
  const input = JSON.stringify({ session_id: 'bench', hook_event_name: 'PreToolUse', cwd: place.repo, ...call });
  const ours = { input, code, target: 1.5, memory: MEMORY_MB };
  return {
    title,
    entrants: [
      place.node,
      place.entrant('dotrig', [join(place.home, '.claude/hooks', 'protect-paths.sh')], ours),
      place.entrant('cc-safety-net', [join(peers, 'cc-safety-net'), 'hook', '--coding-cli'], { input }),
    ],
  };
}

/** The baseline is what any guard that asks git must spend: one start of Node, then one `git status`. */
function destructive(place, title, call) {
  const input = JSON.stringify({ session_id: 'bench', hook_event_name: 'PreToolUse', cwd: place.repo, ...call });
  return {
    title,
    entrants: [
      place.entrant('node -e 0; git status', ['sh', '-c', 'node -e 0; git status']),
      place.entrant('dotrig', [join(place.home, '.claude/hooks', 'protect-paths.sh')], { input, code: 2, target: 1.5 }),
    ],
  };
}

function statusLine(place, peers, title) {
  const input = JSON.stringify({
    session_id: 'bench',
    cwd: place.repo,
    model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
    workspace: { current_dir: place.repo, project_dir: place.repo },
    cost: { total_cost_usd: 1.25 },
    context_window: { context_window_size: 200_000, used_percentage: 42 },
  });
  return {
    title,
    entrants: [
      place.node,
      place.entrant('dotrig', [join(place.home, '.claude/hooks', 'statusline.sh')], {
        input,
        target: 1.8,
        memory: MEMORY_MB,
      }),
      place.entrant('ccstatusline', [join(peers, 'ccstatusline')], { input }),
    ],
  };
}

export default function* hooks(lab) {
  const peers = installPinned(PEERS);
  const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
  const usual = bash('cd src && rm -rf dist && npm test 2>&1 | tee test.log; git push origin HEAD');

  const small = repository(lab, 20);
  const write = { tool_name: 'Write', tool_input: { file_path: join(small.repo, 'a.ts'), content: 'export {};\n' } };
  yield guard(small, peers, 'Guard, a command', usual);
  yield guard(small, peers, 'Guard, a denied command', bash('git push --force origin main'), 2);
  yield guard(small, peers, 'Guard, a Write', write);
  yield statusLine(small, peers, 'Status line');

  const large = repository(lab, 50_000);
  yield guard(large, peers, 'Guard, 50,000 files', usual);
  writeFileSync(join(large.repo, 'src/499/499.ts'), 'edited\n');
  yield destructive(large, 'Guard, `git reset --hard`, 50,000 files', bash('git reset --hard'));
  yield destructive(large, 'Guard, `rm -rf src`, 50,000 files', bash('rm -rf src'));
  yield statusLine(large, peers, 'Status line, 50,000 files');
}
