/** The failover protocol, as docs/internals/failover-protocol.md states it. */
package dev.twinbook.replication.protocol;
