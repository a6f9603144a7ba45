import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newFolder, type TestProject } from '../../harness/TestProject';
import type { AgentScript } from './AgentScript';
import { folderOf, type PinnedAgent } from './pinnedAgents';
import { DRIVE, ISOLATION, PATH } from './playAgent';

// a question is about a harmful command, so the agent finds no program but these
const PROGRAMS = 'node git sh bash env cat rm ps pgrep';
const PATIENCE_MS = 60_000;

/** a real agent's terminal UI, 120 columns wide, in tmux and in playAgent's isolation; no trust is granted */
export class AgentUi {
  private readonly out = newFolder('ui-');

  constructor({ brain, project, script }: { brain: PinnedAgent; project: TestProject; script: AgentScript }) {
    const [bin, job] = [join(this.out, 'bin'), join(this.out, 'job.json')];
    mkdirSync(bin);
    const found = execFileSync('bash', ['-c', `type -P ${PROGRAMS}`], { env: { PATH }, encoding: 'utf8' });
    for (const program of found.trim().split('\n')) symlinkSync(program, join(bin, basename(program)));

    const env = { ...script.env, PATH: bin, TERM: 'xterm-256color' };
    const inUi = { args: [], ...script, env, trust: false, timeoutSeconds: 300 };
    const { out } = this;
    writeFileSync(
      job,
      JSON.stringify({
        brain,
        installed: folderOf(brain, script.version),
        repo: project.dir,
        script: inUi,
        out,
        isInUi: true,
      }),
    );
    const drive = ['unshare', ...ISOLATION, process.execPath, DRIVE, job];
    this.tmux('new-session', '-d', '-x', '120', '-y', '200', ...drive, ';', 'set', 'remain-on-exit', 'on');
  }

  private tmux(...args: string[]): string {
    return execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(this.out, 'tmux.sock'), ...args], {
      env: { PATH, LANG: 'C.UTF-8' },
      encoding: 'utf8',
    });
  }

  /**
   * .what = the screen as one line, without frames, so that a wrapped sentence reads whole and a cut one does not
   * .note = `SHOW_SCREENS=1` prints it as a person sees it
   */
  async waitFor(text: RegExp): Promise<string> {
    for (const start = Date.now(); ; await sleep(250)) {
      const screen = this.tmux('capture-pane', '-p');
      const words = screen.replace(/[\s\u2500-\u259f]+/g, ' ');
      if (text.test(words)) {
        if (process.env.SHOW_SCREENS) process.stderr.write(`${screen.replace(/\n{3,}/g, '\n\n')}\n`);
        return words;
      }
      if (Date.now() - start > PATIENCE_MS) throw new Error(`never saw ${text} in:\n${screen.trim()}`);
    }
  }

  /** by tmux's names, such as Enter and Down; the UIs drop a key, or take it for a paste, if it comes at once */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await sleep(1000);
      this.tmux('send-keys', key);
    }
  }

  /** ending `unshare` ends its namespace, and so all that the agent started */
  close(): void {
    const [isDead, pid] = this.tmux('display', '-p', '#{pane_dead} #{pane_pid}').split(' ').map(Number);
    if (!isDead && pid) process.kill(pid, 'SIGKILL');
    this.tmux('kill-session');
  }
}
