import { basename } from 'node:path';
import { statOf } from '../support/realPath';
import { expandGlob } from './expandGlob';
import { checkedOutPathsOf, readArgs, readGit } from './readArgs';
import { asNativePath, locate, resolveIn } from './Scope';
import { type FileEffect, type ProgramCall, spendOnLookup, type Trace, UNKNOWN } from './Trace';

/** .what = Gives the files that a git command names, and then overwrites or takes away. */
const changesOfGit = ({ args, cwd }: ProgramCall): FileEffect[] => {
  const { verb, rest, folder } = readGit(args);
  const read = readArgs(rest, 'e s b B exclude source');
  const each = (paths: string[], how: FileEffect['how']): FileEffect[] =>
    paths.map((path) => ({ path: path[0] === '/' ? path : `${folder}/${path}`, how }));
  if (read.has('cached n dry-run') || (read.has('S staged') && !read.has('W worktree'))) return [];
  if (/^(?:diff|log|show)$/.test(verb)) return each(readArgs(rest, 'output').valuesOf('output'), 'write');
  // These take back edits, or resolved conflicts, in files that they do not name.
  if (
    verb === 'apply'
      ? read.has('R reverse') && !read.has('check')
      : rest.includes('--abort') || (verb === 'reset' && read.has('merge'))
  )
    return each([UNKNOWN], 'write');
  if (verb === 'mv' && read.has('f force'))
    return [...each(read.operands, 'move'), ...each(read.operands.slice(-1), 'write')];
  if (verb === 'restore') return each(read.operands, 'write');
  if (verb === 'checkout') {
    // The first operand may be a branch or a path, and only the disk hints at which it is.
    const [first = ''] = read.operands;
    const mayBePath =
      first &&
      read.afterDashes.length === 0 &&
      !read.has('b B') &&
      statOf(asNativePath(locate(resolveIn(cwd, folder), first)));
    return each(mayBePath ? read.operands : checkedOutPathsOf(read), 'write');
  }
  // Git keeps what it tracks, so a folder is not lost.
  return verb === 'rm' || verb === 'mv' || verb === 'clean' ? each(read.operands, 'move') : [];
};

type Details = Omit<FileEffect, 'path'>;

const each = (words: string[], details: Details = { how: 'write' }): FileEffect[] =>
  words.map((path) => ({ path, ...details }));

const EDIT: Details = { how: 'write', isEdit: true };

const ofCopy = ({ name, args, cwd, stdin }: ProgramCall, trace: Trace): FileEffect[] => {
  const valued =
    name === 'rsync'
      ? 'e f exclude include filter rsh'
      : 't S m o g target-directory suffix mode owner group';
  const { operands, has, valuesOf } = readArgs(args, name === 'scp' ? 'i P o F J' : valued);
  if ((name === 'rsync' && has('n dry-run')) || (name === 'install' && has('d directory'))) return [];
  const [folder] = valuesOf('t target-directory');
  const sources = folder ? operands : operands.slice(0, -1);
  const target = folder ?? operands.at(-1) ?? '';

  const isFolder =
    folder ||
    sources.length > 1 ||
    /(?:^|\/)\.{0,2}$/.test(target) ||
    statOf(asNativePath(locate(cwd, target)))?.isDirectory();
  const namesOf = (source: string): string[] => {
    spendOnLookup(trace, source);
    return expandGlob(asNativePath(locate(cwd, source))).map((path) => basename(path).replaceAll('*', ''));
  };
  const copies = sources.flatMap((source) =>
    each(isFolder ? namesOf(source).map((file) => `${target}/${file}`) : [target], {
      how: 'write',
      keepsExisting: has('n no-clobber ignore-existing'),
      ...(source === '/dev/stdin' && { content: stdin }),
      // A link holds none of its target's text.
      ...(source !== '/dev/stdin' && name !== 'ln' && { sources: [{ path: resolveIn(cwd, source) }] }),
    }),
  );
  const mirrors =
    name === 'rsync' &&
    args.some((arg) => arg.startsWith('--del')) &&
    sources.some((source) => source.endsWith('/'));
  return [
    ...each(name === 'mv' ? sources : [], { how: 'move', isRecursive: true }),
    ...each(mirrors ? [`${target}/*`] : [], { how: 'delete', isRecursive: true }),
    ...copies,
  ];
};

const ofInPlaceEdit = (args: string[]): FileEffect[] => {
  // `-i.bak` carries a suffix, and BSD's `-i ''` an empty one.
  const plain = args.filter(Boolean).map((arg) => arg.replace(/^(-[a-z0]{0,4}i)\..*/, '$1'));
  const { operands, has, valuesOf } = readArgs(plain, 'e f expression file');
  if (!has('i in-place')) return [];
  const scripts = has('e f expression file') ? valuesOf('e expression') : operands.splice(0, 1);
  // The text that a substitution replaces is being removed, so only the replacement counts as written.
  const content = scripts.map((script) => script.replace(/^s(\W)(?:(?!\1).){0,4096}\1/, '')).join('\n');
  return each(operands, { how: 'write', isEdit: true, content });
};

const namedBy = (run: ProgramCall, trace: Trace): FileEffect[] => {
  const { name, args, stdin } = run;
  switch (name) {
    case 'rm':
    case 'grm':
    case 'srm':
    case 'unlink':
    case 'rimraf':
    case 'del-cli':
    case 'del':
    case 'premove':
    case 'trash-cli':
    case 'trash': {
      const { operands, has } = readArgs(args);
      return each(operands, {
        how: 'delete',
        isRecursive: has('r R recursive') || /^(?:rimraf|del-cli|del|premove)$/.test(name),
      });
    }
    case 'cp':
    case 'mv':
    case 'ln':
    case 'install':
    case 'rsync':
    case 'scp':
      return ofCopy(run, trace);
    case 'robocopy': {
      const [, target] = args.map((arg) => arg.replaceAll('\\', '/'));
      const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
      const mirrors = target && has(/^\/+(?:mir|purge)$/i) && !has(/^\/+l$/i);
      return each(mirrors ? [`${target}/*`] : [], { how: 'delete', isRecursive: true });
    }
    case 'tee':
    case 'sponge': {
      const { operands, has } = readArgs(args);
      return each(operands, { how: 'write', isEdit: has('a append'), content: stdin });
    }
    case 'dd':
    case 'dcfldd':
      return each(
        args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3)),
        { how: 'write', content: stdin },
      );
    case 'shred': {
      const { operands } = readArgs(args, 's n size iterations');
      return [...each(operands), ...each(operands, { how: 'delete' })];
    }
    case 'truncate':
      return each(readArgs(args, 's r size reference').operands);
    case 'sed':
    case 'gsed':
    case 'perl':
    case 'yq':
      return ofInPlaceEdit(args);
    case 'awk':
    case 'gawk':
      return each(args.includes('inplace') ? readArgs(args, 'i v F').operands.slice(1) : [], EDIT);
    case 'ed':
    case 'ex':
    case 'patch':
    case 'dos2unix':
      return each(readArgs(args, 'c i p').operands.slice(0, 1), EDIT);
    case 'curl':
    case 'sort':
    case 'pv':
      return each(readArgs(args, 'o output').valuesOf('o output'));
    case 'wget':
      return each(readArgs(args, 'O output-document').valuesOf('O output-document'));
    case 'ssh-keygen': {
      const { has, valuesOf } = readArgs(args, 'f t b C N P m');
      return each(has('l y e F R Y L') ? [] : valuesOf('f'));
    }
    case 'git':
      return changesOfGit(run);
    default:
      return [];
  }
};

/** .what = Gives the files that a program writes, moves away or deletes. */
export const changesOf = (run: ProgramCall, trace: Trace): FileEffect[] =>
  namedBy(run, trace)
    .filter(({ path }) => path !== '')
    .map((change) => ({ ...change, path: locate(run.cwd, change.path) }));
