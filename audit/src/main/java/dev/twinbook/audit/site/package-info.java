/** The stores that one node can audit. */
package dev.twinbook.audit.site;
