/** People who sign in at an OpenID Connect provider: the provider's tokens, and the console's code flow. */
package dev.twinbook.gateway.oidc;
