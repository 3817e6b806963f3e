// Where in the source each node comes from.

/** A site is "ELEMENT" for a start tag, or "ELEMENT:LINE:COLUMN" for a place in a script. See live.Site. */
type Site = string;

class Sites {
  scriptPrefix = '';
  // An error stands for its stack, which is costly to read and seldom needed.
  private readonly origins = new WeakMap<Node, Site | Error>();

  constructor() {
    Object.assign(Error, { stackTraceLimit: 40 }); // to reach the widget's code through a library's
    const markChildren = (parent: Node | null) => {
      const origin = new Error();
      for (let child = parent?.firstChild; child; child = child.nextSibling) {
        if (!this.origins.has(child)) this.origins.set(child, origin);
      }
    };
    afterSet(Element.prototype, 'innerHTML', markChildren);
    afterSet(Node.prototype, 'textContent', markChildren);
    afterSet(HTMLElement.prototype, 'innerText', markChildren);
    afterCall(Element.prototype, 'insertAdjacentHTML', (element, [where]: [string]) =>
      markChildren(/^(beforebegin|afterend)$/i.test(where) ? element.parentNode : element));
    for (const name of ['createElement', 'createElementNS', 'createTextNode'] as const) {
      afterCall(Document.prototype, name, (_document, _args, node: Node) => this.origins.set(node, new Error()));
    }
  }

  set(node: Node, site: Site): void {
    this.origins.set(node, site);
  }

  /** of returns the site of a node or, failing that, of the nearest one around it. */
  of(node: Node | null): Site {
    for (; node; node = node.parentNode) {
      let origin = this.origins.get(node);
      if (origin instanceof Error) this.origins.set(node, (origin = this.inStack(origin)));
      if (origin) return origin;
    }
    return '';
  }

  /** inStack returns the innermost place in the widget's own scripts, or "". */
  inStack(error: Error): Site {
    return new RegExp(`${this.scriptPrefix}(\\d+:\\d+:\\d+)`).exec(error.stack ?? '')?.[1] ?? '';
  }
}
