// The stacks of the table, Task and mise, and what is left out of any stack.
import { expect, test } from 'vitest';
import { oneIn } from '../support/sweeps.ts';
import { expectCommands } from './commands.ts';
import { bootstrap, packageJson, project } from './projects.ts';

/** Each fixture's files, the commands of its CLAUDE.md, and those that may run unasked. */
const STACKS = {
  'a gem with Rake tasks': [
    {
      'app.gemspec': 'Gem::Specification.new do |spec|\r\n  spec.name = "app"\r\nend\r\n',
      Rakefile: `RSpec::Core::RakeTask.new(:spec)
RuboCop::RakeTask.new(:lint) do |task|
  task.options = ['-A']
end
namespace :db do
  task :setup
end
`,
    },
    ['Install: `bundle install`', 'Test: `bundle exec rake spec`', 'Lint: `bundle exec rake lint`'],
    ['bundle exec rake spec'],
  ],
  Laravel: [
    {
      'composer.json': { json: { 'require-dev': { 'laravel/pint': '*' }, scripts: { 'post-update-cmd': 'pest' } } },
      artisan: '',
    },
    [
      'Install: `composer install`',
      'Test: `php artisan test`',
      'Format: `vendor/bin/pint`',
      'Run: `php artisan serve`',
    ],
    ['php artisan test'],
  ],
  '.NET with two solutions': [
    { 'App.sln': '\uFEFF\r\n', 'App.Samples.sln': '', 'Core/Core.csproj': '<Project/>' },
    ['Install: `dotnet restore App.sln`', 'Build: `dotnet build App.sln`', 'Test: `dotnet test App.sln`'],
    ['dotnet test App.sln'],
  ],
  Phoenix: [
    {
      'mix.exs': `defp deps, do: [{:phoenix, "~> 1.8"}]
  defp aliases do
    [setup: ["deps.get", "ecto.setup"], precommit: ["format", "test"]]
  end`,
    },
    [
      'Install: `mix setup`',
      'Build: `mix compile`',
      'Test: `mix test`',
      'Check: `mix precommit`',
      'Format: `mix format`',
      'Run: `mix phx.server`',
    ],
    ['mix test'],
  ],
  'Flutter, without its platform folders': [
    {
      'pubspec.yaml': 'name: app\ndependencies:\n  flutter:\n    sdk: flutter\n',
      'lib/main.dart': '',
      'android/build.gradle': "plugins { id 'com.android.application' }",
      'linux/CMakeLists.txt': 'project(runner CXX)',
    },
    [
      'Install: `flutter pub get`',
      'Test: `flutter test`',
      'Lint: `flutter analyze`',
      'Format: `dart format .`',
      'Run: `flutter run`',
    ],
    ['flutter test', 'flutter analyze'],
  ],
  'Swift beside helper manifests': [
    {
      'Package.swift': 'let package = Package(name: "App", targets: [.testTarget(name: "AppTests")])',
      Gemfile: 'gem "fastlane"\n',
      'package.json': packageJson({ scripts: { lint: 'cspell .', build: 'vitepress build docs' } }),
      'scripts/requirements.txt': 'pytest\n',
      'www/go.mod': 'module site\n',
      'www/hugo.toml': '',
      Makefile: 'dev:\n\tcp pre-commit .git/hooks/\n',
    },
    ['Build: `swift build`', 'Test: `swift test`'],
    ['swift test'],
  ],
  'CMake with tests that are off by default': [
    {
      'CMakeLists.txt': 'project(app CXX)\noption(APP_BUILD_TESTS "Build the tests" OFF)\nenable_testing()\n',
      'src/CMakeLists.txt': 'add_library(app a.cc)\n',
    },
    [
      'Configure: `cmake -S . -B build -DAPP_BUILD_TESTS=ON`',
      'Build: `cmake --build build`',
      'Test: `ctest --test-dir build`',
    ],
    ['ctest --test-dir build'],
  ],
  Task: [
    {
      'Taskfile.yml': `includes: { test: ./qa }
vars: { FIX: --fix }
tasks:
  build: { internal: true, cmd: cc a.c }
  run: { requires: { vars: [PORT] }, cmd: ./a.out }
  lint: [{ task: tidy }]
  tidy: house-lint {{.FIX}}
  check: { desc: "DEPRECATED: use lint", cmd: house-lint }
`,
      'qa/Taskfile.yml': 'tasks:\n  default: ./t\n',
    },
    ['Test: `task test`', 'Lint: `task lint`'],
    ['task test'],
  ],
  'mise with included tasks': [
    {
      'mise.toml': '[task_config]\nincludes = ["tasks.toml", "jobs"]\n',
      'tasks.toml': 'build = "cc a.c"\n',
      'jobs/test': '#!/bin/sh\n./t\n',
    },
    ['Build: `mise run build`', 'Test: `mise run test`'],
    ['mise run test'],
  ],
  Zig: [
    { 'build.zig': 'const step = b.step("test", "Run the tests");\n' },
    ['Build: `zig build`', 'Test: `zig build test`', 'Format: `zig fmt .`'],
    ['zig build test'],
  ],
  mise: [
    {
      'mise.toml': '[tasks]\nbuild = "cc a.c"\nlint = { depends = ["style:*"] }\ndev = { run = "./a", hide = true }\n',
      'mise-tasks/test/_default': '#!/bin/sh\n./t\n',
      'mise-tasks/style/c': '#!/bin/sh\nclang-format -i a.c\n',
    },
    ['Build: `mise run build`', 'Test: `mise run test`', 'Lint: `mise run lint`'],
    ['mise run test'],
  ],
  'targets that are retired or need a live service': [
    {
      Makefile: `# Needs no token.
test:
\tcc -Wno-deprecated t.c
# Deprecated: use test.
.PHONY: tests
tests: test
test-api: ## Runs against the production API
\t./t api
test-cloud: stack
stack:
\tterraform apply
lint:
\t@echo "lint is deprecated"
`,
    },
    ['Test: `make test`'],
    ['make test'],
  ],
  'Rust with examples, xtask and two runners': [
    {
      'Cargo.toml': '[workspace]\nmembers = ["examples/*"]\n',
      'examples/hello/Cargo.toml': '[package]\nname = "hello"\n',
      'examples/hello/src/main.rs': '',
      justfile: 'test:\n    cargo test\n',
      Makefile: 'test:\n\tcargo test\n',
      'CONTRIBUTING.md': 'Run `cargo xtask lint` first.\n',
    },
    ['Build: `cargo build --workspace`', 'Test: `just test`', 'Lint: `cargo xtask lint`', 'Format: `cargo fmt --all`'],
    ['just test'],
  ],
  'Gradle with build logic': [
    {
      'settings.gradle.kts': 'includeBuild("conventions")\n',
      'build.gradle.kts': 'plugins { kotlin("multiplatform") }\n',
      'conventions/settings.gradle.kts': '',
      'conventions/build.gradle.kts': 'plugins { `kotlin-dsl` }\n',
    },
    ['Build: `gradle build`', 'Test: `gradle allTests`', 'Check: `gradle check`'],
    ['gradle allTests', 'gradle check'],
  ],
  'a workspace whose root runs no tests': [
    {
      'package.json': packageJson({ workspaces: ['libs/*'] }),
      'yarn.lock': '',
      'libs/a/package.json': packageJson({ scripts: { test: 'jest', start: 'node .' } }),
      'libs/b/package.json': packageJson({ scripts: { test: 'jest' } }),
    },
    ['Install: `yarn install`', 'In a package of `libs/`: test `yarn test`'],
    ['yarn test'],
  ],
};

oneIn(4, test).each(Object.entries(STACKS))('%s', (_name, [files, commands, checks]) => {
  expectCommands(files, commands, checks);
});

test('it says when nothing was recognised, unless the project has instructions', () => {
  const box = project({ 'main.cob': '' });
  expect(bootstrap(box).output).toContain('[bootstrap-no-commands]');
  expect(bootstrap(box).output).not.toContain('[bootstrap-no-commands]');
});
