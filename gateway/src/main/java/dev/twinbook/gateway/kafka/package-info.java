/** Takes commands from Kafka, and publishes their replies. */
package dev.twinbook.gateway.kafka;
