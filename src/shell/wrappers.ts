import { type Args, readArgs } from './readArgs';

/** A program that starts another one. Lists of options are written as `readArgs` takes them. */
export interface Wrapper {
  /** These options take a value. */
  valued?: string;
  /** This many operands, such as a host or a duration, come before the command. */
  skip?: number;
  /** These options name the folder to run in. */
  chdir?: string;
  /** The value of these options is a script. */
  script?: string;
  /** Nothing is run under these options. */
  inert?: string;
  /** The command's words are joined and handed to a shell. */
  joins?: boolean;
  /** The command runs in a container or on another machine: in the user's home, or in an unknown folder. */
  remote?: 'home' | 'unknown';
  /** The skipped operand is an image, which may start the tool that it is named for. */
  isImage?: boolean;
  /** Claude Code's permission rules see through it. */
  isSeenByRules?: boolean;
  /** In a hook it surely starts its command, which it finds on the PATH or first among the project's packages. */
  finds?: 'path' | 'packages';
  /** That stays sure under these options only. */
  harmless?: RegExp;
}

const BARE: Wrapper = { isSeenByRules: true, finds: 'path' };
const PACKAGES: Wrapper = {
  finds: 'packages',
  harmless: /^-[ysq]$|^--(yes|no|no-install|silent|quiet|bun)$/,
};
const SUDO: Wrapper = {
  valued: 'u g h p C D R T U r t user group host prompt chdir chroot',
  chdir: 'D chdir',
  inert: 'l e',
};
const SU: Wrapper = { valued: 'c s g G u command shell group user', script: 'c command' };
const TIMEOUT: Wrapper = { valued: 'k s kill-after signal', skip: 1 };
const NPX: Wrapper = { valued: 'p c w package call workspace from with project env-file', script: 'c call' };
const RUN: Wrapper = {
  valued:
    'p c n e f a s r project config name env env-file environment service app remote with group extra python directory',
};
const REMOTE: Wrapper = { ...RUN, joins: true, remote: 'unknown' };
const CONTAINER: Wrapper = {
  valued:
    'e u w v p l h m c n env env-file user workdir volume volumes-from publish label hostname memory name net network mount platform entrypoint index cpus device link add-host cap-add pull pid container namespace context',
  skip: 1,
  chdir: 'w workdir',
  remote: 'unknown',
};

const each = (names: string, wrapper: Wrapper): [string, Wrapper][] =>
  names.split(/,\s*/).map((name) => [name, wrapper]);

/** Each wrapper stands under the one or two words that start it. */
export const WRAPPERS = new Map<string, Wrapper>([
  ...each(
    `setsid, busybox, toybox, unbuffer, caffeinate, chronic, nocorrect, fakeroot, eatmydata, proxychains,
    torsocks, cross-env, winpty, shx, corepack, spring, unshare`,
    {},
  ),
  ...each('builtin, noglob', { isSeenByRules: true }),
  ...each('pnpx, uvx, npm exec, npm x, yarn exec, yarn dlx, bun x, pipx run', NPX),
  ...each('npx, bunx, pnpm exec, pnpm dlx', { ...NPX, ...PACKAGES }),
  ...each('bundle exec, poetry run, pipenv run', { ...RUN, ...PACKAGES }),
  ...each(
    `composer exec, mise exec, asdf exec, rbenv exec, pdm run, hatch run, rye run, pixi run, conda run,
    devbox run, op run, doppler run, dotenvx run, infisical run, railway run, foreman run, go run, go tool`,
    RUN,
  ),
  ...each('heroku run, railway ssh, ddev exec, sail exec, sail, lando, ddev', REMOTE),
  ...each('doas, pkexec, run0', SUDO),
  ...each('gosu, taskset, chrt, chroot, repeat, direnv exec, aws-vault exec', { skip: 1 }),
  ...Object.entries<Wrapper>({
    pnpm: PACKAGES,
    'uv run': {
      valued: 'p with python project directory extra group env-file',
      finds: 'packages',
      harmless:
        /^-[qsp]$|^--(quiet|script|frozen|locked|offline|isolated|active|no-.+|with|python|project|extra|group)$/,
    },
    xargs: {
      ...BARE,
      valued: 'I J n P L s d E a j max-args max-procs delimiter arg-file jobs',
      harmless: /^-[r0In]$/,
    },
    nohup: BARE,
    sudo: { ...SUDO, isSeenByRules: true },
    su: { ...SU, skip: 1 },
    runuser: SU,
    env: { ...BARE, valued: 'u C S P unset chdir split-string', chdir: 'C chdir', script: 'S split-string' },
    dotenv: { valued: 'e v c f' },
    command: { ...BARE, inert: 'v V' },
    exec: { ...BARE, valued: 'a' },
    time: { valued: 'f o format output', isSeenByRules: true },
    timeout: { ...BARE, ...TIMEOUT },
    gtimeout: TIMEOUT,
    nice: { ...BARE, valued: 'n adjustment' },
    ionice: { valued: 'c n class classdata' },
    stdbuf: { valued: 'i o e', isSeenByRules: true },
    strace: { valued: 'e o p s' },
    nsenter: { valued: 't target' },
    'systemd-run': { valued: 'p u unit property' },
    flock: { valued: 'w E c timeout command', skip: 1, script: 'c command' },
    script: { valued: 'c command', skip: 1, script: 'c command' },
    screen: { valued: 'S' },
    watch: { valued: 'n interval', joins: true },
    wsl: { valued: 'd u distribution user' },
    'env-cmd': { valued: 'f e file environments' },
    'fly ssh': { valued: 'a C app command', skip: 1, script: 'C command', remote: 'unknown' },
    'vagrant ssh': { valued: 'c command', script: 'c command', remote: 'home' },
    'gcloud compute': { valued: 'command zone project', skip: 2, script: 'command', remote: 'home' },
    ansible: {
      valued: 'a m i u l e f args module-name inventory user limit',
      skip: 1,
      script: 'a args',
      inert: 'C check',
      remote: 'home',
    },
    'nix-shell': { valued: 'run command', script: 'run command' },
    'tmux new': { valued: 's n c', joins: true },
    'tmux new-session': { valued: 's n c', joins: true },
    'tmux send-keys': { valued: 't', joins: true },
    sshpass: { valued: 'p f d' },
    ssh: {
      valued: 'b c D E e F I i J L l m O o p R S W w',
      skip: 1,
      joins: true,
      remote: 'home',
    },
    'container exec': CONTAINER,
    'container run': { ...CONTAINER, isImage: true },
  }),
]);

/** .what = Reads a wrapper's own options. Its command is among the operands. */
export const readWrapperArgs = ({ valued }: Wrapper, args: string[]): Args =>
  // A lone dash, as in `env -` and `su -`, is an option.
  readArgs(args.slice(args[0] === '-' ? 1 : 0), valued, { stopAtOperand: true });
