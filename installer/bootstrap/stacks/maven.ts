import { relative } from 'node:path';
import { ConfigError } from '../../formats/config.ts';
import { type Folder, wrapperOr } from './folder.ts';
import { command, isPlainWord, type Purpose, type Stack } from './stack.ts';

/** The text of each element, by its path below `<project>`, such as `modules/module`. */
type Pom = Map<string, string[]>;

const PLUGIN_GOALS: [plugin: string, purpose: Purpose, goal: string][] = [
  ['spotless-maven-plugin', 'lint', 'spotless:check'],
  ['spotless-maven-plugin', 'format', 'spotless:apply'],
  ['spring-boot-maven-plugin', 'run', 'spring-boot:run'],
  ['quarkus-maven-plugin', 'run', 'quarkus:dev'],
];

const NOT_ELEMENTS = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/g;
const TAG_AND_TEXT = /<(\/?)([\w.:-]+)(?:\s[^<>]*?)?(\/?)>([^<]*)/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };
const DEEPEST_ELEMENT_READ = 5;

function parsePom(xml: string): Pom {
  const pom: Pom = new Map();
  const open: string[] = [];
  for (const [, closes, name = '', isEmpty, text = ''] of xml.replace(NOT_ELEMENTS, '').matchAll(TAG_AND_TEXT)) {
    if (closes && open.pop() !== name) throw new ConfigError(`</${name}> has no matching opening tag`);
    if (closes || isEmpty || open.push(name) > DEEPEST_ELEMENT_READ) continue;
    const path = open.join('/').replace(/^project\//, '');
    const texts = pom.get(path) ?? [];
    texts.push(text.trim().replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity));
    pom.set(path, texts);
  }
  if (open.length > 0 || !pom.has('project')) throw new ConfigError('it is not a complete <project>');
  return pom;
}

/** A folder's modules, and theirs. */
function modulesOf(folder: Folder, found = new Set<Folder>()): Set<Folder> {
  for (const path of folder.read('pom.xml', parsePom)?.get('modules/module') ?? []) {
    const module = folder.at(path);
    if (module?.files.includes('pom.xml') && !found.has(module)) modulesOf(module, found.add(module));
  }
  return found;
}

export function detectMaven(folder: Folder): Stack | undefined {
  const pom = folder.read('pom.xml', parsePom);
  if (!pom) return undefined;

  // A module is built from the top, where Maven can find the sibling modules that it needs.
  const top = folder.upwards().findLast((above) => modulesOf(above).has(folder)) ?? folder;
  const module = relative(top.path, folder.path);
  if (module !== '' && !isPlainWord(module)) return undefined;
  const maven = wrapperOr('mvn', top, 'mvnw') + (module && ` -pl ${module}`);
  const withSiblings = maven + (module && ' -am');

  const members = [...modulesOf(folder)];
  const plugins = pom.get('build/plugins/plugin/artifactId') ?? [];
  const goals = PLUGIN_GOALS.filter(
    ([plugin, purpose]) => plugins.includes(plugin) && (purpose !== 'run' || members.length === 0),
  );
  const literal = (path: string): string | undefined => pom.get(path)?.find((text) => !text.includes('${'));
  return {
    title: 'Maven',
    language: 'maven',
    name: literal('artifactId'),
    description: literal('description'),
    commands: [
      command('build', `${withSiblings} package`),
      command('test', `${withSiblings} test`),
      ...goals.map(([, purpose, goal]) => command(purpose, `${maven} ${goal}`)),
    ],
    runFrom: top,
    members,
  };
}
