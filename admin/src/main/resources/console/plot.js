import uPlot from './lib/uplot.js';

const HEIGHT = 190;
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Labels are in UTC, like every time in the console. @param {number} seconds @param {number} step between labels */
function tick(seconds, step) {
  const instant = new Date(seconds * 1000).toISOString();
  return step >= 86_400
    ? instant.slice(0, 10)
    : step >= 60
      ? instant.slice(5, 16).replace('T', ' ')
      : instant.slice(11, step < 1 ? 23 : 19);
}

/**
 * A plot over time that fills its element's width. The legend shows the values under the pointer, or else the latest.
 * @param {string} label
 * @param {{name: string, show: (index: number) => string}[]} lines
 */
export function plot(label, lines, stepped = false) {
  const element = Object.assign(document.createElement('div'), { className: 'plot', role: 'group', ariaLabel: label });
  const axis = { stroke: colour('muted'), grid: { stroke: colour('line'), width: 1 }, ticks: { show: false } };
  /** @param {(index: number) => string} show @returns {uPlot.Series.Value} */
  const legend = (show) => (self, _value, _series, index) =>
    self.data[0]?.length ? show(index ?? self.data[0].length - 1) : '–';
  /** @type {number[]} */
  let times = [];
  const chart = new uPlot(
    {
      width: 0,
      height: HEIGHT,
      padding: [8, 28, 0, 0],
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), 'Etc/UTC'),
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        // For a lone sample, uPlot proposes a span of years.
        x: { range: (_, min, max) => (times[0] === times.at(-1) ? [min - 30, min + 30] : [min, max]) },
        y: {
          range: (_, min, max) => uPlot.rangeNum(Math.min(0, min), Math.max(0, max) || (min < 0 ? 0 : 1), 0.1, true),
        },
      },
      axes: [
        {
          ...axis,
          space: 100,
          size: 28,
          values: (_, ticks, _axis, _space, step) => ticks.map((each) => tick(each, step)),
        },
        { ...axis, size: 58, values: (_, ticks) => ticks.map((each) => COMPACT.format(each)) },
      ],
      series: [
        {
          label: 'At',
          value: legend((index) => new Date((times[index] ?? 0) * 1000).toISOString().slice(0, 19).replace('T', ' ')),
        },
        ...lines.map(({ name, show }, place) => ({
          label: name,
          value: legend(show),
          stroke: colour(`series-${place + 1}`),
          fill: place ? undefined : `${colour('series-1')}1a`,
          width: 2,
          // A lone sample has no line.
          points: { show: true, size: 3, width: 2 },
          paths: stepped ? uPlot.paths.stepped?.({ align: 1 }) : undefined,
        })),
      ],
    },
    [],
    element,
  );
  const resizes = new ResizeObserver(() => {
    if (element.isConnected) return chart.setSize({ width: element.clientWidth, height: HEIGHT });
    resizes.disconnect();
    chart.destroy();
  });
  return {
    element,
    /** @param {string[]} instants @param {(number | null)[][]} values of each line */
    draw(instants, values) {
      times = instants.map((instant) => Date.parse(instant) / 1000);
      chart.setData([times, ...values]);
      // The first observation comes with the next frame, by which the element is on the page.
      resizes.observe(element);
    },
  };
}
