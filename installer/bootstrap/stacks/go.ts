import { relative } from 'node:path';
import { ConfigError } from '../../formats/config.ts';
import { type Folder, subfolders } from './folder.ts';
import { findMembers } from './members.ts';
import { captures, command, isPlainWord, isProductName, type Stack } from './stack.ts';

const MOST_NAMED_MODULES = 5;

function parseModulePath(text: string): string {
  const path = /^[ \t]*module[\s(]+"?([^\s"]+)/m.exec(text)?.[1];
  if (path === undefined) throw new ConfigError('it has no module line');
  return path;
}

function parseUses(text: string): string[] {
  const directives = captures(text.replace(/\/\/.*/g, ''), /^[ \t]*use\b[ \t]*(\([^()]*\)|.*)/gm);
  return directives
    .flatMap((directive) => captures(directive, /("[^"]+"|[^\s()]+)/g))
    .map((use) => use.replaceAll('"', ''));
}

function isProgram(folder: Folder): boolean {
  const source = folder.files.includes('main.go')
    ? 'main.go'
    : folder.files.find((name) => /(?<!_test)\.go$/.test(name));
  const text = (source && folder.text(source)) ?? '';
  return /^package main\b/m.test(text) && !/^\/\/go:build (?:ignore|tools|mage)/m.test(text);
}

/** `./...` stops at the edge of a module, so a workspace's modules have to be named. */
function packagePatterns(folder: Folder, modules: readonly Folder[]): string {
  const paths = modules.map((module) => relative(folder.path, module.path));
  if (paths.length > MOST_NAMED_MODULES || !paths.every((path) => path === '' || isPlainWord(path))) {
    return "$(go list -m -f '{{.Dir}}/...')";
  }
  return paths.map((path) => (path === '' ? './...' : `./${path}/...`)).join(' ');
}

/** Some go.mod files have no product: a Hugo site pins its theme in one, and a `tools.go` pins tool versions. */
function onlyPinsTools({ files, folders }: Folder): boolean {
  const hasSources = files.some((name) => name.endsWith('.go') && name !== 'tools.go');
  if (hasSources || ['cmd', 'internal', 'pkg'].some((name) => folders.includes(name))) return false;
  return folders.includes('content') || files.some((name) => /^hugo\.|^tools\.go$/.test(name));
}

export function detectGo(folder: Folder): Stack | undefined {
  const modulePath = folder.read('go.mod', parseModulePath);
  const members = findMembers(folder, folder.read('go.work', parseUses) ?? [], 'go.mod');
  if (modulePath === undefined && members.length === 0) return undefined;

  const packages = packagePatterns(folder, modulePath === undefined ? members : [folder, ...members]);
  const [linterConfig] = folder
    .upwards()
    .flatMap((above) => above.files.flatMap((name) => (name.startsWith('.golangci.') ? (above.peek(name) ?? '') : [])));
  const formatter = ['gofumpt', 'goimports'].find((name) =>
    new RegExp(`^[^#\\n]*\\b${name}\\b`, 'm').test(linterConfig ?? ''),
  );
  const cmd = folder.at('cmd');
  const programs = [folder, ...(cmd ? [cmd, ...subfolders(cmd)] : [])]
    .filter((candidate) => modulePath !== undefined && isProgram(candidate))
    .map((program) => (program === folder ? '.' : `./${relative(folder.path, program.path)}`))
    .filter(isProductName);
  return {
    title: 'Go',
    language: 'go',
    name: modulePath
      ?.replace(/\/v\d+$/, '')
      .split('/')
      .at(-1),
    commands: [
      command('install', 'go mod download'),
      command('build', `go build ${packages}`),
      command('test', `go test ${packages}`),
      command('lint', `go vet ${packages}`),
      ...(linterConfig !== undefined && modulePath !== undefined ? [command('lint', 'golangci-lint run')] : []),
      command('format', `${formatter ?? 'gofmt'} -w .`),
      ...programs.slice(0, 3).map((path) => command('run', `go run ${path}`)),
    ],
    isToolingOnly: members.length === 0 && onlyPinsTools(folder),
    isUniform: true,
    members,
  };
}
