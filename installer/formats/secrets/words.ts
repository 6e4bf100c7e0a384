// What a single name or value suggests.

const SECRET_WORD =
  /(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|private)key)$|^(?:secrets|auth|authorization|bearer|cookie|jwt|pass|pat|pw|pwd|sig|signature)$/;
/** A name that ends so says something about a secret, and does not hold it: `TOKEN_FILE`, `apiKeyHelper`. */
const ABOUT_A_SECRET =
  /^(?:file|path|dir|helper|command|cmd|url|uri|endpoint|host|port|var|env|name|user|username|id|type|mode|method|provider|store|scopes?|limit|budget|count|length|size|ttl|ms|seconds|timeout|refresh|sock|enabled)$/;
/** These name a secret only where the value is all digits. */
const CODE_WORD = /^(?:pin|pincode|passcode|otp)$/;
const AMOUNT_WORD = /^(?:max|min|limit|budget|threshold|window|per|expiry|expires|lifetime)$/;
const HARMLESS_KEY =
  /^(?:public|pub|env|cache|sort|primary|foreign|partition|project|hot|short|prefix|leader|property|field|object|group|row|storage)$/;
const IDENTIFIES =
  /^(?:id|uuid|sha\d*|hash|digest|checksum|commit|rev|ref|version|model|integrity|fingerprint)(?:e?s)?$/;

const REFERENCE = /\$\{[^${}]*\}|\$\([^()]*\)?|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)\b|\{\{[^{}]*\}\}|%[A-Z_]+%/g;
const DEFAULTED_REFERENCE = /\$\{\w+:?[-=]([^${}]*)\}/g;
const PLACEHOLDER =
  /^<.*>$|^\[?redacted|\byour(?:[-_ ]|pass)|[-_]here$|example|placeholder|change[-_]?(?:me|it$)|x{5}|\*{3}|\.{3}|…|^(?:op|vault):\/\//i;
const EXAMPLE_WORD =
  /^(?:my|some|test|fake|mock|dummy|demo|sample|valid|invalid|wrong|expired|new|old|user|admin|super|secure|api|access|auth|refresh|session|bearer|jwt|token|key|secret|pass|password|value|foo|bar|abc|abcd|abcdef|def|xyz|sk)$/;
const SETTING = /^(?:true|false|null|none|yes|no|on|off|auto|required|optional|oauth2?|bearer|basic|token)$/i;
const PATH = /^(?:~|\.{1,2}|\$\{?\w+\}?)?\/|^[A-Za-z]:\\/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
}

function isAboutASecret(name: string): boolean {
  return ABOUT_A_SECRET.test(wordsOf(name).at(-1) ?? '');
}

/** What a tutorial writes for a secret: `token123`, `my-test-key-1`, `abc123def456`. */
export function isExample(value: string): boolean {
  const pieces =
    value
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? [];
  return pieces.every((piece) => (/\d/.test(piece) ? '01234567890'.includes(piece) : EXAMPLE_WORD.test(piece)));
}

export function isSecretName(name: string): boolean {
  if (isAboutASecret(name)) return false;
  const words = wordsOf(name);
  const isKey = (word: string, index: number): boolean =>
    word === 'key' && index > 0 && !HARMLESS_KEY.test(words[index - 1] ?? '');
  return words.some((word, index) => SECRET_WORD.test(word) || isKey(word, index));
}

/** Whether the name explains a value that looks random: a commit, a checksum, a public key. */
export function isIdentifierName(name: string): boolean {
  const words = wordsOf(name.replace(/(?<=\d)S(?:UMS?)?$/, ''));
  return IDENTIFIES.test(words.at(-1) ?? '') || words.includes('public');
}

/** False for what only stands for a secret: `${TOKEN}`, `Bearer $TOKEN`, `<your key>`. */
export function isLiteral(value: string): boolean {
  const rest = value.replace(DEFAULTED_REFERENCE, '$1').replace(REFERENCE, '').trim();
  return /[\p{L}\d]/u.test(rest) && !PLACEHOLDER.test(rest) && !SETTING.test(rest);
}

export function isPath(value: string): boolean {
  return PATH.test(value);
}

export function isHex(value: string): boolean {
  return /^[\da-f]+$/i.test(value);
}

/**
 * Random text keeps switching between digits, small letters and capitals, and has about as many capitals as small
 * letters. Names, paths and model ids do neither. Entropy cannot tell them apart in so short a text.
 */
export function isJumbled(value: string): boolean {
  const sample = value.slice(0, 200);
  const share = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) / sample.length;
  const switches = share(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g);
  return switches >= 0.25 || (switches >= 0.1 && share(/[A-Z]/g) >= 0.3 && share(/[a-z]/g) >= 0.2);
}

export function isRandom(value: string): boolean {
  if (value.length < 20 || /[^\w+/=.~-]/.test(value) || UUID.test(value)) return false;
  if (value.length >= 32 && isHex(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  // Model ids such as Qwen3-VL-235B-A22B switch often too, but in short pieces.
  return /[A-Za-z\d]{12}/.test(value) && isJumbled(value);
}

/** Whether a value is the secret that its name announces. */
export function isNamedSecret(name: string, value: string): boolean {
  if (/^\d{4,}$/.test(value) && wordsOf(name).some((word) => CODE_WORD.test(word))) return !isAboutASecret(name);
  if (!isSecretName(name) || !isLiteral(value)) return false;
  if (isPath(value)) return isRandom(value) && !value.includes('.');
  const isAmount = /^[\d.]{1,7}$/.test(value);
  return !isAmount || (/^\d{4,}$/.test(value) && !wordsOf(name).some((word) => AMOUNT_WORD.test(word)));
}
