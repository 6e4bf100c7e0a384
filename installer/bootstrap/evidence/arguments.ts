// Decides which arguments of a command from CI or a document may go into CLAUDE.md, and which into an allow rule.

import { type Folder, hasPath } from '../stacks/folder.ts';
import { oneOf } from '../stacks/patterns.ts';
import { SPECIAL_TESTS } from '../stacks/task-commands.ts';
import type { Tool } from '../stacks/tools.ts';

/** Options that take the next word. */
const TAKES_VALUE = new RegExp(
  `^${oneOf`
    -[ABCDFGSTWcejmnops] -tags -timeout -count -cover(?:mode|profile|pkg) --features --(?:only-)?group --extras? --with
    --only --python --preset --test-dir --config --configuration --profile --parallel --jobs --timeout --output --format
    --reporter --logger --verbosity --color --exclude --slowest --memory-limit`}$`,
);

/** Options that pick a few tests, one package or another platform. Such a command is not the project's usual one. */
const NARROWS = new RegExp(
  `^${oneOf`
    -[kptxPR] -run -bench -fuzz --package --project --directory --manifest-path --target --test --tests-regex --bins? --lib --doc
    --examples? --benches --filter --grep --name --plain-name --testsuite --shard --partition --platform --framework
    --failed --no-run --no-default-features --ignored --help --version --list --triple --swift-sdk --sanitize
    --release`}(?:=|$)`,
);

/** Options that only make sense in CI: they rely on an earlier step, or shape the log or a report. */
const FOR_CI = new RegExp(
  `^${oneOf`
    -v+ --verbose --verbosity --quiet --no-(?:build|restore|sync|progress|interaction|ansi|root) --colou?rs? --python
    --logger --reporter --(?:output-|error-|out-)?format --show-diff-on-failure --slowest --durations --junit-?xml
    --log-junit --results-directory --collect --prefer-dist --compile-bytecode -cover\w*
    --(?:enable-code-)?cov(?:erage)?(?:-\w+)?`}(?:[=:]|$)`,
);

/** Options that can neither name a program to run nor a file to write. */
const HARMLESS = new RegExp(
  `^${oneOf`
    -- -q -x -race -short -failfast -count[=~]\d+ -shuffle=on -timeout[=~]\d+[smh] -n~(?:auto|\d+) -j~?\d+ -D~?warnings
    -[cC]~(?:Debug|Release) -m~(['"])not~\w+(?:~and~not~\w+)*\1 --test-dir~build --output[=~]none --max-warnings=0
    --(?:features|group|extra|preset|configuration)[=~]\w[\w,-]* --all(?:-(?:targets|features|extras|groups|packages))?
    --workspace --tests? --locked --frozen --no-fail-fast --no-deps --nocapture --strict --parallel --noEmit --run
    --check(?:-only|-formatted)? --diff --dry-run --lint --recursive --verify-no-changes --set-exit-if-changed
    --warnings-as-errors --fatal-(?:infos|warnings) --output-on-failure`}$`,
);

const PLAIN_OPTION = /^-[\w=,.:+/-]*(?: (?:[\w.][\w=,.:+/[\]-]*|(['"])(?:not \w+(?: and not \w+)*|[\w.,[\]-]+)\1))?$/;
const PLAIN_PATH = /^(?!.*(?<!\.)\.\.(?!\.))[\w.][\w./-]*$/;

/** Joins each option with its value. */
function withValuesJoined(words: readonly string[]): string[] {
  const groups: string[] = [];
  for (const word of words) {
    const takesValue = TAKES_VALUE.test(groups.at(-1) ?? '') && !word.startsWith('-');
    groups.push(takesValue ? `${groups.pop()} ${word}` : word);
  }
  return groups;
}

function wordsOf(text: string): string[] {
  return text.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [];
}

const nameOf = (option: string): string => option.split(' ')[0] ?? '';

function isOwnPath(folder: Folder, word: string): boolean {
  return PLAIN_PATH.test(word) && (word === 'build' || hasPath(folder, word.replace(/\.\.\.$/, '')));
}

/** If the option's value is a path, that path must be inside the project. */
function isPlainOption(folder: Folder, option: string): boolean {
  const path = /[ =]((?:\.{0,2}\/|\.\.).*)/.exec(option)?.[1];
  return PLAIN_OPTION.test(option) && !option.includes('://') && (path === undefined || isOwnPath(folder, path));
}

function narrows(folder: Folder, { purpose, scope, head }: Tool, argument: string): boolean {
  if (argument.startsWith('-')) {
    const picksTests = /^-m (?!["']not )/.test(argument) || (/^--?tags/.test(argument) && SPECIAL_TESTS.test(argument));
    const isOwnOption = (purpose === 'format' && argument === '--test') || (head === 'pytest' && argument === '-x');
    return picksTests || (NARROWS.test(nameOf(argument)) && !isOwnOption);
  }
  // A job that generates one file may format just that one.
  if (purpose === 'format') return /\/[\w-]+\.\w+$/.test(argument);
  // Three dots alone stand for words that the reader has to fill in.
  if (argument === '...') return true;
  if (purpose === 'build' && scope === 'dotnet') return argument.includes('/') && !/\.slnx?$|\$/.test(argument);
  if (purpose !== 'test' || /\.slnx?$/.test(argument) || argument.includes('$')) return false;
  const depth = argument.replace(/^\.\/|\/?(?:\.\.\.)?$/g, '').split('/').length;
  const isPart = !folder.at(argument.replace(/\.\.\.$/, '')) || (depth > 1 && !/unit/.test(argument));
  return scope !== 'dotnet' && scope !== 'other' && (isPart || SPECIAL_TESTS.test(argument));
}

interface CleanCommand {
  line: string;
  /** Nothing that matters was dropped from it. */
  isWhole: boolean;
  /** Each of its options is known to be harmless. */
  isHarmless: boolean;
}

/** Rebuilds the command from its safe words. Returns nothing if it covers only one test, package or platform. */
export function cleanCommand(folder: Folder, tool: Tool): CleanCommand | undefined {
  const [launcher = [], args = []] = [tool.launcher, tool.args].map((text) =>
    withValuesJoined(wordsOf(text)).filter((word) => !FOR_CI.test(nameOf(word))),
  );
  if (launcher.some((word) => NARROWS.test(nameOf(word)))) return undefined;
  if (args.some((argument) => narrows(folder, tool, argument))) return undefined;

  const isOption = (word: string): boolean => word.startsWith('-');
  const isPlain = (word: string): boolean => (isOption(word) ? isPlainOption(folder, word) : isOwnPath(folder, word));
  // In a launcher, `-m` belongs to Python.
  const launchOptions = launcher.filter((word) => word.startsWith('--') || word.startsWith('-p'));
  const isWhole = [...launchOptions, ...args].every(isPlain);
  const isHarmless = (word: string): boolean => (isOption(word) ? HARMLESS.test(word) : isPlain(word));
  const keptLauncher = launcher.filter((word) => isWhole || !launchOptions.includes(word) || isHarmless(word));
  const kept = args.filter((word) => isWhole || isHarmless(word));
  const start = keptLauncher
    .join(' ')
    .replace(/(?<=[^/])$/, ' ')
    .replace('coverage run -m ', '');
  return {
    line: [start + tool.head, ...kept].join(' ').replace(/ --$/, ''),
    isWhole,
    isHarmless: !isWhole || [...launchOptions, ...args].every(isHarmless),
  };
}
