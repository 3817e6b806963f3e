"use strict";
class Survey {
    sites;
    canvases;
    clock;
    controls;
    static mostFlaws = 200;
    static mayWait = 'an empty part may wait for input that a run does not give';
    step = -1;
    lastMarkup = '';
    gaveUp = '';
    flaws = new Map();
    dismissed = new Set();
    seen = new Set();
    yielding = new Set();
    constructor(sites, canvases, clock, controls) {
        this.sites = sites;
        this.canvases = canvases;
        this.clock = clock;
        this.controls = controls;
    }
    look(markup) {
        this.step++;
        if (!markup || markup !== this.lastMarkup || this.hasHidden)
            this.measure(true);
        this.lastMarkup = markup;
        for (const { color, canvas, origin } of this.canvases.marks.rejections()) {
            const site = (origin && this.sites.inStack(origin)) || this.canvases.siteOfChart(canvas), key = `rejected ${site}`;
            if (!this.flaws.has(key))
                this.flaws.set(key, { flaw: { kind: 'rejected', step: this.step, site, text: color } });
        }
    }
    async conclude() {
        const seconds = 10;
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
    standing() {
        return [...this.flaws.values()].filter(({ hider }) => !hider || !this.yielding.has(hider));
    }
    get hasHidden() {
        return this.standing().some(({ hider }) => hider);
    }
    measure(reports) {
        if (this.gaveUp)
            return;
        try {
            if (document.body.querySelectorAll('*').length > Camera.mostElements)
                throw Boxes.tooMany;
            this.measureLayout(reports);
        }
        catch (failure) {
            this.gaveUp = failure === Boxes.tooMany ? Boxes.tooMany : `its page cannot be measured: ${String(failure).slice(0, 200)}`;
        }
    }
    measureLayout(reports) {
        scrollTo({ top: 0, left: 0, behavior: 'instant' });
        const boxes = new Boxes(this.clock.ticking), all = findWords(boxes), clashes = findClashes(all, boxes);
        const outputs = findOutputs(all, boxes, this.canvases);
        const hidden = new Set(clashes.filter(hides).map(clash => clash.words));
        for (const words of all)
            if (!hidden.has(words) && words.visible.length > 0)
                this.see(textKey(words));
        for (const { key, blank } of outputs)
            if (!blank)
                this.see(key);
        if (!reports || this.flaws.size >= Survey.mostFlaws)
            return;
        for (const output of outputs)
            this.addBlank(output);
        const suspects = clashes.filter(clash => !clash.meant && this.isNew(clash)).map(clash => ({ clash, flaw: this.describe(clash) }));
        if (suspects.length === 0)
            return;
        const lasting = withNarrowerText(() => {
            const again = new Boxes(this.clock.ticking);
            return findClashes(findWords(again), again).filter(clash => !clash.meant);
        });
        for (const { clash, flaw } of suspects) {
            if (lasting.some(other => other.kind === clash.kind && other.words.node === clash.words.node)) {
                this.flaws.set(clashKey(clash), { flaw, hider: hides(clash) ? kinOf(clash.other?.element ?? document.body) : undefined });
            }
            else {
                this.dismissed.add(clashKey(clash) + Math.round(clash.pixels));
            }
        }
    }
    see(key) {
        const hider = this.flaws.get(key)?.hider;
        if (hider)
            this.yielding.add(hider);
        this.seen.add(key);
    }
    isNew(clash) {
        const key = clashKey(clash);
        return !this.flaws.has(key) && !this.seen.has(key) && !this.dismissed.has(key + Math.round(clash.pixels));
    }
    describe({ kind, words, other, otherText, side, pixels }) {
        const lacksPicture = [...document.images].some(image => image.naturalWidth === 0 && isShown(image) &&
            String(image.computedStyleMap().get('height')) === 'auto');
        return {
            kind, step: this.step, site: this.sites.of(words.node), text: words.node.data.slice(0, 500), side, pixels,
            other: other && this.sites.of(other.element), otherName: otherText?.slice(0, 500) ?? (other && nameOf(other.element)),
            doubt: lacksPicture ? 'a picture without a height is not loaded, so what lies near it is not measured' : undefined,
        };
    }
    addBlank({ key, blank }) {
        if (!blank || this.flaws.has(key) || this.seen.has(key))
            return;
        const { kind, box, side, size } = blank;
        if (kind === 'empty' && this.clock.observes && box.rect.bottom > innerHeight)
            return;
        const doubt = kind === 'empty' && this.controls.takesGestures(box.element) ? Survey.mayWait : undefined;
        const flaw = { kind, step: this.step, site: this.sites.of(box.element), text: nameOf(box.element), side, size, doubt };
        this.flaws.set(key, { flaw, hider: kind === 'flat' ? kinOf(box.element) : key });
    }
}
function isUnfilled(flaw) {
    return flaw.kind === 'empty' || flaw.kind === 'no-data';
}
function hides(clash) {
    return clash.kind === 'cut' || clash.kind === 'cover';
}
function textKey({ holder, node }) {
    return `${kinOf(holder.element)} ${node.data}`;
}
function clashKey(clash) {
    return hides(clash) ? textKey(clash.words) : `${clash.kind} ${textKey(clash.words)}`;
}
function withNarrowerText(measure) {
    const sample = 'The quick brown fox jumps over 12 lazy dogs', widthInInter = 0.493;
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    if (pen)
        pen.font = `100px ${getComputedStyle(document.body).fontFamily}`;
    const excess = Math.max((pen?.measureText(sample).width ?? 0) / 100 / sample.length - widthInInter, 0);
    const wantsWebFont = /@font-face|fonts\.(googleapis|bunny)/.test(document.body.innerHTML);
    const still = new CSSStyleSheet(), narrow = new CSSStyleSheet(), own = [...document.adoptedStyleSheets];
    still.replaceSync('* { transition: none !important }');
    const spacing = -excess - (wantsWebFont ? 0.06 : 0.015);
    narrow.replaceSync(`* { pointer-events: auto !important } :where(:not(svg *)) { letter-spacing: ${spacing}em }`);
    document.adoptedStyleSheets = [...own, still, narrow];
    try {
        return measure();
    }
    finally {
        document.adoptedStyleSheets = [...own, still];
        document.body.getBoundingClientRect();
        document.adoptedStyleSheets = own;
    }
}
