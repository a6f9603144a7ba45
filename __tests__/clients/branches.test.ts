import { TestProject } from '../harness/TestProject';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// An agent keeps the entries that it read at its start, and they then call a runtime that is gone.
inAgents(
  'it goes to a branch from before the set-up, works there, and is guarded when it is back',
  {},
  (brain) => {
    const project = new TestProject().commitAll();
    project.git('branch', 'old');
    project.cli('init', '--roles', 'guard', 'auditor', '--hooks', 'claudecode', brain);
    project.commitAll();
    const commands = [
      // A refusal would end Cline's run.
      ...(brain === 'cline' ? [] : ['echo A=1 > .env']),
      // Qwen Code writes into its settings as it starts, which would stop the checkout.
      'git stash -q; git checkout -q old',
      'test -e .rhachet-hooks/run || touch worked',
      'git checkout -q -',
      // Droid drops the hooks of a file that has gone, and reads it again only at its next start.
      ...(brain === 'droid' ? [] : ['echo A=1 > .env']),
    ];
    const steps = commands.map((command) => ({ do: 'shell' as const, command }));
    const { stepsLeft } = playAgent({ brain, project, script: { steps } });
    expect(stepsLeft).toBe(0);
    expect(['worked', '.rhachet-hooks/run', '.env'].filter((file) => project.has(file))).toEqual([
      'worked',
      '.rhachet-hooks/run',
    ]);
  },
);
