/** Sends signed notifications to merchants' endpoints. */
package dev.twinbook.saga.notify;
