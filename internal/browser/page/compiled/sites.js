"use strict";
class Sites {
    scriptPrefix = '';
    origins = new WeakMap();
    constructor() {
        Object.assign(Error, { stackTraceLimit: 40 });
        const markChildren = (parent) => {
            const origin = new Error();
            for (let child = parent?.firstChild; child; child = child.nextSibling) {
                if (!this.origins.has(child))
                    this.origins.set(child, origin);
            }
        };
        afterSet(Element.prototype, 'innerHTML', markChildren);
        afterSet(Node.prototype, 'textContent', markChildren);
        afterSet(HTMLElement.prototype, 'innerText', markChildren);
        afterCall(Element.prototype, 'insertAdjacentHTML', (element, [where]) => markChildren(/^(beforebegin|afterend)$/i.test(where) ? element.parentNode : element));
        for (const name of ['createElement', 'createElementNS', 'createTextNode']) {
            afterCall(Document.prototype, name, (_document, _args, node) => this.origins.set(node, new Error()));
        }
    }
    set(node, site) {
        this.origins.set(node, site);
    }
    of(node) {
        for (; node; node = node.parentNode) {
            let origin = this.origins.get(node);
            if (origin instanceof Error)
                this.origins.set(node, (origin = this.inStack(origin)));
            if (origin)
                return origin;
        }
        return '';
    }
    inStack(error) {
        return new RegExp(`${this.scriptPrefix}(\\d+:\\d+:\\d+)`).exec(error.stack ?? '')?.[1] ?? '';
    }
}
