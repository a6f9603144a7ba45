import { version } from '../../package.json';
import { InputError } from '../domain/errors';
import { ownCommand } from '../support/launcher';
import { print } from '../support/print';
import { suggest } from '../support/suggest';
import { COMMAND_GROUPS, COMMAND_HELP } from './commandHelp';
import type { ExitCode } from './parseFlags';

const describeGroup = ([task, names]: [string, string[]]): string =>
  [`${task}:`, ...names.map((name) => `  ${name.padEnd(15)}${COMMAND_HELP[name]?.summary}`)].join('\n');

const overview =
  (): string => `rhachet-hooks checks your coding agents' hooks, and makes the same hooks run in every agent.
A role is a named set of hooks: a file, a plugin, a package, or a built-in one such as guard.

usage: rhachet-hooks <command> [flags]

${Object.entries(COMMAND_GROUPS).map(describeGroup).join('\n\n')}

exit codes: 0 in sync or fixed, 1 drift or a broken hook, 2 could not tell

examples:
  rhachet-hooks check
  rhachet-hooks init --roles guard --hooks claudecode codex
  rhachet-hooks add --help
`;

/** Answers `--help`, `help <command>`, `--version`, and a command that does not exist. */
export const showHelp = ({ name, args }: { name: string; args: string[] }): ExitCode => {
  const topic = name === 'help' ? (args[0] ?? '') : name;
  const known = Object.keys(COMMAND_HELP);
  const help = known.includes(topic) ? COMMAND_HELP[topic] : undefined;
  if (help) print(`rhachet-hooks ${topic}: ${help.summary}\n\n${help.details}\n`);
  else if (topic === '--version' || topic === '-v') print(`${version}\n`);
  else if (['', '--help', '-h'].includes(topic)) print(overview());
  else
    throw new InputError(`unknown command "${topic}"${suggest({ word: topic, known })}`, {
      fix: `\`${ownCommand()} --help\` lists the commands`,
    });
  return name === '' ? 2 : 0;
};
