import { basename } from 'node:path';
import { patchEdits } from '../edits.ts';
import { type Arguments, type FlagSyntax, parseArguments } from '../shell/arguments.ts';
import { locate, UNKNOWN, WHOLE_TREE } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import { copies, ditto, install, link, move, tar, transfer } from './copies.ts';
import { changeOfEdit, deletes, type FileChange, write } from './file-change.ts';

type Reader = (given: Arguments, invocation: Invocation) => FileChange[];

const OPEN_MODE = /^[0-7]?[0-7]{2}[2367]$|(^|,)[ugoa]*[oa][ugoa]*[+=][rxX]*w/;

const STOPS_RUNNING = /^[ua]*-[rw]*x|^0?[0246][0-7]{2}$/;

const edit = (path: string, script = ''): FileChange => ({ ...write(path), mode: 'edit', script });
const format = (path: string): FileChange => ({ kind: 'format', path });
const empties: Reader = ({ operands }) => operands.map((path) => ({ ...write(path), text: '' }));

function tee({ operands, has }: Arguments, { stdin }: Invocation): FileChange[] {
  return operands.map((path) => ({ ...write(path), mode: has('-a', '--append') ? 'append' : 'replace', text: stdin }));
}

/** sed, perl and ruby: the first operand is the script, unless an option gave one. */
function editInPlace({ operands, has }: Arguments, { program, args }: Invocation): FileChange[] {
  if (!has('-i', '--in-place')) return [];
  // BSD sed takes the backup suffix, often empty, as a word of its own.
  const words = operands.filter((word, index) => index > 0 || !/^(\.(bak|orig|backup))?$/.test(word));
  const files = words.slice(has('-e', '-f', '--expression', '--file') ? 0 : 1);
  const dropsLines = program === 'sed' && (has('-n') || args.some((word) => /^(1,\$)?d$/.test(word)));
  return files.map((path) => (dropsLines ? { ...write(path), text: '' } : edit(path, args.join(';'))));
}

function awk({ operands, values, has }: Arguments): FileChange[] {
  return values('-i', '--include').includes('inplace')
    ? operands.slice(has('-f') ? 0 : 1).map((path) => edit(path))
    : [];
}

function nameInUrl(url: string): string {
  return basename(url.replace(/[?#].*/s, ''));
}

function curl({ operands, values, has }: Arguments): FileChange[] {
  const names = [...values('-o', '--output'), ...(has('-O', '--remote-name') ? operands.map(nameInUrl) : [])];
  const [folder] = values('--output-dir');
  return names.map((name) => write(folder ? `${folder}/${name}` : name));
}

function wget({ operands, values, has }: Arguments): FileChange[] {
  const named = values('-O', '--output-document');
  if (named.length > 0 || has('--spider')) return named.map(write);
  const [folder = '.'] = values('-P', '--directory-prefix');
  return operands.filter((word) => word.includes('://')).map((url) => write(`${folder}/${nameInUrl(url)}`));
}

function permissions({ operands, has }: Arguments, { program }: Invocation): FileChange[] {
  const [mode = '', ...paths] = has('-x') ? ['-x', ...operands] : operands;
  const opensToAll = program === 'chmod' && OPEN_MODE.test(mode);
  const trees = paths.filter((path) => has('-R', '--recursive') || path.endsWith(WHOLE_TREE));
  const disabled = program === 'chmod' && STOPS_RUNNING.test(mode) ? paths : [];
  return [
    ...trees.map((path): FileChange => ({ kind: 'permissions', path, opensToAll })),
    ...disabled.map((path): FileChange => ({ kind: 'disable', path })),
  ];
}

function applyPatch({ operands }: Arguments, { stdin }: Invocation): FileChange[] {
  return patchEdits(operands[0] ?? stdin).map(changeOfEdit);
}

function dd({ operands }: Arguments): FileChange[] {
  const text = operands.some((word) => /^if=\/dev\/(null|zero|u?random)$/.test(word)) ? '' : undefined;
  return operands
    .filter((word) => word.startsWith('of='))
    .map((word) => ({ ...write(word.slice('of='.length)), text }));
}

function diskutil({ operands: [verb = '', ...rest] }: Arguments): FileChange[] {
  return /^(erase|zero|partition|secureErase)/i.test(verb) ? [format(`/dev/${basename(rest.at(-1) ?? '')}`)] : [];
}

function formatsIf(condition: (given: Arguments) => boolean): Reader {
  return (given) => (condition(given) ? given.operands.map(format) : []);
}

const TARGET = '-t --target-directory -S --suffix';

/** Program names, what they change, and how they take options. */
const PROGRAMS: [names: string, read: Reader, syntax?: FlagSyntax][] = [
  ['rm unlink srm', ({ operands, has }) => deletes(operands, has('-r', '-R', '--recursive'))],
  ['rimraf del-cli', ({ operands }) => deletes(operands, true)],
  ['trash trash-put', ({ operands }) => deletes(operands, true).map((change) => ({ ...change, toTrash: true }))],
  ['tee sponge', tee],
  ['sudoedit ed ex vi vim nvim nano', ({ operands }) => operands.map((path) => edit(path)), { valued: '-c' }],
  ['truncate', empties, { valued: '-s --size -r --reference' }],
  ['shred', empties, { valued: '-n -s' }],
  ['ditto', ditto, { valued: '--arch --bom' }],
  ['cp', copies, { valued: TARGET }],
  ['mv', move, { valued: TARGET }],
  ['ln', link, { valued: TARGET }],
  ['install', install, { valued: `${TARGET} -m --mode -o --owner -g --group` }],
  ['rsync', transfer, { valued: '-e --rsh -f --filter --exclude --include --exclude-from --files-from' }],
  ['scp', transfer, { valued: '-i -P -o -F -J' }],
  ['sed yq', editInPlace, { valued: '-e --expression -f --file', glued: '-i' }],
  ['perl ruby', editInPlace, { valued: '-e', glued: '-i -I -M -m -F -r' }],
  ['awk', awk, { valued: '-i --include -f -v -F' }],
  ['sort', ({ values }) => values('-o', '--output').map((path) => edit(path)), { valued: '-o --output' }],
  ['patch', ({ operands }) => operands.slice(0, 1).map((path) => edit(path)), { valued: '-p -i -d' }],
  ['dd', dd],
  ['curl', curl, { valued: '-o --output --output-dir -H -d -X -u -A -F -w -b -T --key --cert --cacert' }],
  ['wget', wget, { valued: '-O --output-document -P --directory-prefix' }],
  ['tar', tar, { valued: '-f --file -C --directory --exclude' }],
  ['unzip', ({ values }) => values('-d').map((folder) => write(`${folder}/${UNKNOWN}`)), { valued: '-d' }],
  ['chmod chown chgrp', permissions],
  ['apply_patch applypatch', applyPatch],
  ['mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard', formatsIf(() => true), { valued: '-t --type -L -b -d' }],
  ['wipefs', formatsIf(({ has }) => has('-a', '--all') && !has('-n', '--no-act'))],
  ['sgdisk', formatsIf(({ has }) => has('-Z', '-z', '-o', '--zap-all', '--clear'))],
  ['parted', formatsIf(({ operands }) => operands.includes('mklabel'))],
  ['diskutil', diskutil],
];

/** The changes that a program would make, with absolute paths. A program that is not listed makes none. */
export function changesOf(invocation: Invocation): FileChange[] {
  // As in `mkfs.ext4` and `newfs_apfs`.
  const program = invocation.program.replace(/(?<=^(mkfs|newfs))[._].*/, '');
  const [, read, syntax] = PROGRAMS.find(([names]) => names.split(' ').includes(program)) ?? [];
  if (!read) return [];
  const given = parseArguments(invocation.args, syntax);
  if (given.has('--help', '--version')) return [];
  const changes = read(given, invocation).filter(({ path }) => path !== '');
  return changes.map((change) => ({ ...change, path: locate(invocation.cwd, change.path) }));
}
