// A column for each city, a row for each Set, and between them the links along which its log is copied.
/** @import { Copy, SetStatus, Status } from '../answers.js' */
import { count, plural, rounded } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { badge, toneOf } from '../ui.js';
import { nodesDown } from './city-parts.js';

/** A copy is always a little behind while payments flow. */
const LATE_SECONDS = 2;

/** Whether no node of a city can write. @param {Status} status @param {string} name */
export const isDown = (status, name) =>
  status.cities.some(({ city, state }) => city === name && (state === 'down' || state === 'unreachable'));

/** @param {Status} status */
export function cityMap(status) {
  const cities = status.cities.map(({ city }) => city);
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
  const it = status.cities.find((each) => each.city === city);
  // The link is measured to the city's database, which says nothing of its nodes.
  const lacksServer = city === status.city && status.servers.some((server) => server.state === 'down');
  const state = it?.state === 'up' ? (lacksServer ? 'degraded' : (link?.state ?? 'up')) : (it?.state ?? 'unknown');
  const distance = link?.latency_millis === undefined ? '' : `${rounded(link.latency_millis)} ms away`;
  const trouble = it?.state === 'unreachable' ? 'its PostgreSQL does not answer' : it && nodesDown(it);
  return html`<th scope="col" class="city">
    ${city} ${badge(state)}
    <small
      >${[city === status.city && 'this city', trouble || (city !== status.city && distance)].filter(Boolean).join(' · ')}</small
    >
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
