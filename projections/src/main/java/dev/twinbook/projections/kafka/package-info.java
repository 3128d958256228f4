/** The settings and topics of a city's Kafka. */
package dev.twinbook.projections.kafka;
