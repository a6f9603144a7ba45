import { getInput } from '@actions/core';
import { InputError } from '../domain/errors';
import type { SyncOptions } from '../domain/Settings';
import { splitList } from '../support/text';

export interface Inputs {
  mode: 'check' | 'fix' | 'update';
  options: SyncOptions;
  workingDirectory: string;
  comment: boolean;
  test: boolean;
  token: string;
  repository: string;
  /** It is empty where the default applies. */
  base: string;
  branch: string;
  title: string;
  commitMessage: string;
  labels: string[];
}

// These are the rules of `git check-ref-format --branch`.
const BAD_BRANCH = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^[-/.]|\/\.|[/.]$|\.lock(\/|$)|^HEAD$/u;

const refuse = (name: string, wanted: string, value = getInput(name)): never => {
  throw new InputError(`the input "${name}" is "${value}", but must be ${wanted}`, {
    fix: `correct \`${name}:\` in the workflow`,
  });
};

/** The first choice is the default, also for an expression that came out empty. */
const readChoice = <T extends string>(name: string, choices: [T, ...T[]]): T => {
  const value = getInput(name).toLowerCase() || choices[0];
  return choices.find((choice) => choice === value) ?? refuse(name, choices.join(' or '));
};

const readMode = (): Inputs['mode'] => readChoice('mode', ['check', 'fix', 'update']);

const readSubject = (name: string): string =>
  getInput(name) ||
  (readMode() === 'update' ? 'chore: update agent hooks' : 'chore: sync agent hooks with their roles');

const readSwitch = (name: string): boolean => readChoice(name, ['false', 'true']) === 'true';

const readBranch = (name: string): string => {
  const branch = getInput(name).replace(/^refs\/heads\//, '');
  return BAD_BRANCH.test(branch) ? refuse(name, 'a name that git allows for a branch') : branch;
};

const readRepository = (): string => {
  const repository = getInput('repository') || process.env.GITHUB_REPOSITORY || '';
  return /^([\w-][\w.-]*\/[\w.-]+)?$/.test(repository)
    ? repository
    : refuse('repository', 'owner/name', repository);
};

/** Takes the token out of the environment, so that no child process inherits it. */
const takeToken = (): string => {
  const token = getInput('token');
  delete process.env.INPUT_TOKEN;
  return token;
};

export const readInputs = (): Inputs => ({
  token: takeToken(),
  mode: readMode(),
  options: {
    roles: splitList(getInput('roles')),
    brains: splitList(getInput('brains')),
    prune: readSwitch('prune'),
    strict: readSwitch('strict'),
  },
  workingDirectory: getInput('working-directory') || '.',
  comment: readSwitch('comment'),
  test: readSwitch('test'),
  repository: readRepository(),
  base: readBranch('base'),
  branch: readBranch('branch'),
  title: readSubject('title'),
  commitMessage: readSubject('commit-message'),
  // A label may hold spaces.
  labels: getInput('labels')
    .split(/[,\n]/)
    .map((label) => label.trim())
    .filter(Boolean),
});
