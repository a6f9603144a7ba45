"use strict";var G=Object.create;var A=Object.defineProperty;var z=Object.getOwnPropertyDescriptor;var H=Object.getOwnPropertyNames;var B=Object.getPrototypeOf,K=Object.prototype.hasOwnProperty;var _=(e,o)=>()=>{try{return o||e((o={exports:{}}).exports,o),o.exports}catch(t){throw o=0,t}},Q=(e,o)=>{for(var t in o)A(e,t,{get:o[t],enumerable:!0})},P=(e,o,t,r)=>{if(o&&typeof o=="object"||typeof o=="function")for(let n of H(o))!K.call(e,n)&&n!==t&&A(e,n,{get:()=>o[n],enumerable:!(r=z(o,n))||r.enumerable});return e};var X=(e,o,t)=>(t=e!=null?G(B(e)):{},P(o||!e||!e.__esModule?A(t,"default",{value:e,enumerable:!0}):t,e)),Y=e=>P(A({},"__esModule",{value:!0}),e);var F=_(w=>{"use strict";w.__esModule=!0;w.distance=w.closest=void 0;var u=new Uint32Array(65536),te=function(e,o){for(var t=e.length,r=o.length,n=1<<t-1,a=-1,l=0,v=t,s=t;s--;)u[e.charCodeAt(s)]|=1<<s;for(s=0;s<r;s++){var c=u[o.charCodeAt(s)],f=c|l;c|=(c&a)+a^a,l|=~(c|a),a&=c,l&n&&v++,a&n&&v--,l=l<<1|1,a=a<<1|~(f|l),l&=f}for(s=t;s--;)u[e.charCodeAt(s)]=0;return v},oe=function(e,o){for(var t=o.length,r=e.length,n=[],a=[],l=Math.ceil(t/32),v=Math.ceil(r/32),s=0;s<l;s++)a[s]=-1,n[s]=0;for(var c=0;c<v-1;c++){for(var f=0,g=-1,S=c*32,N=Math.min(32,r)+S,i=S;i<N;i++)u[e.charCodeAt(i)]|=1<<i;for(var s=0;s<t;s++){var p=u[o.charCodeAt(s)],x=a[s/32|0]>>>s&1,m=n[s/32|0]>>>s&1,j=p|f,b=((p|m)&g)+g^g|p|m,h=f|~(b|g),d=g&b;h>>>31^x&&(a[s/32|0]^=1<<s),d>>>31^m&&(n[s/32|0]^=1<<s),h=h<<1|x,d=d<<1|m,g=d|~(j|h),f=h&j}for(var i=S;i<N;i++)u[e.charCodeAt(i)]=0}for(var L=0,k=-1,E=c*32,T=Math.min(32,r-E)+E,i=E;i<T;i++)u[e.charCodeAt(i)]|=1<<i;for(var R=r,s=0;s<t;s++){var p=u[o.charCodeAt(s)],x=a[s/32|0]>>>s&1,m=n[s/32|0]>>>s&1,j=p|L,b=((p|m)&k)+k^k|p|m,h=L|~(b|k),d=k&b;R+=h>>>r-1&1,R-=d>>>r-1&1,h>>>31^x&&(a[s/32|0]^=1<<s),d>>>31^m&&(n[s/32|0]^=1<<s),h=h<<1|x,d=d<<1|m,k=d|~(j|h),L=h&j}for(var i=E;i<T;i++)u[e.charCodeAt(i)]=0;return R},U=function(e,o){if(e.length<o.length){var t=o;o=e,e=t}return o.length===0?e.length:e.length<=32?te(e,o):oe(e,o)};w.distance=U;var se=function(e,o){for(var t=1/0,r=0,n=0;n<o.length;n++){var a=U(e,o[n]);a<t&&(t=a,r=n)}return o[r]};w.closest=se});var ae={};Q(ae,{showHelp:()=>ne});module.exports=Y(ae);var D="0.2.0";var C=class extends Error{name="DoubtError";code;file;line;mend;constructor(o,t={}){super(o),this.code=t.code??"invalid",this.file=t.file,this.line=t.line??void 0,this.mend=t.fix}};var M=e=>e?.code;var J=process.getBuiltinModule("node:fs");var W=new Set,q=e=>e===1?process.stdout:process.stderr,ee=(e,o)=>{let t=Buffer.from(o);try{for(;t.length>0&&!W.has(e);)t=t.subarray((0,J.writeSync)(e,t))}catch(r){if(M(r)==="EPIPE")return;if(M(r)!=="EAGAIN")throw r;W.add(e)}t.length>0&&q(e).write(t)},O=e=>ee(1,e);var $=X(F()),V=e=>{let o=e.word.toLowerCase(),t=e.known.map(n=>n.toLowerCase()),r=(0,$.closest)(o,t);return r===void 0||(0,$.distance)(o,r)>Math.max(2,o.length/3)?"":` (did you mean "${e.known[t.indexOf(r)]}"?)`};var y=`  --cwd <folder>       the project (default: the nearest folder with a package.json)
  --roles <names>      more roles: role, repo/role or ./file.role.json, by commas or spaces
  --brains <names>     only these agents (default: the "brains" setting, else those detected)
  --prune              also remove the hooks of roles that are not named
  --json               print JSON`,I={check:{summary:"find hooks that have drifted or cannot run, and write nothing",details:`${y}
  --full               show every finding and the whole diff

exit codes: 0 in sync, 1 drift or a broken hook, 2 could not tell

examples:
  rhachet-hooks check
  rhachet-hooks check --roles mechanic,reviewer --brains claudecode
  rhachet-hooks check --cwd packages/app --json`},sync:{summary:"make the configs hold what the roles declare",details:`${y}
  --full               show every finding

exit codes: 0 in sync or fixed, 2 could not tell, and wrote nothing

examples:
  rhachet-hooks sync
  rhachet-hooks sync --brains claudecode codex
  rhachet-hooks sync --roles mechanic --prune`},"pre-commit":{summary:"sync what is being committed, and stage the fix",details:`${y.replace(/\n.*--json.*/,"")}
  --check              write nothing, and fail with the diff
  --full               show every finding and the whole diff

File arguments, as lint-staged passes them, are accepted and make no difference.

exit codes: 0 the commit may go on, 1 it is stopped, 2 could not tell

examples:
  rhachet-hooks pre-commit
  rhachet-hooks pre-commit --check
  rhachet-hooks pre-commit --cwd packages/app`},init:{summary:"record roles, bind their hooks, and set up the commit hook and the workflow",details:`  --roles <names>      record these roles in the settings; alone, it binds no hooks
  --hooks [brains]     bind the hooks to the detected agents, or record and bind these
  --no-workflow        write no workflow, now or at a later init
  --no-pre-commit      write no pre-commit line, now or at a later init
  --dry-run            say what would change, and write nothing
  --cwd <folder>       the project's folder

With no flag, it shows what it finds and the command to run.

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks init --hooks claudecode opencode --dry-run`},import:{summary:"move Claude Code's hand-written hooks into a role file, for every agent to run",details:`  --to <file>      the role file (default: team.role.json); one that exists is added to
  --dry-run        only say what would change
  --cwd <folder>   the project's folder
  --json           print JSON

It lists the hooks that a role cannot declare, and leaves those in place.

example:
  rhachet-hooks import && rhachet-hooks init --hooks claudecode codex`},uninstall:{summary:"take out all that init and sync added",details:`  --dry-run        say what would change, and write nothing
  --cwd <folder>   the project's folder

A role file's hooks stay in Claude Code's settings, as hand-written ones. Role files and the audit trail stay.

example:
  rhachet-hooks uninstall && npm remove rhachet-hooks`},list:{summary:"show each hook, where it fires, and the trust step of each agent",details:`${y}

examples:
  rhachet-hooks list
  rhachet-hooks list --brains claudecode,codex --json`},doctor:{summary:"tell whether the hooks can run on this machine, and what to do if not",details:`${y}

It looks at programs, installs, personal settings, and each agent's version and trust. It runs no hook.

exit codes: 0 nothing surely stops a hook here, 1 something does, 2 could not tell

examples:
  rhachet-hooks doctor
  rhachet-hooks doctor --brains codex --json`},try:{summary:"fire one made-up event through the hooks, without the action itself",details:`events:
  shell <command>      read <path>      write <path> [content]      edit <path> [old] [new]
  delete <path>        tool <name> [json]      prompt <text>        boot   compact   precompact   stop

  --brain <name>       as in this agent (default: the first that is bound)
  --after              after the tool, not before it
  --expect <verdict>   blocked or allowed: exit 1 on the other, or if a hook fails
${y}

The hooks really run. Without --expect, the exit code is 0 whatever their verdict.

examples:
  rhachet-hooks try shell 'git push -f'
  rhachet-hooks try write .env --brain codex --expect blocked
  rhachet-hooks try boot`},log:{summary:"show which hooks the runtime ran here, with their verdicts and times",details:`  --brain <name>   only in this agent
  --limit <n|all>  how many of the latest runs: 40 by default
  --json           the runs as data
  --cwd <folder>   the project's folder

examples:
  rhachet-hooks log
  rhachet-hooks log --brain codex --limit all --json`},undo:{summary:"bring back unsaved files that a command destroyed",details:`usage: rhachet-hooks undo [<id> | --last] [<path>\u2026]

With no id it lists the rescues, which the role guard makes before each such command.

  --last           restore the latest rescue of this checkout
  --force          also replace files that have changed since, after rescuing those too
  --json           print JSON
  --cwd <folder>   the project's folder

exit codes: 0 restored, 1 a newer file was kept, 2 no such rescue

examples:
  rhachet-hooks undo
  rhachet-hooks undo --last
  rhachet-hooks undo k3x9q2 notes/plan.md`},"after-message":{summary:"add a step, and the follow-ups that it leaves, to the audit trail",details:`usage: rhachet-hooks after-message ['<json>'] [--cwd <folder>] [--json]

The step is one JSON object, as the argument or on stdin. Every field is optional:
  runType      TRIAGE, PLAN, RESOLVE, REVIEW or AUTOPILOT (the default)
  agentRole    FOREMAN (the default), TRIAGE, PLANNER, CODER, VALIDATOR or REVIEWER
  stepStatus   completed (the default), failed, partial, deferred, skipped, interrupted, pending or running
  metadata     any object; phase, followUps (titles) and finishedFollowUps (ids or titles) have a meaning
  runId, stepId, timestamp, durationMs, inputSummary, outputSummary

With auditing off, it records nothing and exits 0.

examples:
  rhachet-hooks after-message '{"runType":"RESOLVE","agentRole":"CODER","outputSummary":"Dates parse."}'
  rhachet-hooks after-message '{"metadata":{"followUps":["parse time zones"]}}'
  rhachet-hooks after-message < step.json`},audit:{summary:"show what agents did in this repository",details:`  --since <when>   an age (30m, 2h, 7d) or a date (2026-03-01, 2026-03-01T09:30)
  --run <id>       one run or session; the start of its id is enough
  --blocked        only turns in which something was blocked
  --limit <n|all>  how many of the latest records: 20 by default, all under a filter
  --follow-ups     the open follow-ups instead
  --json           the records as data
  --cwd <folder>   the project's folder

To start recording, set "audit": true in the settings (rhachet-hooks.json or package.json), and run sync.

examples:
  rhachet-hooks audit
  rhachet-hooks audit --since 1d --blocked
  rhachet-hooks audit --run 7c1e --json`},report:{summary:"make one table of many repositories' JSON reports",details:`usage: rhachet-hooks report <files or folders\u2026> [--json] [--cwd <folder>]

It reads what the Action or \`check --json\` wrote, and prints Markdown. A missing report gets a row too.

exit codes: 0 all in sync, 1 drift or a broken hook, else 2 if one could not be checked

examples:
  rhachet-hooks report reports/
  rhachet-hooks report api.json web.json --json`},run:{summary:"run the hooks of one native event; agents call this",details:`usage: rhachet-hooks run <brain> <native event>, with the agent's payload on stdin

It answers in that agent's own protocol. To debug a hook, use \`try\`.

example:
  rhachet-hooks run codex PreToolUse < payload.json`}};var re=()=>`rhachet-hooks keeps coding agents' hook configs in sync with the roles that declare them.

usage: rhachet-hooks <command> [flags]

${Object.entries(I).map(([e,{summary:o}])=>`  ${e.padEnd(15)}${o}`).join(`
`)}

exit codes: 0 in sync or fixed, 1 drift or a broken hook, 2 could not tell

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks check
  rhachet-hooks sync --help
`,ne=({name:e,args:o})=>{let t=e==="help"?o[0]??"":e,r=Object.keys(I),n=r.includes(t)?I[t]:void 0;if(n)O(`rhachet-hooks ${t}: ${n.summary}

${n.details}
`);else if(t==="--version"||t==="-v")O(`${D}
`);else if(["","--help","-h"].includes(t))O(re());else throw new C(`unknown command "${t}"${V({word:t,known:r})}`,{fix:`start with one of ${r.join(", ")}`});return e===""?2:0};0&&(module.exports={showHelp});
