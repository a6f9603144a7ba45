import { type Span, spanOf } from './byShape';
import { isLiteral, isPath, isUnusual, matchAt, readValue } from './values';

const ARGUMENTS = String.raw`(?: [^\n|;&]{0,300}?)?`;
const WORD = String.raw` +[^\s|;&]{1,200}`;
const OPTIONS = String.raw`(?: +-\S{1,30}){0,6}`;
const USER = `["']?[^\\s:%,]{0,100}`;

/** Each row has programs, where `*` ends a name, and the text that leads from one to a password with no telling name. */
const PROGRAMS: [programs: string, lead: string][] = [
  ['mysql*|mariadb*|7z*|rar|unrar', `${ARGUMENTS} -h?p(?! )`],
  ['login|mongo*|cqlsh|security|useradd|usermod', `${ARGUMENTS} -p *`],
  ['sshpass', `${OPTIONS} +-p *`],
  ['sqlcmd|bcp|isql|osql|zip|unzip|mosquitto_*|ipmitool|ssh-keygen', `${ARGUMENTS} -P *`],
  ['ssh-keygen', `${ARGUMENTS} -N *`],
  ['redis-cli|valkey-cli|keydb-cli', `${ARGUMENTS} (?:-a|AUTH) +`],
  ['ldap*|add-generic-password|add-internet-password', `${ARGUMENTS} -w +`],
  ['openssl', `${ARGUMENTS} (?:-[kK] +|-pass\\w{0,4} +pass:|-hmac +|passwd${OPTIONS} +)`],
  ['nuget', `${ARGUMENTS} (?:-k|setapikey) +`],
  ['vercel|doctl', `${ARGUMENTS} -t +`],
  ['snmp*', `${ARGUMENTS} -[cAX] +`],
  ['xfreerdp|wfreerdp|net use|signtool', `${ARGUMENTS} /(?:p[: ]|user:\\S{1,100} +(?!/))`],
  ['poetry config', `${OPTIONS} http-basic\\S{1,60}${WORD} +`],
  ['bundle config', `${ARGUMENTS} [\\w.@-]{1,100}:(?!//)`],
  ['gh secret set', `${ARGUMENTS} (?:-b|--body)=? *`],
  ['secrets set|secret create|secret generic', `${ARGUMENTS} (?:--from-literal[= ]["']?)?\\w[\\w.-]{0,80}=`],
  ['htpasswd', `${OPTIONS} -\\w{0,4}(?:nb|bn)\\w{0,4}${WORD} +`],
  ['htpasswd', `${OPTIONS} -[^\\Wn]{0,4}b[^\\Wn]{0,4}${OPTIONS}${WORD}${WORD} +`],
  ['add_user|change_password|wpa_passphrase|net user', `${WORD} +(?!/)`],
  ['mc alias set|mc config host add', `${WORD}${WORD}${WORD} +`],
  ['vault login|cargo login|wandb login|operator unseal|ConvertTo-SecureString', `${OPTIONS} +(?!\\w+=)`],
  ['mysqladmin|nmcli', `${ARGUMENTS} password +`],
  ['smbclient|rpcclient', `${ARGUMENTS} -U *${USER}%`],
  ['lftp', `${ARGUMENTS} -u *${USER},`],
  ['sqlplus|expdp|impdp|oracle:thin', `${OPTIONS}[ :]+\\w{1,60}/`],
  [
    'curl|wget|http|https|xh|etcdctl',
    `${ARGUMENTS} (?:-[a-zA-Z]{0,5}[uU]|-a |--(?:proxy-)?user[ =]) *${USER}:`,
  ],
  ['curl', `${ARGUMENTS} (?:-b|--cookie) +(?=["']?[\\w.-]+=)`],
];

/** Compiling every pattern takes a tenth of a hook's time, so each is compiled only if the text holds one of its signs. */
type Place = [signs: string, pattern: string];

const READS_SECRET = String.raw`(?:(?:pass\w{0,6}|token|key|secret)-stdin|--with-token|sudo -\w{0,3}S|passwd|passphrase|login|secrets? (?:set|put|create)|env add)`;

/** Each of these ends where a secret starts. */
const LEADS: Place[] = [
  ...PROGRAMS.map(
    ([programs, lead]): Place => [
      programs.replaceAll('*', '').toLowerCase(),
      String.raw`\b(?:${programs.replaceAll('*', String.raw`[\w-]{0,10}`)})${lead}`,
    ],
  ),
  ['identified', String.raw`\b(?:[Ii]dentified|IDENTIFIED) (?:\w+ \w+ )?(?:by|BY) +(?=\\?["']|\w*\d)`],
  ['password', String.raw`\b(?:password|PASSWORD)(?:[ (]| ?= ?N)(?=\\?')`],
  ['bearer', String.raw`\b[Bb]earer (?=[\w.~+/=-]{16})`],
  [
    'auth=|auth(|credential(|login(',
    String.raw`(?:auth=|[Aa]uth|Credential|login)\(["'][^"'\n]{1,80}["'], ?(?=["'])`,
  ],
  [
    'echo|printf',
    String.raw`\b(?:echo(?: -[ne])?|printf(?: \S{0,3}%s\S{0,3})?) (?=(?:"[^"\n]{1,256}"|'[^'\n]{1,256}'|\S{1,256}) {0,80}\|[^\n|;]{0,200}?${READS_SECRET})`,
  ],
  ['base64', String.raw`\becho -n ["']?[\w.@-]{1,100}:(?=\S{1,256} ?\| ?base64)`],
  ['send ', String.raw`[Pp]assword:?\W{1,20}send (?:-- )?`],
  ['&p=', String.raw`[?&](?:u|user)=[^\s&]{1,100}&p=`],
  ['<<<', String.raw`${READS_SECRET}[^\n|;<]{0,200}<<< ?`],
  // Many programs take a user and then a password. Ports, folders and log levels are ruled out.
  [
    ' -p ',
    String.raw` (?:-[uU]|--user(?:name)?)[ =]\S{0,100}${ARGUMENTS} -[pP] +(?=["']?[A-Za-z][^\s/:]{5})(?!warning)`,
  ],
];

/** Each of these ends where a secret may start, unless a port, a path or a plain word follows. */
const LIKELY_LEADS: Place[] = [
  [' -p | -w ', String.raw` (?:-[uUlD]|--user(?:name)?)[ =]\S{0,100}${ARGUMENTS} -[pPwW] +`],
  [' -p | -w ', String.raw` -[pPwW] +(?=\S{1,100}${ARGUMENTS} (?:-[uUlD]|--user(?:name)?)[ =])`],
  ['-u|auth|creds', String.raw` (?:-u|--user|--\w{0,10}-?(?:auth|creds))[ =]["']?[\w.@-]{1,100}:`],
  [
    'login|log in|sign in|authenticate',
    String.raw`\b(?:[Ll]og ?in|[Ss]ign in|[Aa]uthenticate)\b[^\n|;]{0,60}? (?:with|using|and|/) (?:[\w.@-]{1,60}[/:])?`,
  ],
  [' / ', String.raw`@[\w.-]{3,100} / `],
  [
    ' pass| token| secret| key',
    String.raw`(?:^|\s)(?=\S{1,100} (?:is|as|for) (?:the|my|your|our) (?:\w+ ){0,3}(?:pass|token|secret|key))`,
  ],
];

/** Each of these matches the secret itself. A URL's password may hold `@`, `#` and `/` that nobody escaped. */
const SECRETS: Place[] = [
  ['@', String.raw`(?<=://[^\s:/"']{0,128}:)(?!\$[{(A-Z_]|\d{1,5}[/?#"',])[^\s"']{1,256}(?=@[\w$[{])`],
  ['@tcp(|@unix(', String.raw`(?<=\w:)[^\s:"']{1,256}(?=@(?:tcp|unix)\()`],
  ['cookie:', String.raw`(?<=\b(?:[Cc]ookie|COOKIE): ?)(?![\s$]|\w+=\$)[^\n"']+`],
];

const isLikelyPassword = (value: string): boolean =>
  !/^[\d:./]+(?:tcp|udp)?$/.test(value) &&
  !isPath(value) &&
  (isUnusual(value) || /^[a-z]+(?:[- ][a-z]+){2,9}$/i.test(value));

/** .what = Finds the values that stand where a program, a URL or a statement takes a password. */
export const findByPlace = (text: string): Span[] => {
  const lowered = text.toLowerCase();
  const find = (places: Place[]): Span[] =>
    places
      .filter(([signs]) => signs.split('|').some((sign) => lowered.includes(sign)))
      .flatMap(([, pattern]) => [...text.matchAll(new RegExp(pattern, 'g'))].map(spanOf));
  const findAfter = (leads: Place[], accepts: (value: string) => boolean): Span[] =>
    find(leads).flatMap(({ end }) => {
      const value = matchAt(/ -/y, text, end - 1) ? undefined : readValue(text, end);
      return value && isLiteral(value) && accepts(value.text) ? [value] : [];
    });
  return [...findAfter(LEADS, () => true), ...findAfter(LIKELY_LEADS, isLikelyPassword), ...find(SECRETS)];
};
