// Tells from the text of a command or a task whether it does more than check the code.
import { either, oneOf } from './patterns.ts';
import { LONGEST_BODY, stepsOf, type Task } from './task.ts';

const WRITING_FLAG = either(
  /(?:(?<![\w-])--|\w:)(?:fix(?:-only|-errors)?|write|replace|apply(?:-unsafe)?|in-?place|bless|accept)(?![\w-]|=false)/,
  /(?:--|:)auto[-_]?correct|--(?:(?:test-)?update-?[sS]napshots?|snapshot-update)| -fix\b/,
  /--(?:generate-baseline|auto-gen-config)\b|\bUPDATE_\w+=(?:1|true)/,
);

/** Programs whose flag for writing is a single letter. */
const WRITES_WITH_LETTER = [
  /\b(?:gofmt|gofumpt|goimports|golines|prettier|shfmt|codespell|typos|buf format)\b.* -[a-z]?w\b/i,
  /\b(?:clang-format|cmake-format|swift[ -]format|autopep8|autoflake|yapf|sed|perl)\b.* -[a-z]?i\b/,
  /\b(?:rubocop|standardrb|erb_?lint)\b.* -[aAx]\b|\bktlint\b.* (?:-F|--format)\b|\bmarkdownlint\b.* -f\b/,
  /\b(?:jest|vitest|ava|playwright)\b.* (?:-u|--update)\b|\bgo test\b.* --?update\b/,
];

/** Programs that rewrite unless they are told only to check. One may hide in a variable, as in `$(GO) fmt`. */
const WRITES_BY_DEFAULT = new RegExp(
  `[)}] (?:fmt|format)(?= |$)|(?<![\\w.=-])${oneOf`
    (?:go|cargo(?:~\+\S+)?|deno|zig|terraform|tofu|dprint|taplo|golangci-lint)~fmt (?:ruff|mix|dart|dotnet|taplo)~format
    black isort rustfmt oxfmt stylua swiftformat csharpier(?!~check) sort-package-json pint php-cs-fixer~fix phpcbf
    rector go~mod~tidy composer~normalize mdformat yamlfmt nixfmt scalafmt addlicense (?:uv|poetry)~lock
    vue-cli-service~lint(?!.*--no-fix)`}(?![\\w./=-])`,
);

const ALWAYS_WRITES = new RegExp(
  `\\b${oneOf`
    (?:go|cargo|hk|sqlfluff|audit)~fix (?:go|buf|sqlc)~generate protoc(?=~-) gci~write swiftlint~autocorrect pyupgrade
    lint-staged (?:pre-commit|prek|lefthook)~run insta~(?:accept|review) npm~version~\w+ go~get~-u
    (?:cargo|npm|pnpm|yarn|bundle|composer|poetry)~up(?:date|grade)
    spotless(?:Apply|:apply) kt(?:lint|fmt)Format git~(?:add|commit|checkout|restore|reset|stash|clean|pull|apply)`}\\b`,
);

/** Plain ways to change a file, in a shell and in a helper's own language. */
const CHANGES_FILE = either(
  /(?<![=<-])>>? ?["']?[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|php|[ch]|json|ya?ml|toml|md|lock)\b/,
  /^(?:cp|mv|rm|patch) |\bwriteFile(?:Sync)?\b|\.write_text\b|\bFile\.write\b/,
);
/** What a check may write: its reports, and the output of a build. */
const SCRATCH = /te?mp|cover|cache|report|result|\b(?:build|dist|out|target|bin|log|node_modules)\b/i;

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
    helm~(?:install|upgrade) twine~upload gem~push pulumi~(?:up|destroy) aws~s3~(?:sync|rm) vercel~--prod
    ssh scp`}(?![\\w./-])(?!.*--dry-run)`,
);
const NEEDS_LIVE_SERVICE = either(
  /\b(?:TF_ACC|\w*LIVE(?:_\w+)?)=(?:1|true)\b|ENV=staging\b/,
  /\s--(?:run-)?live\b|\s(?:-m|--?tags)[ =]["']?(?:live|acceptance)\b/,
  /\$[({]*\w*(?:API_KEY|ACCESS_KEY|SECRET_KEY)\b/,
  /https:\/\/(?:\w+[.-])?(?:staging|prod(?:uction)?)[.-]/,
  /(?:\btest|\[) -[nz] "?\$[$({]*\w*_TOKEN\b|_TOKEN:\?/,
  /^curl\b(?=.*https:).* (?:-X ?|--request )(?:POST|PUT|PATCH|DELETE)\b/,
);
/** The service may well be local, so such a task is still listed. It only gets no allow rule. */
const USES_SERVICE = new RegExp(
  `(?:^|[\\s(])${oneOf`
    aws gcloud az kubectl gh vercel netlify wrangler flyctl heroku firebase ansible-playbook psql mysql mongosh redis-cli
    curl wget docker[~-]compose~(?:.*~)?(?:up|down) prisma~(?:db|migrate) alembic~(?:up|down)grade
    db:(?:reset|drop|migrate|seed) ecto\.(?:reset|drop) artisan~migrate\S*`}(?= |$)`,
);

const LIVE_NOTE = either(
  /\b(?:live|real|production|staging|paid) (?:\w+ )?(?:service|api|account|cluster|environment|site|resource)s?\b/i,
  /\b(?:live|production|staging) (?:database|db|data|backend)\b|\breal (?:\w+ )?credentials\b/,
  /\b(?:creates?|deletes?|provisions?) (?:\w+ ){1,3}(?:in|on) (?:AWS|GCP|Azure|GitHub|the cloud)\b/,
  /\b(?:against|hits?|on) (?:the |a )?(?:live|prod|production|staging)\b|\bcosts? money\b/,
  /\b(?:needs?|requires?) (?:[\w-]+ ){0,3}\w*(?:token|credentials|(?:api|access|secret)[ _]key(?:_id)?)s?\b/,
);
const DENIAL = /\b(?:no|not|never|without|except|exclud\w+|skip\w*|mock\w*)\b|n't\b/i;
const DEPRECATED = either(
  /(?:^|[#([.:;"'@-] ?|\b(?:is|are|now|been|echo|warning) )(?:deprecated|obsolete)\b/im,
  /\bdo not use\b|\bno longer (?:used|maintained|supported)\b|\b(?:was|been) (?:removed|renamed|replaced)\b/,
  /\bsuperseded by\b|(?:^|# ?)legacy(?:[:;,.]| alias| target| name|$)/,
);

export function onlyReports(step: string): boolean {
  // php-cs-fixer shows its diff and writes all the same.
  return CHECK_FLAG.test(step) || /\b(?:ruff format|black|isort|go mod tidy)\b.* --?diff\b/.test(step);
}

/** Turns a formatter's checking command into the command that rewrites the files. */
export function withoutCheckFlags(line: string): string {
  return line.replace(new RegExp(CHECK_FLAG, 'g'), '').replace(/ --(?:diff|set-exit-if-changed)(?= |$)/g, '');
}

export function rewrites(step: string): boolean {
  if ([WRITING_FLAG, ALWAYS_WRITES, ...WRITES_WITH_LETTER].some((pattern) => pattern.test(step))) return true;
  return WRITES_BY_DEFAULT.test(step) && !onlyReports(step);
}

function isMessage(step: string): boolean {
  return /^(?:echo|printf|warn|\$\((?:warning|error|info))\b/.test(step);
}

/** A hint such as `echo "Run make fmt"` runs nothing that it names. */
export function onlyPrints(step: string): boolean {
  return /^(?:echo|printf) /.test(step) && !/[|&>`]|[$<]\(/.test(step.replace(/ 1?>&2/, ''));
}

export function isLive(step: string): boolean {
  return !isMessage(step) && (LEAVES_THE_MACHINE.test(step) || NEEDS_LIVE_SERVICE.test(step));
}

export function doesMoreThanCheck(step: string): boolean {
  if (rewrites(step) || (CHANGES_FILE.test(step) && !SCRATCH.test(step))) return true;
  if (isLive(step) || (USES_SERVICE.test(step) && !isMessage(step))) return true;
  return NEVER_ENDS.test(step) || /(?:^|\s)sudo\s|\| *(?:ba|z)?sh\b/.test(step);
}

export function neverEnds(task: Task): boolean {
  return stepsOf(task).some((step) => NEVER_ENDS.test(step));
}

export function actsOnLiveService(task: Task): boolean {
  const sentences = task.note?.slice(0, LONGEST_BODY).split(/[.;\n]/) ?? [];
  return sentences.some((text) => LIVE_NOTE.test(text) && !DENIAL.test(text)) || stepsOf(task).some(isLive);
}

export function isDeprecated(task: Task): boolean {
  const messages = stepsOf(task).filter(isMessage);
  const opening = /^(?:#!.*)?\s*@?(#.*)/.exec(task.body.slice(0, LONGEST_BODY))?.[1] ?? '';
  return DEPRECATED.test([task.note?.slice(0, LONGEST_BODY) ?? '', opening, ...messages].join('\n'));
}
