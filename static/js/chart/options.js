// Puts a chart in the terms of ECharts.
import { axisAcross, axisDown, fontSize, inTicks, valueAxis, widest } from "./axes.js";
import { shade, tooltip } from "./notes.js";

/** @import { Chart, Datum, Point, Scene } from "./types" */

const tallest = 1600;
/** A tooltip lists this many series at most; with more, it is of the one bar under the pointer. */
const mostListed = 12;

/**
 * Returns the height that a chart needs for its rows, if it has rows.
 * @param {Chart} chart
 */
export function heightOf({ chart, horizontal, stacked, categories, series }) {
  if (chart === "heatmap") return Math.min(series.length * 22 + 70, tallest);
  return horizontal ? Math.min(categories.length * (stacked ? 24 : 12 * series.length + 12) + 30, tallest) : 0;
}

/** @param {Scene} scene */
export function optionOf(scene) {
  const { chart, theme } = scene;
  const draw = { bar: alongAxis, line: alongAxis, area: alongAxis, combo: alongAxis, pie, scatter, heatmap }[chart.chart];
  const option = draw(scene);
  return {
    ...option,
    series: option.series.map((series) => ({ ...series, cursor: scene.drills ? "pointer" : "default", progressive: 0 })),
    animation: false,
    textStyle: { fontFamily: theme.font, fontSize },
    tooltip: {
      trigger: draw === alongAxis && (chart.chart !== "bar" || chart.series.length <= mostListed) ? "axis" : "item",
      axisPointer: chart.chart === "bar" ? { type: "shadow", shadowStyle: { color: theme.muted, opacity: 0.08 } } : { lineStyle: { color: theme.muted } },
      confine: true,
      transitionDuration: 0,
      padding: 0,
      borderWidth: 0,
      backgroundColor: "transparent",
      extraCssText: "box-shadow: none; white-space: normal",
      formatter: (/** @type {{data?: Datum} | {data?: Datum}[]} */ under) =>
        tooltip(scene, [under].flat().flatMap(({ data }) => (data?.point ? [data] : []))),
    },
  };
}

/**
 * @param {Scene} scene
 * @param {object} style
 */
function valueLabels({ chart, theme }, style) {
  const formatter = (/** @type {{data: Datum}} */ { data }) => data.point.text;
  return { label: { show: Boolean(chart.show_values), color: theme.ink, formatter, ...style }, labelLayout: { hideOverlap: true } };
}

/**
 * Returns the room for the longest value.
 * @param {Scene} scene
 */
const valueWidth = (scene) => widest(scene, scene.chart.series.flatMap(({ points }) => points.map(({ text }) => text))) + 8;

/** The labels of the axes stay inside these bounds. */
const bounds = { left: 2, right: 8, top: 8, bottom: 2, outerBoundsMode: "same", outerBoundsContain: "all" };

/** @param {Scene} scene */
function alongAxis(scene) {
  const { chart, hidden } = scene;
  const values = chart.scales.map((scale, i) => valueAxis(scene, scale, { titled: chart.chart === "combo", grid: i === 0 }));
  const series = chart.series.flatMap((one, index) => (hidden.has(index) ? [] : [one.mark === "bar" ? bars(scene, index) : line(scene, index)]));
  if (chart.horizontal) {
    const right = chart.show_values && !chart.stacked ? valueWidth(scene) : bounds.right;
    return { grid: { ...bounds, right }, xAxis: values, yAxis: axisDown(scene, chart.categories).axis, series };
  }
  const beside = chart.scales.reduce((room, { ticks }) => room + widest(scene, ticks) + (chart.chart === "combo" ? 40 : 20), 0);
  return { grid: { ...bounds, top: chart.show_values ? 20 : bounds.top }, xAxis: axisAcross(scene, scene.width - beside).axis, yAxis: values, series };
}

/**
 * Returns a datum for every category, which is null where the series has no point.
 * @param {Chart} chart
 * @param {number} index of the series
 */
function byCategory({ categories, scales, series }, index) {
  /** @type {(Datum & {value: number} | null)[]} */
  const data = categories.map(() => null);
  for (const point of series[index].points) data[point.at] = { series: index, point, value: inTicks(scales[series[index].scale], point.value) };
  return data;
}

/**
 * @param {Scene} scene
 * @param {number} index of the series
 */
function bars(scene, index) {
  const { chart, colours, theme } = scene;
  const grouped = !chart.stacked && chart.series.filter(({ mark }) => mark === "bar").length > 1;
  const [gap, thickest] = [grouped ? 0.2 : 0.35, chart.horizontal ? 26 : 72];
  const textIfItFits = (/** @type {{data: Datum}} */ { data: { point } }) => {
    const [plot, text] = [[scene.width * 0.8, scene.height * 0.75], [widest(scene, [point.text]) + 4, fontSize]];
    const [along, across] = chart.horizontal ? [0, 1] : [1, 0];
    const length = (plot[along] * Math.abs(point.value)) / (chart.scales[0].max - chart.scales[0].min);
    return length >= text[along] && Math.min((plot[across] * (1 - gap)) / chart.categories.length, thickest) >= text[across] ? point.text : "";
  };
  const inside = { position: "inside", color: theme.paper, formatter: textIfItFits };
  return {
    type: "bar",
    data: byCategory(chart, index),
    color: colours[index],
    stack: chart.stacked ? "bars" : undefined,
    barGap: "8%",
    barCategoryGap: `${100 * gap}%`,
    barMaxWidth: thickest,
    ...valueLabels(scene, chart.stacked ? inside : { position: chart.horizontal ? "right" : "top" }),
  };
}

/**
 * A point with no neighbour to be joined to is a dot.
 * @param {Scene} scene
 * @param {number} index of the series
 */
function line(scene, index) {
  const { chart, colours } = scene;
  const { mark, scale, points } = chart.series[index];
  const data = byCategory(chart, index);
  const isAlone = (/** @type {Point} */ { at }) => (chart.join_gaps ? points.length === 1 : !data[at - 1] && !data[at + 1]);
  const stacked = chart.stacked && mark === "area";
  const dotted = Boolean(chart.show_values) || points.some(isAlone);
  return {
    type: "line",
    data: dotted ? data.map((datum) => (datum && !isAlone(datum.point) ? { ...datum, itemStyle: { color: "transparent" } } : datum)) : data,
    color: colours[index],
    yAxisIndex: scale,
    symbol: "circle",
    symbolSize: 7,
    showSymbol: dotted,
    showAllSymbol: true,
    connectNulls: Boolean(chart.join_gaps),
    stack: stacked ? "areas" : undefined,
    areaStyle: mark === "area" ? { opacity: stacked ? 0.45 : 0.1 } : undefined,
    emphasis: { scale: 1.4, itemStyle: { color: colours[index] } },
    ...valueLabels(scene, { position: "top" }),
  };
}

/** @param {Scene} scene */
function pie({ chart, colours, theme, hidden }) {
  const slices = chart.series[0].points.filter(({ at }) => !hidden.has(at));
  const data = slices.map((point) => ({ series: 0, point, value: point.value, itemStyle: { color: colours[point.at] } }));
  const itemStyle = { borderColor: theme.paper, borderWidth: 1 };
  return { series: [{ type: "pie", radius: ["52%", "92%"], label: { show: false }, stillShowZeroSum: false, itemStyle, data }] };
}

/** @param {Scene} scene */
function scatter(scene) {
  const { chart, colours, hidden } = scene;
  const [up, across] = chart.scales;
  const series = chart.series.map(({ points }, index) => ({
    type: "scatter",
    color: colours[index],
    itemStyle: { opacity: 0.75 },
    symbolSize: (/** @type {unknown} */ _, /** @type {{data: Datum}} */ { data }) =>
      chart.measures.length > 2 ? Math.max(36 * Math.sqrt(data.point.weight ?? 0), 4) : 9,
    data: (hidden.has(index) ? [] : points).map((point) => ({ series: index, point, value: [inTicks(across, point.x ?? 0), inTicks(up, point.value)] })),
    ...valueLabels(scene, { position: "top", formatter: (/** @type {{data: Datum}} */ { data }) => chart.categories[data.point.at] }),
  }));
  const grid = { ...bounds, top: 20, right: 20 };
  return { grid, xAxis: valueAxis(scene, across, { titled: true }), yAxis: valueAxis(scene, up, { titled: true }), series };
}

/** @param {Scene} scene */
function heatmap(scene) {
  const { chart, theme, width, height } = scene;
  const down = axisDown(scene, chart.series.map(({ name }) => name));
  const right = chart.stepped ? widest(scene, chart.categories) / 2 : bounds.right;
  const across = axisAcross(scene, width - down.room - right);
  const cell = [(width - down.room - right) / chart.categories.length, (height - across.room - 4) / chart.series.length];
  const data = chart.series.flatMap(({ points }, index) =>
    points.map((point) => {
      const weight = point.weight ?? 0;
      const label = { color: Math.abs(weight) > 0.6 ? theme.paper : theme.ink };
      return { series: index, point, value: [point.at, index], itemStyle: { color: shade(scene, weight), opacity: 1 }, label };
    }),
  );
  const cells = {
    type: "scatter",
    symbol: "rect",
    symbolSize: cell.map((side) => (side > 8 ? side - 2 : side)),
    emphasis: { scale: false, itemStyle: { borderColor: theme.ink } },
    data,
    label: valueLabels(scene, { show: cell[0] >= valueWidth(scene) && cell[1] >= 16 }).label,
  };
  return { grid: { left: down.room, right, top: 4, bottom: across.room, outerBoundsMode: "none" }, xAxis: across.axis, yAxis: down.axis, series: [cells] };
}
