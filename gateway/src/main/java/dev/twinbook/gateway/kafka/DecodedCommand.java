package dev.twinbook.gateway.kafka;

import dev.twinbook.ledger.rules.Command;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A well-formed command, with what it was read from. */
record DecodedCommand(Command command, GenericRecord fields, ConsumerRecord<byte[], byte[]> record) {}
