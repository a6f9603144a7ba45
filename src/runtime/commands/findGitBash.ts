import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Git for Windows puts only its `cmd` folder on the PATH, where a `bash` is more likely to be WSL's */
export const findGitBash = (env: NodeJS.ProcessEnv): string =>
  env.CLAUDE_CODE_GIT_BASH_PATH ||
  (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && existsSync(join(folder, 'git.exe')))
    .map((folder) => join(folder, '../bin/bash.exe'))
    .find((bash) => existsSync(bash)) ||
  join(env.ProgramFiles ?? '', 'Git/bin/bash.exe');
