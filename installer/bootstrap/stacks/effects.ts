// What the text of a command or a task shows that it does, besides checking the code.
import { either, oneOf } from './patterns.ts';
import { LONGEST_BODY, stepsOf, type Task } from './task.ts';

const WRITING_FLAG = either(
  /(?:(?<![\w-])--|\w:)(?:fix(?:-only)?|write|apply(?:-unsafe)?|in-?place|bless|accept)(?![\w-]|=false)/,
  /(?:--|:)auto[-_]?correct|--(?:update-?[sS]napshots?|snapshot-update)| -fix\b|\bUPDATE_\w+=(?:1|true)/,
);

/** Programs whose flag for writing is a single letter. */
const WRITES_WITH_LETTER = [
  /\b(?:gofmt|gofumpt|goimports|golines|prettier|shfmt|codespell|typos|buf format)\b.* -[a-z]?w\b/,
  /\b(?:clang-format|cmake-format|swift[ -]format|autopep8|autoflake|yapf|sed|perl)\b.* -[a-z]?i\b/,
  /\b(?:rubocop|standardrb)\b.* -[aAx]\b|\bktlint\b.* (?:-F|--format)\b|\bmarkdownlint\b.* -f\b/,
  /\b(?:jest|vitest|ava|playwright)\b.* (?:-u|--update)\b|\bgo test\b.* --?update\b/,
];

/** Programs that rewrite unless they are told only to check. */
const WRITES_BY_DEFAULT = new RegExp(
  `(?<![\\w.=-])${oneOf`
    (?:go|cargo(?:~\+\S+)?|deno|zig|terraform|tofu|dprint|taplo|golangci-lint)~fmt (?:ruff|mix|dart|dotnet|taplo)~format
    black isort rustfmt oxfmt stylua swiftformat csharpier(?!~check) sort-package-json pint php-cs-fixer~fix phpcbf
    rector go~mod~tidy composer~normalize`}(?![\\w./=-])`,
);

const ALWAYS_WRITES = new RegExp(
  `\\b${oneOf`
    (?:go|cargo|hk)~fix go~generate swiftlint~autocorrect pyupgrade lint-staged (?:pre-commit|prek|lefthook)~run
    spotless(?:Apply|:apply) kt(?:lint|fmt)Format git~(?:add|commit|checkout|restore|reset|stash|clean)`}\\b`,
);

/** With one of these a formatter only reports. */
const CHECK_FLAG = new RegExp(
  `(?: --)? ${oneOf`
    --check(?:-only|-formatted)? -check --list-different --dry-run --verify-no-changes --test --lint
    --output[=~]none`}(?= |$|["'])`,
);

const NEVER_ENDS = /(?:\s--|:)watch(?:All)?(?![\w=-])|\b(?:cargo watch|watchexec|nodemon)\b/;
const LEAVES_THE_MACHINE = new RegExp(
  `(?:^|\\s)${oneOf`
    deploy publish (?:git|docker)~push (?:terraform|tofu)~(?:apply|destroy) kubectl~(?:apply|delete)
    helm~(?:install|upgrade) twine~upload ssh`}(?![\\w./-])(?!.*--dry-run)`,
);
const NEEDS_LIVE_SERVICE = either(
  /\b(?:TF_ACC|\w*LIVE(?:_\w+)?)=(?:1|true)\b|ENV=staging\b/,
  /\s--(?:run-)?live\b|\s(?:-m|--?tags)[ =]["']?(?:live|acceptance)\b/,
  /\$[({]*\w*(?:API_KEY|ACCESS_KEY|SECRET_KEY)\b/,
  /https:\/\/(?:\w+[.-])?(?:staging|prod(?:uction)?)[.-]/,
);

const LIVE_NOTE = either(
  /\b(?:live|real|production|staging|paid) (?:\w+ )?(?:service|api|account|cluster|environment|site|resource)s?\b/i,
  /\b(?:against|hits?|on) (?:the |a )?(?:live|prod|production|staging)\b|\bcosts? money\b/,
  /\b(?:needs?|requires?) (?:[\w-]+ ){0,3}\w*(?:token|credentials|api[ _]key)s?\b/,
);
const DENIAL = /\b(?:no|not|never|without|except|exclud\w+|skip\w*|mock\w*)\b|n't\b/i;
const DEPRECATED = either(
  /(?:^|[#([.:;"'-] ?|\b(?:is|are|now|been|echo|warning) )(?:deprecated|obsolete)\b/im,
  /\bdo not use\b|\bno longer (?:used|maintained|supported)\b|\b(?:was|been) (?:removed|renamed|replaced)\b/,
);

export function onlyReports(step: string): boolean {
  // php-cs-fixer shows its diff and writes all the same.
  return CHECK_FLAG.test(step) || /\b(?:ruff format|black|isort|go mod tidy)\b.* --?diff\b/.test(step);
}

/** The formatter's command that writes, from the one that only reports. */
export function withoutCheckFlags(line: string): string {
  return line.replace(new RegExp(CHECK_FLAG, 'g'), '').replace(/ --(?:diff|set-exit-if-changed)(?= |$)/g, '');
}

export function rewrites(step: string): boolean {
  if ([WRITING_FLAG, ALWAYS_WRITES, ...WRITES_WITH_LETTER].some((pattern) => pattern.test(step))) return true;
  return WRITES_BY_DEFAULT.test(step) && !onlyReports(step);
}

export function isLive(step: string): boolean {
  return !/^(?:echo|printf)\b/.test(step) && (LEAVES_THE_MACHINE.test(step) || NEEDS_LIVE_SERVICE.test(step));
}

export function doesMoreThanCheck(step: string): boolean {
  return rewrites(step) || isLive(step) || NEVER_ENDS.test(step) || /(?:^|\s)sudo\s|\| *(?:ba|z)?sh\b/.test(step);
}

export function neverEnds(task: Task): boolean {
  return stepsOf(task).some((step) => NEVER_ENDS.test(step));
}

export function actsOnLiveService(task: Task): boolean {
  const sentences = task.note?.slice(0, LONGEST_BODY).split(/[.;\n]/) ?? [];
  return sentences.some((text) => LIVE_NOTE.test(text) && !DENIAL.test(text)) || stepsOf(task).some(isLive);
}

export function isDeprecated(task: Task): boolean {
  const messages = stepsOf(task).filter((step) => /^(?:echo|printf|warn|\$\((?:warning|error|info))\b/.test(step));
  return DEPRECATED.test([task.note?.slice(0, LONGEST_BODY) ?? '', ...messages].join('\n'));
}
