// The stacks whose commands follow from which files are there. To add one, add a row, and its programs to tools.ts.

import type { Table } from '../../formats/config.ts';
import { parseJson } from '../../formats/json/parse.ts';
import type { Folder } from './folder.ts';
import { composerScripts, mixAliases, RUBY_MANIFEST, rakeTasks } from './scripts.ts';
import type { Language, Purpose } from './stack.ts';
import type { Runner } from './task.ts';
import { parseYaml } from './yaml.ts';

/**
 * A path that must exist, a pattern that the manifest must match, or a list of which all must hold. A path such as
 * `spec/*.rb` looks in subfolders too.
 */
export type Condition = string | RegExp | Condition[];

export interface Row {
  title: string;
  language: Language;
  /** The names of its manifests. */
  manifest: RegExp;
  /** For a manifest that is data, and has the keys `name` and `description`. */
  parse?: (text: string) => Table;
  /** For a manifest that is a program. The first group of each pattern is the value. */
  name?: RegExp;
  description?: RegExp;
  /** If none of these holds, the manifest is only for tooling. */
  product?: Condition[];
  /** The topmost manifest builds all that lies below it. */
  isOneBuild?: boolean;
  /** Without a manifest at the top, those in `src/` and `tests/` are built from there, each by its path. */
  hasLooseProjects?: boolean;
  runner?: (folder: Folder, manifest: Table) => Runner;
  /**
   * For each purpose, the first command wins that has no conditions or of which any condition holds.
   * `{file}` is the manifest, where the tool would not know which to take.
   * `{found}` is the group in the first condition.
   */
  commands: [purpose: Purpose, line: string, ...conditions: Condition[]][];
}

/** A gem that the Gemfile or the gemspec names outside a comment. */
const gem = (name: string): RegExp => new RegExp(`^[^#\\n]*["']${name}["']`, 'm');

/** Minitest has no program of its own. */
const EVERY_RUBY_TEST = `bundle exec ruby -Ilib:test -e 'Dir["./test/**/{*_test,test_*}.rb"].each { require _1 }'`;
const PHPUNIT = [/"phpunit\/phpunit"/, 'phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml', 'tests/*Test.php'];
const FLUTTER = /[ \t{]sdk: *["']?flutter\b|^flutter:/m;
/** A library that builds on Phoenix has a `package` to publish. */
const PHOENIX_APP = /^(?![\s\S]*\bpackage[:(])[\s\S]*\{:phoenix,/;
const CMAKE_TESTS_OFF =
  /^[ \t]*option *\( *(\w*(?:(?:BUILD|ENABLE)_TEST(?:S|ING)?|DEVELOP(?:MENT_BUILD|ER_MODE))) +"[^"]*" +OFF/im;

export const ROWS: Row[] = [
  {
    title: 'Ruby (Bundler)',
    language: 'ruby',
    manifest: RUBY_MANIFEST,
    name: /(?:\.name *=|Specification\.new)[ (]*["']([^"'#\n]+)["']/,
    description: /\.summary *= *["']([^"#\n]+?)["'](?:\.freeze)?$/m,
    product: [/Gem::Specification/, gem('rails'), 'config.ru', 'bin/rails', '.rspec', 'spec/*.rb', 'test/*.rb'],
    runner: rakeTasks,
    commands: [
      ['install', 'bundle install'],
      ['test', 'bundle exec rspec', '.rspec', 'spec/*.rb', gem('rspec(?:-rails)?')],
      ['test', 'bin/rails test', 'bin/rails'],
      ['test', 'bundle exec rails test', 'config/application.rb'],
      ['test', 'bundle exec rake test', ['Rakefile', 'test/*.rb'], ['Rakefile', gem('minitest')]],
      ['test', EVERY_RUBY_TEST, 'test/*_test.rb', ['test/*.rb', 'lib/*.rb']],
      ['lint', 'bundle exec standardrb', '.standard.yml', gem('standard')],
      ['lint', 'bin/rubocop', 'bin/rubocop'],
      ['lint', 'bundle exec rubocop', '.rubocop.yml', gem('rubocop')],
      ['typecheck', 'bundle exec srb tc', 'sorbet/config'],
      ['run', 'bin/dev', 'bin/dev'],
      ['run', 'bin/rails server', ['bin/rails', 'config/application.rb']],
    ],
  },
  {
    title: 'PHP (Composer)',
    language: 'php',
    manifest: /^composer\.json$/,
    parse: parseJson,
    product: [/"(?:autoload|require|scripts|pestphp\/pest)"/, 'artisan', './*.php', ...PHPUNIT],
    runner: composerScripts,
    commands: [
      ['install', 'composer install'],
      ['test', 'php artisan test', 'artisan'],
      ['test', 'vendor/bin/pest', /"pestphp\/pest"/],
      ['test', 'vendor/bin/codecept run', 'codeception.yml'],
      ['test', 'php bin/phpunit', 'bin/phpunit'],
      ['test', 'vendor/bin/phpunit', ...PHPUNIT],
      ['lint', 'vendor/bin/phpcs', 'phpcs.xml', 'phpcs.xml.dist', '.phpcs.xml', '.phpcs.xml.dist'],
      ['typecheck', 'vendor/bin/phpstan analyse', 'phpstan.neon', 'phpstan.neon.dist', 'phpstan.dist.neon'],
      ['typecheck', 'vendor/bin/psalm', 'psalm.xml'],
      ['format', 'vendor/bin/pint', /"laravel\/pint"/],
      ['format', 'vendor/bin/php-cs-fixer fix', /"friendsofphp\/php-cs-fixer"/, '.php-cs-fixer.dist.php'],
      ['run', 'php artisan serve', 'artisan'],
    ],
  },
  {
    title: '.NET',
    language: 'dotnet',
    manifest: /\.(?:slnx?|[cf]sproj|vbproj)$/,
    isOneBuild: true,
    hasLooseProjects: true,
    commands: [
      ['install', 'dotnet restore {file}'],
      ['build', 'dotnet build {file}'],
      ['test', 'dotnet test {file}'],
      ['run', 'dotnet run', /<OutputType>(?:Win)?Exe|Microsoft\.NET\.Sdk\.Web/],
    ],
  },
  {
    title: 'Elixir (Mix)',
    language: 'elixir',
    manifest: /^mix\.exs$/,
    name: /\bapp: :(\w+)/,
    description: /\bdescription: "([^"#\n]+)"/,
    isOneBuild: true,
    runner: mixAliases,
    commands: [
      ['install', 'mix deps.get'],
      ['build', 'mix compile'],
      ['test', 'mix test'],
      ['lint', 'mix credo', /\{:credo,/],
      ['typecheck', 'mix dialyzer', /\{:dialyxir,/],
      ['format', 'mix format'],
      ['run', 'mix phx.server', PHOENIX_APP],
    ],
  },
  {
    title: 'Dart',
    language: 'dart',
    manifest: /^pubspec\.yaml$/,
    parse: parseYaml,
    commands: [
      ['install', 'flutter pub get', FLUTTER, /^[ \t]+flutter: *["'^>\d]/m, '.fvmrc'],
      ['install', 'dart pub get'],
      ['test', 'flutter test', /^[ \t]+flutter_test:/m, FLUTTER],
      ['test', 'dart test', 'test', /^[ \t]+test:/m],
      ['lint', 'flutter analyze', FLUTTER, '.fvmrc'],
      ['lint', 'dart analyze'],
      ['format', 'dart format .'],
      ['run', 'flutter run', 'lib/main.dart'],
    ],
  },
  {
    title: 'Swift (SwiftPM)',
    language: 'swift',
    manifest: /^Package\.swift$/,
    name: /\bPackage\(\s*name: *"([^"\\\n]+)"/,
    commands: [
      ['build', 'swift build'],
      ['test', 'swift test', /\.testTarget\(/, 'Tests'],
      ['lint', 'swiftlint', '.swiftlint.yml'],
      ['format', 'swiftformat .', '.swiftformat'],
      ['format', 'swift format --in-place --recursive .', '.swift-format'],
    ],
  },
  {
    title: 'Zig',
    language: 'zig',
    manifest: /^build\.zig$/,
    name: /\.name = "([\w.-]+)"/,
    commands: [
      ['build', 'zig build'],
      ['test', 'zig build test', /\.step\(\s*"test"/],
      ['format', 'zig fmt .'],
    ],
  },
  {
    title: 'CMake',
    language: 'cmake',
    manifest: /^CMakeLists\.txt$/,
    name: /^[ \t]*project *\(\s*"?([\w.+-]+)/im,
    product: [/^[ \t]*project *\((?![^)]*\bSwift\b)/im],
    isOneBuild: true,
    commands: [
      ['configure', 'cmake -S . -B build -D{found}=ON', CMAKE_TESTS_OFF],
      ['configure', 'cmake -S . -B build'],
      ['build', 'cmake --build build'],
      [
        'test',
        'ctest --test-dir build',
        /\benable_testing\b|\binclude *\( *CTest|\badd_test\b|_discover_tests\b/i,
        'test/CMakeLists.txt',
        'tests/CMakeLists.txt',
      ],
    ],
  },
];
