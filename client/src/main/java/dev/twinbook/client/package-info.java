/** The Java client. It sends commands in batches, and retries each under the same id until its outcome is known. */
package dev.twinbook.client;
