import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { openInstall, verifyInstall } from '../roles/install/verifyInstall';
import { findManifestWithRuntime, type Manifest } from '../roles/readManifest';
import { findPackageFolder } from '../support/paths';
import type { Configs } from './readConfigs';

/** what a release says of its runtime */
export interface RuntimeManifest {
  version: string;
  /** the files of each part: `core`, `handlers`, `if`, each built-in role and each agent */
  parts: Record<string, string[]>;
  /** the SHA-256 of each file */
  files: Record<string, string>;
}

/** one build's dist/runtime */
export interface RuntimeBuild {
  manifest: RuntimeManifest;
  digest: string;
  read(name: string): string;
}

/** whose runtime a project should have */
export interface RuntimeChoice {
  /** the installed package's, else the running one's */
  build(): RuntimeBuild;
  /** the project must have that very build; otherwise any that matches its digest will do */
  isPinned: boolean;
  /** the project's package knows only format 1, so all that calls the runtime is its affair */
  isFormat1: boolean;
}

const openBuild = (folder: string): RuntimeBuild => {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  return { manifest: JSON.parse(read('manifest')), digest: read('digest'), read };
};

export const runningBuild = once(() => openBuild(join(__dirname, 'runtime')));

export const chooseRuntime = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
  configs: Configs;
}): Promise<RuntimeChoice> => {
  const { snapshot, configs } = input;
  const manifest = await findManifestWithRuntime(input);
  const installed = manifest && findPackageFolder({ name: 'rhachet-hooks', from: snapshot.root });
  const lock = configs.lock();
  // with no install to tell, the lock's format is the package's
  if (!installed)
    return { build: runningBuild, isPinned: false, isFormat1: Boolean(manifest) && lock.format === 1 };

  const folder = join(installed, 'dist/runtime');
  const isFormat1 = !existsSync(folder);
  const build = once(() => openBuild(folder));
  const dependency = manifest.dependencies.find(({ name }) => name === 'rhachet-hooks');
  // after a pull without an install, the old package would put an old runtime back
  if (dependency && lock.runtime && (isFormat1 || lock.runtime.digest !== build().digest))
    await verifyInstall({ install: await openInstall({ snapshot }), manifest, dependency });
  return { build, isPinned: true, isFormat1 };
};
