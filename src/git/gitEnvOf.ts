// pathspec magic is spelled out in each call, and a switch that a hook inherits must not change what it means
const PLAIN_PATHSPECS = {
  GIT_LITERAL_PATHSPECS: '0',
  GIT_GLOB_PATHSPECS: '0',
  GIT_NOGLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
};

/** this process's variables, and a call's own on top */
export const gitEnvOf = (own?: Record<string, string>): NodeJS.ProcessEnv => ({
  ...process.env,
  ...PLAIN_PATHSPECS,
  ...own,
});
