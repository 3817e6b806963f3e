// Writes down what the page holds, for the rules to judge.

/** See shownText in session.go. */
interface ShownText {
  text: string;
  site: Site;
}

class Camera {
  static readonly mostElements = 5000;
  private static readonly unseen = 'canvas, textarea, style, script, title, desc';
  private static readonly empty = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

  private root: Element | undefined;
  private siteAttribute = '';
  private surroundings = '';
  private animated = new Map<Element, string[]>();
  private readonly told = new Set<string>();

  constructor(private readonly sites: Sites, private readonly canvases: Canvases) {}

  aim(root: Element, siteAttribute: string): void {
    this.root = root;
    this.siteAttribute = siteAttribute;
    this.surroundings = describeSurroundings();
  }

  /** markup returns the widget as it is now, without scripts, or "" if markup alone would not give the same picture. */
  markup(): string {
    if (!this.root) throw new Error('the widget has left its page');
    if (!this.root.isConnected || describeSurroundings() !== this.surroundings) return '';
    if (this.root.querySelectorAll('*').length > Camera.mostElements) return '';
    this.animated = animatedProperties();
    const addedStyles = [...document.head.querySelectorAll('style')].slice(1);
    return [...addedStyles, ...this.root.childNodes].map(node => this.write(node)).join('');
  }

  /** newTexts returns the texts on screen that no earlier call has. */
  newTexts(): ShownText[] {
    const texts: ShownText[] = [];
    const tell = (text: string, holder: Element, site: () => Site) => {
      if (this.told.has(text) || !text.trim() || !isShown(holder)) return;
      this.told.add(text);
      texts.push({ text: text.slice(0, 2000), site: site() });
    };
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const current = node, site = () => this.sites.of(current);
      if (current instanceof Text && current.parentElement && !current.parentElement.matches(Camera.unseen)) {
        tell(current.data, current.parentElement, site);
      } else if (current instanceof HTMLInputElement && current.type === 'text') {
        tell(current.value, current, site);
      } else if (current instanceof HTMLCanvasElement) {
        for (const drawn of this.canvases.textsOn(current)) tell(drawn.text, current, () => this.canvases.siteOf(current, drawn));
      }
    }
    return texts;
  }

  private write(node: Node): string {
    if (node instanceof Text) return escapeMarkup(node.data);
    if (!(node instanceof Element) || /^(script|template|noscript|iframe)$/.test(node.localName)) return '';
    const name = node.localName, shown = isShown(node) && !node.closest(':disabled'); // which is meant to be faint
    if (name === 'style') return node.outerHTML;
    let tag = `<${name}`;
    for (const attribute of node.attributes) {
      if (!/^(on|checked$|style$)/.test(attribute.name)) tag += ` ${attribute.name}="${escapeMarkup(attribute.value)}"`;
    }
    const style = styleOf(node, this.animated.get(node));
    if (style) tag += ` style="${escapeMarkup(style)}"`;
    if (node instanceof HTMLInputElement && node.checked) tag += ' checked';
    if (shown) tag += ` ${this.siteAttribute}="${this.sites.of(node)}"`;
    if (Camera.empty.test(name)) return `${tag}>`;
    if (node instanceof HTMLCanvasElement) return `${tag}>${shown ? this.writeDrawn(node) : ''}</canvas>`;
    return `${tag}>${[...node.childNodes].map(child => this.write(child)).join('')}</${name}>`;
  }

  /** writeDrawn writes a canvas's marks and texts as elements, each text in its colour and on its background. */
  private writeDrawn(canvas: HTMLCanvasElement): string {
    const marks = this.canvases.marks.on(canvas).map(({ part, fill, stroke, origin }) =>
      `<line data-part="${part}" style="fill:${fill};stroke:${stroke}" ` +
      `${this.siteAttribute}="${(origin && this.sites.inStack(origin)) || this.canvases.siteOfChart(canvas)}"/>`).join('');
    return (marks && `<svg>${marks}</svg>`) + this.canvases.samples(canvas).map(([drawn, background]) =>
      `<span style="background:${background}"><span style="color:${drawn.color};opacity:${drawn.opacity}" ` +
      `${this.siteAttribute}="${this.canvases.siteOf(canvas, drawn)}">${escapeMarkup(drawn.text)}</span></span>`).join('');
  }
}

/** animatedProperties returns, for each element, the properties that an ended animation still holds. */
function animatedProperties(): Map<Element, string[]> {
  const held = new Map<Element, string[]>();
  for (const { effect, playState } of document.getAnimations()) {
    if (playState !== 'finished' || !(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) continue;
    const names = effect.getKeyframes().flatMap(Object.keys)
      .filter(key => !/^(offset|computedOffset|easing|composite)$/.test(key));
    const hyphenated = names.map(name => name.replace(/[A-Z]/g, '-$&').toLowerCase());
    held.set(effect.target, [...(held.get(effect.target) ?? []), ...hyphenated]);
  }
  return held;
}

/** styleOf returns an element's inline style, followed by the browser's values where its text would mislead. */
function styleOf(element: Element, animated: string[] = []): string {
  let style = element.getAttribute('style') ?? '';
  for (const name of new Set(animated)) style += `;${name}:${getComputedStyle(element).getPropertyValue(name)}`;
  if (style.includes('background')) { // a value that a script has put together may be invalid
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none') style += ';background:transparent';
  }
  return style;
}

/** describeSurroundings returns the attributes of the elements around the widget, which its styles may depend on. */
function describeSurroundings(): string {
  return [document.documentElement, document.body].flatMap(e => [...e.attributes].map(a => `${a.name}=${a.value}`)).join(' ');
}

function escapeMarkup(text: string): string {
  return text.replace(/[&<"]/g, sign => `&#${sign.charCodeAt(0)};`);
}
