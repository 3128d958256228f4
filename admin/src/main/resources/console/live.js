// Keeps what a page shows current. Templates update their elements in place, so what is typed, chosen or focused stays.
import { html, nothing, render } from './lib/lit-html.js';

/** @typedef {() => Promise<void>} Reload */

/**
 * Gives a part's content. It is called again and again, so what must last from one call to the next, such as a plot
 * or a chosen tab, goes into `state`.
 * @typedef {(reload: Reload, state: Record<string, any>) => Promise<unknown>} Load
 */

/** @typedef {{load: Load, everyMillis: number, explainFailure: (error: unknown, reload: Reload) => unknown}} Source */

/** A part that is costly to load pauses this many times as long as it took, to spare the node. */
const PAUSE_FACTOR = 5;
const MAX_PAUSE_MILLIS = 10_000;

/** A part of a page that loads by itself. One inside another loads again whenever the outer one does. */
class LivePart extends HTMLElement {
  /** @type {Source | undefined} */
  #source;
  /** @type {unknown} */
  #content = nothing;
  #state = {};
  #started = 0;
  #finished = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Source} source */
  set source(source) {
    this.#source = source;
    this.refresh();
  }

  connectedCallback() {
    this.ariaBusy = 'true';
    this.#show(html`<p class="empty loading">Loading…</p>`);
    this.reload();
  }

  /** Lets a load that is under way finish, or a slow part would never show. */
  refresh() {
    if (this.isConnected && !document.hidden && this.#finished === this.#started) this.reload();
  }

  reload = async () => {
    if (!this.#source) return;
    const { load, everyMillis, explainFailure } = this.#source;
    const turn = ++this.#started;
    const startedAt = performance.now();
    clearTimeout(this.#timer);
    const outcome = await load(this.reload, this.#state).then(
      (content) => ({ content, failure: undefined }),
      (error) => ({ content: this.#content, failure: explainFailure(error, this.reload) }),
    );
    if (turn !== this.#started) return;
    this.#finished = turn;
    this.#content = outcome.content;
    this.#show(outcome.content, outcome.failure);
    this.ariaBusy = null;
    parts(this).forEach((part) => part.refresh());
    if (this.parentElement?.closest('live-part')) return;
    const pause = Math.min(MAX_PAUSE_MILLIS, PAUSE_FACTOR * (performance.now() - startedAt));
    this.#timer = setTimeout(() => this.refresh(), Math.max(everyMillis, pause));
  };

  /** After a failure, the style sheet hides the old content, which keeps what was typed there. @param {unknown} content @param {unknown} [failure] */
  #show(content, failure) {
    render(html`${failure ? html`<div class="failure">${failure}</div>` : nothing}${content}`, this);
  }
}

customElements.define('live-part', LivePart);

/** @param {ParentNode} within */
const parts = (within = document) => /** @type {LivePart[]} */ ([...within.querySelectorAll('live-part')]);

/** Loads every part of the page now, for after a change. */
export const reloadParts = async () => void (await Promise.all(parts().map((part) => part.reload())));

document.addEventListener('visibilitychange', () => parts().forEach((part) => part.refresh()));
