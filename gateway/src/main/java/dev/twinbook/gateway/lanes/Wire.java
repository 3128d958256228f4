package dev.twinbook.gateway.lanes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.LoggerFactory;

/**
 * A connection between two nodes, which carries frames sealed with AES-GCM. Its keys come from the nodes' secret and a
 * random number from each end, so the secret never travels and nothing recorded can be played again. One thread sends,
 * and one receives.
 */
final class Wire implements AutoCloseable {
    /** Each end sends something well within this, so silence means that the other is gone. */
    static final Duration SILENCE = Duration.ofSeconds(2);

    private static final byte[] GREETING = "twinbook lane 1\n".getBytes(UTF_8);
    private static final int NONCE_BYTES = 16;
    private static final int TAG_BYTES = 16;
    private static final int MAX_FRAME_BYTES = 256 << 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final Seal sending;
    private final Seal receiving;

    /** Returns once the other end has shown that it has the secret. */
    Wire(Socket socket, String secret, boolean caller) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) SILENCE.toMillis());
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        byte[] mine = new byte[NONCE_BYTES];
        RANDOM.nextBytes(mine);
        out.write(GREETING);
        out.write(mine);
        out.flush();
        if (!Arrays.equals(in.readNBytes(GREETING.length), GREETING)) {
            throw new IOException("no node's lane answers there");
        }
        byte[] theirs = in.readNBytes(NONCE_BYTES);
        sending = new Seal(secret, Cipher.ENCRYPT_MODE, caller, mine, theirs);
        receiving = new Seal(secret, Cipher.DECRYPT_MODE, !caller, theirs, mine);
        send(new byte[0]);
        receive(TAG_BYTES);
    }

    void send(byte[] frame) throws IOException {
        byte[] sealed = sending.apply(frame);
        out.writeInt(sealed.length);
        out.write(sealed);
        out.flush();
    }

    byte[] receive() throws IOException {
        return receive(MAX_FRAME_BYTES);
    }

    private byte[] receive(int mostBytes) throws IOException {
        int length = in.readInt();
        if (length < TAG_BYTES || length > mostBytes) {
            throw new IOException("a frame cannot have " + length + " bytes");
        }
        byte[] sealed = new byte[length];
        in.readFully(sealed);
        return receiving.apply(sealed);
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

    /** One direction's key, and its count of frames. */
    private static final class Seal {
        private static final String HMAC = "HmacSHA256";
        private static final int IV_BYTES = 12;

        private final int mode;
        private final SecretKeySpec key;
        private final Cipher cipher;
        private long frames;

        Seal(String secret, int mode, boolean fromCaller, byte[] senderNonce, byte[] receiverNonce) {
            this.mode = mode;
            try {
                Mac mac = Mac.getInstance(HMAC);
                mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
                mac.update(GREETING);
                mac.update((byte) (fromCaller ? 1 : 0));
                mac.update(senderNonce);
                key = new SecretKeySpec(mac.doFinal(receiverNonce), "AES");
                cipher = Cipher.getInstance("AES/GCM/NoPadding");
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        byte[] apply(byte[] frame) throws IOException {
            byte[] iv = ByteBuffer.allocate(IV_BYTES).putLong(frames++).array();
            try {
                cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, iv));
                return cipher.doFinal(frame);
            } catch (GeneralSecurityException e) {
                throw new IOException("its node_secret is not the same as this node's", e);
            }
        }
    }
}
