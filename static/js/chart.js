// Draws each <chart-plot>, however it comes onto the page, and again whenever its description changes.
import { Plot } from "./chart/plot.js";

// The link that came with the chart leaves with it in a swap, which would leave the next one unstyled for a moment.
const styleSheet = new URL("../css/chart.css", import.meta.url).href;
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: styleSheet }));

await import(new URL("../vendor/echarts/echarts.common.min.js", import.meta.url).href);

/** @type {Map<string | undefined, Plot>} plots that have just left the page, for a chart of the same name to take over */
const spare = new Map();

class ChartPlot extends HTMLElement {
  static observedAttributes = ["data-chart"];
  /** @type {Plot | undefined} */
  #plot;

  connectedCallback() {
    // A swap may add the new chart before it removes the old.
    queueMicrotask(() => {
      if (!this.isConnected || this.#plot) return;
      this.#plot = spare.get(this.dataset.name) ?? new Plot();
      spare.delete(this.dataset.name);
      this.replaceChildren(this.#plot.frame);
      this.attributeChangedCallback();
    });
  }

  attributeChangedCallback() {
    // A morph changes the links that follow this element after it changes the element.
    queueMicrotask(() => this.#plot?.show(this.dataset.chart ?? ""));
  }

  disconnectedCallback() {
    const [plot, name] = [this.#plot, this.dataset.name];
    if (!plot) return;
    this.#plot = undefined;
    spare.get(name)?.dispose();
    spare.set(name, plot);
    setTimeout(() => spare.get(name) === plot && spare.delete(name) && plot.dispose());
  }
}

customElements.define("chart-plot", ChartPlot);
