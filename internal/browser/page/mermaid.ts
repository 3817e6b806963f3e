// Mermaid's own words on a diagram that it cannot draw.

/** See live.Failure. */
interface BadDiagram {
  site: Site;
  message: string;
}

/** Mermaid's picture says no more than "Syntax error". The error itself may be caught or only logged, so it is noted as it is made. */
class MermaidErrors {
  private latest: Error | undefined;
  private readonly noted = new Set<unknown>();
  private readonly untold: BadDiagram[] = [];

  constructor(private readonly sites: Sites) {
    window.Error = Error.prototype.constructor = new Proxy(Error, {
      construct: (real, args, subclass) => {
        const error = Reflect.construct(real, args, subclass) as Error;
        if (error.message && !/^Diagram \S+ not found/.test(error.message)) this.latest = error; // with that it loads a kind of diagram
        return error;
      },
    });
    afterSet(Node.prototype, 'textContent', (node, text) => {
      if (text === 'Syntax error in text' && node instanceof SVGElement) this.note(this.latest, node.closest('.mermaid'));
    });
    const hear = (event: Event, thrown: { error?: unknown } | undefined) => {
      const error = thrown?.error ?? thrown; // run() wraps it in a plain object
      if (!this.noted.has(error) && error instanceof Error && /\n +at .*https:\S*mermaid/.test(error.stack ?? '')) this.note(error, null);
      if (this.noted.has(error)) event.preventDefault();
    };
    addEventListener('unhandledrejection', event => hear(event, event.reason));
    addEventListener('error', event => hear(event, event.error));
  }

  /** take returns the diagrams that have failed since the last call. */
  take(): BadDiagram[] {
    const picture = this.noted.size === 0 && document.querySelector('svg[aria-roledescription=error]');
    if (picture) this.note(undefined, picture); // another version may word it otherwise
    return this.untold.splice(0);
  }

  private note(error: Error | undefined, holder: Element | null): void {
    this.noted.add(error ?? {});
    this.latest = undefined;
    const site = this.sites.of(holder) || (error ? this.sites.inStack(error) : '');
    this.untold.push({ site, message: error?.message.slice(0, 2000) ?? '' });
  }
}
