"use strict";
function main() {
    for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection'])
        Reflect.deleteProperty(window, name);
    const clock = new Clock();
    const sites = new Sites();
    const canvases = new Canvases(sites);
    const controls = new Controls(sites);
    const camera = new Camera(sites, canvases);
    seedRandomness();
    return {
        load: (setup) => loadWidget(setup, sites, camera),
        settle: (milliseconds) => clock.advance(milliseconds),
        look: () => ({
            markup: camera.markup(), texts: camera.newTexts(), moving: clock.moving, wantsWebGL: canvases.wantsWebGL,
            badDiagrams: [...document.querySelectorAll('svg[aria-roledescription=error]')].map(picture => sites.of(picture)),
        }),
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
            listener(this);
        },
    });
}
function isShown(element) {
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
