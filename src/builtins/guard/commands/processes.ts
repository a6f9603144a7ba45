import type { ProgramCall } from '../../../shell/Trace';
import { PROCESSES } from '../programs/machines';
import type { Danger } from './Danger';

// Many unrelated processes go by each of these names: the user's editor and browser, and often the agent itself.
const COMMON_NAME =
  /^(?:\^?\.?\*?|node(?:js)?|npm|npx|bun|deno|python[\d.]*|ruby|java|php|dotnet|perl|(?:ba|z|fi)?sh|pwsh|powershell|cmd|sshd?|tmux|screen|git|code|cursor|electron|n?vim|emacs|idea|(?:google[ -])?chrome|firefox|safari|msedge|slack|terminal|iterm2?|explorer|docker(?:d| desktop)?|containerd|postgres(?:ql)?|mysqld?|mariadbd|mongod|redis(?:-server)?|nginx|systemd|launchd|windowserver|loginwindow|xorg|claude|codex|opencode|gemini)(?:\.exe|\*)?$/i;

const killsMany = ({ name, args }: ProgramCall): boolean => {
  // These signals only test for a process, or make it read its settings again.
  if (args.some((arg) => /^-(?:0|l|(?:SIG)?(?:HUP|USR\d|CONT))$/.test(arg))) return false;
  const names = args.filter(
    (arg, at) => !/^-|^\/+[a-z]+$/i.test(arg) && !/^-[uUs]$|^--signal$/.test(args[at - 1] ?? ''),
  );
  const namesMany = names.some((word) => word !== '' && COMMON_NAME.test(word));
  // `kill $(pgrep node)` gets here with the name in place of the ids. The process -1 stands for all of them.
  if (name === 'kill') return namesMany || (args.length > 1 && args.at(-1) === '-1');
  if (/^(?:taskkill|stop-process|spps)$/.test(name)) return namesMany;
  if (name !== 'pkill' && name !== 'killall') return name === 'killall5';
  // These options narrow the choice to one parent, group, file or terminal, or to the newest process.
  if (
    args.some(
      (arg) => /^-[PgFtn]|^--(?:parent|pgroup|pidfile|newest)/.test(arg) && !/^-(?:PIPE|FPE|term)$/.test(arg),
    )
  )
    return false;
  return namesMany || (names.length === 0 && args.some((arg) => /^-[uU]/.test(arg)));
};

/** .what = Gives the harm in ending processes by a name that the user's own programs share. */
export const dangerOfKill = (run: ProgramCall): Danger | undefined =>
  killsMany(run) ? { does: PROCESSES.does, instead: PROCESSES.instead, asks: true } : undefined;
