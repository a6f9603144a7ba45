import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { answerChat } from './answerChat.mjs';
import { answerGemini } from './answerGemini.mjs';
import { answerMessages } from './answerMessages.mjs';
import { answerResponses } from './answerResponses.mjs';
import { sendJson } from './send.mjs';

const ROUTES = [
  [/\/messages$/, answerMessages],
  [/\/responses$/, answerResponses],
  [/\/chat\/completions$/, answerChat],
  [/:(streamG|g)enerateContent$/, answerGemini],
];

// Codex sends the tools of its code-mode models as an input item, not as `tools`
const offersTools = ({ tools, input }) =>
  tools?.length || (Array.isArray(input) && input.some((item) => item.tools?.length));

const parseBody = (body) => {
  try {
    return JSON.parse(body || '{}');
  } catch {
    return { unparsed: body };
  }
};

/** a stand-in for a model's API, on loopback, that answers each turn with the next of `replies` */
export const startMock = async (replies, sideReply) => {
  const queue = [...replies];
  const requests = [];
  const server = createServer(async (req, res) => {
    const body = parseBody(await text(req));
    const [path] = req.url.split('?');
    const answer = ROUTES.find(([pattern]) => pattern.test(path))?.[1];
    // side requests, for titles and summaries, offer no tools or ask for JSON, and must not use up a step
    const turn = Boolean(answer && offersTools(body) && !body.text?.format);
    const reply = (turn ? queue.shift() : sideReply) ?? { say: 'Done.' };
    const n = requests.push({ path, turn, reply: answer && reply, body });
    if (answer) answer(res, { body, path, reply, n });
    else if (path.endsWith('/count_tokens')) sendJson(res, { input_tokens: 10 });
    else if (path.endsWith(':countTokens')) sendJson(res, { totalTokens: 10 });
    else sendJson(res, { error: { message: 'not mocked' } }, 404);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stepsLeft: () => queue.length };
};
