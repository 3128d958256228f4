/** Measures the routes to Sets and banks, and decides which of them get traffic. */
package dev.twinbook.gateway.health;
