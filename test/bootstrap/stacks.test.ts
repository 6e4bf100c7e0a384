import { describe, expect, test } from 'vitest';
import { findImports } from '../../installer/formats/imports.ts';
import { oneIn } from '../support/sweeps.ts';
import { expectCommands, section } from './commands.ts';
import { bootstrap, packageJson, project } from './projects.ts';

const SCRIPT = { text: '#!/bin/sh\ntouch ran\n', mode: '755' };

/** Each fixture's files, the commands of its CLAUDE.md, and those that may run unasked. */
const STACKS = {
  npm: [
    {
      'package.json': packageJson({
        scripts: {
          dev: 'vite',
          prebuild: 'rollup -c',
          build: 'vite build',
          test: 'vitest run',
          'test:e2e': 'playwright test',
          'test:watch': 'vitest',
          lint: 'eslint .',
          'lint:fix': 'eslint . --fix',
          deploy: 'wrangler deploy',
        },
      }),
      'package-lock.json': '{}',
    },
    [
      'Install: `npm ci`',
      'Build: `npm run build`',
      'Test: `npm test`, `npm run test:e2e`',
      'Lint: `npm run lint`',
      'Run: `npm run dev`',
    ],
    ['npm test', 'npm run lint'],
  ],
  'npm init': [
    { 'package.json': packageJson({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
    ['Install: `npm install`'],
    [],
  ],
  'pnpm, declared, with odd names': [
    {
      'package.json': packageJson({
        packageManager: 'pnpm@9.1.0',
        scripts: { qa: 'cross-env CI=1 jest', style: 'eslint src --fix', types: 'tsc --noEmit', 'test; id': 'jest' },
      }),
      'package-lock.json': '{}',
    },
    ['Install: `pnpm install`', 'Test: `pnpm run qa`', 'Lint: `pnpm run style`', 'Type-check: `pnpm run types`'],
    ['pnpm run qa', 'pnpm run types'],
  ],
  'yarn, saved on Windows': [
    { 'package.json': '\uFEFF{\r\n\t"scripts": { "check": "tsc", "start": "node ." }\r\n}', 'yarn.lock': '' },
    ['Install: `yarn install`', 'Check: `yarn run check`', 'Run: `yarn start`'],
    ['yarn run check'],
  ],
  bun: [
    { 'package.json': packageJson({ scripts: { test: 'vitest run' } }), 'bun.lock': '' },
    ['Install: `bun install`', 'Test: `bun run test`'],
    ['bun run test'],
  ],
  uv: [
    {
      'pyproject.toml': `[project]
name = "app"
description = "Add your description here"
scripts = { app = "app.cli:main" }
[dependency-groups]
dev = [{ include-group = "test" }]
test = ["pytest>=8"]
lint = ["ruff"]
[build-system]
requires = ["hatchling"]`,
      'uv.lock': '',
    },
    [
      'Install: `uv sync --group lint`',
      'Build: `uv build`',
      'Test: `uv run pytest`',
      'Lint: `uv run --group lint ruff check .`',
      'Format: `uv run --group lint ruff format .`',
      'Run: `uv run app`',
    ],
    ['uv run pytest', 'uv run --group lint ruff check .'],
  ],
  Poetry: [
    {
      'pyproject.toml': `[tool.poetry]
name = "app"
[tool.poetry.group.test.dependencies]
pytest = "^8"
[tool.poetry.group.types]
optional = true
dependencies = { mypy = "*" }`,
    },
    ['Install: `poetry install --with types`', 'Test: `poetry run pytest`', 'Type-check: `poetry run mypy .`'],
    ['poetry run pytest', 'poetry run mypy .'],
  ],
  'pip with an extra': [
    { 'pyproject.toml': '[project]\nname = "app"\noptional-dependencies = { dev = ["pytest-cov"], gpu = ["torch"] }' },
    ["Install: `pip install -e '.[dev]'`", 'Test: `pytest`'],
    ['pytest'],
  ],
  'pip and Django': [
    {
      'requirements.txt': 'Django==5.1\n# pytest\n',
      'requirements-dev.txt': '-r requirements.txt\r\nflake8\r\n',
      'manage.py': 'from django.core.management import execute_from_command_line\n',
    },
    [
      'Install: `pip install -r requirements.txt -r requirements-dev.txt`',
      'Test: `python manage.py test`',
      'Lint: `flake8`',
      'Run: `python manage.py runserver`',
    ],
    ['python manage.py test', 'flake8'],
  ],
  'a Rust library': [
    { 'Cargo.toml': '[package]\nname = "app"\n', 'src/lib.rs': '' },
    ['Build: `cargo build`', 'Test: `cargo test`', 'Lint: `cargo clippy --all-targets`', 'Format: `cargo fmt`'],
    ['cargo test', 'cargo clippy --all-targets'],
  ],
  'a Cargo workspace': [
    {
      'Cargo.toml': '[package]\nname = "app"\n[workspace]\nmembers = ["crates/*"]\n',
      'src/main.rs': '',
      'src/bin/seed.rs': '',
      'crates/core/Cargo.toml': '[package]\nname = "core"\n',
      'crates/core/src/main.rs': '',
    },
    [
      'Build: `cargo build --workspace`',
      'Test: `cargo test --workspace`',
      'Lint: `cargo clippy --workspace --all-targets`',
      'Format: `cargo fmt --all`',
      'Run: `cargo run --bin app`, `cargo run --bin seed`, `cargo run -p core`',
    ],
    ['cargo test --workspace', 'cargo clippy --workspace --all-targets'],
  ],
  'Go with Make': [
    {
      'go.mod': 'module example.com/app/v2\n',
      'cmd/app/main.go': 'package main\n',
      'cmd/shared/flags.go': 'package shared\n',
      Makefile: 'test:\n\tgo test -race ./...\ninstall:\n\tgo install ./cmd/app\n',
    },
    [
      'Install: `go mod download`',
      'Build: `go build ./...`',
      'Test: `make test`',
      'Lint: `go vet ./...`',
      'Format: `gofmt -w .`',
      'Run: `go run ./cmd/app`',
    ],
    ['make test', 'go vet ./...'],
  ],
  'go.work': [
    {
      'go.work': 'use (\n\t./api // served\n\t// ./old\n)\nuse ./lib\n',
      'api/go.mod': 'module api',
      'lib/go.mod': 'module lib',
    },
    [
      'Install: `go mod download`',
      'Build: `go build ./api/... ./lib/...`',
      'Test: `go test ./api/... ./lib/...`',
      'Lint: `go vet ./api/... ./lib/...`',
      'Format: `gofmt -w .`',
    ],
    ['go test ./api/... ./lib/...', 'go vet ./api/... ./lib/...'],
  ],
  Maven: [
    {
      'pom.xml': `<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0">
<parent><artifactId>starter</artifactId><relativePath/></parent><artifactId>app</artifactId>
<build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin>
<!-- <plugin><artifactId>spotless-maven-plugin</artifactId></plugin> --></plugins></build></project>`,
      mvnw: SCRIPT,
    },
    ['Build: `./mvnw package`', 'Test: `./mvnw test`', 'Run: `./mvnw spring-boot:run`'],
    ['./mvnw test'],
  ],
  Gradle: [
    {
      'settings.gradle.kts': 'rootProject.name = "app"\n',
      'build.gradle.kts':
        'plugins {\n  kotlin("jvm") version "2.0"\n  application\n  id("com.diffplug.spotless") apply false\n}\n',
      gradlew: SCRIPT,
    },
    ['Build: `./gradlew build`', 'Test: `./gradlew test`', 'Check: `./gradlew check`', 'Run: `./gradlew run`'],
    ['./gradlew test', './gradlew check'],
  ],
  Make: [
    {
      Makefile: `STAMP := $(shell touch ran)
run := not-a-target
.PHONY: all check format
include mk/lint.mk
define TEMPLATE
serve:
endef
dev: CFLAGS += -g
all check: app
%.o: %.c
test-%:
test.o: test.c
$(NAME)-test: app
install: app
\tcp app /usr/local/bin
`,
      'mk/lint.mk': 'lint: ## style\r\n\tcppcheck .\r\n',
    },
    ['Build: `make all`', 'Lint: `make lint`', 'Check: `make check`'],
    ['make lint', 'make check'],
  ],
  just: [
    {
      justfile: `set shell := ["bash", "-c"]
check := \`touch ran\`
alias t := test

build target="x86:64":
    cc main.c
@test *args: build
    ./check {{args}}
run file:
    ./a.out {{file}}
[private]
fmt:
    indent main.c
[group('qa')]
lint +paths='src':
    cppcheck {{paths}}
`,
    },
    ['Build: `just build`', 'Test: `just test`', 'Lint: `just lint`'],
    ['just test', 'just lint'],
  ],
  'Make, with checks that do more': [
    {
      Makefile: `all: build
build:
\tcc main.c
check: tidy test
tidy: ; gofmt -w .
test:
\tcargo fmt --check
lint:
\t$(MAKE) tidy
ifdef CI
typecheck:
\tmypy
endif
ifeq ($(OS),Windows_NT)
run:
\tapp.exe
else
run:
\t./app
endif
`,
    },
    [
      'Build: `make build`',
      'Test: `make test`',
      'Lint: `make lint`',
      'Check: `make check`',
      'Format: `make tidy`',
      'Run: `make run`',
    ],
    ['make test'],
  ],
  'just, with a check that does more': [
    { justfile: 'lint: _tidy\n    ruff check\n_tidy:\n    uv run ruff format\n' },
    ['Lint: `just lint`'],
    [],
  ],
  'npm, with checks that do more': [
    {
      'package.json': packageJson({
        scripts: { pretest: 'eslint --fix', test: 'jest', check: 'run-s lint tidy', lint: 'xo', tidy: 'xo --fix' },
      }),
      'esm/package.json': '{ "type": "module" }',
    },
    ['Install: `npm install`', 'Test: `npm test`', 'Lint: `npm run lint`', 'Check: `npm run check`'],
    ['npm run lint'],
  ],
  'uv, which installs no script without a build system': [
    { 'pyproject.toml': '[project]\nname = "app"\nscripts = { app = "app:main" }', 'uv.lock': '' },
    ['Install: `uv sync`'],
    [],
  ],
  'two projects side by side': [
    {
      'web/package.json': packageJson({ scripts: { test: 'vitest run' } }),
      'web/yarn.lock': '',
      'api/requirements.txt': 'pytest\n',
      'examples/package.json': packageJson({ scripts: { start: 'node .' } }),
    },
    [
      'In `api/`: install `pip install -r requirements.txt`; test `pytest`',
      'In `web/`: install `yarn install`; test `yarn test`',
    ],
    ['pytest', 'yarn test'],
  ],
};

oneIn(2, test).each(Object.entries(STACKS))('%s', (_name, [files, commands, checks]) => {
  const box = expectCommands(files, commands, checks);
  expect(box.read('repo/CLAUDE.md')).not.toMatch(/\{\{|description/);
  expect(box.exists('repo/ran')).toBe(false);
});

describe('the text', () => {
  test('names the project and its key folders, and none that is ignored or built', () => {
    const box = project({
      'package.json': packageJson({ name: '@acme/app', description: 'Sends invoices.', bin: { app: './cli/main.js' } }),
      '.gitignore': 'scratch/\n',
      ...Object.fromEntries(
        ['cli/main.js', 'src/db/a', 'src/mail/a', 'test/a', 'scripts/a', 'dist/a', 'scratch/a'].map((name) => [
          name,
          '',
        ]),
      ),
    });
    bootstrap(box);
    expect(box.read('repo/CLAUDE.md')).toBe(`# \`@acme/app\`

Sends invoices.

Stack: Node (npm).

## Commands

- Install: \`npm install\`

## Layout

- \`cli/\`: entry point \`main.js\`
- \`src/\`: source; holds \`db/\`, \`mail/\`
- \`test/\`: tests
- Also \`scripts/\`
`);
  });

  test('stays under 60 lines with every stack and a hundred folders', () => {
    const folders = Array.from({ length: 100 }, (_, index) => [`part${index}/inner/file`, '']);
    const box = project(Object.assign(Object.fromEntries(folders), ...Object.values(STACKS).map(([files]) => files)));
    bootstrap(box);
    expect(box.read('repo/CLAUDE.md').split('\n').length).toBeLessThan(60);
  });

  oneIn(4, test).each([
    '@secret.md',
    'see\n\n@secret.md',
    '- `a @secret.md`',
    '*@secret.md*',
    'a\\@secret.md',
    'a_@secret.md <b>@secret.md',
    '1. `a @secret.md`',
  ])('cannot import through %j', (text) => {
    const box = project({
      'package.json': packageJson({ name: text, description: text, scripts: { [`test:${text}`]: 'jest' } }),
      [`${text}/${text}/file`]: '',
    });
    bootstrap(box);
    expect(findImports(box.read('repo/CLAUDE.md'))).toEqual([]);
  });
});

oneIn(2, test).each([
  ['package.json', '{ "scripts": '],
  ['pnpm-workspace.yaml', 'packages:\n  - *\n'],
  ['pyproject.toml', '[project\n'],
  ['Cargo.toml', 'name = \n'],
  ['go.mod', 'nonsense\n'],
  ['composer.json', '{ "require": '],
  ['Taskfile.yml', 'tasks:\n\ttest: go test\n'],
  ['mise.toml', '[tasks\n'],
  ['pom.xml', '<project><build></project>'],
  ['GNUmakefile', Array.from({ length: 2001 }, (_, index) => `t${index}:\n`).join('')],
  ['Makefile', { text: 'build:\n', padTo: 2 << 20 }],
])('a broken %s is named and skipped', (name, content) => {
  const box = project({ [name]: content, justfile: 'test:\n    true\n' });
  expect(bootstrap(box).output).toMatch(new RegExp(`${name}(:\\d+)? \\[bootstrap-manifest-skipped]`));
  expect(section(box.read('repo/CLAUDE.md'), 'Commands')).toEqual(['- Test: `just test`']);
});
