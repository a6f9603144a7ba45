"use strict";var F=Object.create;var A=Object.defineProperty;var J=Object.getOwnPropertyDescriptor;var z=Object.getOwnPropertyNames;var _=Object.getPrototypeOf,K=Object.prototype.hasOwnProperty;var B=(e,t)=>()=>{try{return t||e((t={exports:{}}).exports,t),t.exports}catch(o){throw t=0,o}},Q=(e,t)=>{for(var o in t)A(e,o,{get:t[o],enumerable:!0})},D=(e,t,o,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let n of z(t))!K.call(e,n)&&n!==o&&A(e,n,{get:()=>t[n],enumerable:!(s=J(t,n))||s.enumerable});return e};var X=(e,t,o)=>(o=e!=null?F(_(e)):{},D(t||!e||!e.__esModule?A(o,"default",{value:e,enumerable:!0}):o,e)),Y=e=>D(A({},"__esModule",{value:!0}),e);var H=B(w=>{"use strict";w.__esModule=!0;w.distance=w.closest=void 0;var u=new Uint32Array(65536),te=function(e,t){for(var o=e.length,s=t.length,n=1<<o-1,a=-1,l=0,y=o,r=o;r--;)u[e.charCodeAt(r)]|=1<<r;for(r=0;r<s;r++){var c=u[t.charCodeAt(r)],f=c|l;c|=(c&a)+a^a,l|=~(c|a),a&=c,l&n&&y++,a&n&&y--,l=l<<1|1,a=a<<1|~(f|l),l&=f}for(r=o;r--;)u[e.charCodeAt(r)]=0;return y},oe=function(e,t){for(var o=t.length,s=e.length,n=[],a=[],l=Math.ceil(o/32),y=Math.ceil(s/32),r=0;r<l;r++)a[r]=-1,n[r]=0;for(var c=0;c<y-1;c++){for(var f=0,g=-1,I=c*32,M=Math.min(32,s)+I,i=I;i<M;i++)u[e.charCodeAt(i)]|=1<<i;for(var r=0;r<o;r++){var p=u[t.charCodeAt(r)],v=a[r/32|0]>>>r&1,m=n[r/32|0]>>>r&1,x=p|f,b=((p|m)&g)+g^g|p|m,h=f|~(b|g),d=g&b;h>>>31^v&&(a[r/32|0]^=1<<r),d>>>31^m&&(n[r/32|0]^=1<<r),h=h<<1|v,d=d<<1|m,g=d|~(x|h),f=h&x}for(var i=I;i<M;i++)u[e.charCodeAt(i)]=0}for(var L=0,k=-1,E=c*32,N=Math.min(32,s-E)+E,i=E;i<N;i++)u[e.charCodeAt(i)]|=1<<i;for(var R=s,r=0;r<o;r++){var p=u[t.charCodeAt(r)],v=a[r/32|0]>>>r&1,m=n[r/32|0]>>>r&1,x=p|L,b=((p|m)&k)+k^k|p|m,h=L|~(b|k),d=k&b;R+=h>>>s-1&1,R-=d>>>s-1&1,h>>>31^v&&(a[r/32|0]^=1<<r),d>>>31^m&&(n[r/32|0]^=1<<r),h=h<<1|v,d=d<<1|m,k=d|~(x|h),L=h&x}for(var i=E;i<N;i++)u[e.charCodeAt(i)]=0;return R},G=function(e,t){if(e.length<t.length){var o=t;t=e,e=o}return t.length===0?e.length:e.length<=32?te(e,t):oe(e,t)};w.distance=G;var re=function(e,t){for(var o=1/0,s=0,n=0;n<t.length;n++){var a=G(e,t[n]);a<o&&(o=a,s=n)}return t[s]};w.closest=re});var ae={};Q(ae,{showHelp:()=>ne});module.exports=Y(ae);var P="0.1.0";var C=class extends Error{name="DoubtError";file;line;mend;constructor(t,o={}){super(t),this.file=o.file,this.line=o.line??void 0,this.mend=o.mend}};var S=e=>e?.code;var U=require("node:fs");var W=new Set,q=e=>e===1?process.stdout:process.stderr,ee=(e,t)=>{let o=Buffer.from(t);try{for(;o.length>0&&!W.has(e);)o=o.subarray((0,U.writeSync)(e,o))}catch(s){if(S(s)==="EPIPE")return;if(S(s)!=="EAGAIN")throw s;W.add(e)}o.length>0&&q(e).write(o)},O=e=>ee(1,e);var $=X(H()),V=e=>{let t=e.word.toLowerCase(),o=e.known.map(n=>n.toLowerCase()),s=(0,$.closest)(t,o);return s===void 0||(0,$.distance)(t,s)>Math.max(2,t.length/3)?"":` (did you mean "${e.known[o.indexOf(s)]}"?)`};var j=`  --cwd <folder>       the project (default: the nearest folder with a package.json)
  --roles <names>      more roles: role, repo/role or ./file.role.json, by commas or spaces
  --brains <names>     only these agents (default: the "brains" setting, else those detected)
  --prune              also remove the hooks of roles that are not named
  --json               print JSON`,T={check:{summary:"compare the configs with the declarations, and write nothing",details:`${j}
  --full               show every finding and the whole diff

exit codes: 0 in sync, 1 drift, 2 could not tell

examples:
  rhachet-hooks check
  rhachet-hooks check --roles mechanic,reviewer --brains claudecode
  rhachet-hooks check --cwd packages/app --json`},sync:{summary:"make the configs hold what the roles declare",details:`${j}
  --full               show every finding

exit codes: 0 in sync or fixed, 2 could not tell, and wrote nothing

examples:
  rhachet-hooks sync
  rhachet-hooks sync --brains claudecode codex
  rhachet-hooks sync --roles mechanic --prune`},"pre-commit":{summary:"sync what is being committed, and stage the fix",details:`${j.replace(/\n.*--json.*/,"")}
  --check              write nothing, and fail with the diff
  --full               show every finding and the whole diff

File arguments, as lint-staged passes them, are accepted and make no difference.

exit codes: 0 the commit may go on, 1 drift that was not fixed, 2 could not tell

examples:
  rhachet-hooks pre-commit
  rhachet-hooks pre-commit --check
  rhachet-hooks pre-commit --cwd packages/app`},init:{summary:"record roles, bind their hooks, and set up the commit hook and the workflow",details:`  --roles <names>      record these roles in package.json; alone, it binds no hooks
  --hooks [brains]     bind the hooks to the detected agents, or record and bind these
  --dry-run            say what would change, and write nothing
  --cwd <folder>       the project (default: the nearest folder with a package.json)

With no flag, it shows what it finds and the command to run.

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks init --hooks claudecode opencode --dry-run`},import:{summary:"move Claude Code's hand-written hooks into a role file, for every agent to run",details:`  --to <file>      the role file (default: team.role.json); one that exists is added to
  --dry-run        only say what would change
  --cwd <folder>   the project's folder
  --json           print JSON

It lists the hooks that a role cannot declare, and leaves those in place.

example:
  rhachet-hooks import && rhachet-hooks init --hooks claudecode codex`},list:{summary:"show each hook, where it fires, and the trust step of each agent",details:`${j}

examples:
  rhachet-hooks list
  rhachet-hooks list --brains claudecode,codex --json`},try:{summary:"fire one made-up event through the hooks, without the action itself",details:`events:
  shell <command>      read <path>      write <path> [content]      edit <path> [old] [new]
  delete <path>        tool <name> [json]      prompt <text>        boot   compact   precompact   stop

  --brain <name>       as in this agent (default: the first that is bound)
  --after              after the tool, not before it
${j}

The hooks really run. The exit code is 0 whatever their verdict.

examples:
  rhachet-hooks try shell 'git push -f'
  rhachet-hooks try write .env --brain codex
  rhachet-hooks try boot`},"after-message":{summary:"add a step, and the follow-ups that it leaves, to the audit trail",details:`usage: rhachet-hooks after-message ['<json>'] [--cwd <folder>] [--json]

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

To start recording, set "audit": true under "rhachet-hooks" in package.json, and run sync.

examples:
  rhachet-hooks audit
  rhachet-hooks audit --since 1d --blocked
  rhachet-hooks audit --run 7c1e --json`},run:{summary:"run the hooks of one native event; agents call this",details:`usage: rhachet-hooks run <brain> <native event>, with the agent's payload on stdin

It answers in that agent's own protocol. To debug a hook, use \`try\`.

example:
  rhachet-hooks run codex PreToolUse < payload.json`}};var se=()=>`rhachet-hooks keeps coding agents' hook configs in sync with the roles that declare them.

usage: rhachet-hooks <command> [flags]

${Object.entries(T).map(([e,{summary:t}])=>`  ${e.padEnd(15)}${t}`).join(`
`)}

exit codes: 0 in sync or fixed, 1 drift, 2 could not tell

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks check
  rhachet-hooks sync --help
`,ne=({name:e,args:t})=>{let o=e==="help"?t[0]??"":e,s=Object.keys(T),n=s.includes(o)?T[o]:void 0;if(n)O(`rhachet-hooks ${o}: ${n.summary}

${n.details}
`);else if(o==="--version"||o==="-v")O(`${P}
`);else if(["","--help","-h"].includes(o))O(se());else throw new C(`unknown command "${o}"${V({word:o,known:s})}`,{mend:`start with one of ${s.join(", ")}`});return e===""?2:0};0&&(module.exports={showHelp});
//dbd1e489b3d217bb