import { type Json, SETTINGS, TestProject } from './TestProject';

export const MECHANIC = 'repo=acme/role=mechanic';
export const ANCHORED = { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' };

export const declare = (command: string, what?: string, when?: string): object => ({
  command,
  timeout: 'PT5S',
  ...(what && { filter: { what, when } }),
});

/** an entry as the role `mechanic` owns it */
export const owned = (command: string, more: object = {}): object => ({
  type: 'command',
  command,
  timeout: 5,
  author: MECHANIC,
  ...more,
});

export const group = (matcher: string, ...hooks: object[]): object => ({ matcher, hooks });

/** a project whose role `mechanic` declares `onBrain`, with these hooks, or this text, in its settings */
export const projectWith = (onBrain: object, settings: object | string = {}): TestProject =>
  new TestProject()
    .useMechanic(onBrain)
    .write(SETTINGS, typeof settings === 'string' ? settings : { env: ANCHORED, hooks: settings });

export const syncedProject = (onBrain: object): TestProject => {
  const project = projectWith(onBrain, '{}\n');
  expect(project.cli('sync')).toMatchObject({ status: 0 });
  return project;
};

export const reportOf = (project: TestProject, ...flags: string[]): Json =>
  JSON.parse(project.cli('check', '--json', ...flags).stdout);

export const kindsOf = (project: TestProject, ...flags: string[]): string[] =>
  reportOf(project, ...flags).findings.map(({ kind }: Json) => kind);

/** each hook as `event matcher command` */
export const placesOf = (project: TestProject): string[] =>
  Object.entries<Json>(project.readJson(SETTINGS).hooks ?? {}).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks }: Json) =>
      hooks.map(({ command }: Json) => `${event} ${matcher} ${command}`),
    ),
  );

/** `check` and `sync` both exit 2, say each of the texts, show no stack trace, and write nothing */
export const expectError = (project: TestProject, texts: string[], ...flags: string[]): void => {
  project.commitAll();
  for (const command of ['check', 'sync']) {
    const { status, stderr } = project.cli(command, ...flags);
    for (const text of texts) expect(stderr).toContain(text);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(2);
  }
  expect(project.git('status', '--porcelain').stdout).toBe('');
};
