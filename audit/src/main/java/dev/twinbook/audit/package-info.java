/** The entry point for a node's audits and repairs. */
package dev.twinbook.audit;
