/** How the command line calls a running deployment. */
package dev.twinbook.app.client;
