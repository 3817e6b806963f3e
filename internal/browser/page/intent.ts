// Tells text that is hidden or layered on purpose from a fault. What a control or a timer reveals is the survey's to find out.

/** isSliver reports whether a box is too thin to hold text: a rule, a closed panel, or a box for screen readers. */
function isSliver(rect: Rect): boolean {
  return Math.min(widthOf(rect), heightOf(rect)) < 8;
}

/** isVeil reports whether a box turns what lies under it into a backdrop. */
function isVeil(box: Box): boolean {
  return box.density >= 0.3 || (box.style.backdropFilter !== 'none' && box.opacity > 0);
}

function isCutOnPurpose(words: Words, box: Box, side: keyof Rect, all: Words[]): boolean {
  const { style, element } = box, sideways = side === 'left' || side === 'right';
  const overflow = sideways ? style.overflowX : style.overflowY;
  const scrolls = /auto|scroll/.test(overflow) || element.scrollLeft + element.scrollTop !== 0 || /grab|move/.test(style.cursor);
  const trailsOff = sideways ? style.textOverflow === 'ellipsis' : style.webkitLineClamp !== 'none';
  if (overflow === 'visible' || scrolls || trailsOff || isSliver(box.rect) || fadesOut(box)) return true;
  const inner = words.holder.lineage(box);
  const opens = reactsToReader([box], /^((max-|min-)?(height|width)|overflow|white-space)/);
  if (opens || reactsToReader(inner, /^(transform|translate|top|bottom|left|right)$/)) return true;
  const displaced = inner.some(b => b.displaced), isOutside = (w: Words) => !w.lines.some(line => share(line, box.rect, 1, 1));
  // A carousel has more slides out of view, or in a column each is as high as the box.
  const slides = inner.some(b => b.style.transitionDuration !== '0s' && b.displaced);
  if (sideways) return slides || all.some(w => element.contains(w.node) && isOutside(w));
  const isSlide = (b: Box) => Math.abs(heightOf(b.rect) - element.clientHeight) < 2 && !share(b.rect, box.rect, 1, 2);
  const watermark = 40; // px
  return inner.some(isSlide) || (displaced && (isOutside(words) || parseFloat(words.holder.style.fontSize) >= watermark));
}

/** fadesOut reports whether a mask or a gradient at its end shows that a box has more. */
function fadesOut({ style, element }: Box): boolean {
  const ends = [element.lastElementChild, element.nextElementSibling].flatMap(e => (e ? getComputedStyle(e) : []));
  ends.push(getComputedStyle(element, '::after'));
  return style.maskImage !== 'none' || ends.some(end => /gradient.*, 0\)/.test(end.backgroundImage));
}

function isLayeredOnPurpose(a: Words, lineA: Rect, b: Words, lineB: Rect): boolean {
  const drawing = (w: Words) => w.holder.element instanceof SVGElement && w.holder.element.closest('svg');
  if (drawing(a) && drawing(a) === drawing(b)) return true; // the rules on drawings judge these
  // A copy in the same place is a halo or a second colour. Chromium also lists a line twice if it ends in an ellipsis.
  const isCopy = a.node.data.trim() === b.node.data.trim() && Math.abs(lineA.top - lineB.top) < 3 &&
    (a === b || Math.abs(lineA.left - lineB.left) < 3);
  const [small = 0, large = 0] = [a, b].map(w => heightOf(w.lines[0] ?? lineA)).sort((x, y) => x - y);
  const isWatermark = large > 3 * small;
  return isCopy || isWatermark;
}

/** over has the boxes that are painted over the text there. */
function isCoveredOnPurpose(words: Words, cover: Box, over: Box[]): boolean {
  const common = cover.lineage().find(box => box.element.contains(words.node));
  const upper = cover.lineage(common), lower = words.holder.lineage(common);
  const fills = (box: Box, whole: Rect, part: number) => areaOf(intersection(box.rect, whole)) >= part * areaOf(whole);
  // A scrim, a loading screen or a spoiler lies over all of a box.
  const hidesAll = (box: Box) => isVeil(box) && !!common && areaOf(common.rect) > 0 && fills(box, common.rect, 0.8);
  // In a deck of cards or a row of avatars, each lies on its like.
  const isStacked = (box: Box) => lower.some(like =>
    Math.abs(widthOf(box.rect) - widthOf(like.rect)) <= 0.15 * widthOf(like.rect) && like.density > 0 &&
    (fills(box, like.rect, 0.7) || (Math.abs(widthOf(box.rect) - heightOf(box.rect)) < 1 && box.style.margin.includes('-'))));
  const floats = ({ element, style }: Box) => style.position === 'sticky' || element.matches('dialog, [popover]') ||
    /dialog|modal|menu|listbox|tooltip|pop(over|up)|dropdown|toast|drawer|spoiler|redact/i
      .test(`${element.role} ${element.className} ${element.id}`);
  const isLifted = cover.element.matches('button, label, [onclick]') && words.visible.every(line => fills(cover, line, 0.95));
  const scrollsAway = (box: Box) => /auto|scroll/.test(box.style.overflowY) && box.element.scrollHeight > box.element.clientHeight;
  return isLifted || over.some(hidesAll) || upper.some(box => floats(box) || isStacked(box)) || lower.some(scrollsAway) ||
    reactsToReader([...upper, ...lower], /^(opacity|display|visibility|z-index)$/);
}

/** reactsToReader reports whether a rule for the pointer or the focus, which a run does not bring, sets a property of one of some boxes. */
function reactsToReader(boxes: Box[], property: RegExp): boolean {
  const state = /:(hover|active|target|focus(-within|-visible)?)\b/g;
  const reacts = (rule: CSSRule): boolean => {
    if (rule instanceof CSSStyleRule && rule.selectorText.search(state) >= 0 && [...rule.style].some(name => property.test(name))) {
      const resting = `:is(${rule.selectorText.replace(state, ':is(*)')})`;
      if (boxes.some(box => box.element.matches(resting))) return true;
    }
    return 'cssRules' in rule && [...(rule.cssRules as CSSRuleList)].some(reacts);
  };
  return [...document.styleSheets].some(sheet => !sheet.href && [...sheet.cssRules].some(reacts)); // a library's cannot be read
}
