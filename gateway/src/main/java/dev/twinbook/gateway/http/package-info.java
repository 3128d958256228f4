/** The HTTP server that both ports run on. */
package dev.twinbook.gateway.http;
