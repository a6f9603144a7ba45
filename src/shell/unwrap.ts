import { readArgs } from './readArgs';
import { UNKNOWN_FOLDER } from './Scope';
import { type InnerCommand, type ProgramCall, UNKNOWN } from './Trace';

interface Wrapper {
  /** options that take a value */
  valued?: string;
  /** operands before the command, such as a host or a duration */
  skip?: number;
  /** options that name the folder to run in */
  chdir?: string;
  /** options whose value is a script */
  script?: string;
  /** options under which nothing is run */
  inert?: string;
  /** the command's words are joined and handed to a shell */
  joins?: boolean;
  /** the folder that it starts in, inside a container or on another machine */
  startsIn?: string;
}

const SUDO: Wrapper = {
  valued: 'u g h p C D R T U r t user group host prompt chdir chroot',
  chdir: 'D chdir',
  inert: 'l e',
};
const SU: Wrapper = { valued: 'c s g G u command shell group user', script: 'c command' };
const TIMEOUT: Wrapper = { valued: 'k s kill-after signal', skip: 1 };
const NPX: Wrapper = { valued: 'p c w package call workspace', script: 'c call' };
const CONTAINER: Wrapper = {
  valued:
    'e u w v p l h m c n env env-file user workdir volume volumes-from publish label hostname memory name net network mount platform entrypoint index cpus device link add-host cap-add pull pid container namespace context',
  skip: 1,
  chdir: 'w workdir',
  startsIn: UNKNOWN_FOLDER,
};

/** by the words that start them */
const WRAPPERS = new Map<string, Wrapper>([
  ...'builtin nohup setsid busybox toybox unbuffer caffeinate chronic noglob nocorrect fakeroot eatmydata proxychains torsocks cross-env winpty'
    .split(' ')
    .map((name): [string, Wrapper] => [name, {}]),
  ...'bundle exec,poetry run,uv run,pipenv run,pnpm exec,pnpm dlx,yarn exec,yarn dlx,npm exec,op run,doppler run,dotenvx run,railway run,heroku run'
    .split(',')
    .map((name): [string, Wrapper] => [name, NPX]),
  ...Object.entries({
    sudo: SUDO,
    doas: SUDO,
    pkexec: SUDO,
    run0: SUDO,
    su: { ...SU, skip: 1 },
    runuser: SU,
    gosu: { skip: 1 },
    env: { valued: 'u C S P unset chdir split-string', chdir: 'C chdir', script: 'S split-string' },
    dotenv: { valued: 'e v' },
    command: { inert: 'v V' },
    exec: { valued: 'a' },
    time: { valued: 'f o format output' },
    timeout: TIMEOUT,
    gtimeout: TIMEOUT,
    nice: { valued: 'n adjustment' },
    ionice: { valued: 'c n class classdata' },
    stdbuf: { valued: 'i o e' },
    strace: { valued: 'e o p s' },
    taskset: { skip: 1 },
    chrt: { skip: 1 },
    chroot: { skip: 1 },
    unshare: {},
    nsenter: { valued: 't target' },
    'systemd-run': { valued: 'p u unit property' },
    flock: { valued: 'w E c timeout command', skip: 1, script: 'c command' },
    script: { valued: 'c command', skip: 1, script: 'c command' },
    screen: { valued: 'S' },
    watch: { valued: 'n interval', joins: true },
    wsl: { valued: 'd u distribution user' },
    npx: NPX,
    bunx: NPX,
    'nix-shell': { valued: 'run command', script: 'run command' },
    'direnv exec': { skip: 1 },
    'aws-vault exec': { skip: 1 },
    'tmux new': { valued: 's n c', joins: true },
    'tmux new-session': { valued: 's n c', joins: true },
    'tmux send-keys': { valued: 't', joins: true },
    sshpass: { valued: 'p f d' },
    ssh: {
      valued: 'b c D E e F I i J L l m O o p R S W w',
      skip: 1,
      joins: true,
      startsIn: `/home/${UNKNOWN}`,
    },
    'container exec': CONTAINER,
    'container run': CONTAINER,
  }),
]);

const CONTAINER_TOOL = /^(?:(?:docker|podman)(?:-compose)?|nerdctl|kubectl|oc|lxc)$/;

// these run a dependency's program by its name alone, but their own `rm` and `install` are no such thing
const PACKAGE_MANAGER = /^(?:pnpm|yarn|bun)$/;
const DEPENDENCY = /^(?:rimraf|prisma|wrangler|supabase|turso|dotenv|cross-env)$/;

const findWrapper = ({ name, args }: ProgramCall): [Wrapper | undefined, string[]] => {
  if (CONTAINER_TOOL.test(name)) {
    const verb = args.findIndex((arg) => arg === 'exec' || arg === 'run');
    return [WRAPPERS.get(`container ${args[verb]}`), args.slice(verb + 1)];
  }
  if (PACKAGE_MANAGER.test(name) && DEPENDENCY.test(args[0] ?? '')) return [{}, args];
  const withVerb = WRAPPERS.get(`${name} ${args[0]}`);
  return withVerb ? [withVerb, args.slice(1)] : [WRAPPERS.get(name), args];
};

/** .what = the command that a wrapper such as sudo, timeout, ssh or docker exec runs */
export const unwrap = (run: ProgramCall): InnerCommand[] => {
  const [wrapper, args] = findWrapper(run);
  if (!wrapper) return [];
  const { valued, skip = 0, chdir = '', script = '', inert = '', joins, startsIn } = wrapper;

  // options may stand on both sides of a skipped operand
  const before = readArgs(
    args.filter((arg, at) => at > 0 || arg !== '-'),
    valued,
    { stopAtOperand: true },
  );
  const after = readArgs(before.operands.slice(skip), valued, { stopAtOperand: true });
  if (before.has(inert)) return [];
  const optionOf = (names: string): string | undefined =>
    before.valuesOf(names)[0] ?? after.valuesOf(names)[0];

  const start = after.operands.findIndex((word) => !/^\w+=/.test(word));
  const words = start < 0 ? [] : after.operands.slice(start);
  const variables = after.operands
    .slice(0, Math.max(0, start))
    .map((word): [string, string] => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)]);
  const cwd = optionOf(chdir) ?? startsIn;

  const given = optionOf(script);
  if (given) return [{ code: [given, ...words].join(' '), cwd, variables }];
  if (words.length > 0)
    return [
      {
        code: joins ? words.join(' ') : words,
        cwd,
        variables,
        isSameShell: /^(?:builtin|command)$/.test(run.name),
      },
    ];
  // with no command, these start a shell on their input
  return /^(?:ssh|su|sudo|chroot)$/.test(run.name) ? [{ code: ['sh'], cwd }] : [];
};
