// Publishes an order's life as Avro commands, and reads its replies and events.
import { randomUUID } from "node:crypto";
import { EVENTS, REPLIES, producer, publisher, watch } from "./twinbook.js";

const run = `node-${randomUUID()}`;
const [shop, order, largeOrder] = [`${run}-shop`, `${run}-order`, `${run}-large`];
const commands = [
  { type: "open_account", account: shop, currency: "USD" },
  { type: "create_order", order, payee: shop, amount: 2500n, fee: 75n, currency: "USD", confirm_within: "P7D" },
  { type: "pay_order", order, channel: "sandbox" },
  { type: "confirm_order", order },
  { type: "cancel_order", order },
  { type: "create_order", order: largeOrder, payee: shop, amount: 9007199254740993n, currency: "USD" },
  { type: "cancel_order", order: largeOrder },
];

const topics = await watch(run, [REPLIES, EVENTS]);
const publish = publisher();
await producer.connect();

for (const [step, command] of commands.entries()) {
  const id = `${run}-${step}`;
  await publish(command.order ?? command.account, { id, ...command });
  const reply = await topics.finalReply(id);
  const event = await topics.find(EVENTS, ({ set, seq }) => set === reply.set && seq === reply.seq);
  const outcome = reply.reason ?? (event.order ? `${event.order.state} ${event.order.terms.amount}` : "");
  console.log(`${command.type}: ${reply.status}, ${event.type} ${outcome}`.trim());
}
await Promise.all([producer.disconnect(), topics.close()]);
