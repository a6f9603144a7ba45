import { basename } from 'node:path';
import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/groupBy';
import { editJson, type JsonEdit } from '../../domain/json/editJson';
import { parseJsonDocument } from '../../domain/json/JsonDocument';
import type { Role } from '../../domain/Role';
import type { FileChange } from '../../domain/Snapshot';

export const asDeclaration = ({ command, timeout, filter }: DeclaredCommand): object => ({
  command,
  timeout: `PT${timeout}S`,
  filter,
});

/** adds hooks to a JSON role file, or makes one whose slug is its name */
export const planRoleFile = (input: {
  path: string;
  before: string | null;
  hooks: DeclaredCommand[];
}): FileChange => {
  const { path, before } = input;
  const document = parseJsonDocument({ file: path, text: before });
  const role = document.value as Partial<Role>;
  const edits: JsonEdit[] = role.slug
    ? []
    : [{ set: ['slug'], value: basename(path).split('.')[0]?.replace(/\s/g, '-') || 'team' }];
  for (const [event, hooks] of groupBy(input.hooks, (hook) => hook.event)) {
    const list = ['hooks', 'onBrain', event];
    const values = hooks.map(asDeclaration);
    edits.push(
      ...(role.hooks?.onBrain?.[event]
        ? values.map((value) => ({ append: list, value }))
        : [{ set: list, value: values }]),
    );
  }
  return { path, before, after: editJson({ document, edits }) };
};
