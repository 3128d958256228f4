package dev.twinbook.saga.bank;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.tls.Renewable;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.ProxyOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** Java's standard properties for a client certificate and a proxy. Vert.x reads only those of the trust store itself. */
final class JavaNetworkSettings {
    private JavaNetworkSettings() {}

    /** They are new ones after the key store's file has changed. */
    static Supplier<HttpClientOptions> clientOptions() {
        String keyStore = System.getProperty("javax.net.ssl.keyStore", "");
        if (keyStore.isEmpty()) {
            HttpClientOptions plain = new HttpClientOptions();
            return () -> plain;
        }
        Path file = Path.of(keyStore);
        return new Renewable<>(
                List.of(file), () -> new HttpClientOptions().setKeyCertOptions(KeyCertOptions.wrap(identityIn(file))));
    }

    private static KeyManagerFactory identityIn(Path file) {
        char[] password =
                System.getProperty("javax.net.ssl.keyStorePassword", "").toCharArray();
        try (InputStream in = Files.newInputStream(file)) {
            KeyStore store =
                    KeyStore.getInstance(System.getProperty("javax.net.ssl.keyStoreType", KeyStore.getDefaultType()));
            store.load(in, password);
            KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            identity.init(store, password);
            return identity;
        } catch (IOException | GeneralSecurityException e) {
            throw new UnavailableException("the key store " + file + " cannot be read: " + e, e);
        }
    }

    static @Nullable ProxyOptions proxyFor(URI url) {
        Proxy proxy = ProxySelector.getDefault().select(url).get(0);
        return proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress address
                ? new ProxyOptions().setHost(address.getHostString()).setPort(address.getPort())
                : null;
    }
}
