// The legend and the tooltip. They are made of elements, never of markup, so that what users wrote stays text.

/** @import { Datum, Scene } from "./types" */

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} colour */
function swatch(colour) {
  const dot = element("span", "chart-swatch");
  dot.style.background = colour;
  return dot;
}

/**
 * Returns the colour of a heat map's cell.
 * @param {Scene} scene
 * @param {number} weight from -1 to 1
 */
export function shade({ colours, theme }, weight) {
  return echarts.color.lerp(0.08 + 0.92 * Math.abs(weight), [theme.paper, colours[weight < 0 ? 1 : 0]]) ?? theme.paper;
}

/**
 * Returns a button for each series, which turns it off and on, or the shades of a heat map.
 * @param {Scene} scene
 * @param {() => void} redraw
 */
export function legend(scene, redraw) {
  const { chart, colours, hidden } = scene;
  if (chart.chart === "heatmap") return shades(scene);
  return (chart.legend ?? []).map(({ index, name, text }) => {
    const key = element("button", "chart-key", swatch(colours[index]), element("span", "truncate", name));
    if (text) key.append(element("span", "chart-value", text));
    Object.assign(key, { type: "button", title: name, ariaPressed: String(!hidden.has(index)) });
    key.addEventListener("click", () => {
      if (!hidden.delete(index)) hidden.add(index);
      key.ariaPressed = String(!hidden.has(index));
      redraw();
    });
    return key;
  });
}

/** @param {Scene} scene */
function shades(scene) {
  const { title, min, max, ticks } = scene.chart.scales[0];
  const ramp = element("span", "chart-ramp");
  ramp.append(
    ...ticks.map((_, i) => {
      const along = i / (ticks.length - 1);
      return swatch(shade(scene, min >= 0 ? along : (min + along * (max - min)) / Math.max(max, -min)));
    }),
  );
  return [element("span", "chart-key", element("span", "truncate", title), element("span", "", ticks[0]), ramp, ticks[ticks.length - 1])];
}

/**
 * Says what is under the pointer: one point, or all those of a category.
 * @param {Scene} scene
 * @param {Datum[]} data
 */
export function tooltip({ chart, colours }, data) {
  if (data.length === 0) return "";
  const line = (/** @type {Node | string} */ mark, /** @type {string} */ name, /** @type {string} */ text) =>
    element("div", "chart-line", mark, element("span", "", name), element("span", "chart-value", text));
  const [{ series, point }] = data;
  const title = [chart.categories[point.at]];
  let lines = data.map((datum) => line(swatch(colours[datum.series]), chart.series[datum.series].name, datum.point.text));
  if (["pie", "scatter", "heatmap"].includes(chart.chart)) {
    lines = (point.facts ?? [point.text]).map((text, i) => line("", chart.measures[i], text));
    if (chart.chart === "heatmap" || (chart.chart === "scatter" && chart.legend)) title.unshift(chart.series[series].name);
  }
  return element("div", "chart-tip", element("strong", "", title.join(" · ")), ...lines);
}
