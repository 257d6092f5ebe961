// A scripted support agent, so that the example runs without a model.
import { readFileSync } from 'node:fs';

const read = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const replies = read('replies.json');
const orders = read('orders.json');

const TOPICS = [
  ['payment', /card|paid|payment/i],
  ['refund', /refund|money back/i],
  ['delivery', /where|deliver|arrive|parcel/i],
];

function chooseReply(topic, number, order) {
  if (!topic) return replies.handOver;
  if (!number) return replies.askForOrder;
  if (!order) return replies.unknownOrder;
  if (topic === 'refund') return order.refundedOn ? replies.refundIssued : replies.noRefund;
  return topic === 'payment' ? replies.paymentMethod : replies.delivery;
}

export default async function answer({ messages, params }) {
  const said = messages.flatMap(({ role, content }) => (role === 'user' ? [content] : [])).reverse();
  const topic = said.map((text) => TOPICS.find(([, words]) => words.test(text))?.[0]).find(Boolean);
  const number = said.join(' ').match(/\b\d{4}\b/)?.[0];
  const order = orders[number]?.customerId === params.customerId ? orders[number] : undefined;
  const facts = { ...order, order: number, last4: order?.card.slice(-4) };
  return chooseReply(topic, number, order).replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}
