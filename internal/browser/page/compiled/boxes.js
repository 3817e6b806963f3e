"use strict";
class Box {
    element;
    parent;
    style;
    rect;
    container;
    opacity;
    steady;
    clips;
    view;
    constructor(element, parent, boxes) {
        this.element = element;
        this.parent = parent;
        const style = (this.style = getComputedStyle(element));
        const { left, top, right, bottom } = element.getBoundingClientRect();
        this.rect = { left, top, right, bottom };
        const block = element instanceof HTMLElement && isOutOfFlow(style) ? element.offsetParent : parent?.element;
        this.container = block ? boxes.of(block) : undefined;
        this.opacity = (parent?.opacity ?? 1) * Number(style.opacity);
        this.steady = (parent?.steady ?? true) && isUpright(element, style) && !style.filter.includes('blur') && !boxes.moves(element, style);
        this.clips = style.overflow !== 'visible' && !element.matches('html, body') && (this.hasEdges || element instanceof SVGSVGElement);
        const outer = this.container?.view ?? { left: 0, top: 0, right: innerWidth, bottom: Infinity };
        this.view = this.clips ? intersection(outer, this.rect) : outer;
    }
    get hasEdges() {
        return !/^(inline|contents|ruby|table-(row|.*group))$/.test(this.style.display);
    }
    get displaced() {
        const { style } = this;
        return isOutOfFlow(style) || style.translate !== 'none' || !/^(none|matrix\(1, 0, 0, 1, 0, 0\))$/.test(style.transform) ||
            style.margin.includes('-') || (style.position === 'relative' && style.inset !== '0px');
    }
    get density() {
        const { backgroundColor, backgroundImage, backgroundClip, mixBlendMode, maskImage } = this.style;
        const stops = backgroundImage.match(/rgba?\([^)]*\)/g)?.map(alphaOf) ?? [0];
        const alpha = Math.max(alphaOf(backgroundColor), Math.min(...stops));
        return backgroundClip === 'text' || mixBlendMode !== 'normal' || maskImage !== 'none' ? 0 : alpha * this.opacity;
    }
    showsEdge(side) {
        const border = (part) => this.style.getPropertyValue(`border-${side}-${part}`);
        if (border('width') !== '0px' && alphaOf(border('color')) > 0)
            return true;
        const behind = this.parent?.lineage().find(box => alphaOf(box.style.backgroundColor) > 0);
        return this.density > 0.05 && this.style.backgroundColor !== behind?.style.backgroundColor;
    }
    lineage(until) {
        return this === until ? [] : [this, ...(this.parent?.lineage(until) ?? [])];
    }
    specified(property) {
        return String(this.element.computedStyleMap().get(property));
    }
}
class Boxes {
    ticking;
    static tooMany = 'it has too many elements, or too many on top of each other, to be measured';
    budget = 20_000;
    known = new Map();
    animated = new Set();
    constructor(ticking) {
        this.ticking = ticking;
        for (const { effect, playState } of document.getAnimations()) {
            if (playState === 'running' && effect instanceof KeyframeEffect && !effect.pseudoElement)
                this.animated.add(effect.target);
        }
    }
    of(element) {
        let box = this.known.get(element);
        if (!box)
            this.known.set(element, (box = new Box(element, element.parentElement ? this.of(element.parentElement) : undefined, this)));
        return box;
    }
    moves(element, style) {
        if (this.animated.has(element))
            return true;
        const inline = this.ticking && element.style;
        return !!inline && !!(inline.transform || (isOutOfFlow(style) && (inline.left || inline.top)));
    }
    spend(work) {
        if ((this.budget -= work) < 0)
            throw Boxes.tooMany;
    }
    stackAt(rect) {
        const x = (rect.left + rect.right) / 2, y = (rect.top + rect.bottom) / 2;
        if (y < scrollY || y >= scrollY + innerHeight)
            scrollTo({ top: y - innerHeight / 2, behavior: 'instant' });
        const stack = document.elementsFromPoint(x, y - scrollY);
        scrollTo({ top: 0, behavior: 'instant' });
        this.spend(10 + stack.length);
        return stack.map(element => this.of(element));
    }
}
function isOutOfFlow(style) {
    return /^(absolute|fixed)$/.test(style.position);
}
function isUpright(element, style) {
    const { transform } = style;
    const matrix = element instanceof SVGGraphicsElement ? element.getCTM() : transform !== 'none' && new DOMMatrix(transform);
    if (matrix && (matrix.a <= 0 || Math.hypot(matrix.b, matrix.c, matrix.m13 ?? 0, matrix.m23 ?? 0) > 0.01))
        return false;
    return style.rotate === 'none' && style.writingMode === 'horizontal-tb';
}
function alphaOf(color) {
    return Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(color)?.[1] ?? 1);
}
function intersection(a, b) {
    return {
        left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
    };
}
function widthOf(rect) {
    return rect.right - rect.left;
}
function heightOf(rect) {
    return rect.bottom - rect.top;
}
function areaOf(rect) {
    return Math.max(widthOf(rect), 0) * Math.max(heightOf(rect), 0);
}
function share(a, b, width, height) {
    return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= height && Math.min(a.right, b.right) - Math.max(a.left, b.left) >= width;
}
function nameOf(element) {
    const name = element.id ? ` id="${element.id}"` : element.classList.length > 0 ? ` class="${element.classList[0]}"` : '';
    return `<${element.localName}${name}>`;
}
function kinOf(element) {
    return `${element.localName}.${element.classList[0] ?? element.id}`;
}
