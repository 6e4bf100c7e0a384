// Statements that destroy data, in what a database's own client is given.
import type { Invocation } from '../shell/scope.ts';

const CLIENTS =
  'psql pgcli mysql mariadb mycli sqlite sqlite3 litecli duckdb sqlcmd sqlplus usql snowsql cqlsh clickhouse clickhouse-client cockroach mongo mongosh redis-cli valkey-cli bq turso wrangler prisma supabase heroku wp rails php';
const TEXT_OR_COMMENT = /'[^']*'|\/\*.*?\*\/|(?:^|\s)--\s[^\n]*/gs;
const NAME = '[^\\s;]+';
const DESTRUCTIVE = new RegExp(
  [
    `(?<=^|[;=\\n])\\s*(?:drop\\s+(?:database|schema|table|keyspace|owned\\s+by)\\s+(?:if\\s+exists\\s+)?${NAME}`,
    `truncate\\s+(?:table\\s+)?(?:if\\s+exists\\s+)?${NAME}`,
    `delete\\s+from\\s+${NAME}(?=\\s*(?:where\\s+(?:1\\s*=\\s*1|true)\\s*)?(?:;|$))`,
    `update\\s+${NAME}(?=\\s+set\\s(?![^;]*\\bwhere\\b))`,
    `alter\\s+table\\s+${NAME}\\s+drop\\s+column\\s+${NAME}`,
    'flush(?:all|db)\\b)',
    '(?<![\\w.])[\\w.]*\\.(?:dropDatabase\\(|drop\\(\\)|(?:deleteMany|remove)\\(\\s*(?:\\{\\s*\\})?\\s*\\))',
    '(?<![\\w.])\\w+\\.(?:delete|destroy)_all\\b',
  ].join('|'),
  'gi',
);

/** Each statement is cut off after the name of what it destroys. */
export function destructiveStatements({ program, args, stdin }: Invocation): string[] {
  if (!CLIENTS.split(' ').includes(program)) return [];
  return [...args.map((word) => word.replace(/^-[ceQq](?=\w)/, '')), stdin].flatMap((text) => {
    const found = text.replace(TEXT_OR_COMMENT, ' ').match(DESTRUCTIVE) ?? [];
    return found.map((statement) => statement.trim());
  });
}
