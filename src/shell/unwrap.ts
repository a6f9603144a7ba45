import { readPackageManager } from './packageScripts';
import { readArgs } from './readArgs';
import { UNKNOWN_FOLDER } from './Scope';
import { type InnerCommand, type ProgramCall, UNKNOWN } from './Trace';
import { readWrapperArgs, WRAPPERS, type Wrapper } from './wrappers';

const CONTAINER_TOOL = /^(?:(?:docker|podman)(?:-compose)?|nerdctl|kubectl|oc|lxc)$/;
const LOCAL_CONTAINERS = /^(?:docker|podman|nerdctl|ddev|sail|lando)/;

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

const isSealed = ({ name, args }: ProgramCall): boolean =>
  /^(?:docker|podman) run$/.test(`${name} ${args[0]}`) &&
  !args.some((arg) => /^-[a-z]*v|^--(?:vol|mount|privileged|device|pid)/.test(arg));

/** .what = Gives the command that a wrapper such as sudo, timeout, ssh or docker exec runs. */
export const unwrap = (run: ProgramCall): InnerCommand[] => {
  const [wrapper, args] = findWrapper(run);
  if (!wrapper) return [];
  const { valued, skip = 0, chdir = '', script = '', inert = '', joins, remote, isImage } = wrapper;

  // Options may stand on both sides of a skipped operand.
  const before = readWrapperArgs(wrapper, args);
  const after = readArgs(before.operands.slice(skip), valued, { stopAtOperand: true });
  if (before.has(inert)) return [];
  const optionOf = (names: string): string | undefined =>
    before.valuesOf(names)[0] ?? after.valuesOf(names)[0];

  const start = after.operands.findIndex((word) => !/^\w+=/.test(word));
  const words = start < 0 ? [] : after.operands.slice(start);
  const variables = after.operands
    .slice(0, Math.max(0, start))
    .map((word): [string, string] => [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)]);
  const startsIn = remote === 'home' ? `/home/${UNKNOWN}` : remote && UNKNOWN_FOLDER;
  const place = {
    cwd: optionOf(chdir) ?? startsIn,
    isRemote: remote !== undefined,
    isOnServer: remote !== undefined && !LOCAL_CONTAINERS.test(run.name),
    isSealed: isSealed(run),
  };

  const given = optionOf(script);
  if (given) return [{ code: [given, ...words].join(' '), ...place, variables }];
  // An image may name its tool, as in `docker run flyway/flyway:10 clean`.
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
  // With no command, these start a shell on their input.
  return /^(?:ssh|su|sudo|chroot)$/.test(run.name) ? [{ code: ['sh'], ...place }] : [];
};
