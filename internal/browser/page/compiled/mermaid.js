"use strict";
class MermaidErrors {
    sites;
    latest;
    noted = new Set();
    untold = [];
    constructor(sites) {
        this.sites = sites;
        window.Error = Error.prototype.constructor = new Proxy(Error, {
            construct: (real, args, subclass) => {
                const error = Reflect.construct(real, args, subclass);
                if (error.message && !/^Diagram \S+ not found/.test(error.message))
                    this.latest = error;
                return error;
            },
        });
        afterSet(Node.prototype, 'textContent', (node, text) => {
            if (text === 'Syntax error in text' && node instanceof SVGElement)
                this.note(this.latest, node.closest('.mermaid'));
        });
        const hear = (event, thrown) => {
            const error = thrown?.error ?? thrown;
            if (!this.noted.has(error) && error instanceof Error && /\n +at .*https:\S*mermaid/.test(error.stack ?? ''))
                this.note(error, null);
            if (this.noted.has(error))
                event.preventDefault();
        };
        addEventListener('unhandledrejection', event => hear(event, event.reason));
        addEventListener('error', event => hear(event, event.error));
    }
    take() {
        const picture = this.noted.size === 0 && document.querySelector('svg[aria-roledescription=error]');
        if (picture)
            this.note(undefined, picture);
        return this.untold.splice(0);
    }
    note(error, holder) {
        this.noted.add(error ?? {});
        this.latest = undefined;
        const site = this.sites.of(holder) || (error ? this.sites.inStack(error) : '');
        this.untold.push({ site, message: error?.message.slice(0, 2000) ?? '' });
    }
}
