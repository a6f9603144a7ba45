import { formatLocation } from '../../domain/errors';
import type { Notice } from '../../domain/Finding';
import type { Plan } from '../../domain/Plan';
import { asPrintable } from '../../domain/text/asPrintable';
import { countOf } from '../../domain/text/countOf';
import type { Paint } from './Paint';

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
