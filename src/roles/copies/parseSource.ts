import { InputError } from '../../domain/errors';
import { isPlainPath } from '../../domain/RoleCopy';
import { ownCommand } from '../../support/launcher';

/** A source is a folder of a git repository. */
export interface Source {
  /** This is what git is given. It may hold credentials, so it is never printed or recorded. */
  url: string;
  /** This is the repository as the user spelt it, without credentials. */
  repository: string;
  /** It is empty for the top of the repository. */
  folder: string;
  ref: string | null;
}

const FORMS = 'write github:<owner>/<repo>[/<folder>][#<ref>], or <git URL>[//<folder>][#<ref>]';

const GITHUB = /^(github:(\w[\w-]*\/[\w.-]+))(?:\/(.*))?$/;
// No host starts with a dash, and none of git's remote helpers, such as `ext::`, can be named.
const GIT_URL =
  /^((?:(?:https?|ssh|git):\/\/(?!-)|file:\/\/\/?|(?:\w[\w.-]*@\w[\w.-]*|\w[\w-]*\.[\w.-]+):\/?)[^/:].*?)(?:\/\/(.*))?$/;
// The address bar of a browser has this for a folder on GitHub.
const GITHUB_PAGE = /^https:\/\/github\.com\/([\w-]+\/[\w.-]+)\/tree\/([^/]+)(.*)$/;

const withoutCredentials = (url: string): string =>
  url.replace(/^(https?:\/\/)[^/]*@/, '$1').replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, '$1@');

/** Spells a source as `add` takes it. */
export const formatSource = ({ repository, folder, ref }: Omit<Source, 'url'>): string =>
  `${repository}${folder && (repository.startsWith('github:') ? '/' : '//')}${folder}${ref ? `#${ref}` : ''}`;

export const parseSource = (text: string): Source => {
  const refuse = (problem: string, fix = FORMS): never => {
    throw new InputError(`"${withoutCredentials(text)}" ${problem}`, { fix });
  };
  const [, place = '', ref = null] = /^([^#]*)(?:#(.*))?$/s.exec(text.trim()) ?? [];
  const page = GITHUB_PAGE.exec(place);
  if (page) refuse('is a web page', `write github:${page[1]}${page[3]}#${page[2]}`);
  if (/^(\.|\/|[A-Za-z]:[\\/])/.test(place))
    refuse(
      'is a path, and a source is a git URL',
      `write file:// and the full path of the repository or, for a folder of this project, run \`${ownCommand()} init --roles ./<folder> --hooks\``,
    );

  const onGitHub = GITHUB.exec(place);
  const [, url, path = ''] = onGitHub
    ? ['', `https://github.com/${onGitHub[2]?.replace(/\.git$/, '')}.git`, onGitHub[3]]
    : (GIT_URL.exec(place) ?? []);
  if (!url || /\p{Cc}/u.test(text)) return refuse('is not a source');
  const folder = path
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .join('/');
  if (folder && !isPlainPath(folder)) refuse('names a folder outside the files of its repository');
  if (ref === '') refuse('has no tag, branch or commit after its #');
  return { url, repository: onGitHub?.[1] ?? withoutCredentials(url), folder, ref };
};
