import { registry } from '../adapters/registry';
import { InputError } from '../domain/errors';
import { isNewerFormat, LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import type { Snapshot } from '../domain/Snapshot';
import type { Configs } from '../project/readConfigs';
import { openInstall, verifyInstall } from '../roles/install/verifyInstall';
import { findManifestWithRuntime, type Manifest } from '../roles/readManifest';
import { launcherOf } from '../support/launcher';
import { findPackageFolder } from '../support/paths';
import { installedDigestOf, isIntact, partsFor, runningBuild } from './runtimeBuild';

/** The runtime of another build than the running one, which the project keeps until someone upgrades it. */
export interface OtherRuntime {
  /** The format of the lock file that it reads. */
  format: number;
  /** The project depends on the package, so only an upgrade of the package replaces the runtime. */
  isPinned: boolean;
}

/** Finds whose runtime the project has. It gives nothing where that is, or should become, the running build's. */
export const findOtherRuntime = async (input: {
  snapshot: Snapshot;
  manifest: Manifest | null;
  configs: Configs;
}): Promise<OtherRuntime | undefined> => {
  const { snapshot, configs } = input;
  const { files } = configs;
  const { format, runtime, hooks, document } = configs.lock();
  if (isNewerFormat(document.value)) return undefined;
  const manifest = await findManifestWithRuntime(input);
  const installed = manifest && findPackageFolder({ name: 'rhachet-hooks', from: snapshot.root });
  const callers = registry.list().filter(configs.callsRuntime);
  const isFolderIntact = (): boolean => {
    const parts = partsFor(hooks, callers);
    return Boolean(runtime && isIntact({ files, digest: runtime.digest, parts }));
  };

  if (!installed) {
    if (!format || runtime?.digest === runningBuild().digest) return undefined;
    // A lock file that names no runtime leaves its hooks to the package, so it needs that dependency.
    return (runtime ? isFolderIntact() : manifest) ? { format, isPinned: Boolean(manifest) } : undefined;
  }

  const digest = installedDigestOf(installed);
  const isLocked = format ? digest === (runtime?.digest ?? null) : callers.length === 0;
  const dependency = manifest.dependencies.find(({ name }) => name === 'rhachet-hooks');
  // After a pull or a change of branch without an install, the wrong version would commit its runtime.
  if (dependency && !isLocked)
    await verifyInstall({ install: await openInstall({ snapshot }), manifest, dependency });
  if (digest === runningBuild().digest) return undefined;
  if (!isLocked || (runtime && !isFolderIntact()))
    throw new InputError(
      `${RUNTIME_FOLDER} is not the runtime of the installed rhachet-hooks, and only that version can write it`,
      { file: LOCK_FILE, fix: `run \`${launcherOf(true)} sync\`` },
    );
  // With no lock file to tell, it is taken for the oldest format that such a package can have.
  return { format: format ?? (digest ? 2 : 1), isPinned: true };
};
