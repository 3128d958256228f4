/** The differences that audits have found, and the table that keeps them. */
package dev.twinbook.audit.findings;
