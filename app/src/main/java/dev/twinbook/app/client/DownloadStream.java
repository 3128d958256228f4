package dev.twinbook.app.client;

import dev.twinbook.app.Failure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Tells a failure of the node that sends a body from a failure to store that body here. */
final class DownloadStream extends FilterInputStream {
    private final String node;

    DownloadStream(InputStream body, String node) {
        super(body);
        this.node = node;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        try {
            return in.read(bytes, offset, length);
        } catch (IOException e) {
            throw Failure.unreachable(
                    "the node at " + node + " broke off its answer, which is incomplete; its log says why");
        }
    }
}
