// Small projects: each gets its test command, no retired or live task, and no rule for a command that does more than check.
import { expect, test } from 'vitest';
import { doesMoreThanCheck } from '../../installer/bootstrap/stacks/effects.ts';
import { oneIn } from '../support/sweeps.ts';
import { allowed, section } from './commands.ts';
import { bootstrap, packageJson, project } from './projects.ts';

const CI = '.github/workflows/ci.yml';
const running = (line, job = 'check') => `jobs:\n  ${job}:\n    steps:\n      - run: ${line}\n`;
const scripts = (all) => ({ 'package.json': packageJson({ scripts: all }) });

function bootstrapped(files) {
  const box = project(files);
  bootstrap(box);
  return { commands: section(box.read('repo/CLAUDE.md'), 'Commands'), rules: allowed(box) };
}

oneIn(6, test).each([
  ['bundle exec rspec', { Gemfile: '', 'spec/models/a_spec.rb': '' }],
  ['bundle exec rails test', { Gemfile: '', 'config/application.rb': '' }],
  ['bundle exec ruby -Ilib:test', { Gemfile: '', 'test/a_test.rb': '' }],
  ['rake test', { Rakefile: 'task :test do\n  ruby "t.rb"\nend\n' }],
  ['vendor/bin/phpunit', { 'composer.json': '{}', 'tests/Unit/ATest.php': '' }],
  ['vendor/bin/codecept run', { 'composer.json': '{}', 'codeception.yml': '' }],
  ['dotnet test tests/A.Tests/A.Tests.csproj', { 'src/A/A.csproj': '', 'tests/A.Tests/A.Tests.csproj': '' }],
  ['flutter test', { 'pubspec.yaml': 'name: a\ndependencies:\n  flutter: {sdk: flutter}\n' }],
  ['ctest', { 'CMakeLists.txt': 'project(a)\ngtest_discover_tests(t)\n' }],
  ['pytest', { 'setup.py': '', 'tests/test_a.py': '' }],
  ['python -m unittest discover -s tests', { 'setup.py': '', 'tests/test_a.py': 'class A(TestCase): pass' }],
  ['npx vitest run', { 'package.json': packageJson({ devDependencies: { vitest: '*' } }) }],
  ['pytest -q', { 'a.py': '', [CI]: running('pytest -q') }],
  ['./test/run.sh', { 'test/run.sh': './t', [CI]: running('./test/run.sh', 'test-and-docs') }],
  ['python tests/runtests.py', { 'tests/runtests.py': '', [CI]: running('python tests/runtests.py') }],
])('the tests run with %s', (line, files) => {
  expect(bootstrapped(files).commands).toContainEqual(expect.stringContaining(`- Test: \`${line}`));
});

test('a task is left out for what its comment, its script or a task further down says', () => {
  const Makefile = `test:
\t./t
# Talks to the production database
test-db:
test-gh:
\t@test -n "$$GH_TOKEN"
test-api:
\tsh api.sh
# Superseded by test
lint:
build:
\t# Deprecated
check:
\t$(MAKE) a
a: b
b:
\tterraform apply
`;
  expect(bootstrapped({ Makefile, 'api.sh': 'kubectl apply -f a' }).commands).toEqual(['- Test: `make test`']);
});

oneIn(6, test).each([
  ["just's variable", { justfile: 'flag := "--fix"\nlint:\n  ruff check {{flag}}\n' }],
  ["just's parameter", { justfile: 'lint flag="--fix":\n  ruff check {{flag}}\n' }],
  ["just's alias", { justfile: 'alias t := tidy\ntidy:\n  black .\nlint:\n  just t\n' }],
  ["just's module", { justfile: 'mod py\nlint: py::tidy\n', 'py.just': 'tidy:\n  black .\n' }],
  ["Task's alias", { 'Taskfile.yml': 'tasks:\n  tidy: {aliases: [t], cmd: black .}\n  lint: {deps: [t]}\n' }],
  ["Task's environment", { 'Taskfile.yml': 'tasks:\n  lint: {env: {UPDATE_GOLDEN: 1}, cmd: ./l}\n' }],
  ["mise's variable", { 'mise.toml': 'vars.f = "--fix"\ntasks.lint = "ruff check {{vars.f}}"\n' }],
  ["a target's variable", { Makefile: 'lint: FLAGS += --fix\nlint:\n\truff check\n' }],
  ["Make's define", { Makefile: 'define tidy\n\tblack .\nendef\nlint:\n\t$(call tidy)\n' }],
  ['a pattern rule', { Makefile: 'lint: tidy-py\ntidy-%:\n\tblack .\n' }],
  ['a folder that is no package', { Makefile: 'lint:\n\t$(MAKE) -C src a\n', 'src/Makefile': 'a:\n\tblack .\n' }],
  [
    "Rake's namespace",
    { Rakefile: 'namespace :a do\n  task :b do\n    sh "rubocop -A"\n  end\nend\ntask lint: "a:b"\n' },
  ],
  ["a helper's arguments", { ...scripts({ lint: 'node l.js' }), 'l.js': 'spawn("prettier", ["-w", "."])' }],
  ['a script beside a script', { ...scripts({ lint: 'sh x/a.sh' }), 'x/a.sh': '"$DIR/b.sh"', 'x/b.sh': 'black .' }],
])('a lint that rewrites files through %s gets no rule', (_way, files) => {
  const { commands, rules } = bootstrapped(files);
  expect(commands).toContainEqual(expect.stringMatching(/^- Lint: /));
  expect(rules).toEqual([]);
});

test('a hint that names a formatter costs no rule', () => {
  expect(bootstrapped({ Makefile: 'lint:\n\tflake8 || echo "Run black ." >&2\n' }).rules).toEqual(['make lint']);
});

test.each([
  ['python gen.py > src/types.py', true],
  ['cp a.json src/b.json', true],
  ['fs.writeFileSync(path, text)', true],
  ['$(GO) fmt ./...', true],
  ['vue-cli-service lint', true],
  ['node --test --test-update-snapshots', true],
  ['psql -f reset.sql', true],
  ['docker compose down -v', true],
  ['curl -X POST https://example.com', true],
  ['vue-cli-service lint --no-fix', false],
  ['rm -rf coverage', false],
  ['eslint -f json . > report.json', false],
  ['mix ecto.migrate --quiet', false],
])('whether `%s` does more than check', (step, verdict) => {
  expect(doesMoreThanCheck(step)).toBe(verdict);
});

test('scripts with tests of their own do not name the project', () => {
  const box = project({
    'settings.gradle.kts': 'rootProject.name = "app"\n',
    'build.gradle.kts': 'plugins { java }\n',
    'pyproject.toml': '[project]\nname = "scripts"\ndependencies = ["pytest"]\n',
  });
  bootstrap(box);
  expect(box.read('repo/CLAUDE.md')).toMatch(/^# app\n/);
});
