/** Who may call: tokens, scopes, allowed addresses and certificates. */
package dev.twinbook.gateway.access;
