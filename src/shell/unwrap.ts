import { readPackageManager } from './packageScripts';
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
  /** the skipped operand is an image, which may start the tool that it is named for */
  isImage?: boolean;
}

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
const REMOTE: Wrapper = { ...RUN, joins: true, startsIn: UNKNOWN_FOLDER };
const CONTAINER: Wrapper = {
  valued:
    'e u w v p l h m c n env env-file user workdir volume volumes-from publish label hostname memory name net network mount platform entrypoint index cpus device link add-host cap-add pull pid container namespace context',
  skip: 1,
  chdir: 'w workdir',
  startsIn: UNKNOWN_FOLDER,
};

/** by the words that start them */
const WRAPPERS = new Map<string, Wrapper>([
  ...'builtin nohup setsid busybox toybox unbuffer caffeinate chronic noglob nocorrect fakeroot eatmydata proxychains torsocks cross-env winpty shx corepack spring'
    .split(' ')
    .map((name): [string, Wrapper] => [name, {}]),
  ...'npx,bunx,pnpx,uvx,npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x,pipx run'
    .split(',')
    .map((name): [string, Wrapper] => [name, NPX]),
  ...'bundle exec,composer exec,mise exec,asdf exec,rbenv exec,poetry run,uv run,pipenv run,pdm run,hatch run,rye run,pixi run,conda run,devbox run,op run,doppler run,dotenvx run,infisical run,railway run,foreman run,go run,go tool'
    .split(',')
    .map((name): [string, Wrapper] => [name, RUN]),
  ...'heroku run,ddev exec,sail exec'.split(',').map((name): [string, Wrapper] => [name, REMOTE]),
  ...Object.entries({
    sudo: SUDO,
    doas: SUDO,
    pkexec: SUDO,
    run0: SUDO,
    su: { ...SU, skip: 1 },
    runuser: SU,
    gosu: { skip: 1 },
    env: { valued: 'u C S P unset chdir split-string', chdir: 'C chdir', script: 'S split-string' },
    dotenv: { valued: 'e v c f' },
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
    'env-cmd': { valued: 'f e file environments' },
    sail: REMOTE,
    lando: REMOTE,
    ddev: REMOTE,
    'fly ssh': { valued: 'a C app command', skip: 1, script: 'C command', startsIn: UNKNOWN_FOLDER },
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
    'container run': { ...CONTAINER, isImage: true },
  }),
]);

const CONTAINER_TOOL = /^(?:(?:docker|podman)(?:-compose)?|nerdctl|kubectl|oc|lxc)$/;

const findWrapper = (run: ProgramCall): [Wrapper | undefined, string[]] => {
  const { name, args } = run;
  if (CONTAINER_TOOL.test(name)) {
    const verb = args.findIndex((arg) => arg === 'exec' || arg === 'run');
    return [WRAPPERS.get(`container ${args[verb]}`), args.slice(verb + 1)];
  }
  const manager = readPackageManager(run);
  if (manager) {
    const withVerb = WRAPPERS.get(`${name} ${manager.words[0]}`);
    return withVerb
      ? [withVerb, manager.words.slice(1)]
      : [manager.runsDependency ? {} : undefined, manager.rest];
  }
  const withVerb = WRAPPERS.get(`${name} ${args[0]}`);
  return withVerb ? [withVerb, args.slice(1)] : [WRAPPERS.get(name), args];
};

/** .what = the command that a wrapper such as sudo, timeout, ssh or docker exec runs */
export const unwrap = (run: ProgramCall): InnerCommand[] => {
  const [wrapper, args] = findWrapper(run);
  if (!wrapper) return [];
  const { valued, skip = 0, chdir = '', script = '', inert = '', joins, startsIn, isImage } = wrapper;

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
  const place = { cwd: optionOf(chdir) ?? startsIn, isRemote: startsIn !== undefined };

  const given = optionOf(script);
  if (given) return [{ code: [given, ...words].join(' '), ...place, variables }];
  // as in `docker run flyway/flyway:10 clean`
  const tool = isImage && /\/([\w-]+?)(?:-cli)?(?:[:@][^/]*)?$/.exec(before.operands[0] ?? '')?.[1];
  const entrypoint = tool ? [{ code: [tool, ...before.operands.slice(1)], ...place }] : [];
  if (words.length > 0)
    return [
      {
        code: joins ? words.join(' ') : words,
        ...place,
        variables,
        isSameShell: /^(?:builtin|command)$/.test(run.name),
      },
      ...entrypoint,
    ];
  // with no command, these start a shell on their input
  return /^(?:ssh|su|sudo|chroot)$/.test(run.name) ? [{ code: ['sh'], ...place }] : [];
};
