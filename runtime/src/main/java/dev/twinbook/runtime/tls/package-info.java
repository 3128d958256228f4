/** What TLS needs in more than one module. */
package dev.twinbook.runtime.tls;
