"use strict";
function findOutputs(all, boxes, canvases) {
    const shown = (selector) => [...document.body.querySelectorAll(selector)].filter(isShown).map(element => boxes.of(element));
    const drawings = shown('canvas, svg:not(svg svg), .leaflet-container').filter(box => !isIcon(box));
    const emptyUnless = (filled, box) => ({ key: outputKey(box), blank: filled ? undefined : { kind: 'empty', box } });
    return [
        ...drawings.map(box => flattened(box, outputKey(box)) ?? withoutData(box) ?? emptyUnless(!hasRoom(box) || isDrawnOn(box.element, canvases), box)),
        ...all.flatMap(words => (heightOf(words.holder.view) < 4 && flattened(words.holder, textKey(words))) || []),
        ...shown(':is(div, span, i):empty').flatMap(box => flatBar(box) ?? []),
        ...[...document.body.querySelectorAll(':is(div, main, section)[id], .mermaid')]
            .filter(element => isMountPoint(element, all.length + drawings.length === 0) && isShown(element))
            .map(element => emptyUnless(isMounted(element), boxes.of(element))),
    ];
}
function outputKey({ element }) {
    return `${kinOf(element.parentElement ?? element)} ${nameOf(element)}`;
}
function isIcon({ element, rect }) {
    if (!(element instanceof SVGSVGElement))
        return false;
    const { width, height } = element.getBBox();
    return Math.max(widthOf(rect), heightOf(rect), Math.min(width, height)) < 48 || element.width.baseVal.valueAsString === '0';
}
function hasRoom(box) {
    const isOverlay = isOutOfFlow(box.style) && (box.element.parentElement?.childElementCount ?? 0) > 1;
    return widthOf(box.rect) >= 80 && heightOf(box.rect) >= 40 && !isOverlay;
}
function isDrawnOn(element, canvases) {
    if (element instanceof HTMLCanvasElement)
        return canvases.isDrawnOn(element);
    if (!(element instanceof SVGSVGElement))
        return true;
    const { width, height } = element.getBBox();
    return width + height > 0;
}
function withoutData(box) {
    const lacks = box.element instanceof HTMLCanvasElement && lacksData(box.element);
    return lacks ? { key: outputKey(box), blank: { kind: 'no-data', box } } : undefined;
}
function flattened(box, key) {
    for (const [side, size, measure] of [['bottom', 'height', heightOf], ['right', 'width', widthOf]]) {
        const isFlat = (b) => measure(b.rect) < 1 ||
            (b.element instanceof HTMLElement && b.clips && b.element[size === 'height' ? 'clientHeight' : 'clientWidth'] === 0);
        const isCause = (b) => isFlat(b) && (b.clips || b.element instanceof HTMLCanvasElement);
        if (measure(box.view) >= 4 && !isCause(box))
            continue;
        const flat = box.lineage().filter(b => isFlat(b) && b.element.parentElement !== document.body && !b.element.matches('html, body'));
        const outermost = flat.at(-1);
        if (!outermost || !flat.some(isCause))
            continue;
        const isClosed = outermost.specified(size) === '0px' || flat.some(b => b.specified(`max-${size}`) === '0px' || b.style.transform !== 'none' || /\b0fr/.test(b.parent?.specified('grid-template') ?? '') ||
            (b.style.transitionDuration !== '0s' && /^0(px|%)$/.test(b.specified(size))));
        if (isClosed || outermost.specified(size) === '0%')
            return undefined;
        const cause = flat.find(b => b.element.id && !(b.element instanceof HTMLCanvasElement)) ?? outermost;
        return { key, blank: { kind: 'flat', box: cause, side, size: cause.specified(size) } };
    }
    return undefined;
}
function flatBar(box) {
    const isInline = box.style.display === 'inline';
    const isFlat = isInline ? widthOf(box.rect) === 0 : heightOf(box.rect) <= (parseFloat(box.style.minHeight) || 0);
    if (!isFlat || box.density === 0)
        return undefined;
    const size = box.specified(isInline ? 'width' : 'height');
    if (!size.endsWith('%') || parseFloat(size) < 20)
        return undefined;
    if (!box.steady || box.style.transform !== 'none' || areaOf(box.view) === 0)
        return undefined;
    return { key: `bar ${outputKey(box)}`, blank: { kind: 'bar', box, side: isInline ? 'right' : 'bottom', size } };
}
function isMountPoint(element, alone) {
    if (element.matches('.mermaid') || Object.keys(element).some(key => /^(__reactContainer|_reactRoot|__vue_app)/.test(key)))
        return true;
    const id = element.id.replace(/(?<=[a-z])(?=[A-Z])|_/g, '-');
    if (/^(root|app)$|\b(chart|map|plot|graph|diagram|viz)(-?(container|area|div|\d+))?$/i.test(id))
        return true;
    return alone && areaOf(document.body.getBoundingClientRect()) === 0;
}
function isMounted(element) {
    if (element.matches('.mermaid'))
        return !!element.querySelector('svg, iframe') || !element.textContent.trim();
    const paints = (pseudo) => getComputedStyle(element, pseudo).content !== 'none';
    return element.childElementCount > 0 || !!element.textContent.trim() || !!element.shadowRoot ||
        getComputedStyle(element).backgroundImage !== 'none' || paints('::before') || paints('::after');
}
