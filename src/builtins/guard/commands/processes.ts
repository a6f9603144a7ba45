import { isUnknown, type ProgramCall, type Trace } from '../../../shell/Trace';
import { PROCESSES } from '../programs/machines';
import type { Danger } from './Danger';
import { runsBefore } from './git';

const MAX_PIPELINE = 8;

// Many unrelated processes go by each of these names: the user's editor and browser, and often the agent itself.
const COMMON_NAME =
  /^(?:\^?\.?\*?|node(?:js)?|npm|npx|bun|deno|python[\d.]*|ruby|java|php|dotnet|perl|(?:ba|z|fi)?sh|pwsh|powershell|cmd|sshd?|tmux|screen|git|(?:visual studio )?code|cursor|electron|n?vim|emacs|idea|(?:google[ -])?chrome|firefox|safari|msedge|slack|terminal|iterm2?|explorer|docker(?:d| desktop)?|containerd|postgres(?:ql)?|mysqld?|mariadbd|mongod|redis(?:-server)?|nginx|systemd|launchd|windowserver|loginwindow|xorg|claude|codex|opencode|gemini)(?:\.exe|\*)?$/i;

const namesIn = ({ args }: ProgramCall): string[] =>
  args.filter((arg, at) => !/^-|^\/+[a-z]+$/i.test(arg) && !/^-[uUs]$|^--signal$/.test(args[at - 1] ?? ''));

// `grep '[n]ode'` is how a search keeps from finding itself.
const namesMany = (run: ProgramCall): boolean =>
  namesIn(run).some((name) => name !== '' && COMMON_NAME.test(name.replace(/[[\]]/g, '')));

/** These options narrow the choice to one parent, group, file or terminal, or to the newest process. */
const isNarrowed = ({ args }: ProgramCall): boolean =>
  args.some((arg) => /^-[PgFtn](?![A-Za-z]{2})|^--(?:parent|pgroup|pidfile|newest)/.test(arg));

/** Tells whether the programs just before a call list processes by a common name, as `ps aux | grep node` does. */
const listsMany = (before: ProgramCall[]): boolean => {
  const start = before.findLastIndex(({ name }) =>
    /^(?:ps|pgrep|pidof|get-process|gps|lsof|cat)$/.test(name),
  );
  const [list, ...rest] = start < 0 ? [] : before.slice(start);
  if (!list || list.name === 'cat') return false;
  // A port most often names the agent's own server, but a database is the user's.
  if (list.name === 'lsof') return list.args.some((arg) => /:(?:5432|3306|27017|6379)$/.test(arg));
  const searches = rest.filter(
    ({ name, args }) => /^(?:e?grep|rg|where-object)$/.test(name) && !args.includes('-v'),
  );
  const filters = list.name === 'ps' ? searches : [list, ...searches];
  return filters.length > 0 && filters.every(namesMany) && (list.name !== 'pgrep' || !isNarrowed(list));
};

const killsMany = (run: ProgramCall, trace: Trace): boolean => {
  const { name, args } = run;
  if (!/^(?:p?kill|killall5?|taskkill|stop-process|spps)$/.test(name)) return false;
  // These signals only test for a process, or make it read its settings again.
  if (args.some((arg) => /^-(?:0|l|(?:SIG)?(?:HUP|USR\d|CONT))$/.test(arg))) return false;
  if (name === 'pkill' || name === 'killall')
    return (
      !isNarrowed(run) &&
      (namesMany(run) || (namesIn(run).length === 0 && args.some((arg) => /^-[uU]/.test(arg))))
    );
  // The process -1 stands for all of them.
  if (name === 'killall5' || namesMany(run) || (args.length > 1 && args.at(-1) === '-1')) return true;
  return namesIn(run).every(isUnknown) && listsMany(runsBefore(run, trace).slice(-MAX_PIPELINE));
};

/** .what = Gives the harm in ending processes by a name that the user's own programs share. */
export const dangerOfKill = (run: ProgramCall, trace: Trace): Danger | undefined =>
  killsMany(run, trace) ? { does: PROCESSES.does, instead: PROCESSES.instead, asks: true } : undefined;
