package dev.twinbook.gateway.http;

/** The HTTP calls of one feature. */
public interface Api {
    void addTo(HttpRoutes routes);
}
