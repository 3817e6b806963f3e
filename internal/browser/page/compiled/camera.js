"use strict";
class Camera {
    sites;
    canvases;
    static mostElements = 5000;
    static unseen = 'canvas, textarea, style, script, title, desc';
    static empty = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
    root;
    siteAttribute = '';
    surroundings = '';
    animated = new Map();
    told = new Set();
    constructor(sites, canvases) {
        this.sites = sites;
        this.canvases = canvases;
    }
    aim(root, siteAttribute) {
        this.root = root;
        this.siteAttribute = siteAttribute;
        this.surroundings = describeSurroundings();
    }
    markup() {
        if (!this.root)
            throw new Error('the widget has left its page');
        if (!this.root.isConnected || describeSurroundings() !== this.surroundings)
            return '';
        if (this.root.querySelectorAll('*').length > Camera.mostElements)
            return '';
        this.animated = animatedProperties();
        const addedStyles = [...document.head.querySelectorAll('style')].slice(1);
        return [...addedStyles, ...this.root.childNodes].map(node => this.write(node)).join('');
    }
    newTexts() {
        const texts = [];
        const tell = (text, holder, site) => {
            if (this.told.has(text) || !text.trim() || !isShown(holder))
                return;
            this.told.add(text);
            texts.push({ text: text.slice(0, 2000), site: site() });
        };
        const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
        for (let node = walker.nextNode(); node; node = walker.nextNode()) {
            const current = node, site = () => this.sites.of(current);
            if (current instanceof Text && current.parentElement && !current.parentElement.matches(Camera.unseen)) {
                tell(current.data, current.parentElement, site);
            }
            else if (current instanceof HTMLInputElement && current.type === 'text') {
                tell(current.value, current, site);
            }
            else if (current instanceof HTMLCanvasElement) {
                for (const drawn of this.canvases.textsOn(current))
                    tell(drawn.text, current, () => this.canvases.siteOf(current, drawn));
            }
        }
        return texts;
    }
    write(node) {
        if (node instanceof Text)
            return escapeMarkup(node.data);
        if (!(node instanceof Element) || /^(script|template|noscript|iframe)$/.test(node.localName))
            return '';
        const name = node.localName, shown = isShown(node) && !node.closest(':disabled');
        if (name === 'style')
            return node.outerHTML;
        let tag = `<${name}`;
        for (const attribute of node.attributes) {
            if (!/^(on|checked$|style$)/.test(attribute.name))
                tag += ` ${attribute.name}="${escapeMarkup(attribute.value)}"`;
        }
        const style = styleOf(node, this.animated.get(node));
        if (style)
            tag += ` style="${escapeMarkup(style)}"`;
        if (node instanceof HTMLInputElement && node.checked)
            tag += ' checked';
        if (shown)
            tag += ` ${this.siteAttribute}="${this.sites.of(node)}"`;
        if (Camera.empty.test(name))
            return `${tag}>`;
        if (node instanceof HTMLCanvasElement)
            return `${tag}>${shown ? this.writeDrawn(node) : ''}</canvas>`;
        return `${tag}>${[...node.childNodes].map(child => this.write(child)).join('')}</${name}>`;
    }
    writeDrawn(canvas) {
        const marks = this.canvases.marks.on(canvas).map(({ part, fill, stroke, origin }) => `<line data-part="${part}" style="fill:${fill};stroke:${stroke}" ` +
            `${this.siteAttribute}="${(origin && this.sites.inStack(origin)) || this.canvases.siteOfChart(canvas)}"/>`).join('');
        return (marks && `<svg>${marks}</svg>`) + this.canvases.samples(canvas).map(([drawn, background]) => `<span style="background:${background}"><span style="color:${drawn.color};opacity:${drawn.opacity}" ` +
            `${this.siteAttribute}="${this.canvases.siteOf(canvas, drawn)}">${escapeMarkup(drawn.text)}</span></span>`).join('');
    }
}
function animatedProperties() {
    const held = new Map();
    for (const { effect, playState } of document.getAnimations()) {
        if (playState !== 'finished' || !(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement)
            continue;
        const names = effect.getKeyframes().flatMap(Object.keys)
            .filter(key => !/^(offset|computedOffset|easing|composite)$/.test(key));
        const hyphenated = names.map(name => name.replace(/[A-Z]/g, '-$&').toLowerCase());
        held.set(effect.target, [...(held.get(effect.target) ?? []), ...hyphenated]);
    }
    return held;
}
function styleOf(element, animated = []) {
    let style = element.getAttribute('style') ?? '';
    for (const name of new Set(animated))
        style += `;${name}:${getComputedStyle(element).getPropertyValue(name)}`;
    if (style.includes('background')) {
        const { backgroundColor, backgroundImage } = getComputedStyle(element);
        if (backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none')
            style += ';background:transparent';
    }
    return style;
}
function describeSurroundings() {
    return [document.documentElement, document.body].flatMap(e => [...e.attributes].map(a => `${a.name}=${a.value}`)).join(' ');
}
function escapeMarkup(text) {
    return text.replace(/[&<"]/g, sign => `&#${sign.charCodeAt(0)};`);
}
