/** The HTTP calls for reports, reconciliation, settlement and closing. */
package dev.twinbook.admin.finance;
