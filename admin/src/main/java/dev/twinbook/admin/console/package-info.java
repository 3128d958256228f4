/** The web console's files, and the calls that only the console makes. */
package dev.twinbook.admin.console;
