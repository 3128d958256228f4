// Publishes with an older and a newer schema than the ledger's, and shows how the registry refuses others.
import { randomUUID } from "node:crypto";
import { COMMANDS, REPLIES, producer, publisher, registry, watch } from "./twinbook.js";

const run = `node-${randomUUID()}`;
const subject = `${COMMANDS}-value`;
const ledgers = JSON.parse((await registry.getSchemaMetadata(subject, 1)).schema);
const register = (fields) => registry.register(subject, { schema: JSON.stringify({ ...ledgers, fields }) });

const older = ledgers.fields.filter(({ name }) => ["id", "type", "account", "currency"].includes(name));
const newer = [...ledgers.fields, { name: "till", type: ["null", "string"], default: null }];
const incompatible = ledgers.fields.map((field) => (field.name === "amount" ? { name: "amount", type: "double" } : field));

const topics = await watch(run, [REPLIES]);
await producer.connect();

async function attempt(name, chooseSchema, extraFields) {
  const id = `${run}-${name}`;
  try {
    const publish = publisher(await chooseSchema());
    await publish(id, { id, type: "open_account", account: id, currency: "USD", ...extraFields });
    console.log(`${name}: ${(await topics.finalReply(id)).status}`);
  } catch (error) {
    if (error.status !== 409) throw error;
    console.log(`${name}: ${error.message.replaceAll("; ", "\n  ")}`);
  }
}

await attempt("older", async () => ({ useSchemaId: await register(older) }));
await attempt("newer", async () => ({ useSchemaId: await register(newer) }), { till: null });
await attempt("incompatible", async () => ({ useSchemaId: await register(incompatible) }));
await attempt("guessed", () => ({ autoRegisterSchemas: true }));
await Promise.all([producer.disconnect(), topics.close()]);
