package dev.twinbook.saga.bank;

import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.KeyStoreOptions;
import io.vertx.core.net.ProxyOptions;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.security.KeyStore;
import org.jspecify.annotations.Nullable;

/** Java's standard properties for a client certificate and a proxy. Vert.x reads only those of the trust store itself. */
final class JavaNetworkSettings {
    private JavaNetworkSettings() {}

    static HttpClientOptions clientOptions() {
        HttpClientOptions options = new HttpClientOptions();
        String keyStore = System.getProperty("javax.net.ssl.keyStore");
        return keyStore == null
                ? options
                : options.setKeyCertOptions(new KeyStoreOptions()
                        .setPath(keyStore)
                        .setType(System.getProperty("javax.net.ssl.keyStoreType", KeyStore.getDefaultType()))
                        .setPassword(System.getProperty("javax.net.ssl.keyStorePassword")));
    }

    static @Nullable ProxyOptions proxyFor(URI url) {
        Proxy proxy = ProxySelector.getDefault().select(url).get(0);
        return proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress address
                ? new ProxyOptions().setHost(address.getHostString()).setPort(address.getPort())
                : null;
    }
}
