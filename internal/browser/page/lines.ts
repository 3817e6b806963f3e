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

function findWords(boxes: Boxes): Words[] {
  const faintest = 0.3; // under this it is a watermark
  const found: Words[] = [], range = new Range();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text, element = node.parentElement;
    if (!element || !/[\p{L}\p{N}]/u.test(node.data) || !isShown(element)) continue;
    if (element.closest('textarea, select, canvas, math, .katex, mjx-container')) continue; // formulas stack their signs
    const holder = boxes.of(element);
    if (!holder.steady || holder.opacity * alphaOf(holder.style.webkitTextFillColor) < faintest) continue;
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const lines = [...range.getClientRects()].filter(line => line.width > 1)
      .map(({ left, top, right, bottom, height }) => ({ left, right, top: top + 0.22 * height, bottom: bottom - 0.22 * height }));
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
    const beyond = { bottom: around.bottom - rect.bottom, top: rect.top - around.top, right: around.right - rect.right, left: rect.left - around.left };
    const side = (['bottom', 'top', 'right', 'left'] as const).find(s => beyond[s] > letterHeight);
    return side && { words, side, pixels: beyond[side] };
  };
  const passed: Box[] = [];
  for (let box: Box | undefined = words.holder; box; passed.push(box), box = box.container) {
    const out = (box.clips || box.hasEdges) && !box.element.matches('html, body') && exit(box.rect);
    if (out && box.clips) return { kind: 'cut', other: box, ...out, meant: isCutOnPurpose(words, box, out.side, all) };
    if (out && box.showsEdge(out.side) && !isSliver(box.rect) && !passed.some(inner => inner.displaced)) {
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
      if (found.has(later.words) || !share(a.line, b.line, letterWidth, letterHeight) || isLayeredOnPurpose(a.words, a.line, b.words, b.line)) continue;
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
  const covers = [...document.body.querySelectorAll('*:not(svg *)')]
    .filter(element => getComputedStyle(element).background.search(/^rgba\(0, 0, 0, 0\) none/) < 0 && isShown(element))
    .map(element => boxes.of(element)).filter(box => box.steady && box.density >= opaque)
    .map(box => ({ box, rects: [...box.element.getClientRects()].map(rect => intersection(rect, box.view)) }));
  return all.flatMap((words): Clash | [] => {
    for (const line of words.visible) {
      for (const { box, rects } of covers) {
        const rect = rects.find(r => share(r, line, letterWidth, 1.5 * letterHeight));
        if (!rect || box.element.contains(words.node)) continue;
        const common = intersection(rect, line), stack = boxes.stackAt(common);
        const over = stack.slice(0, Math.max(stack.indexOf(words.holder), 0));
        if (over.includes(box) || eludesPointer(box, words.holder)) {
          return { kind: 'cover', words, other: box, pixels: widthOf(common), meant: isCoveredOnPurpose(words, box, over) };
        }
      }
    }
    return [];
  });
}

/** eludesPointer reports whether a stack lacks one of some boxes. They stay suspects until the second layout, in which it does not. */
function eludesPointer(...boxes: Box[]): boolean {
  return boxes.some(box => box.style.pointerEvents === 'none');
}
