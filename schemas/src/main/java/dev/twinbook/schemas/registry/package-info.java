/** Confluent's wire format, and a client for a schema registry. */
package dev.twinbook.schemas.registry;
