// Heuristics for finding secrets, all in linear time. A miss can put a secret in a repository and a false alarm costs
// only a glance, so config values and diffs are checked strictly. Prose is checked leniently, because people ignore a
// warning that is usually wrong.
import { AUTHORIZATION, namedSecrets, randomSecrets, type Secret, shapedSecrets } from './secrets/scan.ts';
import { isExample, isIdentifierName, isJumbled, isNamedSecret, isRandom } from './secrets/words.ts';

export const MASK = '[redacted]';

/** Whether a setting, a variable, a header or an argument holds a secret, by its name or by its value. */
export function looksSecret(name: string | undefined, value: string): boolean {
  if (isNamedSecret(name ?? '', value)) return true;
  const scans = isIdentifierName(name ?? '')
    ? [shapedSecrets, namedSecrets]
    : [shapedSecrets, namedSecrets, randomSecrets];
  return scans.some((scan) => !scan(value).next().done);
}

/** Tells `hunter2-blue-42` from `process.env.TOKEN` and `readToken(2)`. */
function isConvincing(value: string): boolean {
  if (isRandom(value.slice(value.lastIndexOf(' ') + 1))) return true;
  if (value.length < 8 || isExample(value) || /[\s.()[\]{}<>]/.test(value)) return false;
  return isJumbled(value) || (/\d/.test(value) && /[a-z]/i.test(value));
}

function inOrder(secrets: Secret[]): Secret[] {
  return secrets.toSorted((a, b) => a.start - b.start);
}

/** The lines of prose or of a script that seem to hold a secret, each once. In data, any value under a secret's name is one. */
export function findSecrets(text: string, { isData = false, isScript = false } = {}): { line: number; kind: string }[] {
  const named = [...namedSecrets(text)].filter(({ start, end }) => {
    const value = text.slice(start, end);
    const isInData = isData && !/^\s*[#;]/.test(text.slice(text.lastIndexOf('\n', start) + 1, start).slice(0, 80));
    const isExported =
      /export [A-Z\d_]+=["']?$/.test(text.slice(Math.max(start - 60, 0), start)) && /^\w{6,}$/.test(value);
    return isConvincing(value) || ((isInData || (isScript && isExported)) && !isExample(value));
  });
  const shaped = [...shapedSecrets(text)].filter(
    ({ kind, start, end }) => kind !== AUTHORIZATION || !isExample(text.slice(start, end)),
  );
  const found: { line: number; kind: string }[] = [];
  let line = 1;
  let counted = 0;
  for (const { start, kind } of inOrder([...shaped, ...named])) {
    for (; counted < start; counted++) if (text[counted] === '\n') line++;
    if (found.at(-1)?.line !== line) found.push({ line, kind });
  }
  return found;
}

/** Compiling the scans takes milliseconds, and most commands in a rule have no value in them at all. */
const MAY_HOLD_SECRET = /[=:]|[\w-]{16}| --?[\w-]+ [^*]| -[A-Za-z][^\s*]/;

/** The kind of secret that the command in a rule holds. */
export function secretInCommand(command: string): string | undefined {
  return MAY_HOLD_SECRET.test(command) ? findSecrets(command)[0]?.kind : undefined;
}

export function secretsIn(text: string): Secret[] {
  return inOrder([...shapedSecrets(text), ...namedSecrets(text), ...randomSecrets(text)]);
}

/** Masks the secrets in JSON, TOML or shell text. Every line break stays. */
export function redact(text: string): string {
  return withMasks(text, secretsIn(text));
}

/**
 * Masks secrets in code that the user is asked to accept. A value that a shell could run stays visible, so that code
 * cannot hide behind a name such as TOKEN.
 */
export function redactCode(text: string): string {
  const isInert = ({ kind, start, end }: Secret): boolean =>
    kind === 'private key' || !/[\s`|;&<>(]/.test(text.slice(start, end));
  return withMasks(text, secretsIn(text).filter(isInert));
}

function withMasks(text: string, secrets: readonly Secret[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end } of secrets) {
    if (end <= copied) continue;
    const masked = text.slice(Math.max(start, copied), end).replace(/[^\r\n]+/g, MASK);
    result +=
      start < copied && masked.startsWith(MASK) ? masked.slice(MASK.length) : text.slice(copied, start) + masked;
    copied = end;
  }
  return result + text.slice(copied);
}
