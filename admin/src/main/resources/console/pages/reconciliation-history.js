// A subject's imports and resolutions, and their undo.
/** @import { PageParts, Subject } from './subject.js' */
import { get, post } from '../api.js';
import { plural, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import { badge, confirm, facts, paged, searchLink, table, time } from '../ui.js';
import { FINISH_UNDO, rethrowInFormWords } from './statement-fields.js';
import { nameOf } from './subject.js';

/**
 * @typedef {{change: {id: number, description: string, adjustments: string[]}, by?: string, time?: string, note?: string,
 *   stays_booked?: string[], opened: number, closed: number, state: 'undoable' | 'built_on' | 'undoing' | 'undone', undone_by?: string, undone_at?: string}} PastChange
 */

const COMMANDS_SHOWN = 10;

/** @param {Subject} subject @param {PageParts} parts */
export const changeList = (subject, parts) =>
  paged(async (before) => {
    /** @type {{changes: PastChange[], next?: number}} */
    const { changes, next } = await get('reconciliations/history', { ...subject, before });
    const content = table(
      changes,
      {
        Change: (it) => it.change.id,
        Time: (it) => time(it.time),
        By: author,
        What: (it) =>
          html`<bdi>${sentence(it.change.description).slice(0, -1)}</bdi><small><bdi>${it.note}</bdi></small>`,
        Breaks: (it) =>
          [it.opened && `${it.opened} opened`, it.closed && `${it.closed} closed`].filter(Boolean).join(', '),
        '#Undo': (it) => undoCell(subject, it, parts),
      },
      'Nothing has been imported.',
    );
    return { content, next: next?.toString() };
  });

/** @param {PastChange} it */
const author = (it) => it.by ?? 'not recorded';

/** @param {Subject} subject @param {PastChange} it @param {PageParts} parts */
function undoCell(subject, it, parts) {
  if (it.state === 'undone') return html`${badge('undone')}<small>by ${it.undone_by}, ${time(it.undone_at)}</small>`;
  if (!may('finance')) return undefined;
  if (it.state === 'built_on') return html`<small>undo the later ones first</small>`;
  return html`<button @click=${() => undo(subject, it, parts)}>
    ${it.state === 'undoing' ? FINISH_UNDO : `Undo change ${it.change.id}`}
  </button>`;
}

/** @param {string[]} ids */
const commandLinks = (ids) =>
  ids.length
    ? html`<span class="list">${ids.slice(0, COMMANDS_SHOWN).map(searchLink)}</span>
        ${ids.length > COMMANDS_SHOWN ? `and ${ids.length - COMMANDS_SHOWN} more` : nothing}`
    : undefined;

/** @param {Subject} subject @param {PastChange} it @param {PageParts} parts */
function undo(subject, it, parts) {
  const { id, description, adjustments } = it.change;
  const body = html`<p>This takes back <bdi>${description}</bdi>.</p>
    ${facts({
      'Made by': author(it),
      'Made at': time(it.time),
      Note: it.note,
      Removes: it.opened && plural(it.opened, 'break'),
      'Opens again': it.closed && plural(it.closed, 'break'),
      Reverses: commandLinks(adjustments),
      'Stays booked': commandLinks(it.stays_booked ?? []),
    })}`;
  confirm({ title: `Undo change ${id} to the ${nameOf(subject)}?`, body, action: 'Undo' }, () =>
    parts.reloadAfter(post('reconciliations/undo', { ...subject, change: String(id) })).catch(rethrowInFormWords),
  );
}
