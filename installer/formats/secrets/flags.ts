// Flags that take a password only in certain programs: `-a` does in `redis-cli`, and does not in `ls`.

import { once } from '../../once.ts';
import type { Span } from '../edit/splice.ts';

/** Between two words, on a command line or in a list of arguments. */
const GAP = String.raw`(?:[ \t]+|["'],\s*["']?)`;
/** More of the same command. A parenthesis that closes nothing ends a rule. */
const WORDS = String.raw`(?:[^\n|;&()\x60]|\([^()\n]{0,80}\)|\x60\w{1,40}\x60|(?<=[,[])\n){0,300}?`;

interface PasswordFlag {
  program: string;
  flag: string;
  /** Only `-pVALUE` and `--password=VALUE` count: with a space, the program asks for the password. */
  isAttached?: true;
  /** The value is `USER:PASSWORD`. */
  hasUser?: true;
  /** Later words are those of another command. */
  comesFirst?: true;
}

const PASSWORD_FLAGS: PasswordFlag[] = [
  { program: '(?:redis|valkey|keydb)-(?:cli|benchmark)', flag: '-a|--pass' },
  { program: `(?:docker|podman|nerdctl|buildah|skopeo|oras|registry|az|oc|cf)${GAP}login`, flag: '-p|--password' },
  { program: 'mongo(?:sh|dump|restore|export|import)|mongo(?=\\W+-)|cqlsh|cypher-shell|twine', flag: '-p|--password' },
  { program: 'mysql\\w{0,8}|mariadb(?:-\\w{1,8})?|7z[az]?|(?:un)?rar', flag: '-p|--password', isAttached: true },
  { program: 'sqlcmd|bcp|mosquitto_[ps]ub|ipmitool|(?:un)?zip(?=\\W+-)', flag: '-P' },
  { program: 'ldap(?:search|add|modify|delete|whoami)', flag: '-w' },
  { program: 'keytool|jarsigner', flag: '-storepass|-keypass' },
  { program: 'wget|svn|influx|clickhouse-client', flag: '--(?:http-|ftp-)?password' },
  { program: 'sshpass', flag: '-p', comesFirst: true },
  { program: 'curl', flag: '-[sSLfkiv]{0,5}u|--(?:proxy-)?user', hasUser: true },
  { program: 'https?|xh', flag: '-a|--auth', hasUser: true },
];

function patternOf({ program, flag, isAttached, hasUser, comesFirst }: PasswordFlag): RegExp {
  const joint = `(?:=${isAttached ? '' : `|${GAP}`}|(?<=[\\s"']-\\w)(?!["'],))`;
  const user = hasUser ? String.raw`(?:\\?["'])?[^\s:"']{1,100}:` : '';
  return new RegExp(
    `(?<![\\w.-]|--name[ =])(?:${program})(?:\\.exe)?(?=[\\s"'])${comesFirst ? GAP : WORDS}(?<=[\\s"'])(?:${flag})${joint}${user}`,
    'g',
  );
}

const patterns = once(() => PASSWORD_FLAGS.map(patternOf));

/** The program's name can also be that of a container or a folder. Then `-p 8080:80`, `-port` or `-print` may follow. */
const NO_PASSWORD = /^(?:-|(?:[\d.]+:){1,2}\d+$|(?:.|ort|rint[0f]?|rune|ath|erm|arallel)$)/;
/** In prose, the sentence goes on after the flag. */
const GOES_ON = /^(?:and|or|to|for|is|in|on|as|if|with|when|since|because|flag|option)$/;
/** The statement that a database client runs, in which the marks of the shell mean nothing. */
const STATEMENT = /(?<= (?:-e|--execute)[ =])(\\?["'])[^\n]{0,300}?\1/g;

/** A rule's own ending, `:*)`, is no part of the value. */
function valueAfter(text: string, start: number, flag: string): Span {
  const rest = text.slice(start, start + 500);
  const opening = /^\\?["']/.exec(rest)?.[0] ?? '';
  const quote = opening || /(\\?["'])(?:[^\s:"']+:)?$/.exec(flag)?.[1];
  const quotedEnd = quote ? rest.indexOf(quote, opening.length) : -1;
  if (quotedEnd !== -1) return { start: start + opening.length, end: start + quotedEnd };
  const bare = /^(?:\$\(.*|(?:\\[^"]|&(?=\w)|[^\s"'`;&|\\])*)/.exec(rest.slice(opening.length))?.[0] ?? '';
  return { start: start + opening.length, end: start + opening.length + bare.replace(/(?::\*)?\)?$/, '').length };
}

export function* flagValues(text: string): Generator<Span> {
  if (!/[\s"']--?\w/.test(text)) return;
  const plain = text.replace(STATEMENT, (statement) => statement.replace(/[|;&()`]/g, '_'));
  for (const pattern of patterns()) {
    for (const { 0: match, index } of plain.matchAll(pattern)) {
      const span = valueAfter(text, index + match.length, match.slice(-120));
      const value = text.slice(span.start, span.end);
      if (!NO_PASSWORD.test(value) && !GOES_ON.test(value)) yield span;
    }
  }
}
