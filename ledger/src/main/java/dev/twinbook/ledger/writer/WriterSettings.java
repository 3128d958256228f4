package dev.twinbook.ledger.writer;

import java.nio.file.Path;
import java.time.ZoneId;

/**
 * What a Set's writer needs to know.
 *
 * @param zone whose days the limits count
 * @param folder where its state is kept
 */
public record WriterSettings(String set, String city, ZoneId zone, Path folder) {}
