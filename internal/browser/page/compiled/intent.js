"use strict";
function isSliver(rect) {
    return Math.min(widthOf(rect), heightOf(rect)) < 8;
}
function isVeil(box) {
    return box.density >= 0.3 || (box.style.backdropFilter !== 'none' && box.opacity > 0);
}
function isCutOnPurpose(words, box, side, all) {
    const { style, element } = box, sideways = side === 'left' || side === 'right';
    const overflow = sideways ? style.overflowX : style.overflowY;
    const scrolls = /auto|scroll/.test(overflow) || element.scrollLeft + element.scrollTop !== 0 || /grab|move/.test(style.cursor);
    const trailsOff = sideways ? style.textOverflow === 'ellipsis' : style.webkitLineClamp !== 'none';
    if (overflow === 'visible' || scrolls || trailsOff || isSliver(box.rect) || fadesOut(box))
        return true;
    const inner = words.holder.lineage(box);
    const opens = reactsToReader([box], /^((max-|min-)?(height|width)|overflow|white-space)/);
    if (opens || reactsToReader(inner, /^(transform|translate|top|bottom|left|right)$/))
        return true;
    const displaced = inner.some(b => b.displaced), isOutside = (w) => !w.lines.some(line => share(line, box.rect, 1, 1));
    const slides = inner.some(b => b.style.transitionDuration !== '0s' && b.displaced);
    if (sideways)
        return slides || all.some(w => element.contains(w.node) && isOutside(w));
    const isSlide = (b) => Math.abs(heightOf(b.rect) - element.clientHeight) < 2 && !share(b.rect, box.rect, 1, 2);
    const watermark = 40;
    return inner.some(isSlide) || (displaced && (isOutside(words) || parseFloat(words.holder.style.fontSize) >= watermark));
}
function fadesOut({ style, element }) {
    const ends = [element.lastElementChild, element.nextElementSibling].flatMap(e => (e ? getComputedStyle(e) : []));
    ends.push(getComputedStyle(element, '::after'));
    return style.maskImage !== 'none' || ends.some(end => /gradient.*, 0\)/.test(end.backgroundImage));
}
function isLayeredOnPurpose(a, lineA, b, lineB) {
    const drawing = (w) => w.holder.element instanceof SVGElement && w.holder.element.closest('svg');
    if (drawing(a) && drawing(a) === drawing(b))
        return true;
    const isCopy = a.node.data.trim() === b.node.data.trim() && Math.abs(lineA.top - lineB.top) < 3 &&
        (a === b || Math.abs(lineA.left - lineB.left) < 3);
    const [small = 0, large = 0] = [a, b].map(w => heightOf(w.lines[0] ?? lineA)).sort((x, y) => x - y);
    const isWatermark = large > 3 * small;
    return isCopy || isWatermark;
}
function isCoveredOnPurpose(words, cover, over) {
    const common = cover.lineage().find(box => box.element.contains(words.node));
    const upper = cover.lineage(common), lower = words.holder.lineage(common);
    const fills = (box, whole, part) => areaOf(intersection(box.rect, whole)) >= part * areaOf(whole);
    const hidesAll = (box) => isVeil(box) && !!common && areaOf(common.rect) > 0 && fills(box, common.rect, 0.8);
    const isStacked = (box) => lower.some(like => Math.abs(widthOf(box.rect) - widthOf(like.rect)) <= 0.15 * widthOf(like.rect) && like.density > 0 &&
        (fills(box, like.rect, 0.7) || (Math.abs(widthOf(box.rect) - heightOf(box.rect)) < 1 && box.style.margin.includes('-'))));
    const floats = ({ element, style }) => style.position === 'sticky' || element.matches('dialog, [popover]') ||
        /dialog|modal|menu|listbox|tooltip|pop(over|up)|dropdown|toast|drawer|spoiler|redact/i
            .test(`${element.role} ${element.className} ${element.id}`);
    const isLifted = cover.element.matches('button, label, [onclick]') && words.visible.every(line => fills(cover, line, 0.95));
    const scrollsAway = (box) => /auto|scroll/.test(box.style.overflowY) && box.element.scrollHeight > box.element.clientHeight;
    return isLifted || over.some(hidesAll) || upper.some(box => floats(box) || isStacked(box)) || lower.some(scrollsAway) ||
        reactsToReader([...upper, ...lower], /^(opacity|display|visibility|z-index)$/);
}
function reactsToReader(boxes, property) {
    const state = /:(hover|active|target|focus(-within|-visible)?)\b/g;
    const reacts = (rule) => {
        if (rule instanceof CSSStyleRule && rule.selectorText.search(state) >= 0 && [...rule.style].some(name => property.test(name))) {
            const resting = `:is(${rule.selectorText.replace(state, ':is(*)')})`;
            if (boxes.some(box => box.element.matches(resting)))
                return true;
        }
        return 'cssRules' in rule && [...rule.cssRules].some(reacts);
    };
    return [...document.styleSheets].some(sheet => !sheet.href && [...sheet.cssRules].some(reacts));
}
