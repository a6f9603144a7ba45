// On macOS, agents run commands in zsh, which accepts much that Bash's grammar does not.
const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|\\.`;
const QUALIFIER = String.raw`(?<=[\w\]./])\([^()\s]{1,80}\)(?=[\s;&|)]|$)`;
const SHORT_LOOP = String.raw`\bfor (\w+) \(([^()\n]{1,1000})\) +([^\s;&|{}()][^\n;&|{}()]{0,1000})(?=[;\n]|$)`;

/** .what = Rewrites zsh's glob qualifiers, `=(…)` and one-line loops as Bash would have them. */
export const asBash = (source: string): string =>
  source.replace(
    new RegExp(String.raw`(${QUOTED})|${QUALIFIER}|(?<=\s)(=\()|${SHORT_LOOP}`, 'gs'),
    (_match, quoted?: string, substitution?: string, name?: string, list?: string, body?: string) =>
      quoted ?? (substitution ? '<(' : name ? `for ${name} in ${list}; do ${body}; done` : ''),
  );

const SEPARATOR = String.raw`[;()]|(?<![<>|])&(?!>)[&|!]?|(?<!\S)[{}](?![^\s;])`;
const KEYWORDS = /^(?:[\s|]|(?:if|then|elif|else|while|until|do)\s)+/;

/** .what = Cuts a line that cannot be parsed into its pipelines, so that none of them goes unseen. */
export const pipelinesIn = (line: string): string[] =>
  line
    .replace(new RegExp(String.raw`(${QUOTED}|(?<!\S)#.*)|${SEPARATOR}`, 'g'), (_match, kept = '\0') => kept)
    .split('\0')
    .map((pipeline) => pipeline.replace(KEYWORDS, ''))
    .filter(Boolean);
