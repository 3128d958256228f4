/** The HTTP calls of the payments port. */
package dev.twinbook.gateway.api;
