// Axes, with labels that never overlap.

/** @import { Scale, Scene } from "./types" */

export const fontSize = 12;
const lineHeight = 15;
const longestSlanted = 110;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * Returns the width of the widest text.
 * @param {Scene} scene
 * @param {string[]} texts
 */
export function widest({ theme }, texts) {
  ruler.font = `${fontSize}px ${theme.font}`;
  return Math.ceil(texts.reduce((most, text) => Math.max(most, ruler.measureText(text).width), 0));
}

/**
 * Returns a value in ticks from zero. ECharts is given only these, so its ticks are the server's at any magnitude.
 * @param {Scale} scale
 * @param {number} value
 */
export function inTicks({ min, max, ticks }, value) {
  return (value / (max - min)) * (ticks.length - 1);
}

/**
 * @param {Scene} scene
 * @param {Scale} scale
 * @param {{titled?: boolean, grid?: boolean}} has
 */
export function valueAxis({ chart, theme }, scale, { titled = false, grid = true } = {}) {
  const [min, max] = [scale.min, scale.max].map((end) => Math.round(inTicks(scale, end)));
  return {
    type: "value",
    show: !chart.bare,
    min,
    max,
    interval: 1,
    name: titled ? scale.title : "",
    nameLocation: "middle",
    nameGap: 28,
    nameTruncate: { maxWidth: 220 },
    nameTextStyle: { color: theme.muted },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: theme.muted, hideOverlap: true, formatter: (/** @type {number} */ tick) => scale.ticks[Math.round(tick) - min] },
    splitLine: { show: grid, lineStyle: { color: theme.grid } },
  };
}

/**
 * @param {Scene} scene
 * @param {string[]} names
 * @param {object} labels
 */
function categoryAxis({ chart, theme }, names, labels) {
  return {
    type: "category",
    data: names.map((_, at) => String(at)), // two categories may read the same
    axisLine: { show: chart.chart !== "heatmap", lineStyle: { color: theme.line } },
    axisTick: { show: false },
    axisLabel: { color: theme.muted, lineHeight, formatter: (/** @type {string} */ at) => oneLine(names[Number(at)]), ...labels },
  };
}

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, " ");

/**
 * Returns an axis of names down the left, and the room that they take.
 * @param {Scene} scene
 * @param {string[]} names
 */
export function axisDown(scene, names) {
  const width = Math.min(widest(scene, names) + 2, 0.35 * scene.width, 240);
  const interval = Math.ceil((names.length * lineHeight) / (scene.height - 40)) - 1;
  return { room: width + 10, axis: { ...categoryAxis(scene, names, { width, overflow: "truncate", interval }), inverse: true } };
}

/**
 * Returns the axis of categories along the bottom, and the room that its labels take. Steps may go unlabelled. Names
 * are wrapped or else slanted, and skipped only when even that leaves no room.
 * @param {Scene} scene
 * @param {number} length of the axis
 */
export function axisAcross(scene, length) {
  const names = scene.chart.categories;
  const [each, longest] = [length / names.length, widest(scene, names)];
  const labelled = (/** @type {number} */ room, /** @type {object} */ labels) => ({ room: room + 10, axis: categoryAxis(scene, names, labels) });
  const every = (/** @type {number} */ width) => Math.ceil(width / each) - 1;
  if (scene.chart.stepped || longest + 8 <= each) return labelled(lineHeight, { interval: every(longest + (scene.chart.stepped ? 12 : 8)) });
  if (longest < 3 * each && widest(scene, names.flatMap((name) => name.split(/\s/))) + 8 <= each) {
    return labelled(Math.ceil((1.4 * longest) / each) * lineHeight, { interval: 0, width: each - 6, overflow: "break" });
  }
  const width = Math.min(longest + 2, longestSlanted);
  return labelled(width * Math.SQRT1_2 + 8, { interval: every(lineHeight * 1.25), rotate: 45, width, overflow: "truncate" });
}
