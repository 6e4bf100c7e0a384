// The programs that dotrig knows in a task, a workflow or a document, and what each is for.
import { type Language, PURPOSES, type Purpose } from './stack.ts';

/** `any` fits every project. `other` fits a project whose manifests dotrig does not read. */
type Scope = Language | 'any' | 'other';

export interface Tool {
  scope: Scope;
  purpose: Purpose;
  /** What starts it in the project's environment, such as `uv run `. */
  launcher: string;
  /** The program with its subcommand. */
  head: string;
  args: string;
}

const TOOLS: Record<Scope, Partial<Record<Purpose, RegExp>>> = {
  node: {
    install: /npm ci|(?:npm|pnpm|yarn|bun) install(?! -g)/,
    build: /(?:vite|next|nuxt|astro|ng) build|webpack(?! serve)|rollup|esbuild|tsup|tsdown/,
    test: /vitest(?: run)?|jest|mocha|ava|node --test|(?:bun|playwright) test/,
    lint: /eslint|oxlint|stylelint|biome (?:lint|check|ci)/,
    typecheck: /(?:vue-)?tsc(?= .*--noEmit)|svelte-check/,
    format: /prettier|biome format|oxfmt|dprint (?:fmt|check)/,
    run: /vite$|(?:vite|next|nuxt|astro) dev|ng serve|nodemon/,
  },
  python: {
    install: /uv sync|(?:poetry|pdm) install|pip3? install(?= -[er] )/,
    build: /(?:uv|poetry|hatch|pdm) build/,
    test: /pytest|unittest(?: discover)?|tox(?: run)?|nox|hatch test|python3? manage\.py test/,
    lint: /ruff check|flake8|pylint/,
    typecheck: /mypy|(?:based)?pyright|(?:ty|pyrefly) check/,
    format: /ruff format|black|isort/,
    run: /uvicorn/,
  },
  rust: {
    build: /cargo(?: \+nightly| \+stable)? build/,
    test: /cargo(?: \+stable)? (?:test|nextest run)/,
    lint: /cargo(?: \+nightly| \+stable)? clippy/,
    format: /cargo(?: \+nightly| \+stable)? fmt/,
    run: /cargo run$/,
  },
  go: {
    install: /go mod download/,
    build: /go build/,
    test: /go test|gotestsum/,
    lint: /golangci-lint run|go vet|staticcheck/,
    format: /gofmt|gofumpt|goimports|go fmt|golangci-lint fmt/,
    run: /go run \.$/,
  },
  maven: {
    build: /(?:mvn|\.\/mvnw) (?:package|install)/,
    test: /(?:mvn|\.\/mvnw) (?:test|verify)/,
    lint: /(?:mvn|\.\/mvnw) (?:checkstyle|spotless|spotbugs|pmd):check/,
    format: /(?:mvn|\.\/mvnw) (?:spotless|spring-javaformat):apply/,
  },
  gradle: {
    build: /(?:gradle|\.\/gradlew) (?:build|assemble(?:\w*Debug)?)/,
    test: /(?:gradle|\.\/gradlew) (?:test(?:\w*Debug(?:UnitTest)?)?|jvmTest|allTests)/,
    lint: /(?:gradle|\.\/gradlew) (?:lint(?:\w*Debug|Kotlin)?|spotlessCheck|ktlintCheck|ktfmtCheck|detekt)/,
    check: /(?:gradle|\.\/gradlew) check/,
    format: /(?:gradle|\.\/gradlew) (?:spotlessApply|ktlintFormat|ktfmtFormat)/,
  },
  ruby: {
    install: /bundle install/,
    test: /rspec|(?:rails|rake) (?:test(?::system)?|spec)|rake$/,
    lint: /rubocop|standardrb|rake (?:rubocop|standard)/,
    typecheck: /srb tc|steep check/,
  },
  php: {
    install: /composer install/,
    test: /phpunit|simple-phpunit|pest|paratest|codecept run|php artisan test/,
    lint: /phpcs/,
    typecheck: /phpstan(?: analy[sz]e)?|psalm(?:\.phar)?/,
    format: /pint|php-cs-fixer (?:fix|check)|phpcbf/,
  },
  dotnet: { install: /dotnet restore/, build: /dotnet build/, test: /dotnet test/, format: /dotnet format/ },
  elixir: {
    install: /mix deps\.get/,
    build: /mix compile/,
    test: /mix test/,
    lint: /mix credo/,
    typecheck: /mix dialyzer/,
    format: /mix format/,
  },
  dart: {
    install: /(?:dart|flutter) pub get|melos bootstrap/,
    test: /(?:dart|flutter) test|melos (?:run )?test/,
    lint: /(?:dart|flutter) analyze|melos (?:run )?analyze/,
    format: /dart format/,
  },
  swift: {
    build: /swift build/,
    test: /swift test/,
    lint: /swiftlint(?: lint)?|swift[ -]format lint/,
    format: /swiftformat|swift[ -]format(?: format)?/,
  },
  // The three steps have to agree on a folder, so only a preset or the usual `build` is taken.
  cmake: {
    configure: /cmake(?! --build)(?=.* (?:--preset[ =]|-B ?build(?: |$)))/,
    build: /cmake --build(?= (?:--preset[ =]|build(?: |$)))/,
    test: /ctest(?=.* (?:--preset[ =]|--test-dir build(?: |$)))/,
  },
  zig: { build: /zig build$/, test: /zig build test/, format: /zig fmt/ },
  any: { lint: /(?:pre-commit|prek) run(?=.* (?:--all-files|-a)\b)/ },
  other: {
    build: /(?:bazel|cabal|stack|dune|gleam) build|meson compile|sbt compile/,
    test: /(?:deno|bazel|cabal|stack|dune|gleam|meson|sbt|lein) test|bats(?= \w)/,
    lint: /shellcheck|deno lint/,
    format: /deno fmt/,
  },
};

const UV_OPTION = / (?:--(?:(?:only-)?group|extra|with|python|package|directory)|-p) \S+| --[\w-]+(?:=\S+)?/;
/** pnpm and Yarn start a package's program without `exec` too. */
const BARE_MANAGER = /(?:pnpm|yarn)(?= (?:vitest|jest|mocha|eslint|oxlint|biome|prettier|tsc)\b)/;
const LAUNCHER = new RegExp(
  `^(?:(?:npx|bunx|uvx|(?:pnpm|yarn|bundle) exec|(?:poetry|pdm|pipenv) run|uv run(?:${UV_OPTION.source})*|fvm|` +
    `${BARE_MANAGER.source}) )?` +
    '(?:(?:python3?|coverage run) -m |(?:php )?(?:\\./)?(?:vendor/bin|bin|node_modules/\\.bin)/)?',
);

const ROWS = Object.entries(TOOLS).flatMap(([scope, tools]) =>
  PURPOSES.flatMap((purpose) => {
    const pattern = tools[purpose];
    return pattern ? { scope: scope as Scope, purpose, pattern: new RegExp(`^(?:${pattern.source})(?= |$)`) } : [];
  }),
);

/** The known program that a command starts. */
export function toolOf(command: string): Tool | undefined {
  const launcher = LAUNCHER.exec(command)?.[0] ?? '';
  const rest = command.slice(launcher.length);
  for (const { scope, purpose, pattern } of ROWS) {
    const head = pattern.exec(rest)?.[0];
    if (head) return { scope, purpose, launcher, head, args: rest.slice(head.length).trim() };
  }
  return undefined;
}
