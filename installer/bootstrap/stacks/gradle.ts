// A Gradle build script is a program. dotrig does not run it, and reads only its plain declarations.
import { type Folder, firstFile, wrapperOr } from './folder.ts';
import { captures, command, isPlainWord, type Purpose, type Stack } from './stack.ts';

const BUILD_SCRIPTS = ['build.gradle.kts', 'build.gradle'];
const SETTINGS_SCRIPTS = ['settings.gradle.kts', 'settings.gradle'];

/** Matched against a plugin's id, or its name in a version catalog. */
const PLUGIN_TASKS: [plugin: RegExp, purpose: Purpose, task: string][] = [
  [/(?:^|[.-])(?:java|groovy|scala|jvm|android|application|war)(?:$|[.-]|[A-Z])/, 'test', 'test'],
  [/multiplatform/i, 'test', 'allTests'],
  [/android.?(?:application|library)/i, 'lint', 'lint'],
  [/spotless/, 'lint', 'spotlessCheck'],
  [/ktlint/, 'lint', 'ktlintCheck'],
  [/detekt/, 'lint', 'detekt'],
  [/spotless/, 'format', 'spotlessApply'],
  [/^application$/, 'run', 'run'],
  [/spring(?:framework)?.?boot/i, 'run', 'bootRun'],
];

const QUOTED = /["']([^"'\n]+)["']/g;

/** A script without its comments. A `//` in a URL and a `/*` in a glob stay, because no space precedes them. */
function scriptOf(folder: Folder, names: readonly string[]): string | undefined {
  const name = firstFile(folder, names);
  return name && folder.text(name)?.replace(/(?<=^|\s)(?:\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$))/g, '');
}

function pluginsOf(folder: Folder): string[] {
  const script = scriptOf(folder, BUILD_SCRIPTS) ?? '';
  const declared = captures(script, /\bplugins\s*\{([^{}]*)\}/g)
    .flatMap((block) => block.split(/[\n;]/))
    .filter((line) => !/\bapply\W+false/.test(line))
    .flatMap((line) => /^\s*(?:(?:id|kotlin|alias)\b)?[\s("'`]*([\w.-]+)/.exec(line)?.[1] ?? []);
  return [...declared, ...captures(script, /\bapply[\s(]+plugin\s*[:=]\s*["']([\w.-]+)/g)];
}

/** Each included project's folder, with its path in Gradle's terms, such as `:libs:core`. */
function projectsOf(folder: Folder): Map<Folder, string> {
  const includes = captures(scriptOf(folder, SETTINGS_SCRIPTS) ?? '', /\binclude\b\s*(\([^()]*\)|(?:.*,\s*\n)*.*)/g);
  const projects = new Map<Folder, string>();
  for (const include of includes.flatMap((list) => captures(list, QUOTED))) {
    const name = include.replace(/^:/, '');
    const project = isPlainWord(name) && folder.at(name.replaceAll(':', '/'));
    if (project) projects.set(project, `:${name}`);
  }
  return projects;
}

/** Whether the folder only builds Gradle plugins for the build above it. */
function isBuildLogic(folder: Folder): boolean {
  const above = folder.at('..');
  const builds = captures(
    (above && scriptOf(above, SETTINGS_SCRIPTS)) ?? '',
    /\bincludeBuild[\s(]+["'](?:\.\/)?([^"'\n]+)/g,
  );
  const plugins = (): string[] => [folder, ...projectsOf(folder).keys()].flatMap(pluginsOf);
  return (
    builds.some((path) => above?.at(path) === folder) && plugins().some((id) => /kotlin-dsl|gradle-plugin/.test(id))
  );
}

export function detectGradle(folder: Folder): Stack | undefined {
  if (!firstFile(folder, [...BUILD_SCRIPTS, ...SETTINGS_SCRIPTS])) return undefined;
  const top = folder.upwards().find((above) => firstFile(above, SETTINGS_SCRIPTS)) ?? folder;
  const project = projectsOf(top).get(folder);
  if (top !== folder && project === undefined) return undefined;

  if (isBuildLogic(folder)) return undefined;

  const members = [...projectsOf(folder).keys()];
  // A task that is named at the top runs in every project that has it.
  const own = pluginsOf(folder);
  const all = [...own, ...members.flatMap(pluginsOf)];
  const known = PLUGIN_TASKS.filter(([plugin, purpose]) =>
    (purpose === 'run' ? own : all).some((id) => plugin.test(id)),
  );
  // In a Kotlin Multiplatform build, `test` leaves out most tests.
  const isMultiplatform = known.some(([, , task]) => task === 'allTests');
  const tasks = known.filter(([, , task]) => !isMultiplatform || (task !== 'test' && task !== 'lint'));
  const gradle = `${wrapperOr('gradle', top, 'gradlew')} ${project ? `${project}:` : ''}`;
  const lifecycle = all.length > 0 ? [command('build', `${gradle}build`), command('check', `${gradle}check`)] : [];
  return {
    title: 'Gradle',
    language: 'gradle',
    name: /\brootProject\.name\s*=\s*["']([^"'$\n]+)["']/.exec(scriptOf(folder, SETTINGS_SCRIPTS) ?? '')?.[1],
    commands: [...lifecycle, ...tasks.map(([, purpose, task]) => command(purpose, gradle + task))],
    runFrom: top,
    members,
  };
}
