import { posix } from 'node:path';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { DoubtError, messageOf } from '../../domain/errors';

const PNPM_FILE = 'pnpm-workspace.yaml';

const readPnpmPatterns = (text: string): unknown => {
  try {
    return parse(text)?.packages;
  } catch (error) {
    throw new DoubtError(messageOf(error).split('\n')[0] as string, {
      file: PNPM_FILE,
      mend: 'correct that line',
    });
  }
};

/** the folders of a monorepo's packages, relative to its root */
export const listWorkspaces = async (input: {
  root: string;
  workspaces: unknown;
  pnpmText: string | null;
}): Promise<string[]> => {
  const declared = [
    input.workspaces,
    (input.workspaces as { packages?: unknown })?.packages,
    readPnpmPatterns(input.pnpmText ?? ''),
  ];
  const patterns = declared.flat().filter((pattern) => typeof pattern === 'string');
  const manifests = await glob(
    patterns.map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`),
    { cwd: input.root, ignore: ['**/node_modules/**'] },
  );
  return manifests
    .map((manifest) => posix.dirname(manifest))
    .filter((folder) => folder !== '.')
    .sort();
};
