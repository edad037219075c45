// Every page loads htmx as a classic script, before any module runs.
import type { Htmx } from "htmx.org/dist/htmx";

declare global {
  const htmx: Htmx;
  /** Set once js/chart.js has loaded it. */
  var echarts: typeof import("echarts");
}
