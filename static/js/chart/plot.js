// One chart on the page: its legend and its instance of ECharts.
import { element, legend } from "./notes.js";
import { heightOf, optionOf } from "./options.js";

/** @import { Chart, Datum, Scene } from "./types" */

const darkScheme = matchMedia("screen and (prefers-color-scheme: dark)");

export class Plot {
  #legend = element("div", "chart-legend");
  #canvas = element("div", "chart-canvas");
  frame = element("div", "chart-frame", this.#legend, this.#canvas);

  #instance = echarts.init(this.#canvas, null, { width: 1, height: 1 });
  #listeners = new AbortController();
  #sizes = new ResizeObserver(() => this.#isStale() && requestAnimationFrame(() => this.#draw()));
  #description = "";
  /** @type {Chart | undefined} */
  #chart;
  /** @type {Set<number>} */
  #hidden = new Set();

  constructor() {
    const { signal } = this.#listeners;
    this.#canvas.role = "img";
    this.#sizes.observe(this.#canvas);
    darkScheme.addEventListener("change", () => this.#restyle(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#draw(), { signal });
    this.#instance.on("click", ({ data }) => {
      const { series, point } = /** @type {Datum} */ (data);
      this.#link(`[data-point="${series} ${point.at}"]`)?.click();
    });
  }

  /** @param {string} description a Chart, as JSON */
  show(description) {
    if (description === this.#description) return;
    const chart = /** @type {Chart} */ (JSON.parse(description));
    [this.#description, this.#chart] = [description, chart];
    this.#hidden.clear();
    this.frame.dataset.kind = chart.chart;
    this.#canvas.ariaLabel = chart.summary;
    this.#canvas.style.setProperty("--needed", `${heightOf(chart)}px`);
    this.#restyle();
  }

  dispose() {
    this.#chart = undefined;
    this.#listeners.abort();
    this.#sizes.disconnect();
    this.#instance.dispose();
  }

  /** @param {string} selector */
  #link(selector) {
    return /** @type {HTMLElement | null | undefined} */ (this.frame.closest(".chart")?.querySelector(selector));
  }

  #isStale() {
    return this.#canvas.clientWidth !== this.#instance.getWidth() || this.#canvas.clientHeight !== this.#instance.getHeight();
  }

  #restyle() {
    if (!this.#chart) return;
    this.#legend.replaceChildren(...legend(this.#scene(this.#chart), () => this.#draw()));
    this.#draw();
  }

  #draw() {
    if (!this.#chart || this.#canvas.clientWidth === 0) return;
    const scene = this.#scene(this.#chart);
    if (this.#isStale()) {
      this.#instance.clear(); // or it would first draw the old chart at the new size
      this.#instance.resize({ width: scene.width, height: scene.height });
    }
    this.#instance.setOption(optionOf(scene), { notMerge: true });
  }

  /**
   * @param {Chart} chart
   * @returns {Scene}
   */
  #scene(chart) {
    const style = getComputedStyle(this.frame);
    const [ink, muted, line, grid, paper, font] = ["ink", "muted", "line", "line-soft", "paper", "font"].map((token) =>
      style.getPropertyValue(`--${token}`),
    );
    return {
      chart,
      width: this.#canvas.clientWidth,
      height: this.#canvas.clientHeight,
      colours: darkScheme.matches ? chart.dark : chart.light,
      theme: { ink, muted, line, grid, paper, font },
      hidden: this.#hidden,
      drills: Boolean(this.#link("[data-point]")),
    };
  }
}
