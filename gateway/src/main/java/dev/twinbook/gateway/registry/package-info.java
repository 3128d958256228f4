/** The built-in schema registry. */
package dev.twinbook.gateway.registry;
