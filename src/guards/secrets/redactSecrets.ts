import { applyCuts } from '../../support/text';
import { findSecretShapes } from './findSecrets';

export const MARKER = '[redacted]';
const NAME = '(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd|key|pat)|secret|token|apikey|credentials?)';
// a reference such as $TOKEN tells nothing, and is worth keeping
const VALUE = String.raw`(?!["']?\$[{(A-Z_]|\[redacted\])(?:\\?"[^"\n]*"|'[^'\n]*'|["']?[^\s"'&;|]+)`;

/** places where any value is secret, whatever it looks like; the first group is kept */
const SECRET_PLACES = [
  String.raw`((?:authorization\\?["']?[:=] ?\\?["']?(?:\w{3,10} )?|\bbearer (?=[\w.~+/=-]{16})))(?!\$|\w{3,10} \$)[^\s"'\\]+`,
  String.raw`(\b(?:set-)?cookie: ?)[^\n"']+`,
  String.raw`(${NAME}(?:\\?["'])?(?:=| :?= | => | ?:[ \t]{0,40})(?![=:\s]))${VALUE}`,
  String.raw`(\s--[\w-]{0,30}?(?:${NAME}|(?<=--)pass) +(?!-))${VALUE}`,
  String.raw`(\b(?:password|passphrase) is |(?:identified by|password) (?=')|_(?:key|token) (?=[\w/+]{20}))${VALUE}`,
  String.raw`(\b(?:curl|wget)\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{0,100}:)${VALUE}`,
  String.raw`(\b(?:(?:sshpass|docker login|mongosh)\b[^\n|;]{0,200}? -p ?|redis-cli\b[^\n|;]{0,200}? -a |gh secret set\b[^\n|;]{0,200}? (?:-b|--body)[ =]|config set \S{0,200}?${NAME} |pass(?:in|out)? pass:))${VALUE}`,
  String.raw`(\b(?:mysql|mariadb)\w{0,10} (?:[^\n|;]{0,200}? )?-p)${VALUE}`,
  String.raw`(\b(?:echo(?: -n)?|printf(?: \S{0,3}%s\S{0,3})?) )${VALUE}(?= ?\|[^\n|;]{0,200}?(?:-stdin|--with-token|sudo -S|passwd|secrets? (?:set|put|create)|env add))`,
  String.raw`(://[^\s:/@]{0,128}:)(?!\$)[^\s/]{1,256}(?=@)`,
  String.raw`()\beyJ[\w-]{8,512}\.eyJ[\w.-]+`,
];

const redactFound = async (text: string): Promise<string> =>
  applyCuts(
    text,
    (await findSecretShapes(text)).map(({ value, index }) => ({
      pos: index,
      end: index + value.length,
      text: MARKER,
    })),
  );

/**
 * .what = the text with a marker in place of each secret
 * .why = masking too much costs a log little, so this also hides values that the guard would let through
 */
export const redactSecrets = async (text: string): Promise<string> =>
  SECRET_PLACES.reduce(
    (masked, place) => masked.replace(new RegExp(place, 'gi'), `$1${MARKER}`),
    await redactFound(text),
  );
