import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, cli, git, newFolder, write } from '../project.mjs';

const commitAll = (cwd) => {
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'work', '--no-verify', '--allow-empty');
};

const newRepository = () => {
  const cwd = newFolder();
  git(cwd, 'init', '-q', '-b', 'main');
  commitAll(cwd);
  return cwd;
};

/** Writes a plugin of three hooks, beside some other files. */
const writePlugin = (source, { version, files }) => {
  const hooks = [0, 1, 2].map((index) => {
    write(source, `gate/hooks/${index}.sh`, `echo "hook ${index} of version ${version}"\n`);
    return { type: 'command', command: `sh "\${CLAUDE_PLUGIN_ROOT}"/hooks/${index}.sh` };
  });
  write(source, 'gate/.claude-plugin/plugin.json', { name: 'gate' });
  write(source, 'gate/hooks/hooks.json', { hooks: { SessionStart: [{ hooks }] } });
  for (let index = 0; index < files; index += 1) write(source, `gate/notes/${index}.md`, `note ${index}\n`);
  commitAll(source);
};

/** Each run starts from the project's last commit, with no cache. */
const resetting = (cwd) => () => {
  git(cwd, 'reset', '-q', '--hard');
  git(cwd, 'clean', '-qfd');
  rmSync(join(cwd, '.git/rhachet-hooks'), { recursive: true, force: true });
};

const casesOf = (files, more) => {
  const [source, empty, behind, current] = [1, 2, 3, 4].map(newRepository);
  const add = ['add', `file://${source}//gate`, '--hooks', 'claudecode', 'codex'];
  for (const [version, cwd] of [behind, current].entries()) {
    writePlugin(source, { version, files });
    cli(cwd, ...add);
    commitAll(cwd);
  }
  const of = `a plugin of ${files} files`;
  return [
    { name: `add ${of}`, cwd: empty, args: [CLI, ...add], prints: '3 hooks', before: resetting(empty) },
    {
      name: `update ${of}`,
      cwd: behind,
      args: [CLI, 'update'],
      prints: '3 hooks',
      before: resetting(behind),
    },
    { name: `update ${of}, current`, cwd: current, args: [CLI, 'update'], prints: 'nothing to update' },
  ].map((item) => ({ ...item, ...more }));
};

export default () => ({ cases: [...casesOf(20), ...casesOf(1000, { rounds: 3 })] });
