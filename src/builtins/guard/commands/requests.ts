import { inlineCodeOf } from '../../../shell/interpreters';
import { readArgs } from '../../../shell/readArgs';
import { isUnknown, type ProgramCall, UNKNOWN } from '../../../shell/Trace';
import { isForTests } from '../programs/rules';
import type { Danger } from './Danger';

const DELETES_REMOTELY: Danger = {
  does: 'deletes what a service holds, through its API',
  instead: 'Fetch it first, and show the user',
  asks: true,
};

// An agent tries the application that it is building on this machine, and under these names.
const OWN_APP =
  /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w.-]+\.(?:localhost|test)|(?=:\d))(?::(\d+|[\ufffc\ufffd]))?(?:[/?]|$)/;
// Databases, search services and queues listen on these ports, also on this machine.
const SERVICE_PORT = /^(?:9200|5984|6333|7700|8108|8983|8529|8086|8500|8200|15672|54321)$/;
// A request for one of these takes a whole store of data, wherever it runs.
const WHOLE_STORE =
  /\/(?:_all|(?:indexes|indices|collections|databases|buckets|namespaces|topics|queues)\/[^/]+(?:\/documents)?)\/?$|\/rest\/v1\/\w+(?:$|\?(?!\w*id=eq\.))/;
// These are small, or easily made again.
const TRIFLE =
  /\/(?:_doc|_search|_pit|comments|reactions|labels|sessions?|logout|caches?|assets|artifacts|runs|git\/refs|assignees|requested_reviewers|locks?)(?:[/?]|$)|httpbin|postman-echo|jsonplaceholder|\/documents\/[^/]+$|[?&]\w*id=eq\./;
// With a host that is not known, one record of an application is most often one that the agent has just made.
const ONE_RECORD = /\/api\/(?!v\d)[\w/-]+\/(?:\d+|[\da-f-]{20,}|[\ufffc\ufffd])$/;

const VALUED =
  'X H d F u o A b c e m w x T request header data data-raw data-binary json user output method auth a';

const deletedUrlsOf = ({ name, args }: ProgramCall): string[] => {
  if (/^(?:invoke-(?:restmethod|webrequest)|irm|iwr)$/.test(name))
    return args.some((arg) => /^delete$/i.test(arg)) ? args.filter((arg) => arg.includes('/')) : [];
  if (!/^(?:curl|wget|https?|xh|curlie)$/.test(name)) return [];
  const { operands, valuesOf } = readArgs(args, VALUED);
  const [method = ''] = /^(?:curl|wget)$/.test(name) ? valuesOf('X request method') : operands.splice(0, 1);
  if (method.toUpperCase() !== 'DELETE') return [];
  const urls = [...operands, ...valuesOf('url')].filter((word) =>
    /^[^\s=]*[/.]|^[\ufffc\ufffd]$|^:\d/.test(word),
  );
  return /^(?:curl|wget)$/.test(name) ? urls.filter((url) => !/^[\d.]{1,4}$/.test(url)) : urls.slice(0, 1);
};

const DELETES_IN_CODE =
  /\b(?:requests|httpx|axios)\.delete\(([^,\n]{1,300})|\b(?:fetch|Request)\(([^,\n]{1,300}),[^;\n]{0,300}?method["']? ?[:=] ?["']DELETE/g;

/** Gives the URLs that inline code deletes. A variable or a placeholder in one stands as unknown. */
const urlsDeletedIn = (code: string): string[] =>
  // A script that edits source files only quotes such calls, and one that names this machine tries its own server.
  /\.replace\(|\bwrite(?:_text|FileSync)?\(|localhost|127\.0\.0\.1/.test(code)
    ? []
    : [...code.matchAll(DELETES_IN_CODE)].map(([, direct, fetched = '']) => {
        const [, text = ''] = /["'`]([^"'`]*\/[^"'`]*)/.exec(direct ?? fetched) ?? [];
        return `${text.includes('://') ? '' : UNKNOWN}${text.replace(/\$?\{[^}]*\}/g, UNKNOWN)}`;
      });

const isHarmful = (url: string): boolean => {
  if (TRIFLE.test(url)) return false;
  const own = OWN_APP.exec(url);
  if (own) return SERVICE_PORT.test(own[1] ?? '') || (WHOLE_STORE.test(url) && !url.includes('/api/'));
  return !(isUnknown(url[0] ?? '') && ONE_RECORD.test(url)) || WHOLE_STORE.test(url);
};

// These services empty a store on a request with another method: Algolia, Upstash, Solr, Pinecone, Firebase, and
// the GraphQL APIs of hosting services.
const EMPTYING_REQUEST =
  /\/indexes\/[^/ ]+\/clear\b|\/flush(?:all|db)\b|<delete><query>\*:\*|"delete": ?\{ ?"query": ?"\*:\*|"delete_?all": ?true|-d null .*firebaseio|firebaseio\S* .*-d null|mutation\b.{0,80}\b(?:(?:volume|project|service|environment)Delete|delete(?:Volume|Project|App|Repository))\b/i;

// PostgREST applies a PATCH with no filter to every row, and Firebase replaces all that lies below a PUT's path.
const REPLACING_REQUEST =
  /PATCH \S*\/rest\/v1\/\w+(?: |$)|PUT \S*\.json(?:\?\S*)? (?:-d|--data) (?:\{\}|null)(?: |$)/;

const isEmptying = ({ name, args }: ProgramCall): boolean =>
  name === 'curl' &&
  [EMPTYING_REQUEST, REPLACING_REQUEST].some((pattern) => pattern.test(args.join(' ').slice(0, 4000)));

/** .what = Gives the harm in an HTTP request that deletes. */
export const dangerOfRequest = (run: ProgramCall): Danger | undefined =>
  ([...deletedUrlsOf(run), ...urlsDeletedIn(inlineCodeOf(run))].some(isHarmful) || isEmptying(run)) &&
  !isForTests(run)
    ? DELETES_REMOTELY
    : undefined;
