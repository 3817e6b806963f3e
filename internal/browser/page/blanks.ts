// Charts, maps, canvases and mount points that show nothing.

/** Output is an element that is there to show something. */
interface Output {
  /** What tells it in another state. */
  key: string;
  /** Why it shows nothing, if it does not. */
  blank?: { kind: 'flat' | 'bar' | 'empty' | 'no-data'; box: Box; side?: keyof Rect; size?: string };
}

function findOutputs(all: Words[], boxes: Boxes, canvases: Canvases): Output[] {
  const shown = (selector: string) => [...document.body.querySelectorAll(selector)].filter(isShown).map(element => boxes.of(element));
  const drawings = shown('canvas, svg:not(svg svg), .leaflet-container').filter(box => !isIcon(box));
  const emptyUnless = (filled: boolean, box: Box): Output => ({ key: outputKey(box), blank: filled ? undefined : { kind: 'empty', box } });
  return [
    ...drawings.map(box =>
      flattened(box, outputKey(box)) ?? withoutData(box) ?? emptyUnless(!hasRoom(box) || isDrawnOn(box.element, canvases), box)),
    ...all.flatMap(words => (heightOf(words.holder.view) < 4 && flattened(words.holder, textKey(words))) || []),
    ...shown(':is(div, span, i):empty').flatMap(box => flatBar(box) ?? []),
    ...[...document.body.querySelectorAll(':is(div, main, section)[id], .mermaid')]
      .filter(element => isMountPoint(element, all.length + drawings.length === 0) && isShown(element))
      .map(element => emptyUnless(isMounted(element), boxes.of(element))),
  ];
}

function outputKey({ element }: Box): string {
  return `${kinOf(element.parentElement ?? element)} ${nameOf(element)}`;
}

/** isIcon reports whether an SVG is too small for a chart, or only holds definitions. */
function isIcon({ element, rect }: Box): boolean {
  if (!(element instanceof SVGSVGElement)) return false;
  const { width, height } = element.getBBox();
  return Math.max(widthOf(rect), heightOf(rect), Math.min(width, height)) < 48 || element.width.baseVal.valueAsString === '0';
}

/** hasRoom reports whether a drawing takes up room of its own. One that lies over others is for confetti or a selection. */
function hasRoom(box: Box): boolean {
  const isOverlay = isOutOfFlow(box.style) && (box.element.parentElement?.childElementCount ?? 0) > 1;
  return widthOf(box.rect) >= 80 && heightOf(box.rect) >= 40 && !isOverlay;
}

function isDrawnOn(element: Element, canvases: Canvases): boolean {
  if (element instanceof HTMLCanvasElement) return canvases.isDrawnOn(element);
  if (!(element instanceof SVGSVGElement)) return true;
  const { width, height } = element.getBBox();
  return width + height > 0;
}

function withoutData(box: Box): Output | undefined {
  const lacks = box.element instanceof HTMLCanvasElement && lacksData(box.element);
  return lacks ? { key: outputKey(box), blank: { kind: 'no-data', box } } : undefined;
}

/** flattened returns a box as blank if it has no height or no width, or is clipped by one that has none. */
function flattened(box: Box, key: string): Output | undefined {
  for (const [side, size, measure] of [['bottom', 'height', heightOf], ['right', 'width', widthOf]] as const) {
    const isFlat = (b: Box) => measure(b.rect) < 1 ||
      (b.element instanceof HTMLElement && b.clips && b.element[size === 'height' ? 'clientHeight' : 'clientWidth'] === 0);
    const isCause = (b: Box) => isFlat(b) && (b.clips || b.element instanceof HTMLCanvasElement);
    if (measure(box.view) >= 4 && !isCause(box)) continue;
    // A library hands the size down to elements of its own, so the widget has chosen that of the outermost.
    const flat = box.lineage().filter(b => isFlat(b) && b.element.parentElement !== document.body && !b.element.matches('html, body'));
    const outermost = flat.at(-1);
    if (!outermost || !flat.some(isCause)) continue;
    const isClosed = outermost.specified(size) === '0px' || flat.some(b =>
      b.specified(`max-${size}`) === '0px' || b.style.transform !== 'none' || /\b0fr/.test(b.parent?.specified('grid-template') ?? '') ||
      (b.style.transitionDuration !== '0s' && /^0(px|%)$/.test(b.specified(size))));
    if (isClosed || outermost.specified(size) === '0%') return undefined;
    const cause = flat.find(b => b.element.id && !(b.element instanceof HTMLCanvasElement)) ?? outermost;
    return { key, blank: { kind: 'flat', box: cause, side, size: cause.specified(size) } };
  }
  return undefined;
}

/** flatBar returns a painted box as blank if it is given a size in per cent, which the layout does not grant. */
function flatBar(box: Box): Output | undefined {
  const isInline = box.style.display === 'inline';
  const isFlat = isInline ? widthOf(box.rect) === 0 : heightOf(box.rect) <= (parseFloat(box.style.minHeight) || 0);
  if (!isFlat || box.density === 0) return undefined;
  const size = box.specified(isInline ? 'width' : 'height');
  if (!size.endsWith('%') || parseFloat(size) < 20) return undefined;
  if (!box.steady || box.style.transform !== 'none' || areaOf(box.view) === 0) return undefined;
  return { key: `bar ${outputKey(box)}`, blank: { kind: 'bar', box, side: isInline ? 'right' : 'bottom', size } };
}

/** isMountPoint reports whether an element is there for a script to draw into. alone says that the widget shows nothing else. */
function isMountPoint(element: Element, alone: boolean): boolean {
  if (element.matches('.mermaid') || Object.keys(element).some(key => /^(__reactContainer|_reactRoot|__vue_app)/.test(key))) return true;
  const id = element.id.replace(/(?<=[a-z])(?=[A-Z])|_/g, '-');
  if (/^(root|app)$|\b(chart|map|plot|graph|diagram|viz)(-?(container|area|div|\d+))?$/i.test(id)) return true;
  return alone && areaOf(document.body.getBoundingClientRect()) === 0;
}

function isMounted(element: Element): boolean {
  if (element.matches('.mermaid')) return !!element.querySelector('svg, iframe') || !element.textContent.trim();
  const paints = (pseudo: string) => getComputedStyle(element, pseudo).content !== 'none';
  return element.childElementCount > 0 || !!element.textContent.trim() || !!element.shadowRoot ||
    getComputedStyle(element).backgroundImage !== 'none' || paints('::before') || paints('::after');
}
