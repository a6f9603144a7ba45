import { type DeclaredHook, isCommand, isMeantFor } from '../../domain/DeclaredRole';
import { dependsOnFolder } from '../../shell/dependsOnFolder';

/** Planning cannot wait for the shell parser to load, so its caller asks this beforehand. */
export const needsAnchor = async (
  hooks: DeclaredHook[],
  bound: { id: string; aliases: string[] }[],
): Promise<boolean> => {
  const claude = bound.find(({ id }) => id === 'claudecode');
  return claude ? dependsOnFolder(hooks.filter(isCommand).filter((hook) => isMeantFor(hook, claude))) : false;
};
