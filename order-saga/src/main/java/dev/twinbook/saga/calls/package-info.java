/** What calls of banks and of endpoints share: the HTTP client, and the limit on calls at once. */
package dev.twinbook.saga.calls;
