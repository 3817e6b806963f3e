// The lines of text in one layout, and the ways in which they clash with each other and with boxes.

/** Words are one text node that a reader is meant to read. */
interface Words {
  node: Text;
  holder: Box;
  /** Around the letters of each line, without the room above and below them. */
  lines: Rect[];
  /** What clipping leaves of those. */
  visible: Rect[];
}

/** Clash is a flaw of a text in one layout. */
interface Clash {
  kind: 'overlap' | 'cover' | 'spill' | 'cut';
  words: Words;
  /** The holder of the other text, the cover, or the box that the text leaves. None stands for the frame. */
  other?: Box;
  otherText?: string;
  side?: keyof Rect;
  pixels: number;
  /** It looks meant, as a carousel's or a spoiler's does. */
  meant?: boolean;
}

// The least of a line whose loss a reader notices, in pixels.
const letterWidth = 4, letterHeight = 2.5;

/** findWords returns the HTML text, and the labels of the drawings that some of it lies on. */
function findWords(boxes: Boxes): Words[] {
  const html = wordsIn(document.body, boxes, element => element instanceof HTMLElement);
  const drawings = [...document.querySelectorAll('svg:not(svg svg):has(text)')].filter(svg => {
    const rect = svg.getBoundingClientRect();
    return html.some(words => words.visible.some(line => share(line, rect, 1, 1)));
  });
  return [...drawings.flatMap(svg => wordsIn(svg, boxes, element => element instanceof SVGElement)), ...html];
}

function wordsIn(root: Element, boxes: Boxes, isWanted: (holder: Element) => boolean): Words[] {
  const faintest = 0.3; // under this it is a watermark
  const unmeasured = [...root.querySelectorAll('textarea, select, canvas, math, .katex, mjx-container')]; // formulas stack their signs
  const found: Words[] = [], range = new Range(), walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text, element = node.parentElement, text = node.data;
    if (!element || !isWanted(element) || !/[\p{L}\p{N}]/u.test(text) || !isShown(element)) continue;
    if (unmeasured.some(other => other.contains(element))) continue;
    const holder = boxes.of(element);
    if (!holder.steady || holder.opacity * alphaOf(holder.style.webkitTextFillColor) < faintest) continue;
    range.setStart(node, text.search(/\S/));
    range.setEnd(node, text.trimEnd().length);
    const lines = Array.from(range.getClientRects(), ({ left, top, right, bottom }) =>
      ({ left, right, top: top + 0.22 * (bottom - top), bottom: bottom - 0.22 * (bottom - top) })).filter(line => widthOf(line) > 1);
    const visible = lines.map(line => intersection(line, holder.view)).filter(line => areaOf(line) > 1);
    if (lines.length > 0) found.push({ node, holder, lines, visible });
  }
  return found;
}

function findClashes(all: Words[], boxes: Boxes): Clash[] {
  return [...all.flatMap(words => findOverflow(words, all) ?? []), ...findOverlaps(all, boxes), ...findCovers(all, boxes)];
}

/** findOverflow follows a text outwards to the first box that cuts it, or whose painted edge it crosses. */
function findOverflow(words: Words, all: Words[]): Clash | undefined {
  if (!(words.holder.element instanceof HTMLElement)) return undefined;
  const around = words.lines.reduce((a, b) => ({
    left: Math.min(a.left, b.left), top: Math.min(a.top, b.top), right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom),
  }));
  const exit = (rect: Rect) => {
    if (around.left >= rect.left && around.top >= rect.top && around.right <= rect.right && around.bottom <= rect.bottom) return undefined;
    const beyond = {
      bottom: around.bottom - rect.bottom, top: rect.top - around.top, right: around.right - rect.right, left: rect.left - around.left,
    };
    const side = (['bottom', 'top', 'right', 'left'] as const).find(s => beyond[s] > letterHeight);
    return side && { words, side, pixels: beyond[side] };
  };
  const passed: Box[] = [];
  for (let box: Box | undefined = words.holder; box; passed.push(box), box = box.container) {
    const out = exit(box.rect);
    if (!out || !(box.clips || box.hasEdges) || box.element.matches('html, body')) continue;
    if (box.clips) return { kind: 'cut', other: box, ...out, meant: isCutOnPurpose(words, box, out.side, all) };
    if (words.visible.length > 0 && box.showsEdge(out.side) && !isSliver(box.rect) && !passed.some(inner => inner.displaced)) {
      return { kind: 'spill', other: box, ...out };
    }
  }
  const out = exit({ left: 0, top: 0, right: innerWidth, bottom: Infinity });
  return out && { kind: 'cut', ...out, meant: words.visible.length === 0 }; // it is there for screen readers, or waits to slide in
}

function findOverlaps(all: Words[], boxes: Boxes): Clash[] {
  const lines = all.flatMap((words, order) => words.visible.map(line => ({ words, order, line }))).sort((a, b) => a.line.top - b.line.top);
  const found = new Map<Words, Clash>();
  lines.forEach((a, i) => {
    for (let j = i + 1, b = lines[j]; b && b.line.top < a.line.bottom; b = lines[++j]) {
      const [first, later] = a.order < b.order ? [a, b] : [b, a];
      if (found.has(later.words) || !share(a.line, b.line, letterWidth, letterHeight)) continue;
      boxes.spend(1);
      if (isLayeredOnPurpose(a.words, a.line, b.words, b.line)) continue;
      const common = intersection(a.line, b.line);
      if (bothShow(a.words.holder, b.words.holder, boxes.stackAt(common))) {
        found.set(later.words, {
          kind: 'overlap', words: later.words, other: first.words.holder, otherText: first.words.node.data,
          side: widthOf(common) < heightOf(common) || Math.abs(a.line.top - b.line.top) < heightOf(a.line) / 2 ? 'right' : 'bottom',
          pixels: widthOf(common),
        });
      }
    }
  });
  return [...found.values()];
}

/** bothShow reports whether two texts are in a stack, with no veil over the lower one. */
function bothShow(a: Box, b: Box, stack: Box[]): boolean {
  if (eludesPointer(a, b)) return true;
  return stack.includes(a) && stack.includes(b) && !stack.slice(0, Math.max(stack.indexOf(a), stack.indexOf(b))).some(isVeil);
}

function findCovers(all: Words[], boxes: Boxes): Clash[] {
  const opaque = 0.9;
  const lines = all.flatMap(words => words.visible.map(line => ({ words, line })));
  const found = new Map<Words, Clash>();
  for (const element of document.body.querySelectorAll('*')) {
    if (!(element instanceof HTMLElement)) continue;
    for (const whole of element.getClientRects()) { // an inline box has one for each line
      const rect = { left: whole.left, top: whole.top, right: whole.right, bottom: whole.bottom };
      const under = lines.filter(({ words, line }) => share(rect, line, letterWidth, 1.5 * letterHeight) && !element.contains(words.node));
      boxes.spend(under.length / 10);
      const box = under.length > 0 && isShown(element) && boxes.of(element);
      if (!box || !box.steady || box.density < opaque) continue;
      for (const { words, line } of under) {
        const common = intersection(intersection(rect, box.view), line);
        if (found.has(words) || !share(common, line, letterWidth, 1.5 * letterHeight)) continue;
        const stack = boxes.stackAt(common);
        const over = stack.slice(0, Math.max(stack.indexOf(words.holder), 0));
        if (over.includes(box) || eludesPointer(box, words.holder)) {
          found.set(words, { kind: 'cover', words, other: box, pixels: widthOf(common), meant: isCoveredOnPurpose(words, box, over) });
        }
      }
    }
  }
  return [...found.values()];
}

/** eludesPointer reports whether a stack lacks one of some boxes. They stay suspects until the second layout, in which it does not. */
function eludesPointer(...boxes: Box[]): boolean {
  return boxes.some(box => box.style.pointerEvents === 'none');
}
