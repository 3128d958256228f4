/** The events of the log, and the accounts, orders and holds that they carry. */
package dev.twinbook.schemas.event;
