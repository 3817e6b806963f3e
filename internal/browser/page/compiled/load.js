"use strict";
async function loadWidget(setup, sites, camera) {
    const root = document.body.firstElementChild;
    sites.scriptPrefix = setup.scriptPrefix;
    camera.aim(root, setup.siteAttribute);
    actAsHost(setup);
    if (setup.ownPage) {
        const page = new DOMParser().parseFromString(setup.markup, 'text/html');
        copyAttributes(page.documentElement, document.documentElement);
        copyAttributes(page.body, document.body);
        root.append(...page.head.childNodes, ...page.body.childNodes);
    }
    else {
        root.innerHTML = setup.markup;
    }
    for (const element of root.querySelectorAll('*')) {
        sites.set(element, element.getAttribute(setup.siteAttribute) ?? '');
        element.removeAttribute(setup.siteAttribute);
        if (setup.stripped?.includes(element.localName))
            element.remove();
    }
    const scripts = setup.runsScripts ? [...root.querySelectorAll('script')] : [];
    for (const script of scripts.toSorted((a, b) => turnOf(a, setup.ownPage) - turnOf(b, setup.ownPage))) {
        await runScript(script, setup, sites.of(script));
        if (script.hasAttribute('src'))
            adjustLibraries();
    }
    document.dispatchEvent(new Event('DOMContentLoaded', { bubbles: true }));
    window.dispatchEvent(new Event('load'));
}
function turnOf(script, ownPage) {
    const type = script.getAttribute('type');
    if (type === 'importmap')
        return 0;
    if (type === 'module' || (ownPage && script.hasAttribute('defer') && script.hasAttribute('src')))
        return 3;
    return ownPage || script.hasAttribute('src') ? 1 : 2;
}
async function runScript(inert, setup, site) {
    const script = document.createElement('script');
    copyAttributes(inert, script);
    script.removeAttribute('integrity');
    if (!setup.ownPage)
        script.removeAttribute('onload');
    const isCode = /^(|module|(text|application)\/(java|ecma)script)$/i.test(script.type.trim()) && !script.noModule;
    script.async = false;
    script.crossOrigin = 'anonymous';
    script.text = inert.textContent + (isCode || /babel|jsx/.test(script.type) ? `\n//# sourceURL=${setup.scriptPrefix}${site}` : '');
    inert.replaceWith(script);
    if (!isCode || !script.isConnected || (!script.src && script.type !== 'module'))
        return;
    const marker = Object.assign(document.createElement('script'), { type: 'module', async: false });
    marker.text = 'document.dispatchEvent(new Event("widgetlint-ran"))';
    await new Promise(ran => {
        document.addEventListener('widgetlint-ran', ran, { once: true });
        document.head.append(marker);
    });
    marker.remove();
}
function adjustLibraries() {
    const { Chart, Babel } = window;
    if (Chart?.defaults?.animation)
        Chart.defaults.animation.duration = 1;
    const presets = Babel?.availablePresets, react = presets?.['react'];
    if (presets && typeof react === 'function')
        presets['react'] = (...args) => ({ ...react(...args), retainLines: true });
}
function copyAttributes(from, to) {
    for (const attribute of from.attributes)
        to.setAttributeNode(attribute.cloneNode());
}
function actAsHost(setup) {
    for (const path of setup.bridge ?? []) {
        const names = path.split('.');
        let owner = window;
        for (const name of names.slice(0, -1)) {
            if (!Reflect.has(owner, name))
                Reflect.set(owner, name, {});
            owner = Reflect.get(owner, name);
        }
        Reflect.set(owner, names.at(-1) ?? path, () => undefined);
    }
    window.alert = window.print = () => undefined;
    window.confirm = () => setup.dialogs;
    window.prompt = () => null;
    if (navigator.clipboard)
        navigator.clipboard.writeText = navigator.clipboard.write = () => Promise.resolve();
    window.name = '';
}
