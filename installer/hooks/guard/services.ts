// Databases, volumes and hosted resources. The guard cannot look into them, so it assumes that they hold data.
import { followLinks, statOf } from '../../disk/real.ts';
import { parseArguments } from '../shell/arguments.ts';
import { isKnown, locate, shown, withoutWildcards } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import { isTemporary, named } from './known-paths.ts';
import { MOVE_ASIDE } from './losses.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { isRebuildableOrTemporary } from './rebuildable.ts';
import { DATABASES, HOSTED_RESOURCES, VOLUMES } from './service-table.ts';
import { destructiveStatements } from './statements.ts';

const TABLES = [
  ['database', DATABASES, 'Use a test database, or a migration that keeps the data.'],
  ['volume', VOLUMES, 'Stop the service, and keep its volume.'],
  ['hosted', HOSTED_RESOURCES, 'Show the user a plan or a dry run.'],
] as const;

const ONLY_SHOWS = /^(--?help|--dry-?run(=(client|server|true))?|--pretend|--dump-sql|--version)$/;
const TEST = /(?<![a-z])(test(s|ing|db)?|e2e|shadow(?!-database))(?![a-z])/i;
const TEMPORARY_TABLE = /\b(tmp|temp)[_.]|_(tmp|temp)\b/i;
const PRODUCTION = /(?<![a-z])prod(uction)?(?![a-z])/i;
const CHOOSES_DATABASE = /ENV|DATABASE|(^|_)DB(_|$)|SETTINGS|^COMPOSE_/;

function fits(pattern: string, word: string): boolean {
  return new RegExp(`^(?:${pattern})$`, 'is').test(word);
}

function hasWords(words: string, args: string[]): boolean {
  let next = 0;
  return words.split(' ').every((pattern) => {
    if (pattern === '') return true;
    if (pattern.startsWith('!')) return !args.some((word) => fits(pattern.slice(1), word));
    if (/^\(?-/.test(pattern)) return args.some((word) => fits(pattern, word));
    next = args.findIndex((word, index) => index >= next && fits(pattern, word)) + 1;
    return next > 0;
  });
}

/** It also reads the words before expansion, because the name is often all that is known of `$TEST_DATABASE_URL`. */
function isForTests({ written, args, variables }: Invocation): boolean {
  const settings = [...variables].flatMap(([name, items]) => (CHOOSES_DATABASE.test(name) ? items : []));
  // Neither a script nor a statement names the database, and nor do the folders above a file.
  const words = [...written, ...args, ...settings]
    .filter((word) => !/\s/.test(word))
    .map((word) => word.replace(/^\/.*\//, ''));
  return words.some((word) => TEST.test(word)) && !words.some((word) => PRODUCTION.test(word));
}

/** SQLite and DuckDB keep a database in a file, which can be looked at. */
function isThrowawayDatabase({ program, args, cwd, remote }: Invocation, policy: GuardPolicy): boolean {
  if (remote || !/^(sqlite3?|duckdb)$/.test(program)) return false;
  const [file = ':memory:'] = parseArguments(args).operands;
  const path = followLinks(locate(cwd, file));
  if (file === ':memory:' || isTemporary(path, policy) || policy.isExemptPath(path)) return true;
  return isKnown(path) && statOf(path) !== undefined && policy.session.isNew(path);
}

function judgeRemoteDeletion({ program, args, remote }: Invocation, policy: GuardPolicy): Violation[] {
  if (remote !== 'host' || program !== 'rm') return [];
  const { operands, has } = parseArguments(args);
  const folders = has('-r', '-R', '--recursive') ? operands.filter(isKnown).map((word) => named(word, policy)) : [];
  const folder = folders.find((name) => !isRebuildableOrTemporary(`${name}/`));
  return folder ? [{ rule: 'hosted', effect: `delete ${folder} on another host`, advice: MOVE_ASIDE }] : [];
}

export function judgeServices(invocation: Invocation, policy: GuardPolicy): Violation[] {
  const program = invocation.program.replace(/^python[\d.]+$/, 'python');
  const args = invocation.args.map(withoutWildcards);
  const violations = TABLES.flatMap(([rule, rows, advice]): Violation[] => {
    const row = rows.find(
      ([programs, words]) => (programs === '*' || ` ${programs} `.includes(` ${program} `)) && hasWords(words, args),
    );
    return row ? [{ rule, effect: `destroy ${row[2]} (${program})`, advice }] : [];
  });
  violations.push(...judgeRemoteDeletion(invocation, policy));
  const statement = destructiveStatements(invocation).find((text) => !TEST.test(text) && !TEMPORARY_TABLE.test(text));
  if (statement && !isThrowawayDatabase(invocation, policy)) {
    violations.push({ rule: 'database', effect: `destroy data with ${shown(statement)}`, advice: TABLES[0][2] });
  }
  if (violations.length === 0 || args.some((word) => ONLY_SHOWS.test(word))) return [];
  return violations.filter(({ rule }) => rule === 'hosted' || !isForTests(invocation));
}
