import type { Notice } from '../../domain/Finding';
import { formatJsonPath, type JsonDocument, type JsonPath } from '../../domain/json/JsonDocument';
import { valueAt } from './table/readHookTable';

/** a notice where one of an agent's settings switches off all of its hooks */
export const noticeIfSwitchedOff = (input: {
  document: JsonDocument;
  path?: JsonPath;
  offAt?: boolean;
}): Notice[] => {
  const { document, path = ['disableAllHooks'], offAt = true } = input;
  if (valueAt(document, path) !== offAt) return [];
  const message = `${formatJsonPath(path)} is ${offAt}, so no hook runs in this agent`;
  return [{ kind: 'config', message, file: document.file, line: document.lineOf(path) }];
};
