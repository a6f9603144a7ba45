import { type Outcome, SETTINGS, TestProject } from '../harness/TestProject';

export const booting = (...commands: string[]): object => ({
  onBoot: commands.map((command) => ({ command, timeout: 'PT5S' })),
});

export const roleOf = (...commands: string[]): object => ({
  slug: 'team',
  hooks: { onBrain: booting(...commands) },
});

/** a project whose role `mechanic` declares the hook `old-hook`, until `bump` makes that `new-hook` */
export class HookedProject extends TestProject {
  constructor(settings: object = {}) {
    super();
    this.installProduct().useMechanic(booting('old-hook')).configure(settings);
    this.write(SETTINGS, { model: 'committed' }).write('notes.txt', 'one\n');
  }

  /** set up by `init`, and so synced, but not committed yet */
  init(): this {
    const { status, output } = this.cli('init', '--hooks');
    if (status !== 0) throw new Error(output);
    return this;
  }

  /** in the folder only */
  bump(): this {
    return this.installRoles('acme', { mechanic: booting('new-hook') }, '2.0.0').depend(
      'rhachet-roles-acme',
      '2.0.0',
    );
  }

  stage(...paths: string[]): this {
    this.git('add', ...paths);
    return this;
  }

  setModel(model: string): this {
    return this.write(SETTINGS, this.read(SETTINGS).replace(/"model": "\w+"/, `"model": "${model}"`));
  }

  /** a real commit, with its hooks */
  commit(...args: string[]): Outcome {
    return this.git('commit', '-qm', 'work', ...args);
  }

  committed(file: string = SETTINGS): string {
    return this.git('show', `HEAD:${file}`).stdout;
  }

  status(): string {
    return this.git('status', '--porcelain').stdout;
  }
}

export const hookedProject = (settings?: object): HookedProject =>
  new HookedProject(settings).init().commitAll();

/** with the bump staged, so that the next commit has drift */
export const bumpedProject = (settings?: object): HookedProject =>
  hookedProject(settings).bump().stage('package.json');

export const expectFixed = (project: HookedProject, outcome: Outcome, status = ''): void => {
  expect(outcome).toMatchObject({ status: 0 });
  expect(project.committed()).toContain('new-hook');
  expect(project.committed()).not.toContain('old-hook');
  expect(project.status()).toBe(status);
};
