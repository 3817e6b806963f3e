"use strict";
function main() {
    for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection'])
        Reflect.deleteProperty(window, name);
    const clock = new Clock();
    const sites = new Sites();
    const canvases = new Canvases(sites);
    const mermaid = new MermaidErrors(sites);
    const controls = new Controls(sites);
    const camera = new Camera(sites, canvases);
    let survey;
    seedRandomness();
    return {
        load(setup) {
            if (setup.measures)
                survey = new Survey(sites, canvases, clock, controls);
            return loadWidget(setup, sites, camera);
        },
        async settle(milliseconds) {
            await clock.advance(milliseconds);
            const cooling = 30_000;
            if (clock.moving && hasForceLayout())
                await clock.advance(cooling);
        },
        look() {
            const markup = camera.markup();
            survey?.look(markup);
            return {
                markup, texts: camera.newTexts(), moving: clock.moving, wantsWebGL: canvases.wantsWebGL,
                badDiagrams: mermaid.take(),
            };
        },
        flaws: () => survey?.conclude(),
        height: () => Math.ceil(document.documentElement.getBoundingClientRect().height),
        choose: () => controls.choose(),
        work: () => controls.work(),
    };
}
function afterCall(prototype, name, listener) {
    const original = prototype[name];
    Reflect.set(prototype, name, function (...args) {
        const result = original.apply(this, args);
        listener(this, args, result);
        return result;
    });
}
function afterSet(prototype, name, listener) {
    const original = Object.getOwnPropertyDescriptor(prototype, name);
    Object.defineProperty(prototype, name, {
        ...original,
        set(value) {
            original?.set?.call(this, value);
            listener(this, value);
        },
    });
}
function hasForceLayout() {
    return [...document.querySelectorAll('svg :is(g, circle, rect)')].some(node => Reflect.get(node, '__data__')?.vx !== undefined);
}
function isShown(element) {
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
