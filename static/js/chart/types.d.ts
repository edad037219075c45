// A chart as the server describes it: services/chart says what each field means.
export interface Chart {
  chart: "bar" | "line" | "area" | "combo" | "pie" | "scatter" | "heatmap";
  stacked?: boolean;
  horizontal?: boolean;
  show_values?: boolean;
  join_gaps?: boolean;
  stepped?: boolean;
  ends_blank?: boolean;
  bare?: boolean;
  summary: string;
  categories: string[];
  measures: string[];
  scales: Scale[];
  series: Series[];
  legend?: { index: number; name: string; text?: string }[];
  light: string[];
  dark: string[];
}

export interface Scale {
  title: string;
  min: number;
  max: number;
  ticks: string[];
}

export interface Series {
  name: string;
  mark: Chart["chart"];
  scale: number;
  points: Point[];
}

export interface Point {
  at: number;
  value: number;
  text: string;
  x?: number;
  facts?: string[];
  weight?: number;
}

/** A chart with all else that decides how it is drawn. */
export interface Scene {
  chart: Chart;
  width: number;
  height: number;
  /** The colour of each series or slice. */
  colours: string[];
  theme: { ink: string; muted: string; line: string; grid: string; paper: string; font: string };
  /** The series or slices that were turned off in the legend. */
  hidden: Set<number>;
  /** Whether a click on a point leads anywhere. */
  drills: boolean;
}

/** What ECharts hands back of a point. */
export interface Datum {
  series: number;
  point: Point;
}
