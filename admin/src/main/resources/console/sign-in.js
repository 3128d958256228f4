// How a session begins and ends: with a token, or at the OpenID Connect provider, by the code flow with PKCE.
import { exchange, get, identify, Problem } from './api.js';
import { html, nothing } from './lib/lit-html.js';
import { beginSession, endSession, storedGrant, whyEnded } from './session.js';
import { explain, field, form, notice } from './ui.js';

const ATTEMPT = 'twinbook-sign-in';
const REDIRECT_URI = location.origin + location.pathname;

export const logo = html`<img src="console/logo.svg" alt="" width="26" height="26" /> Twinbook`;

let hasProvider = false;

/** @param {string} token */
async function signIn(token) {
  if (!/^[!-~]+$/.test(token)) throw new Problem(401, 'a token is ASCII without spaces');
  beginSession({ token }, await identify(token));
}

async function goToProvider() {
  /** @type {{url: string}} */
  const { url, ...attempt } = await get('sign-in/start', { redirect_uri: REDIRECT_URI });
  sessionStorage.setItem(ATTEMPT, JSON.stringify({ ...attempt, page: location.hash }));
  location.assign(url);
}

/** @param {URLSearchParams} answer what the provider put in the address */
async function returnFromProvider(answer) {
  const { state, nonce, verifier, page = '' } = JSON.parse(sessionStorage.getItem(ATTEMPT) ?? '{}');
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, '', REDIRECT_URI + page);
  if (answer.get('state') !== state) throw new Error('this sign-in did not begin in this tab; sign in again');
  const code = answer.get('code');
  if (!code) throw new Error(`the provider refused: ${answer.get('error_description') ?? answer.get('error')}`);
  await exchange({ code, nonce, verifier, redirect_uri: REDIRECT_URI });
}

async function resumeSession() {
  const owner = await identify();
  const grant = storedGrant();
  if (grant) beginSession(grant, owner);
}

/** Finds out who is signed in as the console loads. */
export async function startSession() {
  const answer = new URLSearchParams(location.search);
  const starting = answer.has('state') ? returnFromProvider(answer) : storedGrant() && resumeSession();
  await Promise.all([
    starting?.catch((error) => whyEnded() ?? endSession(`You are not signed in. ${explain(error)}`)),
    get('sign-in').then(
      (/** @type {{oidc: boolean}} */ { oidc }) => (hasProvider = oidc),
      () => undefined,
    ),
  ]);
}

/** Also at the provider, or else the next user of this browser would be let in unasked. */
export function signOut() {
  const { sign_out_url: provider, id_token: idToken } = storedGrant() ?? {};
  endSession();
  if (!provider || !idToken) return;
  const url = new URL(provider);
  url.searchParams.set('id_token_hint', idToken);
  url.searchParams.set('post_logout_redirect_uri', REDIRECT_URI);
  location.assign(url);
}

export const signInPage = () =>
  html`<main class="sign-in card">
    <h1 class="brand">${logo}</h1>
    ${whyEnded() ? notice('warn', whyEnded()) : nothing}
    ${hasProvider ? form(html`<button class="primary">Continue with single sign-on</button>`, goToProvider) : nothing}
    ${form([field('Token', 'token', { type: 'password', required: true }), html`<button class=${hasProvider ? nothing : 'primary'}>Sign in</button>`], ({ token = '' }) => signIn(token))}
    <small>A sandbox's token is in its <code>sandbox.json</code>. It is kept until this tab closes.</small>
  </main>`;
