/** Messages in OpenAI's form. */
export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });

export function asks(name, args, id = 'call_1', content = null) {
  const call = { id, type: 'function', function: { name, arguments: JSON.stringify(args) } };
  return { role: 'assistant', content, tool_calls: [call] };
}

export function returns(result, id = 'call_1') {
  return { role: 'tool', tool_call_id: id, content: typeof result === 'string' ? result : JSON.stringify(result) };
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
