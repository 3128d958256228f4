/** Makes a derived store anew from the log, and repairs a damaged log from another city's. */
package dev.twinbook.audit.rebuild;
