import { type Span, spanOf } from './byShape';
import { isLiteral, isPath, isUnusual, matchAt, readValue } from './values';

const ARGUMENTS = String.raw`(?: [^\n|;&]{0,300}?)?`;
const WORD = String.raw` +[^\s|;&]{1,200}`;
const OPTIONS = String.raw`(?: +-\S{1,30}){0,6}`;

/** programs, and what stands between the program and a password that has no telling name */
const PROGRAMS: [programs: string, lead: string][] = [
  [String.raw`(?:mysql|mariadb)[\w-]{0,10}|7z[az]?|(?:un)?rar`, `${ARGUMENTS} -h?p(?! )`],
  [String.raw`login|mongo\w{0,8}|cqlsh|security|useradd|usermod`, `${ARGUMENTS} -p ?`],
  ['sshpass', `${OPTIONS} -p ?`],
  [String.raw`sqlcmd|bcp|[io]sql|(?:un)?zip|mosquitto_\w+|ipmitool|ssh-keygen`, `${ARGUMENTS} -P ?`],
  ['ssh-keygen', `${ARGUMENTS} -N ?`],
  ['(?:redis|valkey|keydb)-cli', `${ARGUMENTS} (?:-a|AUTH) +`],
  [String.raw`ldap\w{3,8}|add-\w+-password`, `${ARGUMENTS} -w +`],
  ['openssl', `${ARGUMENTS} (?:-[kK] +|-?(?:-pass\\w{0,4} )pass:|-hmac +|passwd${OPTIONS} +)`],
  ['nuget', `${ARGUMENTS} (?:-k|setapikey) +`],
  ['vercel|doctl', `${ARGUMENTS} -t +`],
  [String.raw`snmp\w{3,8}`, `${ARGUMENTS} -[cAX] +`],
  [String.raw`\w?freerdp|net use|signtool`, `${ARGUMENTS} /(?:p[: ]|user:\\S{1,100} +(?!/))`],
  ['poetry config', `${OPTIONS} http-basic\\S{1,60}${WORD} +`],
  ['bundle config', `${ARGUMENTS} [\\w.@-]{1,100}:(?!//)`],
  ['gh secret set', `${ARGUMENTS} (?:-b|--body)[ =]?`],
  ['secrets? (?:set|create|put|generic)', `${ARGUMENTS} (?:--from-literal[= ]["']?)?\\w[\\w.-]{0,80}=`],
  ['htpasswd', `${OPTIONS} -\\w{0,4}(?:nb|bn)\\w{0,4}${WORD} +`],
  ['htpasswd', `${OPTIONS} -[^\\Wn]{0,4}b[^\\Wn]{0,4}${OPTIONS}${WORD}${WORD} +`],
  ['add_user|change_password|wpa_passphrase|net user', `${WORD} +(?!/)`],
  ['mc (?:alias set|config host add)', `${WORD}${WORD}${WORD} +`],
  ['(?:vault|cargo|wandb) login|operator unseal|ConvertTo-SecureString', `${OPTIONS} +(?!\\w+=)`],
  ['mysqladmin|nmcli', `${ARGUMENTS} password +`],
  ['smbclient|rpcclient', `${ARGUMENTS} -U ?["']?[^\\s%]{1,100}%`],
  ['lftp', `${ARGUMENTS} -u ?["']?[^\\s,]{1,100},`],
  ['sqlplus|expdp|impdp|oracle:thin', `${OPTIONS}[ :]+\\w{1,60}/`],
  [
    'curl|wget|https?|xh',
    `${ARGUMENTS} (?:-[a-zA-Z]{0,5}[uU] ?|-a |--(?:proxy-)?user[ =])["']?[^\\s:]{0,100}:`,
  ],
  ['curl', `${ARGUMENTS} (?:-b|--cookie) +(?=["']?[\\w.-]+=)`],
];

const READS_SECRET = String.raw`(?:(?:pass\w{0,6}|token|key|secret)-stdin|--with-token|sudo -\w{0,3}S|passwd|passphrase|login|secrets? (?:set|put|create)|env add)`;

/** each of these ends where a secret starts */
const LEADS = [
  ...PROGRAMS.map(([programs, lead]) => String.raw`\b(?:${programs})${lead}`),
  String.raw`\b(?:[Ii]dentified|IDENTIFIED) (?:\w+ \w+ )?(?:by|BY) +(?=\\?["']|\w*\d)`,
  String.raw`\b(?:password|PASSWORD)[ (](?=\\?')`,
  String.raw`\b[Bb]earer (?=[\w.~+/=-]{16})`,
  String.raw`\b(?:auth=|[Aa]uth\(|Credential\(|login\()\(?["'][^"'\n]{1,80}["'], ?(?=["'])`,
  String.raw`\b(?:echo(?: -[ne])?|printf(?: \S{0,3}%s\S{0,3})?) (?=(?:"[^"\n]{1,256}"|'[^'\n]{1,256}'|\S{1,256}) ?\|[^\n|;]{0,200}?${READS_SECRET})`,
  String.raw`\becho -n ["']?[\w.@-]{1,100}:(?=\S{1,256} ?\| ?base64)`,
  String.raw`[Pp]assword:?\W{1,20}send (?:-- )?`,
  // many programs take a user and then a password; ports, folders and log levels are ruled out
  String.raw` (?:-[uU]|--user(?:name)?)[ =]\S{1,100}${ARGUMENTS} -[pP] +(?=["']?[A-Za-z][^\s/:]{5})(?!warning)`,
  String.raw`[?&](?:u|user)=[^\s&]{1,100}&p=`,
  String.raw`${READS_SECRET}[^\n|;<]{0,200}<<< ?`,
];

/** each of these ends where one may start, if it is no port, path or plain word */
const LIKELY_LEADS = [
  String.raw` (?:-[uUlD]|--user(?:name)?)[ =]\S{1,100}${ARGUMENTS} -[pPwW] +`,
  String.raw` -[pPwW] +(?=\S{1,100}${ARGUMENTS} (?:-[uUlD]|--user(?:name)?)[ =])`,
  String.raw` (?:-u|--user|--\w{0,10}-?(?:auth|creds))[ =]["']?[\w.@-]{1,100}:`,
  String.raw`\b(?:[Ll]og ?in|[Ss]ign in|[Aa]uthenticate)\b[^\n|;]{0,60}? (?:with|using|and|/) (?:[\w.@-]{1,60}[/:])?`,
  String.raw`@[\w.-]{3,100} / `,
  String.raw`(?:^|\s)(?=\S{1,100} (?:is|as|for) (?:the|my|your|our) (?:\w+ ){0,3}(?:pass|token|secret|key))`,
];

// the first group is the secret; a URL's password may hold `@`, `#` and `/` that nobody escaped
const WHOLE_MATCHES = [
  /(?<=:\/\/[^\s:/"']{0,128}:)(?!\$[{(A-Z_]|\d{1,5}[/?#"',])[^\s"']{1,256}(?=@[\w$[{])/g,
  /(?<=\w:)[^\s:"']{1,256}(?=@(?:tcp|unix)\()/g,
  /(?<=\b(?:set-)?cookie: ?)(?![\s$]|\w+=\$)[^\n"']+/gi,
];

// compiling all of these takes longer than the rest of a hook, and most commands have no flag or word that they need
const MAY_HAVE_PLACE =
  / -[a-z]{0,5}[abcknptuwx]|--|[:(|<@]|\/p|pass|secret|log ?in|sign in|user|token|key|auth|config|identified|bearer|mc |vault|sqlplus|pdp |setapi|secure/i;

const findAfter = (text: string, leads: string[], accepts: (value: string) => boolean): Span[] =>
  leads.flatMap((lead) =>
    [...text.matchAll(new RegExp(lead, 'g'))].flatMap((match) => {
      const value = readValue(text, spanOf(match).end);
      const isFlag = value && matchAt(/ -/y, text, value.pos - 1);
      return value && !isFlag && isLiteral(value) && accepts(value.text) ? [value] : [];
    }),
  );

const isLikelyPassword = (value: string): boolean =>
  !/^[\d:./]+(?:tcp|udp)?$/.test(value) &&
  !isPath(value) &&
  (isUnusual(value) || /^[a-z]+(?:[- ][a-z]+){2,9}$/i.test(value));

/** .what = the values that stand where a program, a URL or a statement takes a password */
export const findByPlace = (text: string): Span[] =>
  MAY_HAVE_PLACE.test(text)
    ? [
        ...findAfter(text, LEADS, () => true),
        ...findAfter(text, LIKELY_LEADS, isLikelyPassword),
        ...WHOLE_MATCHES.flatMap((pattern) => [...text.matchAll(pattern)].map(spanOf)),
      ]
    : [];
