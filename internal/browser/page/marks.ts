// The bars, lines and points that a canvas really holds.

/** Mark is one look of a chart's marks, with colours as a canvas gives them back. */
interface Mark {
  part: 'bar' | 'line' | 'point' | 'share' | 'shape'; // see eval.PartAttribute
  fill: string;
  stroke: string;
  origin?: Error;
}

/** Rejection is a colour that a canvas does not take, so that it paints in the one before. */
interface Rejection {
  color: string;
  canvas: HTMLCanvasElement;
  origin?: Error;
}

/** What is read of Chart.js 3 and 4. */
interface ChartElement {
  /** It is under the pointer, and has a hover colour that the library made up. */
  active?: boolean;
  options?: { backgroundColor?: unknown; borderColor?: unknown; borderWidth?: unknown; radius?: number; showLine?: boolean };
}
interface ChartSeries {
  type: string;
  data: ChartElement[];
  dataset?: ChartElement;
  _stacked?: boolean;
  _parsed: (number | null | Record<string, unknown>)[];
}
interface ChartLibrary {
  getChart?(canvas: HTMLCanvasElement): { getSortedVisibleDatasetMetas(): ChartSeries[] } | undefined;
}

class Marks {
  private static readonly mostColors = 300; // that are looked at; an animation may make new ones for ever

  private readonly probe = new OffscreenCanvas(1, 1).getContext('2d');
  private readonly parsed = new Map<string, string>();
  /** The colours that have been set, and not yet painted with. */
  private readonly unused: { fillStyle?: string; strokeStyle?: string } = {};
  private readonly used = new Map<HTMLCanvasElement, Map<string, Error>>();
  private readonly bare = new Map<Error, boolean>();

  constructor() {
    const pen = CanvasRenderingContext2D.prototype;
    for (const [style, method] of [['fillStyle', 'fill'], ['strokeStyle', 'stroke']] as const) {
      afterSet(pen, style, (_, value) => (this.unused[style] = typeof value === 'string' ? value : undefined));
      for (const name of [method, `${method}Rect`] as const) afterCall(pen, name, context => this.use(context.canvas, style));
    }
  }

  on(canvas: HTMLCanvasElement): Mark[] {
    const marks = seriesOn(canvas)?.flatMap(marksOf) ?? this.darkShapes(canvas);
    const painted = marks.map(mark => ({ ...mark, fill: this.parse(mark.fill), stroke: this.parse(mark.stroke) }));
    return [...new Map(painted.filter(m => m.fill && m.stroke).map(m => [m.part + m.fill + m.stroke, m])).values()];
  }

  rejections(): Rejection[] {
    return [...this.used].filter(([canvas]) => isShown(canvas)).flatMap(([canvas, colors]) => {
      const ofMarks = seriesOn(canvas)?.flatMap(marksOf).flatMap(mark => [mark.fill, mark.stroke]);
      return [...new Set(ofMarks ?? colors.keys())].filter(color => !this.parse(color))
        .map(color => ({ color, canvas, origin: colors.get(color) }));
    });
  }

  private use(canvas: HTMLCanvasElement, style: 'fillStyle' | 'strokeStyle'): void {
    const color = this.unused[style];
    if (color === undefined || !canvas.isConnected) return;
    this.unused[style] = undefined;
    const colors = this.used.get(canvas) ?? new Map<string, Error>();
    if (colors.size < Marks.mostColors && !colors.has(color)) this.used.set(canvas, colors.set(color, new Error()));
  }

  /** parse returns a colour as a canvas gives it back, or "" if it rejects it. */
  private parse(color: string): string {
    if (!this.parsed.has(color) && this.probe) {
      this.probe.fillStyle = this.probe.createLinearGradient(0, 0, 1, 1); // which stays if the colour is rejected
      this.probe.fillStyle = color;
      const taken: unknown = this.probe.fillStyle;
      this.parsed.set(color, typeof taken === 'string' ? taken : '');
    }
    return this.parsed.get(color) ?? '';
  }

  /** darkShapes finds marks where no library names them. Pale shapes are left out, since most are tracks and bands. */
  private darkShapes(canvas: HTMLCanvasElement): Mark[] {
    return [...(this.used.get(canvas) ?? [])].flatMap(([color, origin]): Mark | [] => {
      const fill = this.parse(color);
      if (!/^#([0-7].){3}$/.test(fill)) return [];
      if (!this.bare.has(origin)) this.bare.set(origin, standsBare(canvas, parseColor(fill)));
      return this.bare.get(origin) ? { part: 'shape', fill, stroke: 'transparent', origin } : [];
    });
  }
}

function seriesOn(canvas: HTMLCanvasElement): ChartSeries[] | undefined {
  return (window as { Chart?: ChartLibrary }).Chart?.getChart?.(canvas)?.getSortedVisibleDatasetMetas();
}

function marksOf(series: ChartSeries): Mark[] {
  const markOf = (part: Mark['part'], { options }: ChartElement): Mark | [] => {
    const fill = part === 'line' ? 'transparent' : options?.backgroundColor;
    const stroke = options?.borderWidth ? options.borderColor : 'transparent';
    return typeof fill === 'string' && typeof stroke === 'string' ? { part, fill, stroke } : []; // not a gradient or a pattern
  };
  const each = (part: Mark['part']) => series.data.filter(({ active }, i) => !active && isValue(series._parsed[i]))
    .flatMap(element => markOf(part, element));
  switch (series.type) {
    case 'bar':
      return each(series._stacked ? 'share' : 'bar');
    case 'pie': case 'doughnut': case 'polarArea':
      return each('share');
    case 'line': case 'radar': case 'scatter': case 'bubble':
      if (series.dataset?.options?.borderWidth) return [markOf('line', series.dataset)].flat();
      return series.data[0]?.options?.radius ? each('point') : [];
  }
  return [];
}

/** lacksData reports whether a Chart.js chart has no value that it could draw, and so shows only its axes. */
function lacksData(canvas: HTMLCanvasElement): boolean {
  return !!seriesOn(canvas)?.every(series => !series._parsed.some(isValue));
}

function isValue(parsed: ChartSeries['_parsed'][number] | undefined): boolean {
  if (typeof parsed !== 'object') return Number.isFinite(parsed);
  return !!parsed && ['x', 'y', 'r'].every(axis => !(axis in parsed) || Number.isFinite(parsed[axis]));
}
