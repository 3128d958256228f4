package dev.twinbook.schemas.command;

import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * A command as it arrived, in JSON or Avro, before its meaning is checked.
 *
 * @param fields a record of {@code Command.avsc}; texts are any {@link CharSequence}, and even id and type may be null
 * @param fault what is already known to be wrong with it, naming the field
 */
public record CommandMessage(GenericRecord fields, @Nullable String fault) {}
