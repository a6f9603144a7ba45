import { sendEvents, sendJson } from './send.mjs';

/** Gemini's generateContent API */
export const answerGemini = (res, { path, reply }) => {
  const part = reply.tool ? { functionCall: { name: reply.tool, args: reply.args } } : { text: reply.say };
  const tokens = reply.tokens ?? 10;
  const answer = {
    candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 1, totalTokenCount: tokens + 1 },
  };
  if (path.includes(':stream')) sendEvents(res, [answer]);
  else sendJson(res, answer);
};
