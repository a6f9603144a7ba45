import { sendEvents, sendJson } from './send.mjs';

/** OpenAI's Responses API */
export const answerResponses = (res, { body, reply, n }) => {
  const call = { id: `item_${n}`, call_id: `call_${n}`, name: reply.tool, status: 'completed' };
  let item;
  if (!reply.tool) {
    const content = [{ type: 'output_text', text: reply.say, annotations: [] }];
    item = { id: `item_${n}`, type: 'message', role: 'assistant', status: 'completed', content };
  } else if (reply.input !== undefined) {
    item = { ...call, type: 'custom_tool_call', input: reply.input };
  } else {
    item = {
      ...call,
      type: 'function_call',
      namespace: reply.namespace,
      arguments: JSON.stringify(reply.args),
    };
  }
  const tokens = reply.tokens ?? 10;
  const response = {
    id: `resp_${n}`,
    object: 'response',
    created_at: 1,
    model: body.model,
    status: 'completed',
    output: [item],
    usage: { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 },
  };
  if (!body.stream) return sendJson(res, response);
  sendEvents(res, [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
    { type: 'response.output_item.added', output_index: 0, item },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response },
  ]);
};
