/** What an operator does: move a Set, accept a loss, and resubmit what was set aside. */
package dev.twinbook.replication.failover;
