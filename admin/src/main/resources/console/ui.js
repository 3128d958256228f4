// The parts that pages are made of. Templates take every value as text, never as markup.
import { at, get, queryString } from './api.js';
import { sentence, words } from './format.js';
import { html, nothing, render } from './lib/lit-html.js';
import './live.js';
import { mayForAllNames } from './session.js';

/** @typedef {import('./live.js').Reload} Reload */
/** @typedef {'good' | 'warn' | 'bad' | 'plain'} Tone */

const GOOD =
  /^(ok|healthy|paired|single|async|closed|accepted|delivered|succeeded|passed|mended|resolved|cleared|on|up|right)$/;
const WARN = /^(solo|forced|restoring|half_open|pending|paying|settled|frozen|off|behind|degraded|outdated)$/;
const BAD = /^(waiting|sick|blocked|unreachable|missing|suspect|rejected|failed|disputed|down|trouble|wrong|unmended)$/;

/** @param {string} state @returns {Tone} */
export const toneOf = (state) =>
  GOOD.test(state) ? 'good' : WARN.test(state) ? 'warn' : BAD.test(state) ? 'bad' : 'plain';

/** @param {string} state */
export const badge = (state, tone = toneOf(state)) => html`<span class="badge ${tone}">${words(state)}</span>`;

/** @param {string | undefined} instant */
export const time = (instant) =>
  instant && html`<time datetime=${instant} title=${instant}>${instant.slice(0, 10)} ${instant.slice(11, 19)}</time>`;

/** @param {string | null | undefined} name */
export const accountLink = (name) => name && html`<a href=${at`#/accounts/${name}`}>${name}</a>`;

/** Each once; nothing if there is none. @param {(string | undefined)[]} names */
const accountLinks = (names) =>
  names.some(Boolean) ? html`<span class="list">${[...new Set(names)].map(accountLink)}</span>` : undefined;

/** @param {import('./answers.js').Order} order */
export const payees = ({ payee, parts }) => accountLinks([payee, ...parts.map((part) => part.payee)]);

/** @param {import('./answers.js').Order} order */
export const payers = ({ payer, sources = [] }) => accountLinks([payer, ...sources.map((source) => source.account)]);

/** @param {string | null | undefined} name */
export const orderLink = (name) => name && html`<a href=${at`#/orders/${name}`}>${name}</a>`;

/** @param {string} name */
export const holdLink = (name) => html`<a href=${at`#/holds/${name}`}>${name}</a>`;

/** Whether this city has one. The node says so in the page itself. */
export const hasRedis = () => document.documentElement.dataset.redis === 'true';

/** @param {'account' | 'order'} kind @param {string} name */
export const redisLink = (kind, name) =>
  hasRedis() && mayForAllNames('read')
    ? html`<a href=${at`#/redis?key=twinbook:${kind}:${name}`}>In Redis</a>`
    : nothing;

/** @param {string} name as name@set */
export const setOf = (name) => name.slice(name.lastIndexOf('@') + 1);

/** A command may have several transactions; without a seq, this is its first. @param {string | undefined} id @param {{set: string, seq?: number}} place */
export const transactionLink = (id, { set, seq }) =>
  id && html`<a href=${at`#/transactions/${id}` + queryString({ set, seq: seq?.toString() })}>${id}</a>`;

/** @param {import('./format.js').Whole} amount @param {string} shown */
export const signed = (amount, shown) => (BigInt(amount) > 0n ? html`<span class="credit">+${shown}</span>` : shown);

/** @param {string} id */
export const searchLink = (id) => html`<a href=${at`#/search?q=${id}`}>${id}</a>`;

/** @param {unknown} message */
export const empty = (message) => (message === nothing ? nothing : html`<p class="empty">${message}</p>`);

/** @param {Tone} tone @param {unknown} message */
export const notice = (tone, message) =>
  html`<p class="notice ${tone}" role=${tone === 'bad' ? 'alert' : 'status'}>${message}</p>`;

/** For a list from the SQL tables. @param {boolean | undefined} isBehind @param {string} rows what it lists */
export const behindNotice = (isBehind, rows) =>
  isBehind
    ? notice('warn', `The ${rows} are behind: the newest may be missing until the SQL tables catch up.`)
    : nothing;

/** @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {string} title @param {unknown} body */
export const card = (title, body) =>
  html`<section class="card" aria-label=${title}>
    <h2>${title}</h2>
    ${body}
  </section>`;

/** @param {unknown} error @param {Reload} reload */
const explainFailure = (error, reload) =>
  notice('bad', html`${explain(error)} <button @click=${reload}>Try again</button>`);

/**
 * Content that loads by itself and stays current. One slow or failing call leaves the rest of a page working.
 * @param {import('./live.js').Load} load
 * @param {number} [everyMillis] how often it loads again while it is on the page
 */
export const loaded = (load, everyMillis = 2000) =>
  html`<live-part .source=${{ load, everyMillis, explainFailure }}></live-part>`;

/** While a Set waits, what this city has stored is all there is. @param {string} path @param {import('./api.js').Query} [query] */
export const freshOrCached = (path, query) =>
  get(path, query).then(
    (/** @type {unknown} */ found) => ({ found, warning: undefined }),
    async (problem) => {
      if (problem.status !== 503) throw problem;
      /** @type {unknown} */
      const found = await get(path, { ...query, read: 'cached' }).catch((cached) => {
        // What an old copy lacks may exist all the same.
        throw cached.status === 404 ? problem : cached;
      });
      return { found, warning: notice('warn', `This is a cached copy, and may be old: ${problem.message}.`) };
    },
  );

/**
 * A list that is read a page at a time, newest first. If the list has shrunk, it steps back to its last page.
 * The browser's history keeps the page, so that Back and a reload return to it.
 * @param {(cursor: string | undefined, reload: Reload) => Promise<{content: unknown, next?: string | null, isPastTheEnd?: boolean}>} load
 * @param {[string, string]} [labels] of the buttons
 * @param {string} [name] tells the lists of one address apart
 */
export function paged(load, [back, forth] = ['Newer', 'Older'], name = 'list') {
  return loaded(async (reload, state) => {
    /** @type {string[]} */
    const cursors = (state.cursors ??= [...(history.state?.[name] ?? [])]);
    /** @param {string[]} path */
    const turnTo = (path) => {
      cursors.splice(0, Infinity, ...path);
      history.replaceState({ ...history.state, [name]: path }, '');
      reload();
    };
    let page = await load(cursors.at(-1), reload);
    while (page.isPastTheEnd && cursors.pop()) page = await load(cursors.at(-1), reload);
    const { content, next } = page;
    const depth = cursors.length;
    /** A button that is disabled outright would lose the keyboard's focus. @param {string} label @param {string[] | null} path */
    const button = (label, path) =>
      html`<button aria-disabled=${!path} @click=${() => path && turnTo(path)}>${label}</button>`;
    const pager = html`<p class="pager">
      ${button(back, depth ? cursors.slice(0, -1) : null)} Page ${depth + 1}
      ${button(forth, next ? [...cursors, next] : null)}
    </p>`;
    return html`${content}${depth || next ? pager : nothing}`;
  });
}

/**
 * @template T
 * @param {T[]} rows
 * @param {Record<string, (row: T) => unknown>} columns a heading that starts with # is that of numbers
 * @param {unknown} ifEmpty
 */
export function table(rows, columns, ifEmpty = 'None.') {
  if (!rows.length) return empty(ifEmpty);
  const cells = Object.entries(columns);
  /** @param {string} heading */
  const kind = (heading) => (heading.startsWith('#') ? 'number' : nothing);
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${cells.map(([heading]) => html`<th scope="col" class=${kind(heading)}>${heading.replace('#', '')}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${cells.map(([heading, cell]) => html`<td class=${kind(heading)} data-label=${heading.replace('#', '')}>${cell(row)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** Leaves out those without a value. @param {Record<string, unknown>} values */
export const facts = (values, style = 'facts') =>
  html`<dl class=${style}>
    ${Object.entries(values).map(([name, value]) =>
      value
        ? html`<div>
            <dt>${name}</dt>
            <dd>${value}</dd>
          </div>`
        : nothing,
    )}
  </dl>`;

/** @param {Record<string, string> | null | undefined} metadata */
export const notes = (metadata) =>
  metadata && Object.keys(metadata).length
    ? Object.entries(metadata).map(([key, value]) => html`<small><bdi>${key}</bdi>: <bdi>${value}</bdi></small>`)
    : undefined;

/** @param {string} label @param {string} name @param {{type?: string, value?: string, hint?: string, required?: boolean}} [options] */
export const field = (label, name, { type = 'text', value = '', hint = '', required = false } = {}) =>
  html`<label
    >${label}
    <input
      name=${name}
      type=${type}
      value=${value}
      placeholder=${hint}
      ?required=${required}
      autocomplete="off"
      spellcheck="false"
    />
  </label>`;

/** @param {string} label @param {string} name @param {Record<string, string>} options the words for each value */
export const choice = (label, name, options, chosen = '') =>
  html`<label
    >${label}
    <select name=${name}>
      ${Object.entries(options).map(([value, text]) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`)}
    </select>
  </label>`;

/**
 * A form that runs once at a time, and shows what came of it.
 * @param {unknown} fields with the buttons
 * @param {(values: Record<string, string>, data: FormData) => Promise<unknown>} run
 */
export function form(fields, run) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = async (event) => {
    event.preventDefault();
    const outcome = /** @type {HTMLElement} */ (event.currentTarget.lastElementChild);
    if (outcome.ariaBusy) return;
    const data = new FormData(event.currentTarget, event.submitter);
    const values = Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim()]));
    outcome.ariaBusy = 'true';
    render(html`<p class="empty loading">Working…</p>`, outcome);
    render(await run(values, data).catch((error) => notice('bad', explain(error))), outcome);
    outcome.ariaBusy = null;
  };
  return html`<form @submit=${submit}>
    <div class="fields">${fields}</div>
    <div class="outcome" aria-live="polite"></div>
  </form>`;
}

/** The second click of a double click may hit a button that the first one brought to that place. @param {MouseEvent} event */
export const ignoreRepeat = (event) => event.detail > 1 && event.preventDefault();

/**
 * Asks before a change. The dialog stays, with the reason, if the change fails.
 * @param {{title: string, body: unknown, action: string}} question
 * @param {(values: Record<string, string>) => Promise<unknown>} run
 */
export function confirm({ title, body, action }, run) {
  openDialog(title, (close) => {
    const buttons = html`<p class="buttons">
      <button type="button" @click=${close}>Cancel</button> <button class="primary">${action}</button>
    </p>`;
    return form([body, buttons], (values) => run(values).then(close));
  });
}

/** @param {string} title @param {unknown} body */
export const inform = (title, body) =>
  openDialog(
    title,
    (close) =>
      html`${body}
        <p class="buttons"><button @click=${close}>Close</button></p>`,
  );

/** @param {string} title @param {(close: () => void) => unknown} content */
export function openDialog(title, content) {
  const dialog = Object.assign(document.createElement('dialog'), { ariaLabel: title });
  render(
    html`<h2>${title}</h2>
      ${content(() => dialog.close())}`,
    dialog,
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
