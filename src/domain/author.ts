// rhachet deletes each `repo=…/role=…` entry that it does not know, so our own authors take another form.
const OWN_PREFIX = 'rhachet-hooks:';

/** This author owns the entries that call the runtime. */
export const RUNTIME_AUTHOR = 'rhachet-hooks:run';
/** This author owns the hooks of the config file that is written as code. */
export const CONFIG_AUTHOR = 'rhachet-hooks:config';

export const authorOfPackageRole = (input: { repo: string; role: string }): string =>
  `repo=${input.repo}/role=${input.role}`;
export const authorOfRoleFile = (slug: string): string => `${OWN_PREFIX}file/${slug}`;
export const authorOfCopy = (name: string): string => `${OWN_PREFIX}copy/${name}`;
export const authorOfPlugin = (name: string): string => `${OWN_PREFIX}plugin/${name}`;
export const authorOfBuiltinRole = (slug: string): string => `${OWN_PREFIX}${slug}`;

export const isPackageAuthor = (author: string): boolean => /^repo=.+\/role=./.test(author);

/** rhachet writes these hooks itself, and no package declares them. */
export const isRhachetsOwnAuthor = (author: string): boolean => author.startsWith('repo=.this/');

/** Any other `author` in a config is someone else's. */
export const isRoleAuthor = (author: unknown): author is string =>
  typeof author === 'string' && (isPackageAuthor(author) || author.startsWith(OWN_PREFIX));
