package dev.twinbook.bench;

import java.io.IOException;
import java.util.Random;

/** Books with as many entries as --stored, over a fiftieth as many accounts. Every second transfer has a reference. */
final class LargeBooks {
    private static final int ENTRIES_AN_ACCOUNT = 50;
    private static final int TRANSFERS_WITH_METADATA_EVERY = 100;

    final long accounts;
    final long transfers;
    private long sent;

    LargeBooks(long stored) {
        accounts = Math.max(10, stored / ENTRIES_AN_ACCOUNT);
        transfers = Math.max(1_000, stored / 2);
    }

    void fill(BenchSandbox product, String city) throws IOException {
        HttpLoad load = product.load(city);
        load.exactly(
                accounts,
                1,
                1000,
                json -> json.append(
                        "{'id':'open-%1$d','type':'open_account','account':'wallet:%1$d','currency':'USD','allow_negative':true,'metadata':{'customer':'c%1$d'}}"
                                .formatted(sent++)
                                .replace('\'', '"')));
        sent = 0;
        load.exactly(transfers, 4, 1000, this::transfer);
        product.awaitProjections(city, "wallet:" + (transfers - 1) % accounts);
    }

    private synchronized void transfer(StringBuilder json) {
        long n = sent++;
        json.append("{\"id\":\"t")
                .append(n)
                .append("\",\"type\":\"transfer\",\"from\":\"wallet:")
                .append(n % accounts)
                .append("\",\"to\":\"wallet:")
                .append((n + 1 + n / accounts % (accounts - 1)) % accounts)
                .append("\",\"amount\":")
                .append(1 + n % 5_000)
                .append(",\"currency\":\"USD\"");
        if (n % 2 == 0) {
            json.append(",\"reference\":\"INV-").append(n).append('"');
        }
        if (n % TRANSFERS_WITH_METADATA_EVERY == 0) {
            json.append(",\"metadata\":{\"basket\":\"b").append(n).append("\"}");
        }
        json.append('}');
    }

    /** The number of a transfer that has both a reference and metadata. */
    long describedTransfer(Random random) {
        return random.nextLong(transfers / TRANSFERS_WITH_METADATA_EVERY) * TRANSFERS_WITH_METADATA_EVERY;
    }
}
