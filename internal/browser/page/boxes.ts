// The boxes of one layout, as Chromium has placed and painted them.

interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Box is an element in one layout. */
class Box {
  readonly style: CSSStyleDeclaration;
  readonly rect: Rect;
  /** The next box that can clip it. A positioned element escapes those up to its containing block. */
  readonly container: Box | undefined;
  /** Its own times that of the elements around it. */
  readonly opacity: number;
  /** Its rect says where it is: nothing turns, blurs or keeps moving it. */
  readonly steady: boolean;
  readonly clips: boolean;
  /** The part of the page in which its content can show. */
  readonly view: Rect;

  constructor(readonly element: Element, readonly parent: Box | undefined, boxes: Boxes) {
    const style = (this.style = getComputedStyle(element));
    const { left, top, right, bottom } = element.getBoundingClientRect();
    this.rect = { left, top, right, bottom };
    const block = element instanceof HTMLElement && isOutOfFlow(style) ? element.offsetParent : parent?.element;
    this.container = block ? boxes.of(block) : undefined;
    this.opacity = (parent?.opacity ?? 1) * Number(style.opacity);
    this.steady = (parent?.steady ?? true) && isUpright(element, style) && !style.filter.includes('blur') && !boxes.moves(element, style);
    // The overflow of these two is the frame's, which grows with its content.
    this.clips = style.overflow !== 'visible' && !element.matches('html, body') && (this.hasEdges || element instanceof SVGSVGElement);
    const outer = this.container?.view ?? { left: 0, top: 0, right: innerWidth, bottom: Infinity };
    this.view = this.clips ? intersection(outer, this.rect) : outer;
  }

  /** Whether its content is meant to stay inside its rect. A cell may span several rows. */
  get hasEdges(): boolean {
    return !/^(inline|contents|ruby|table-(row|.*group))$/.test(this.style.display);
  }

  /** Whether it has been put somewhere else than where the flow would have it. */
  get displaced(): boolean {
    const { style } = this;
    return isOutOfFlow(style) || style.translate !== 'none' || !/^(none|matrix\(1, 0, 0, 1, 0, 0\))$/.test(style.transform) ||
      style.margin.includes('-') || (style.position === 'relative' && style.inset !== '0px');
  }

  /** How much of what lies under it is lost, from 0 to 1. */
  get density(): number {
    const { backgroundColor, backgroundImage, backgroundClip, mixBlendMode, maskImage } = this.style;
    const stops = backgroundImage.match(/rgba?\([^)]*\)/g)?.map(alphaOf) ?? [0];
    const alpha = Math.max(alphaOf(backgroundColor), Math.min(...stops));
    return backgroundClip === 'text' || mixBlendMode !== 'normal' || maskImage !== 'none' ? 0 : alpha * this.opacity;
  }

  /** Whether a reader can see where it ends on one side. */
  showsEdge(side: keyof Rect): boolean {
    const border = (part: string) => this.style.getPropertyValue(`border-${side}-${part}`);
    if (border('width') !== '0px' && alphaOf(border('color')) > 0) return true;
    const behind = this.parent?.lineage().find(box => alphaOf(box.style.backgroundColor) > 0);
    return this.density > 0.05 && this.style.backgroundColor !== behind?.style.backgroundColor;
  }

  /** lineage returns it and the boxes around it, up to one that is left out. */
  lineage(until?: Box): Box[] {
    return this === until ? [] : [this, ...(this.parent?.lineage(until) ?? [])];
  }

  /** specified returns a property as the stylesheet gives it, such as "100%", and not what the layout made of it. */
  specified(property: string): string {
    return String(this.element.computedStyleMap().get(property));
  }
}

class Boxes {
  /** What is thrown at a pile of boxes, whose measuring would pass for a hang. */
  static readonly tooMany = 'it has too many elements, or too many on top of each other, to be measured';

  private budget = 20_000;
  private readonly known = new Map<Element, Box>();
  private readonly animated = new Set<Element | null>();

  /** ticking says that a script's timer is still to fire. */
  constructor(private readonly ticking: boolean) {
    for (const { effect, playState } of document.getAnimations()) {
      if (playState === 'running' && effect instanceof KeyframeEffect && !effect.pseudoElement) this.animated.add(effect.target);
    }
  }

  of(element: Element): Box {
    let box = this.known.get(element);
    if (!box) this.known.set(element, (box = new Box(element, element.parentElement ? this.of(element.parentElement) : undefined, this)));
    return box;
  }

  moves(element: Element, style: CSSStyleDeclaration): boolean {
    if (this.animated.has(element)) return true;
    const inline = this.ticking && (element as HTMLElement).style;
    return !!inline && !!(inline.transform || (isOutOfFlow(style) && (inline.left || inline.top)));
  }

  spend(work: number): void {
    if ((this.budget -= work) < 0) throw Boxes.tooMany;
  }

  /** stackAt returns the boxes in the middle of a rect, in paint order from the top. */
  stackAt(rect: Rect): Box[] {
    const x = (rect.left + rect.right) / 2, y = (rect.top + rect.bottom) / 2;
    if (y < scrollY || y >= scrollY + innerHeight) scrollTo({ top: y - innerHeight / 2, behavior: 'instant' });
    const stack = document.elementsFromPoint(x, y - scrollY);
    scrollTo({ top: 0, behavior: 'instant' }); // rects are measured from there
    this.spend(10 + stack.length);
    return stack.map(element => this.of(element));
  }
}

function isOutOfFlow(style: CSSStyleDeclaration): boolean {
  return /^(absolute|fixed)$/.test(style.position);
}

function isUpright(element: Element, style: CSSStyleDeclaration): boolean {
  const { transform } = style;
  const matrix = element instanceof SVGGraphicsElement ? element.getCTM() : transform !== 'none' && new DOMMatrix(transform);
  if (matrix && (matrix.a <= 0 || Math.hypot(matrix.b, matrix.c, matrix.m13 ?? 0, matrix.m23 ?? 0) > 0.01)) return false;
  return style.rotate === 'none' && style.writingMode === 'horizontal-tb';
}

/** alphaOf reads a computed colour, in which a fourth value comes after "rgba(…," or a slash. */
function alphaOf(color: string): number {
  return Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(color)?.[1] ?? 1);
}

function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
  };
}

function widthOf(rect: Rect): number {
  return rect.right - rect.left;
}

function heightOf(rect: Rect): number {
  return rect.bottom - rect.top;
}

function areaOf(rect: Rect): number {
  return Math.max(widthOf(rect), 0) * Math.max(heightOf(rect), 0);
}

/** share reports whether two rects have at least some width and height in common. */
function share(a: Rect, b: Rect, width: number, height: number): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= height && Math.min(a.right, b.right) - Math.max(a.left, b.left) >= width;
}

/** nameOf returns an element's start tag, with what tells it from others. */
function nameOf(element: Element): string {
  const name = element.id ? ` id="${element.id}"` : element.classList.length > 0 ? ` class="${element.classList[0]}"` : '';
  return `<${element.localName}${name}>`;
}

/** kinOf returns what an element has in common with others of its kind, also after a script has built it anew. */
function kinOf(element: Element): string {
  return `${element.localName}.${element.classList[0] ?? element.id}`;
}
