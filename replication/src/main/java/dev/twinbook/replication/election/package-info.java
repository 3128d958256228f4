/** Decides which city tries to write a Set. The protocol is safe whoever tries. */
package dev.twinbook.replication.election;
