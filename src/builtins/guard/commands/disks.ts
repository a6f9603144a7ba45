import { readArgs } from '../../../shell/readArgs';
import { resolveIn } from '../../../shell/Scope';
import type { ProgramCall } from '../../../shell/Trace';
import type { Danger } from './Danger';

export const DISK_WRITE: Danger = {
  does: 'overwrites, formats or repartitions a disk',
  instead: 'Work on an image file',
};

const DISK =
  /^\/dev\/(?:(?:[shv]|xv)d[a-z*?[\ufffc\ufffd]|nvme|mmcblk|r?disk|md[\d/]|dm-|mapper\/|loop\d|nbd|rbd|mtd|dasd|block\/|zvol\/|vg[\w-]*\/|[\w-]+vg\d*\/|a?da\d|root$|k?mem$|\*)/;

export const isDisk = (path: string): boolean => DISK.test(path);

const FORMATS =
  /^(?:mkfs(?:\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs(?:_.+)?|blkdiscard|pvcreate|pvremove|wipe|scrub|nwipe)$/;

/** Tells whether the tool, given a disk, changes it. */
const writes = ({ name, args }: ProgramCall): boolean => {
  const { has, operands } = readArgs(args);
  const says = (word: RegExp): boolean => args.some((arg) => word.test(arg));
  if (FORMATS.test(name)) return !(/^mk(?:e2fs|fs\.ext)/.test(name) && args.includes('-n'));
  switch (name) {
    case 'wipefs':
      return has('a o all offset') && !has('n no-act');
    case 'fdisk':
    case 'gdisk':
    case 'cfdisk':
    case 'sfdisk':
      return !has('l d s x J F V n list dump json verify no-act');
    case 'sgdisk':
      return has('z Z o d n l g zap-all clear delete new load-backup') && !has('P pretend');
    case 'parted':
      return says(/^(?:mklabel|mktable|mkpart|rm|resizepart)\b/);
    case 'badblocks':
      return has('w');
    case 'cryptsetup':
      return says(/^(?:luksFormat|luksErase|erase|reencrypt)$/);
    case 'nvme':
      return says(/^(?:format|sanitize|write|write-zeroes|delete-ns)$/);
    case 'hdparm':
      return says(/^--(?:security-erase|trim-sector|write-sector)/);
    case 'mdadm':
      return has('C create zero-superblock');
    case 'ddrescue':
      return isDisk(operands[1] ?? '');
    default:
      return false;
  }
};

const ERASES_ON_MAC =
  /^(?:erase|zero|random|secureErase|partition|reformat|(?:split|merge)Partition|(?:ap|apfs|cs|coreStorage|ar|appleRAID) (?:delete|erase))/i;

/** These name a disk or volume without /dev. */
const erasesVolume = ({ name, args, stdin }: ProgramCall): boolean => {
  const [verb = '', object = ''] = args.filter((arg) => arg !== 'quiet');
  return (
    name === 'lvremove' ||
    name === 'vgremove' ||
    (name === 'diskpart' && /\b(?:clean|format|delete)\b/i.test(stdin)) ||
    (name === 'zpool' && verb === 'destroy') ||
    (name === 'diskutil' && ERASES_ON_MAC.test(`${verb} ${object}`)) ||
    (name === 'asr' && args.includes('--erase'))
  );
};

/** .what = Gives the harm in a tool that formats, wipes or repartitions. */
export const dangerOfDiskTool = (run: ProgramCall): Danger | undefined => {
  // What is formatted is a disk unless it is plainly a file.
  const mayBeDisk = (arg: string): boolean =>
    FORMATS.test(run.name) && /^(?:\/dev\/(?!shm\/|null$)|[\ufffc\ufffd]$)/.test(arg);
  const namesDisk = (): boolean => run.args.some((arg) => mayBeDisk(arg) || isDisk(resolveIn(run.cwd, arg)));
  return erasesVolume(run) || (writes(run) && namesDisk()) ? DISK_WRITE : undefined;
};
