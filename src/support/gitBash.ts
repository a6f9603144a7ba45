import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const NO_GIT_BASH = 'Git Bash was not found';
export const GIT_BASH_FIX = 'install Git for Windows, or name its bash.exe in CLAUDE_CODE_GIT_BASH_PATH';

/**
 * Finds Git Bash, which runs hook commands on Windows. A `bash` on the PATH is more likely to be WSL's. `env`
 * must be `process.env` itself: a copy no longer ignores case, and Windows spells the key `Path`.
 */
export const findGitBash = (env: NodeJS.ProcessEnv = process.env): string | undefined => {
  if (env.CLAUDE_CODE_GIT_BASH_PATH) return env.CLAUDE_CODE_GIT_BASH_PATH;
  const installs = [
    // git.exe is in cmd, in mingw64/bin, or in mingw64/libexec/git-core.
    ...(env.PATH ?? '')
      .split(delimiter)
      .filter((folder) => folder && existsSync(join(folder, 'git.exe')))
      .flatMap((folder) => ['..', '../..', '../../..'].map((up) => join(folder, up))),
    // Scoop sets this, and puts only a shim on the PATH.
    env.GIT_INSTALL_ROOT,
    env.ProgramFiles && join(env.ProgramFiles, 'Git'),
  ];
  return installs.flatMap((folder) => (folder ? join(folder, 'bin/bash.exe') : [])).find(existsSync);
};
