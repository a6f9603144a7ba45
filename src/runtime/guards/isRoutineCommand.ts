const MAX_LENGTH = 1000;
const READS = 'cd|ls|pwd|cat|head|tail|wc|grep|rg|diff|echo|which|mkdir';
const BUILDS = '(?:npm|pnpm|yarn) (?:test|run|install|ci)|make|cargo|go|pytest|tsc';
const GIT = 'git (?:status|diff|log|show|add|commit|fetch|pull)';
// no expansion, escape or comment, and no redirect that reaches a file
const WORD = String.raw`(?:[\w./:=@,+*~-]|'[^']*'|"[^"$\`\\]*")+|2>&1|2>/dev/null`;
const COMMAND = `(?:${READS}|${BUILDS}|${GIT})(?: (?:${WORD}))*`;
// COMMAND stands once, as compiling the pattern costs more than running it
const CHAIN = String.raw`^(?:${COMMAND}(?: ?(?:&&|\|\|?|;) ?(?!$)|$))+$`;

/**
 * .what = whether a command is a plain chain of programs that no guard has a rule about
 * .why = most of an agent's commands are, and loading the parser is most of what the guards cost
 */
export const isRoutineCommand = (command: string): boolean =>
  command.length <= MAX_LENGTH && new RegExp(CHAIN).test(command);
