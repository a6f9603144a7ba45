import { sendEvents, sendJson } from './send.mjs';

/** Anthropic's Messages API */
export const answerMessages = (res, { body, reply, n }) => {
  const block = reply.tool
    ? { type: 'tool_use', id: `toolu_${n}`, name: reply.tool, input: reply.args ?? {} }
    : { type: 'text', text: reply.say };
  const stop = { stop_reason: reply.tool ? 'tool_use' : 'end_turn', stop_sequence: null };
  const usage = { input_tokens: reply.tokens ?? 10, output_tokens: 1 };
  const message = { id: `msg_${n}`, type: 'message', role: 'assistant', model: body.model, usage };
  if (!body.stream) return sendJson(res, { ...message, content: [block], ...stop });
  const [empty, delta] = reply.tool
    ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
    : [{ text: '' }, { type: 'text_delta', text: block.text }];
  sendEvents(res, [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null, stop_sequence: null } },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: stop, usage },
    { type: 'message_stop' },
  ]);
};
