"use strict";
class Controls {
    sites;
    static native = 'button, summary, select, input:is([type=range], [type=checkbox], [type=radio], [type=button], [type=submit])';
    static gestures = ['mousedown', 'pointerdown', 'mousemove', 'pointermove', 'keydown', 'keyup', 'drop', 'paste'];
    static mostAlike = 6;
    listening = new WeakSet();
    dragged = new WeakSet();
    known = new WeakSet();
    taken = new Map();
    waiting = [];
    worked = [];
    chosen;
    constructor(sites) {
        this.sites = sites;
        afterCall(EventTarget.prototype, 'addEventListener', (target, [type]) => {
            if (type === 'click' && target)
                this.listening.add(target);
            if (Controls.gestures.includes(type))
                this.dragged.add(target ?? window);
        });
    }
    choose() {
        const revealed = [...document.querySelectorAll('*')].filter(e => !this.known.has(e) && this.isControl(e) && isUsable(e));
        for (const element of revealed)
            this.known.add(element);
        this.waiting = [...revealed.flatMap(stepsFor), ...this.waiting.filter(step => step.element.isConnected)];
        const step = this.waiting.find(s => (this.taken.get(kindOf(s)) ?? 0) < Controls.mostAlike && isUsable(s.element));
        this.chosen = step;
        if (!step)
            return null;
        this.waiting.splice(this.waiting.indexOf(step), 1);
        this.taken.set(kindOf(step), (this.taken.get(kindOf(step)) ?? 0) + 1);
        return { action: step.action, label: labelOf(step.element), site: this.sites.of(step.element) };
    }
    work() {
        if (this.chosen)
            this.worked.push(this.chosen);
        this.chosen?.perform();
    }
    buttons() {
        return this.worked.filter(step => step.element.matches('button') && step.element.isConnected);
    }
    get unworked() {
        const fields = document.querySelectorAll('textarea, input:not([type=range], [type=checkbox], [type=radio])');
        return this.waiting.some(step => step.element.isConnected) || [...fields].some(field => !field.value);
    }
    takesGestures(element) {
        const takes = (target) => this.dragged.has(target) || Controls.gestures.some(type => Reflect.get(target, `on${type}`));
        return element.matches('canvas, svg') && [element, document, window].some(takes);
    }
    isControl(element) {
        if (element.matches(Controls.native) || element.hasAttribute('onclick'))
            return true;
        if (this.listening.has(element) || element.onclick)
            return true;
        return element.matches('[role=tab], [role=button]') || (this.isDelegated(element) && startsPointer(element));
    }
    isDelegated(element) {
        for (let above = element.parentNode; above; above = above.parentNode) {
            if (this.listening.has(above))
                return true;
        }
        return false;
    }
}
function startsPointer(element) {
    return getComputedStyle(element).cursor === 'pointer' &&
        getComputedStyle(element.parentElement ?? element).cursor !== 'pointer';
}
function isUsable(element) {
    if (element.matches(':disabled, [inert], [inert] *'))
        return false;
    const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
    return [element, ...labels].some(e => isShown(e) && getComputedStyle(e).pointerEvents !== 'none');
}
function kindOf({ element, action }) {
    const handler = element.getAttribute('onclick')?.replace(/\(.*/s, '');
    return [action.replace(/".*"/s, ''), element.localName, element.classList.item(0), handler].join(' ');
}
function stepsFor(element) {
    const change = (action, set) => ({
        element, action,
        perform() {
            set();
            element.dispatchEvent(new Event('input', { bubbles: true }));
            element.dispatchEvent(new Event('change', { bubbles: true }));
        },
    });
    if (element instanceof HTMLSelectElement) {
        const others = [...element.options].filter(option => !option.selected && !option.disabled);
        return others.filter((_, i) => i < 2 || i === others.length - 1)
            .map(option => change(`choosing ${JSON.stringify(option.text.slice(0, 40))} in`, () => (option.selected = true)));
    }
    if (element instanceof HTMLInputElement && element.type === 'range') {
        return [
            change('sliding to the minimum of', () => (element.value = element.min || '0')),
            change('sliding to the maximum of', () => (element.value = element.max || '100')),
        ];
    }
    return [{ element, action: 'a click on', perform: () => click(element) }];
}
function click(element) {
    const box = element.getBoundingClientRect();
    const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true, cancelable: true, view: window };
    const hit = element.matches('button, input, summary') ? null : document.elementFromPoint(at.clientX, at.clientY);
    (hit && element.contains(hit) ? hit : element).dispatchEvent(new MouseEvent('click', at));
}
function labelOf(element) {
    const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
    const text = isField ? element.labels?.[0]?.textContent : element.textContent;
    return (element.getAttribute('aria-label') || text?.trim() || element.id || `<${element.localName}>`).slice(0, 200);
}
