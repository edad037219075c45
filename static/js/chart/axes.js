// Axes, with labels that never overlap.

/** @import { Scale, Scene } from "./types" */

export const fontSize = 12;
const lineHeight = 15;
const longestSlanted = 130;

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
 * @param {{interval: number | ((at: number) => boolean), longest?: number, rotate?: number, width?: number, overflow?: string}} labels
 */
function categoryAxis(scene, names, { longest = Infinity, ...labels }) {
  const { chart, theme } = scene;
  return {
    type: "category",
    data: names.map((_, at) => String(at)), // two categories may read the same
    axisLine: { show: chart.chart !== "heatmap", lineStyle: { color: theme.line } },
    axisTick: { show: false },
    axisLabel: { color: theme.muted, lineHeight, formatter: (/** @type {string} */ at) => shorten(scene, names[Number(at)], longest), ...labels },
  };
}

/**
 * Fits a name on one line by leaving out its middle, because names that start alike differ at the end.
 * @param {Scene} scene
 * @param {string} name
 * @param {number} width
 */
function shorten(scene, name, width) {
  let text = name.replace(/\s+/g, " ");
  const letters = [...text];
  for (let kept = Math.min(letters.length - 1, Math.floor(width / 3)); kept > 2 && widest(scene, [text]) > width; kept--) {
    const tail = Math.floor(kept / 3);
    text = `${letters.slice(0, kept - tail).join("").trimEnd()}…${letters.slice(-tail).join("").trimStart()}`;
  }
  return text;
}

/**
 * Returns an axis of names down the left, and the room that they take.
 * @param {Scene} scene
 * @param {string[]} names
 */
export function axisDown(scene, names) {
  const width = Math.min(widest(scene, names) + 2, 0.35 * scene.width, 240);
  const interval = Math.ceil((names.length * lineHeight) / (scene.height - 40)) - 1;
  return { room: width + 10, axis: { ...categoryAxis(scene, names, { longest: width, interval }), inverse: true } };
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
  const labelled = (/** @type {number} */ room, /** @type {Parameters<typeof categoryAxis>[2]} */ labels) => ({ room: room + 10, axis: categoryAxis(scene, names, labels) });
  if (longest + 8 <= each) return labelled(lineHeight, { interval: 0 });
  // Labels that stick out past the ends of the axis make it shorter.
  const every = (/** @type {number} */ width) => Math.ceil((width * names.length) / Math.max(length - Math.min(longest, longestSlanted) / 2, width)) - 1;
  if (scene.chart.ends_blank) {
    const [apart, last] = [every(longest + 12) + 1, names.length - 1];
    return labelled(lineHeight, { interval: (at) => at === last || (at % apart === 0 && at <= last - apart) });
  }
  if (scene.chart.stepped) return labelled(lineHeight, { interval: every(longest + 12) });
  if (longest < 3 * each && widest(scene, names.flatMap((name) => name.split(/\s/))) + 8 <= each) {
    return labelled(Math.ceil((1.4 * longest) / each) * lineHeight, { interval: 0, width: each - 6, overflow: "break" });
  }
  const width = Math.min(longest + 2, longestSlanted);
  return labelled(width * Math.SQRT1_2 + 8, { interval: every(lineHeight * 1.15), rotate: 45, longest: width });
}
