/** The Avro schemas, and their binding to Java records. */
package dev.twinbook.schemas.avro;
