// The dialog for a change that shows its effect before it is confirmed.
import { html, nothing, render } from './lib/lit-html.js';
import { explain, ignoreRepeat, notice, openDialog } from './ui.js';

/**
 * @typedef {object} Preview
 * @property {unknown} effect what would happen, or why nothing would
 * @property {() => Promise<unknown>} [run] makes the change and gives what came of it. It is called again after a
 *   failure, so it must be safe to repeat. Without it, there is nothing to confirm
 * @property {string} [action] the words on the button, in place of the dialog's
 */

/**
 * With fields, the effect is shown once they are filled in, and is dropped when one changes. Without, it is shown at once.
 * @param {{title: string, body?: unknown, fields?: unknown, action: string}} question
 * @param {(values: Record<string, string>) => Promise<Preview>} preview
 */
export function confirmEffect({ title, body, fields, action }, preview) {
  const element = document.createElement('div');
  /** @type {{shown?: Preview, error?: unknown, outcome?: unknown, isBusy?: boolean, wasTried?: boolean}} */
  let state = {};
  const close = () => element.closest('dialog')?.close();

  /** @param {typeof state} next */
  function show(next) {
    state = next;
    render(state.outcome ? outcomeView() : questionView(), element);
  }

  /** @param {() => Promise<typeof state>} work gives the next state */
  async function advance(work) {
    if (state.isBusy) return;
    const before = { ...state, error: undefined };
    show({ ...before, isBusy: true });
    show(await work().catch((error) => ({ ...before, wasTried: Boolean(before.shown), error })));
    // Never the confirming button, so that a second Enter cannot skip the effect.
    /** @type {HTMLElement | null} */ (element.querySelector('.effect'))?.focus();
  }

  /** @param {Record<string, string>} values */
  const showEffect = (values) => advance(async () => ({ shown: await preview(values) }));

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    if (!state.shown) showEffect(Object.fromEntries(typed));
  }

  /** @param {MouseEvent} event */
  function confirm(event) {
    const run = state.shown?.run;
    if (run && !event.defaultPrevented) advance(async () => ({ outcome: await run() }));
  }

  function mainButton() {
    const { shown, isBusy, wasTried } = state;
    if (!shown) return html`<button class="primary" aria-disabled=${Boolean(isBusy)}>Show the effect</button>`;
    if (!shown.run) return nothing;
    return html`<button type="button" class="primary" aria-disabled=${Boolean(isBusy)} @click=${confirm}>
      ${wasTried ? 'Try again' : (shown.action ?? action)}
    </button>`;
  }

  /** @param {unknown} buttons */
  const buttonRow = (buttons) =>
    html`<p class="buttons" @click=${{ handleEvent: ignoreRepeat, capture: true }}>${buttons}</p>`;

  /** @param {string} label */
  const closeButton = (label) =>
    html`<button type="button" @click=${(/** @type {Event} */ event) => event.defaultPrevented || close()}>
      ${label}
    </button>`;

  const questionView = () =>
    html`<form class="fields" aria-busy=${state.isBusy ?? nothing} @submit=${submit} @input=${() => show({})}>
      ${body}
      ${fields ? html`<fieldset class="fields" ?disabled=${state.isBusy || state.wasTried}>${fields}</fieldset>` : nothing}
      <div class="effect" tabindex="-1">
        ${state.shown?.effect} ${state.error ? notice('bad', explain(state.error)) : nothing}
        ${state.isBusy ? html`<p class="empty loading">Working…</p>` : nothing}
      </div>
      ${buttonRow([closeButton(state.wasTried || (state.shown && !state.shown.run) ? 'Close' : 'Cancel'), mainButton()])}
    </form>`;

  const outcomeView = () =>
    html`<div class="fields">
      <div class="effect" tabindex="-1">${state.outcome}</div>
      ${buttonRow(closeButton('Close'))}
    </div>`;

  show({});
  openDialog(title, () => element);
  if (!fields) showEffect({});
}
