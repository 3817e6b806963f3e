"use strict";
class Canvases {
    sites;
    static mostTexts = 300;
    static mostSamples = 4;
    wantsWebGL = false;
    marks = new Marks();
    drawn = new WeakMap();
    pens = new WeakMap();
    painted = new WeakSet();
    loadsImages = false;
    outlined = new Set();
    constructor(sites) {
        this.sites = sites;
        const pen = CanvasRenderingContext2D.prototype;
        afterCall(pen, 'fillText', (context, [text, x, y]) => this.add(context, String(text), x, y));
        afterCall(pen, 'strokeText', (_, [text]) => this.outlined.add(String(text)));
        for (const name of ['clearRect', 'fillRect']) {
            afterCall(pen, name, (context, area) => this.erase(context, new DOMRect(...area)));
        }
        for (const name of ['width', 'height']) {
            afterSet(HTMLCanvasElement.prototype, name, canvas => this.drawn.delete(canvas));
        }
        afterCall(HTMLCanvasElement.prototype, 'getContext', (canvas, [kind], context) => {
            this.wantsWebGL ||= /webg/.test(kind);
            if (context && !this.pens.has(canvas))
                this.pens.set(canvas, { context, origin: new Error() });
        });
        afterCall(HTMLCanvasElement.prototype, 'transferControlToOffscreen', canvas => this.painted.add(canvas));
        afterSet(HTMLImageElement.prototype, 'src', () => (this.loadsImages = true));
    }
    isDrawnOn(canvas) {
        if (this.painted.has(canvas) || this.loadsImages)
            return true;
        const pen = this.pens.get(canvas)?.context;
        const shows = pen instanceof CanvasRenderingContext2D ? this.textsOn(canvas).length > 0 || hasInk(pen) : !!pen;
        if (shows)
            this.painted.add(canvas);
        return shows;
    }
    textsOn(canvas) {
        return this.drawn.get(canvas) ?? [];
    }
    siteOf(canvas, text) {
        return this.sites.inStack(text.origin) || this.sites.of(canvas);
    }
    siteOfChart(canvas) {
        const origin = this.pens.get(canvas)?.origin;
        return (origin && this.sites.inStack(origin)) || this.sites.of(canvas);
    }
    samples(canvas) {
        const counts = new Map();
        return this.textsOn(canvas).flatMap((text) => {
            const count = counts.get(text.color) ?? 0;
            if (count >= Canvases.mostSamples || !text.color || this.outlined.has(text.text))
                return [];
            counts.set(text.color, count + 1);
            const background = backgroundOf(pixelsIn(canvas, text.box), text);
            return background ? [[text, background]] : [];
        });
    }
    add(context, text, x, y) {
        const texts = this.textsOn(context.canvas);
        if (texts.length >= Canvases.mostTexts || !text.trim() || context.globalAlpha === 0)
            return;
        const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right, actualBoundingBoxAscent: up, actualBoundingBoxDescent: down, } = context.measureText(text);
        const box = inPixels(context, new DOMRect(x - left, y - up, left + right, up + down));
        if (!encloses(new DOMRect(0, 0, context.canvas.width, context.canvas.height), box))
            return;
        const color = typeof context.fillStyle === 'string' ? context.fillStyle : '';
        texts.push({ text, color, opacity: context.globalAlpha, box, origin: new Error() });
        this.drawn.set(context.canvas, texts);
    }
    erase(context, area) {
        const texts = this.textsOn(context.canvas);
        if (texts.length === 0)
            return;
        const erased = inPixels(context, area);
        this.drawn.set(context.canvas, texts.filter(text => !encloses(erased, text.box)));
    }
}
function inPixels(context, box) {
    const matrix = context.getTransform();
    const { p1, p2, p3, p4 } = DOMQuad.fromRect(box);
    return new DOMQuad(...[p1, p2, p3, p4].map(corner => matrix.transformPoint(corner))).getBounds();
}
function encloses(area, box) {
    const x = box.x + box.width / 2, y = box.y + box.height / 2;
    return x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
}
