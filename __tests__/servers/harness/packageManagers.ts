import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, newFolder, type Outcome, TestProject } from '../../harness/TestProject';
import { type Gitea, REGISTRY } from './Gitea';

export const toolPath = (name: string, path: string): string =>
  join(process.env.SERVER_TOOLS_DIR ?? '', name, 'node_modules', path);

// pnpm and bun link their binaries in install scripts, which are not run
export const MANAGERS = {
  npm10: { bin: 'npm', path: toolPath('npm10', 'npm/bin/npm-cli.js') },
  npm12: { bin: 'npm', path: toolPath('npm12', 'npm/bin/npm-cli.js') },
  pnpm: { bin: 'pnpm', path: toolPath('pnpm', `@pnpm/exe.linux-${process.arch}/pnpm`) },
  yarn1: { bin: 'yarn', path: toolPath('yarn1', '.bin/yarn') },
  yarn4: { bin: 'yarn', path: toolPath('yarn4', '.bin/yarn') },
  bun: {
    bin: 'bun',
    path: toolPath('bun', `@oven/bun-linux-${process.arch.replace('arm64', 'aarch64')}/bin/bun`),
  },
};

export type Manager = keyof typeof MANAGERS;

/** a fresh HOME in which every package manager knows only Gitea's registry, and takes a version that is seconds old */
export const registryEnv = (token?: string): Record<string, string> => {
  const HOME = newFolder('home-');
  const login = token ? `${REGISTRY.replace('http:', '')}:_authToken=${token}\n` : '';
  writeFileSync(
    join(HOME, '.npmrc'),
    `registry=${REGISTRY}\naudit=false\nfund=false\nupdate-notifier=false\n${login}`,
  );
  writeFileSync(join(HOME, '.yarnrc'), `registry "${REGISTRY}"\ndisable-self-update-check true\n`);
  const yarn = {
    npmRegistryServer: REGISTRY,
    unsafeHttpWhitelist: ['127.0.0.1'],
    npmMinimalAgeGate: 0,
    enableTelemetry: false,
  };
  writeFileSync(join(HOME, '.yarnrc.yml'), JSON.stringify(yarn));
  return {
    ...CLEAN_ENV,
    HOME,
    npm_config_registry: REGISTRY,
    pnpm_config_minimum_release_age: '0',
    pnpm_config_update_notifier: 'false',
    DO_NOT_TRACK: '1',
  };
};

export const expectSuccess = (outcome: Outcome): void => {
  if (outcome.status !== 0) throw new Error(`exit ${outcome.status}: ${outcome.output}`);
};

/** a project that has added these development dependencies with that package manager */
export const installWith = (manager: Manager, names: string[]): TestProject => {
  const project = new TestProject().write('.gitignore', 'node_modules\n.yarn\n');
  if (manager === 'yarn4') project.write('.yarnrc.yml', 'nodeLinker: node-modules\n');
  // for a bare name pnpm asks for `<name>/latest`, which Gitea does not serve
  const specs = names.map((name) => (manager === 'pnpm' ? `${name}@>=0` : name));
  expectSuccess(project.run(MANAGERS[manager].path, ['add', '-D', ...specs], { env: registryEnv() }));
  return project;
};

/** Publishes rhachet-roles-acme, whose role `mechanic` runs these commands at boot. `script` is the text of its boot.sh. */
export const publishRole = (
  input: { version: string; commands: string[]; script?: string },
  gitea: Gitea,
): void => {
  const onBoot = input.commands.map((command) => ({ command, timeout: 'PT5S' }));
  const registry = { slug: 'acme', roles: [{ slug: 'mechanic', hooks: { onBrain: { onBoot } } }] };
  const role = new TestProject({ name: 'rhachet-roles-acme', version: input.version, private: false });
  role.write('index.js', `exports.getRoleRegistry = () => (${JSON.stringify(registry)});\n`);
  if (input.script) role.write('boot.sh', input.script, 0o755);
  expectSuccess(role.run(MANAGERS.npm12.path, ['publish'], { env: registryEnv(gitea.tokens.acme) }));
};
