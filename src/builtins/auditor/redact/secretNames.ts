/** A `password` may be several plain words, a `secret` is any one value, and `maybe` depends on the value. */
export type NameKind = 'password' | 'secret' | 'maybe';

const MAY_NAME_SECRET =
  /pass|pw|secr|token|key|cred|auth|cookie|pin|otp|pat|psk|sig|sess|sid|salt|seed|mnem|code|jwt|bearer|login|licen|hmac|appid/i;

const PASSWORD =
  /(?:pass(?:word|wort|wd|phrase|code)s?|pwd?|^(?:psw|pswd|psk|mnemonic)|(?<!by|com|sur|encom|tres|over|under|low|high|multi|ask|first|one)pass)$/;
// These are other languages' words for a password, without their accents.
const FOREIGN_PASSWORD =
  /contrasen[ay]|kennwort|mot[ _-]?de[ _-]?passe|palavra[ _-]?passe|wachtwoord|losenord|adgangskode|salasana|jelszo|kata[ _-]?sandi|mat[ _-]?khau|(?<![a-z])(?:senha|clave|mdp|has[lł]o|heslo|parola|sifre|passord|lozinka)(?![a-z])/i;

/** These words for a password are in other scripts than Latin, most of which put no space around them. */
export const PASSWORD_IN_OTHER_SCRIPTS =
  /парол[ьяи]|密[码碼]|口令|パスワード|비밀번호|סיסמה|كلمة (?:المرور|السر)|पासवर्ड|รหัสผ่าน|κωδικός/i;

const isForeignPassword = (name: string): boolean =>
  PASSWORD_IN_OTHER_SCRIPTS.test(name) ||
  FOREIGN_PASSWORD.test(
    name
      .slice(-100)
      .replace(/[a-z](?=[A-Z])/g, '$&_')
      .normalize('NFD')
      .replace(/\p{M}/gu, ''),
  );

const SECRET =
  /(?:secrets?|token|credentials?|authorization|(?:api|access|secret|private|app|auth|master)keys?|^(?:creds?|pat|otp|totp|pin|cookies?|masterauth))$/;
const MAYBE =
  /^(?:keys?|tokens|auth|sig|signature|session|sessionid|\w*sessid|sid|salt|pepper|seed|code|jwt|bearer|login|licen[cs]e|hmac|appid)$/;
const BEFORE_SECRET_KEY =
  /^(?:api|access|secret|private|priv|app|application|auth|master|admin|account|client|consumer|deploy|encryption|signing|licen[cs]e|subscription|shared|service|functions|recovery|unseal|write)$/;
// In `token_url` and `--password-file` the value only tells of a secret.
const DESCRIPTION =
  /^(?:files?|path|dir|name|ids?|arn|ref|url|uri|endpoint|host|port|user(?:name)?|type|kind|format|length|len|size|count|limit|budget|usage|ttl|timeout|expir\w*|policy|mode|method|provider|helper|store|manager|stdin|fd|env|var|command|cmd|prompt|field|label|header|prefix|pattern|enabled|required|rate|reset|version|scopes?|errors?|test|spec|ts|tsx|js|json|py|go|rs|rb|sh|md|txt|ya?ml)$/;
// `tests_pass`, `--no-password` and `max_token` are about something else.
const UNRELATED =
  /^(?:no|ask|use|has|is|skip|with|show|tests?|all|first|second|max|min|num|next|page|public|id)$/;

const kindOfWord = (word: string, previous: string, isVariable: boolean): NameKind | undefined => {
  if (UNRELATED.test(previous) && !isVariable && !/^(?:test|id)$/.test(previous)) return undefined;
  if (PASSWORD.test(word) || (word === 'phrase' && /^(?:pass|seed|recovery)$/.test(previous)))
    return 'password';
  if (SECRET.test(word)) return 'secret';
  const isKey =
    /^keys?$/.test(word) &&
    (BEFORE_SECRET_KEY.test(previous) ||
      (isVariable && !/^(?:|config|cache|public|primary|sort|issue|project)$/.test(previous)));
  if (isKey || (word === 'auth' && isVariable)) return 'secret';
  return MAYBE.test(word) ? 'maybe' : undefined;
};

/** .what = Reads a variable, key, flag or header in any spelling: `DB_PASS_PROD`, `clientSecret`, `--api-key`, `API key`. */
export const kindOfName = (name: string): NameKind | undefined => {
  if (isForeignPassword(name)) return 'password';
  if (!MAY_NAME_SECRET.test(name) || name === 'OLDPWD') return undefined;
  const words = (name.slice(-100).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const last = words.at(-1) ?? '';
  // Vault's secret id is the secret itself.
  if (last === 'id' && words.at(-2) === 'secret') return 'maybe';
  // These name a pattern, or a pin on a board.
  if (/(?:pat|pin)\d$|^pin[_-]/i.test(name)) return undefined;
  if (DESCRIPTION.test(last) && !/^[A-Z_]+_TEST$/.test(name)) return undefined;
  const isVariable = !/[a-z]/.test(name);
  const kinds = words.map((word, at) => kindOfWord(word, words[at - 1] ?? '', isVariable));
  const inner = kinds.findLast((kind) => kind === 'password' || kind === 'secret');
  const outer = kinds.at(-1);
  if (outer && outer !== 'maybe') return outer;
  // `secretString` and `DB_PASS_PROD` hold a secret, while `tokenRefresh` is more likely code.
  const namesIt =
    isVariable || inner === 'password' || /^(?:value|string|base|data|text|prod|dev)$/.test(last);
  return inner ? (namesIt ? inner : 'maybe') : outer;
};
