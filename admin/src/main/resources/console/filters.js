// Filters and pages that live in the address, so that Back, a reload and a passed-on link all show the same.
/** @import { Query } from './api.js' */
import { queryString } from './api.js';
import { html, nothing } from './lib/lit-html.js';
import { form } from './ui.js';

/** @param {string} path @param {Query} query */
export const addressOf = (path, query) => `#/${path}${queryString(query)}`;

/** Shows a page, anew if it is the present one. @param {string} address */
export function go(address) {
  if (location.hash === address) dispatchEvent(new Event('hashchange'));
  else location.hash = address;
}

/** @param {string} path of the page that takes the fields as its query @param {unknown} fields */
export const filterForm = (path, fields) =>
  html`<section class="card filters" aria-label="Filters">
    ${form([fields, html`<button class="primary">Show</button><a href="#/${path}">Clear</a>`], async (values) =>
      go(addressOf(path, values)),
    )}
  </section>`;

/**
 * @param {string} path @param {Query} query of the present page
 * @param {string} parameter the one that says where a page starts @param {string | null} next its value for the next page
 */
export const pageLinks = (path, query, parameter, next) =>
  query[parameter] || next
    ? html`<p class="pager">
        ${query[parameter] ? html`<a href=${addressOf(path, { ...query, [parameter]: '' })}>First page</a>` : nothing}
        ${next ? html`<a href=${addressOf(path, { ...query, [parameter]: next })}>Next page</a>` : nothing}
      </p>`
    : nothing;
