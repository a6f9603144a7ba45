import { RUNTIME_AUTHOR } from '../../domain/author';
import type { Finding } from '../../domain/Finding';

/** what tells a finding's hook from others; the entries that call the runtime differ only in their event */
export const subjectOf = ({ author, event, command }: Finding): string | null =>
  author === RUNTIME_AUTHOR ? event : command;
