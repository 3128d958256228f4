package dev.twinbook.gateway.lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.Sha256;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import org.slf4j.LoggerFactory;

/**
 * A connection between two nodes, which carries frames. Each end first answers the other's random challenge with the
 * nodes' secret, so the secret never travels. One thread sends, and one receives.
 */
final class Wire implements AutoCloseable {
    /** Each end sends something well within this, so silence means that the other is gone. */
    static final Duration SILENCE = Duration.ofSeconds(2);

    private static final byte[] GREETING = "twinbook lane 1\n".getBytes(UTF_8);
    private static final int CHALLENGE_BYTES = 16;
    private static final int MAX_FRAME_BYTES = 256 << 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;

    /** Returns once the other end has shown that it has the secret. */
    Wire(Socket socket, LaneKeys keys, boolean caller) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) SILENCE.toMillis());
        // It is the plain socket that is closed, since closing TLS would wait for a write that is stuck.
        Socket secured = keys.secure(socket, caller);
        in = new DataInputStream(new BufferedInputStream(secured.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(secured.getOutputStream()));
        authenticate(keys.secret(), caller);
    }

    private void authenticate(String secret, boolean caller) throws IOException {
        byte[] mine = new byte[CHALLENGE_BYTES];
        RANDOM.nextBytes(mine);
        out.write(GREETING);
        out.write(mine);
        out.flush();
        if (!Arrays.equals(in.readNBytes(GREETING.length), GREETING)) {
            throw new IOException("no node's lane answers there, or only one of the two has tls");
        }
        byte[] theirs = readFully(CHALLENGE_BYTES);
        out.write(proof(secret, caller, mine, theirs));
        out.flush();
        byte[] expected = proof(secret, !caller, theirs, mine);
        if (!MessageDigest.isEqual(readFully(expected.length), expected)) {
            throw new IOException("its node_secret is not the same as this node's");
        }
    }

    /** It holds the role, so that a node's own proof cannot be shown back to it. */
    private static byte[] proof(String secret, boolean byCaller, byte[] ownChallenge, byte[] otherChallenge) {
        byte[] role = {(byte) (byCaller ? 1 : 0)};
        return Sha256.hmac(secret.getBytes(UTF_8), role, ownChallenge, otherChallenge);
    }

    void send(byte[] frame) throws IOException {
        out.writeInt(frame.length);
        out.write(frame);
        out.flush();
    }

    byte[] receive() throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_FRAME_BYTES) {
            throw new IOException("a frame cannot have " + length + " bytes");
        }
        return readFully(length);
    }

    private byte[] readFully(int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    @Override
    public void close() {
        closeQuietly(socket);
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Wire.class).debug("a lane's socket did not close", e);
        }
    }
}
