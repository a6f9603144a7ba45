import { type Span, UUID } from './byShape';

export interface Value extends Span {
  /** It has no quotes. */
  text: string;
  quote?: string;
}

// A quote before a blank closes a string that began earlier, as in `grep "password=" a.txt`.
const QUOTED =
  /("""|''')[\s\S]{1,4096}?\1|\\"(?!\s)(?:(?!\\").){1,4096}\\"|(?:\$?'(?!\s)[^']{0,4096}'|"(?!\s)(?:[^"\\]|\\[\s\S]){0,4096}")(?:\\'|'[^'\s]{1,256}'|"'"){0,20}|`[^`\n]{1,256}`|[“‘][^\n”’]{1,256}[”’]/y;
// `&`, `;`, `,`, `|` and quotes belong to a bare value, unless another parameter or command follows them.
const BARE =
  /["']?(?:\\ |[^\s"'`&;,|\\]|\\(?!["'n])|[&;,|](?![\w.-]{1,40}[=:]|[\s&;|"']|\\"|$)|(?<=\w)["'](?=\w)){1,4096}/y;

export const matchAt = (pattern: RegExp, text: string, pos: number): RegExpExecArray | null => {
  pattern.lastIndex = pos;
  return pattern.exec(text);
};

/** Reads the value that starts at a position, as a shell, JSON, YAML or a sentence would spell it. */
export const readValue = (text: string, pos: number): Value | undefined => {
  const quoted = matchAt(QUOTED, text, pos)?.[0];
  if (quoted)
    return {
      pos,
      end: pos + quoted.length,
      text: quoted.replace(/^[$\\]?.|\\?.$/g, ''),
      quote: quoted.at(-1),
    };
  const bare = matchAt(BARE, text, pos)?.[0].replace(/(?<=.)(?:<\/[\w:>/<-]{1,200}|[.,)}\]]{1,3})$/, '');
  return bare ? { pos, end: pos + bare.length, text: bare } : undefined;
};

const REFERENCE =
  /^["']?(?:Bearer )?(?:\$(?:[{(]|env:|(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*|\d)(?![\w!@#%^&*]))|\{\{|\{[A-Za-z_]*\}?$|%(?:\w+%|s)$|<[\w -]+>?$|[<@]\(|\[(?:redacted|REDACTED|a-z|A-Z)|\\\$|\d>|(?:process\.env|os\.environ|env|secrets|var|self|this|config|settings)[.[]|[A-Za-z_.]{3,60}[([](?:["'$)]|[a-z_.]*$))/;
const EMPTY =
  /^(?:[ -/:-@[-`{-~…]{0,3}|[*.x]+|true|false|null|nil|none|undefined|yes|no|on|off|str|string|bearer|number|boolean|await|new|[01])$/i;

/** A reference such as `$TOKEN` or `process.env.KEY` tells nothing, and is worth keeping. */
export const isLiteral = ({ text, quote }: Value): boolean =>
  (quote === "'" && /^\$[a-z]/.test(text)) || (!REFERENCE.test(text) && !EMPTY.test(text));

export const isPath = (text: string): boolean =>
  /^(?:~|\.{1,2}|\/[a-z]+)\/|^[a-z]+:\/\/|^[\w./*-]+\.(?:[cm]?[jt]sx?|py|go|r[bs]|sh|md|txt|json|ya?ml|toml|xml|html|log|pem|key|pub|crt|env|conf|sql|com|org|io)(?::\d+)?$|^[a-z.][\w.-]*\/(?:[a-z_.-]+\/|$)/.test(
    text,
  );

const TECHNICAL_TERM =
  /^(?:(?:sha|md|base|utf|aes|[hre]s|rsa|ed|x|oauth|argon|pbkdf|pkcs|ipv|http|tls|python|node|u?int|float|rfc|iso|win|v)-?\d[\d.]*[a-z]{0,3}|[a-z]+-\d+|\d[\d.,:-]*[a-z-]{0,8})$/i;

/** Tells whether a value is more likely a password than a word, a name, a version or a path. */
export const isUnusual = (text: string): boolean =>
  text.length >= 6 &&
  /[a-z]/i.test(text) &&
  /\d|\w[!@#$%^&*]/.test(text) &&
  !/^-|^\d?[<>]|\s|\*\*$|@[\w-]+\.\w|\$[{(A-Z]{2}/.test(text) &&
  !isPath(text) &&
  !TECHNICAL_TERM.test(text);

const ID = new RegExp(String.raw`^(?:[\da-f]{7,12}|[\da-f]{40}|${UUID.source})$`);

export const isId = (text: string): boolean => ID.test(text);
