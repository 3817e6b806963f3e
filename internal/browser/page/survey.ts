// Measures each state of a run, and keeps the flaws that no other state shows to be meant.

/** See live.Flaw. */
interface Flaw {
  kind: Clash['kind'] | NonNullable<Output['blank']>['kind'] | 'rejected';
  step: number;
  site: Site;
  text: string;
  other?: Site;
  otherName?: string;
  side?: keyof Rect;
  pixels?: number;
  size?: string;
  doubt?: string;
}

class Survey {
  private static readonly mostFlaws = 200;
  private static readonly mayWait = 'an empty part may wait for input that a run does not give';

  private step = -1;
  private lastMarkup = '';
  private gaveUp = '';
  /** By what they are about. Each has the kin of what hides it, if something does. */
  private readonly flaws = new Map<string, { flaw: Flaw; hider?: string }>();
  private readonly dismissed = new Set<string>();
  /** The texts and outputs that a reader has seen whole. */
  private readonly seen = new Set<string>();
  /** The kin of the boxes that have given way to a control or a timer. Their like would too, if a run worked every control. */
  private readonly yielding = new Set<string>();

  constructor(
    private readonly sites: Sites, private readonly canvases: Canvases, private readonly clock: Clock, private readonly controls: Controls,
  ) {}

  /** look measures the next state. markup is that state's, or "". */
  look(markup: string): void {
    this.step++;
    if (!markup || markup !== this.lastMarkup || this.hasHidden) this.measure(true);
    this.lastMarkup = markup;
    for (const { color, canvas, origin } of this.canvases.marks.rejections()) {
      const site = (origin && this.sites.inStack(origin)) || this.canvases.siteOfChart(canvas), key = `rejected ${site}`;
      if (!this.flaws.has(key)) this.flaws.set(key, { flaw: { kind: 'rejected', step: this.step, site, text: color } });
    }
  }

  /** conclude returns the flaws of the whole run, and why it could not measure all states, if so. */
  async conclude(): Promise<{ flaws: Flaw[]; unmeasured: string }> {
    const seconds = 10; // for a slide show to turn, or a loading screen to go
    for (let i = 0; i < seconds && this.hasHidden && this.clock.ticking; i++) {
      await this.clock.advance(1000);
      this.measure(false);
    }
    const clicks = 8;
    for (const button of this.controls.buttons()) {
      for (let i = 0; i < clicks && this.standing().some(({ flaw }) => isUnfilled(flaw)); i++) {
        button.perform();
        await this.clock.advance(300);
        this.measure(false);
      }
    }
    const flaws = this.standing().map(({ flaw }) => isUnfilled(flaw) && this.controls.unworked ? { ...flaw, doubt: Survey.mayWait } : flaw);
    return { flaws, unmeasured: this.gaveUp };
  }

  private standing(): { flaw: Flaw; hider?: string }[] {
    return [...this.flaws.values()].filter(({ hider }) => !hider || !this.yielding.has(hider));
  }

  private get hasHidden(): boolean {
    return this.standing().some(({ hider }) => hider);
  }

  private measure(reports: boolean): void {
    if (this.gaveUp) return;
    try {
      if (document.body.querySelectorAll('*').length > Camera.mostElements) throw Boxes.tooMany;
      this.measureLayout(reports);
    } catch (failure) { // or a widget has replaced what the measuring relies on
      this.gaveUp = failure === Boxes.tooMany ? Boxes.tooMany : `its page cannot be measured: ${String(failure).slice(0, 200)}`;
    }
  }

  private measureLayout(reports: boolean): void {
    scrollTo({ top: 0, left: 0, behavior: 'instant' });
    const boxes = new Boxes(this.clock.ticking), all = findWords(boxes), clashes = findClashes(all, boxes);
    const outputs = findOutputs(all, boxes, this.canvases);
    const hidden = new Set(clashes.filter(hides).map(clash => clash.words));
    for (const words of all) if (!hidden.has(words) && words.visible.length > 0) this.see(textKey(words));
    for (const { key, blank } of outputs) if (!blank) this.see(key);
    if (!reports || this.flaws.size >= Survey.mostFlaws) return;
    for (const output of outputs) this.addBlank(output);
    const suspects = clashes.filter(clash => !clash.meant && this.isNew(clash)).map(clash => ({ clash, flaw: this.describe(clash) }));
    if (suspects.length === 0) return;
    const lasting = withNarrowerText(() => {
      const again = new Boxes(this.clock.ticking);
      return findClashes(findWords(again), again).filter(clash => !clash.meant);
    });
    for (const { clash, flaw } of suspects) {
      if (lasting.some(other => other.kind === clash.kind && other.words.node === clash.words.node)) {
        this.flaws.set(clashKey(clash), { flaw, hider: hides(clash) ? kinOf(clash.other?.element ?? document.body) : undefined });
      } else {
        this.dismissed.add(clashKey(clash) + Math.round(clash.pixels));
      }
    }
  }

  private see(key: string): void {
    const hider = this.flaws.get(key)?.hider;
    if (hider) this.yielding.add(hider);
    this.seen.add(key);
  }

  private isNew(clash: Clash): boolean {
    const key = clashKey(clash);
    return !this.flaws.has(key) && !this.seen.has(key) && !this.dismissed.has(key + Math.round(clash.pixels));
  }

  private describe({ kind, words, other, otherText, side, pixels }: Clash): Flaw {
    // What is placed on or after a picture may have its place from that picture's size.
    const lacksPicture = [...document.images].some(image => image.naturalWidth === 0 && isShown(image) &&
      String(image.computedStyleMap().get('height')) === 'auto');
    return {
      kind, step: this.step, site: this.sites.of(words.node), text: words.node.data.slice(0, 500), side, pixels,
      other: other && this.sites.of(other.element), otherName: otherText?.slice(0, 500) ?? (other && nameOf(other.element)),
      doubt: lacksPicture ? 'a picture without a height is not loaded, so what lies near it is not measured' : undefined,
    };
  }

  private addBlank({ key, blank }: Output): void {
    if (!blank || this.flaws.has(key) || this.seen.has(key)) return;
    const { kind, box, side, size } = blank;
    if (kind === 'empty' && this.clock.observes && box.rect.bottom > innerHeight) return; // it may be drawn once it is in view
    const doubt = kind === 'empty' && this.controls.takesGestures(box.element) ? Survey.mayWait : undefined;
    const flaw = { kind, step: this.step, site: this.sites.of(box.element), text: nameOf(box.element), side, size, doubt };
    this.flaws.set(key, { flaw, hider: kind === 'flat' ? kinOf(box.element) : key });
  }
}

function isUnfilled(flaw: Flaw): boolean {
  return flaw.kind === 'empty' || flaw.kind === 'no-data';
}

function hides(clash: Clash): boolean {
  return clash.kind === 'cut' || clash.kind === 'cover';
}

function textKey({ holder, node }: Words): string {
  return `${kinOf(holder.element)} ${node.data}`;
}

function clashKey(clash: Clash): string {
  return hides(clash) ? textKey(clash.words) : `${clash.kind} ${textKey(clash.words)}`;
}

/**
 * withNarrowerText measures a second layout. The host's font is not exactly known, so a clash counts only if it is
 * also there with text a few per cent narrower than Inter's. In this layout the pointer finds every box.
 */
function withNarrowerText<T>(measure: () => T): T {
  const sample = 'The quick brown fox jumps over 12 lazy dogs', widthInInter = 0.493; // ems a character
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  if (pen) pen.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  const excess = Math.max((pen?.measureText(sample).width ?? 0) / 100 / sample.length - widthInInter, 0);
  const wantsWebFont = /@font-face|fonts\.(googleapis|bunny)/.test(document.body.innerHTML);
  const still = new CSSStyleSheet(), narrow = new CSSStyleSheet(), own = [...document.adoptedStyleSheets];
  still.replaceSync('* { transition: none !important }');
  const spacing = -excess - (wantsWebFont ? 0.06 : 0.015);
  narrow.replaceSync(`* { pointer-events: auto !important } :where(:not(svg *)) { letter-spacing: ${spacing}em }`);
  document.adoptedStyleSheets = [...own, still, narrow];
  try {
    return measure();
  } finally {
    document.adoptedStyleSheets = [...own, still];
    document.body.getBoundingClientRect(); // lays it out again, before transitions are back
    document.adoptedStyleSheets = own;
  }
}
