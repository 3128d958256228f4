// A column for each city, a row for each Set, and between them the links along which its log is copied.
/** @import { Copy, SetStatus, Status } from '../answers.js' */
import { count, plural, rounded } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { badge, toneOf } from '../ui.js';

/** A copy is always a little behind while payments flow. */
const LATE_SECONDS = 2;

/** @param {Status} status */
export function cityMap(status) {
  const cities = [...new Set(status.copies?.map((copy) => copy.city) ?? [status.city])].sort();
  /** @param {(city: string) => unknown} own @param {(left: string, right: string) => unknown} between */
  const across = (own, between) =>
    cities.map((city, i) => [i ? between(cities[i - 1] ?? city, city) : nothing, own(city)]);
  /** @param {SetStatus} set */
  const row = (set) => {
    /** @param {string} city */
    const copyIn = (city) => status.copies?.find((copy) => copy.set === set.set && copy.city === city);
    const source = cities.indexOf(set.writer?.city ?? set.home);
    return html`<tr>
      ${across(
        (city) => html`<td class="city">${place(set, city, copyIn(city))}</td>`,
        (left, right) =>
          cities.indexOf(left) >= source ? link(set, 'right', copyIn(right)) : link(set, 'left', copyIn(left)),
      )}
    </tr>`;
  };
  return html`<div class="scroll">
      <table class="map">
        <thead>
          <tr>
            ${across(
              (city) => heading(status, city),
              () => html`<td></td>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${status.sets.map(row)}
        </tbody>
      </table>
    </div>
    ${status.witness ? html`<p class="witness"><b>Witness</b> ${badge(status.witness)}</p>` : nothing}`;
}

/** @param {Status} status @param {string} city */
function heading(status, city) {
  const link = status.routes.find(
    ({ route }) => route === (city === status.city ? `gateway:${status.node}` : `link:${city}`),
  );
  const unreachable = status.copies?.some((copy) => copy.city === city && copy.state === 'unreachable');
  const distance = unreachable || link?.latency_millis === undefined ? '' : `${rounded(link.latency_millis)} ms away`;
  return html`<th scope="col" class="city">
    ${city} ${badge(unreachable ? 'unreachable' : (link?.state ?? 'unknown'))}
    <small>${city === status.city ? 'this city' : distance}</small>
  </th>`;
}

/** @param {SetStatus} set @param {string} city @param {Copy | undefined} copy */
function place(set, city, copy) {
  const writes = set.writer?.city === city;
  const state = copy && copy.state !== 'ok' ? copy.state : writes || !set.writer ? set.mode : 'copy';
  return html`<div class="set ${writes ? 'writes' : ''}" title=${copy?.problem ?? nothing}>
    <b>${set.set}</b> ${badge(state)}
    <small
      >${writes ? `written by ${set.writer?.node} · ` : ''}seq
      ${count(writes ? set.seq : (copy?.seq ?? set.seq))}</small
    >
  </div>`;
}

/** @param {SetStatus} set @param {'left' | 'right'} towards @param {Copy | undefined} copy the one that it feeds */
function link(set, towards, copy) {
  if (!copy || copy.state !== 'ok' || !set.writer) {
    const lag = copy?.lag_events ? `, ${plural(copy.lag_events, 'event')} behind` : '';
    return html`<td><div class="link ${towards} bad">stopped${lag}</div></td>`;
  }
  const lag = copy.lag_events
    ? `${plural(copy.lag_events, 'event')}, ${rounded(copy.lag_seconds)} s behind`
    : 'in step';
  return html`<td>
    <div class="link ${towards} ${copy.lag_seconds > LATE_SECONDS ? 'warn' : toneOf(set.mode)}">${lag}</div>
  </td>`;
}
