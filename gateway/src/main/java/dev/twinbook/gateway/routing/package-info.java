/** Takes commands and fresh reads to their Sets' writers, and buffers them during a failover. */
package dev.twinbook.gateway.routing;
