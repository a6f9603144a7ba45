import { setSecret } from '@actions/core';
import { messageOf } from '../domain/errors';
import { openRemote } from '../git/publish/openRemote';
import type { Remote } from '../git/publish/Remote';
import type { ReviewRun } from './ActionRun';

const credentialsOf = (token: string): string => Buffer.from(`x-access-token:${token}`).toString('base64');

/** Opens the repository on the server. With no token, only a public one can be read. */
export const openOrigin = ({
  inputs: { token, repository },
  trigger,
  checkout,
}: Pick<ReviewRun, 'inputs' | 'trigger' | 'checkout'>): Remote => {
  // The runner masks the token, but does not know this form of it.
  if (token) setSecret(credentialsOf(token));
  return openRemote({
    gitDir: checkout.gitDir,
    url: `${trigger.serverUrl}/${repository}`,
    authorization: token && `Basic ${credentialsOf(token)}`,
  });
};

/** Gives an error's message on one line, and without the token, which a proxy's error page may quote. */
export const withoutToken = (error: unknown, { inputs: { token } }: ReviewRun): string => {
  const message = messageOf(error).replace(/\s+/g, ' ');
  return token ? message.replaceAll(token, '***').replaceAll(credentialsOf(token), '***') : message;
};
