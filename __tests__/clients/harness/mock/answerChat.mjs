import { sendEvents, sendJson } from './send.mjs';

/** OpenAI's Chat Completions API */
export const answerChat = (res, { body, reply, n }) => {
  const message = { role: 'assistant', content: reply.tool ? null : reply.say };
  if (reply.tool) {
    const fn = { name: reply.tool, arguments: JSON.stringify(reply.args) };
    message.tool_calls = [{ index: 0, id: `call_${n}`, type: 'function', function: fn }];
  }
  const finish_reason = reply.tool ? 'tool_calls' : 'stop';
  const tokens = reply.tokens ?? 10;
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  const base = { id: `chat_${n}`, created: 1, model: body.model };
  if (!body.stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return sendJson(res, { ...base, object: 'chat.completion', choices, usage });
  }
  const chunk = { ...base, object: 'chat.completion.chunk' };
  sendEvents(res, [
    { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    '[DONE]',
  ]);
};
