// Remembers the text that is on each canvas.

interface DrawnText {
  text: string;
  color: string;
  opacity: number;
  box: DOMRect; // in the canvas's own pixels
  origin: Error;
}

class Canvases {
  private static readonly mostTexts = 300; // on one canvas
  private static readonly mostSamples = 4; // of the texts in one colour

  wantsWebGL = false;
  readonly marks = new Marks();
  private readonly drawn = new WeakMap<HTMLCanvasElement, DrawnText[]>();
  private readonly pens = new WeakMap<HTMLCanvasElement, { context: unknown; origin: Error }>();
  private readonly painted = new WeakSet<HTMLCanvasElement>();
  private loadsImages = false;
  private readonly outlined = new Set<string>();

  constructor(private readonly sites: Sites) {
    const pen = CanvasRenderingContext2D.prototype;
    afterCall(pen, 'fillText', (context, [text, x, y]: [unknown, number, number]) => this.add(context, String(text), x, y));
    afterCall(pen, 'strokeText', (_, [text]: [unknown]) => this.outlined.add(String(text)));
    for (const name of ['clearRect', 'fillRect'] as const) {
      afterCall(pen, name, (context, area: [number, number, number, number]) => this.erase(context, new DOMRect(...area)));
    }
    for (const name of ['width', 'height'] as const) {
      afterSet(HTMLCanvasElement.prototype, name, canvas => this.drawn.delete(canvas));
    }
    afterCall(HTMLCanvasElement.prototype, 'getContext', (canvas, [kind]: [string], context) => {
      this.wantsWebGL ||= /webg/.test(kind);
      if (context && !this.pens.has(canvas)) this.pens.set(canvas, { context, origin: new Error() });
    });
    afterCall(HTMLCanvasElement.prototype, 'transferControlToOffscreen', canvas => this.painted.add(canvas));
    afterSet(HTMLImageElement.prototype, 'src', () => (this.loadsImages = true));
  }

  /** isDrawnOn reports whether a canvas has shown anything, or may wait for a picture that a run does not load. */
  isDrawnOn(canvas: HTMLCanvasElement): boolean {
    if (this.painted.has(canvas) || this.loadsImages) return true;
    const pen = this.pens.get(canvas)?.context;
    const shows = pen instanceof CanvasRenderingContext2D ? this.textsOn(canvas).length > 0 || hasInk(pen) : !!pen;
    if (shows) this.painted.add(canvas);
    return shows;
  }

  textsOn(canvas: HTMLCanvasElement): DrawnText[] {
    return this.drawn.get(canvas) ?? [];
  }

  siteOf(canvas: HTMLCanvasElement, text: DrawnText): Site {
    return this.sites.inStack(text.origin) || this.sites.of(canvas);
  }

  /** siteOfChart returns where a script has started to draw on a canvas. */
  siteOfChart(canvas: HTMLCanvasElement): Site {
    const origin = this.pens.get(canvas)?.origin;
    return (origin && this.sites.inStack(origin)) || this.sites.of(canvas);
  }

  /** samples returns a few texts of each colour, with the colour that the canvas has around their letters. */
  samples(canvas: HTMLCanvasElement): [DrawnText, string][] {
    const counts = new Map<string, number>();
    return this.textsOn(canvas).flatMap((text): [DrawnText, string][] => {
      const count = counts.get(text.color) ?? 0;
      if (count >= Canvases.mostSamples || !text.color || this.outlined.has(text.text)) return [];
      counts.set(text.color, count + 1);
      const background = backgroundOf(pixelsIn(canvas, text.box), text);
      return background ? [[text, background]] : [];
    });
  }

  private add(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
    const texts = this.textsOn(context.canvas);
    if (texts.length >= Canvases.mostTexts || !text.trim() || context.globalAlpha === 0) return;
    const {
      actualBoundingBoxLeft: left, actualBoundingBoxRight: right, actualBoundingBoxAscent: up, actualBoundingBoxDescent: down,
    } = context.measureText(text);
    const box = inPixels(context, new DOMRect(x - left, y - up, left + right, up + down));
    if (!encloses(new DOMRect(0, 0, context.canvas.width, context.canvas.height), box)) return;
    const color = typeof context.fillStyle === 'string' ? context.fillStyle : '';
    texts.push({ text, color, opacity: context.globalAlpha, box, origin: new Error() });
    this.drawn.set(context.canvas, texts);
  }

  private erase(context: CanvasRenderingContext2D, area: DOMRect): void {
    const texts = this.textsOn(context.canvas);
    if (texts.length === 0) return;
    const erased = inPixels(context, area);
    this.drawn.set(context.canvas, texts.filter(text => !encloses(erased, text.box)));
  }
}

function inPixels(context: CanvasRenderingContext2D, box: DOMRect): DOMRect {
  const matrix = context.getTransform();
  const { p1, p2, p3, p4 } = DOMQuad.fromRect(box);
  return new DOMQuad(...[p1, p2, p3, p4].map(corner => matrix.transformPoint(corner))).getBounds();
}

/** encloses reports whether the middle of a box lies in an area. */
function encloses(area: DOMRect, box: DOMRect): boolean {
  const x = box.x + box.width / 2, y = box.y + box.height / 2;
  return x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
}
