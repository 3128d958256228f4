// Connects stock clients to a Twinbook sandbox: kafkajs for the broker, and Confluent's library for Avro.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { AvroDeserializer, AvroSerializer, SchemaRegistryClient, SerdeType } from "@confluentinc/schemaregistry";
import avro from "avsc";
import { Kafka, Partitioners, logLevel } from "kafkajs";

export const COMMANDS = "twinbook.commands";
export const REPLIES = "twinbook.replies";
export const EVENTS = "twinbook.events";

const PATIENCE_MILLIS = 60_000;

const sandbox = JSON.parse(readFileSync(`${process.env.SANDBOX ?? ".twinbook"}/sandbox.json`, "utf8"));
const [city] = Object.values(sandbox.cities);

export const registry = new SchemaRegistryClient({
  baseURLs: city.http.map((node) => `${node}/registry`),
  basicAuthCredentials: { credentialsSource: "USER_INFO", userInfo: `shop:${sandbox.token}` },
});

const kafka = new Kafka({
  brokers: city.kafka.bootstrap.split(","),
  sasl: { mechanism: "plain", username: city.kafka.username, password: city.kafka.password },
  logLevel: logLevel.ERROR,
});

// Amounts have 64 bits. Without this, the first one above 2^53 on a topic stops the reader.
const exactLong = avro.types.LongType.__with({
  fromBuffer: (bytes) => bytes.readBigInt64LE(),
  toBuffer: (value) => {
    const bytes = Buffer.alloc(8);
    bytes.writeBigInt64LE(value);
    return bytes;
  },
  fromJSON: BigInt,
  toJSON: Number,
  isValid: (value) => typeof value === "bigint",
  compare: (a, b) => Number(a > b) - Number(a < b),
});
const exact = { typeHook: (schema) => ((schema?.type ?? schema) === "long" ? exactLong : undefined) };

export const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });

/** Gives a function that publishes a command, with the ledger's own schema unless `schemaChoice` names another. */
export function publisher(schemaChoice = { useLatestVersion: true }) {
  const serializer = new AvroSerializer(registry, SerdeType.VALUE, { ...exact, ...schemaChoice });
  return async (key, command) =>
    producer.send({ topic: COMMANDS, messages: [{ key, value: await serializer.serialize(COMMANDS, command) }] });
}

/**
 * Reads topics from now on. `find(topic, test)` gives the first value, past or coming, that passes the test. A lasting
 * service keeps one `groupId`, so that Kafka remembers how far it has read, and handles each value in `eachMessage`.
 */
export async function watch(groupId, topics) {
  const deserializer = new AvroDeserializer(registry, SerdeType.VALUE, exact);
  const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 100 });
  const records = [];
  // The place to start from is settled by the first fetch. What is published before that would be missed.
  const fetched = new Promise((resolve) => consumer.on(consumer.events.FETCH, resolve));
  await consumer.subscribe({ topics });
  await consumer.run({
    eachMessage: async ({ topic, message }) => {
      records.push({ topic, value: await deserializer.deserialize(topic, message.value) });
    },
  });
  await fetched;

  async function find(topic, test) {
    for (const deadline = Date.now() + PATIENCE_MILLIS; Date.now() < deadline; await setTimeout(20)) {
      const found = records.find((record) => record.topic === topic && test(record.value));
      if (found) return found.value;
    }
    throw new Error(`nothing came on ${topic}; it is safe to publish the same command again`);
  }
  return {
    find,
    finalReply: (id) => find(REPLIES, (reply) => reply.id === id && reply.status !== "pending"),
    close: () => consumer.disconnect(),
  };
}
