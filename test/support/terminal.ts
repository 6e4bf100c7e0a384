import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { CLI } from './sandbox.ts';
import { screenAfter } from './screen.ts';

export const KEYS = {
  enter: '\r',
  space: ' ',
  tab: '\t',
  up: '\u001b[A',
  down: '\u001b[B',
  left: '\u001b[D',
  pageUp: '\u001b[5~',
  pageDown: '\u001b[6~',
  home: '\u001b[H',
  end: '\u001b[F',
  backspace: '\u007f',
  escape: '\u001b',
  ctrlA: '\u0001',
  ctrlC: '\u0003',
  ctrlD: '\u0004',
};

const BRIDGE = join(import.meta.dirname, 'pty-bridge.py');
const PATIENCE_MS = 40_000;

/**
 * Runs the built CLI, or another `program`, in a real pseudo-terminal inside a sandbox.
 * `args` is an array, or a string that is split at spaces.
 */
export function terminal(box, args = [], options = {}) {
  const { columns = 80, rows = 50, cwd = 'repo', env = {}, program = [process.execPath, CLI] } = options;
  const words = typeof args === 'string' ? args.split(' ').filter(Boolean) : args;
  const bridge = spawn('python3', ['-I', BRIDGE, String(columns), String(rows), ...program, ...words], {
    cwd: box.path(cwd),
    env: box.env({ TERM: 'xterm-256color', ...env }),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void bridge.kill());

  const changes = new EventEmitter();
  let output = '';
  let outputAtLastKey = 0;
  let code;
  bridge.stdin.on('error', () => {});
  bridge.stdout.setEncoding('utf8').on('data', (chunk) => {
    output += chunk;
    changes.emit('change');
  });
  bridge.on('close', (status) => {
    code = status;
    changes.emit('change');
  });

  // A terminal that reports no size still has one.
  const screen = () => screenAfter(output, columns || 80, rows || 24);

  async function until(isDone, wanted) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!isDone()) {
      if (code !== undefined) throw new Error(`Exit ${code} while waiting for ${wanted}:\n${screen()}`);
      if (signal.aborted) throw new Error(`Gave up waiting for ${wanted}:\n${screen()}`);
      await once(changes, 'change', { signal }).catch(() => {});
    }
  }

  return {
    /** The text that is on the screen now, or has scrolled off it. */
    screen,
    /** Only what can be read without scrolling. */
    visible: () => screenAfter(output, columns || 80, rows || 24, { scrollBack: false }),
    /** Everything written, escapes included. */
    raw: () => output,
    /** Waits until a text or a pattern has been written since the last keys were sent. */
    waitFor(wanted) {
      const fresh = () => stripVTControlCharacters(output.slice(outputAtLastKey));
      return until(() => (typeof wanted === 'string' ? fresh().includes(wanted) : wanted.test(fresh())), wanted);
    },
    /** Waits until the screen matches a pattern. */
    waitForScreen: (pattern) => until(() => pattern.test(screen()), pattern),
    /** Waits until the list with this title is the last thing on the screen, drawn to its end. */
    waitForQuestion(title) {
      const isOpen = () => {
        const [, open = ''] = /^\? ([^]*)esc cancels$/m.exec(screen()) ?? [];
        return output.length > outputAtLastKey && open.includes(title);
      };
      return until(isOpen, `the question "${title}"`);
    },
    send(keys) {
      outputAtLastKey = output.length;
      bridge.stdin.write(keys);
    },
    /** Waits for the program to end, and returns its exit code. */
    async exit() {
      await until(() => code !== undefined, 'the program to end');
      return code;
    },
  };
}
