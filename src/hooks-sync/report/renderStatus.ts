import { formatLocation } from '../../domain/errors';
import type { Notice, Plan } from '../../domain/Plan';
import type { SyncOptions } from '../../domain/Settings';
import type { Paint } from '../../support/paint';
import { asPrintable, countOf, quoteForShell } from '../../support/text';

const MOST_NOTICES = 20;

export const describeNotice = (notice: Notice): string =>
  notice.file ? `${formatLocation(notice)}: ${notice.message}` : notice.message;

export const renderNotices = ({ notices, paint }: { notices: Notice[]; paint: Paint }): string[] => [
  ...notices
    .slice(0, MOST_NOTICES)
    .map((notice) => `${paint('yellow', 'notice')} ${asPrintable(describeNotice(notice))}`),
  ...(notices.length > MOST_NOTICES
    ? [`… and ${countOf(notices.length - MOST_NOTICES, 'more notice')}, which --json shows`]
    : []),
];

/** as in `29 hooks of 7 roles, in claudecode` */
export const describeScope = ({ roles, brains }: Plan): string => {
  const hooks = roles.reduce((sum, role) => sum + role.hooks, 0);
  return `${countOf(hooks, 'hook')} of ${countOf(roles.length, 'role')}, in ${brains.join(', ')}`;
};

/** the whole report of a plan with no findings */
export const renderInSync = ({ plan, paint }: { plan: Plan; paint: Paint }): string =>
  [`${paint('green', '✓')} in sync: ${describeScope(plan)}`, ...renderNotices({ ...plan, paint }), ''].join(
    '\n',
  );

/** how to start the command where the package is, or is not, a dependency */
export const launcherOf = (hasRuntime: boolean): string =>
  hasRuntime ? 'npx rhachet-hooks' : 'npx github:ehmpathy/rhachet-hooks-action';

/** the `sync` that makes the same plan as a check with these options */
export const fixCommandOf = (input: {
  launcher: string;
  options: SyncOptions & { cwd?: string };
}): string => {
  const { cwd = '.', roles = [], brains = [], prune } = input.options;
  const args = [
    ...(cwd === '.' ? [] : ['--cwd', cwd]),
    ...(roles.length > 0 ? ['--roles', roles.join(',')] : []),
    ...(brains.length > 0 ? ['--brains', brains.join(',')] : []),
    ...(prune ? ['--prune'] : []),
  ];
  return [input.launcher, 'sync', ...args.map(quoteForShell)].join(' ');
};
