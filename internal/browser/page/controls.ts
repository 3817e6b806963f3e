// Works a widget's controls, one step at a time.

/** See control in session.go. */
interface Control {
  action: string;
  label: string;
  site: Site;
}

interface Step {
  element: Element;
  action: string;
  perform: () => void;
}

class Controls {
  private static readonly native =
    'button, summary, select, input:is([type=range], [type=checkbox], [type=radio], [type=button], [type=submit])';
  private static readonly gestures = ['mousedown', 'pointerdown', 'mousemove', 'pointermove', 'keydown', 'keyup', 'drop', 'paste'];
  private static readonly mostAlike = 6; // steps on controls of one kind, such as the cells of a grid

  private readonly listening = new WeakSet<EventTarget>();
  private readonly dragged = new WeakSet<EventTarget>();
  private readonly known = new WeakSet<Element>();
  private readonly taken = new Map<string, number>();
  private waiting: Step[] = [];
  private readonly worked: Step[] = [];
  private chosen: Step | undefined;

  constructor(private readonly sites: Sites) {
    afterCall(EventTarget.prototype, 'addEventListener', (target, [type]: [string]) => {
      if (type === 'click' && target) this.listening.add(target);
      if (Controls.gestures.includes(type)) this.dragged.add(target ?? window);
    });
  }

  /** choose picks the next step. What the last one revealed comes first, since the next may hide it again. */
  choose(): Control | null {
    const revealed = [...document.querySelectorAll('*')].filter(e => !this.known.has(e) && this.isControl(e) && isUsable(e));
    for (const element of revealed) this.known.add(element);
    this.waiting = [...revealed.flatMap(stepsFor), ...this.waiting.filter(step => step.element.isConnected)];
    const step = this.waiting.find(s => (this.taken.get(kindOf(s)) ?? 0) < Controls.mostAlike && isUsable(s.element));
    this.chosen = step;
    if (!step) return null;
    this.waiting.splice(this.waiting.indexOf(step), 1);
    this.taken.set(kindOf(step), (this.taken.get(kindOf(step)) ?? 0) + 1);
    return { action: step.action, label: labelOf(step.element), site: this.sites.of(step.element) };
  }

  work(): void {
    if (this.chosen) this.worked.push(this.chosen);
    this.chosen?.perform();
  }

  /** buttons returns the clicks that a reader can make again. A stepper may show a part only after several. */
  buttons(): Step[] {
    return this.worked.filter(step => step.element.matches('button') && step.element.isConnected);
  }

  /** unworked says that a reader could do more than the run has done: work a further control, or fill in a field. */
  get unworked(): boolean {
    const fields = document.querySelectorAll<HTMLInputElement>('textarea, input:not([type=range], [type=checkbox], [type=radio])');
    return this.waiting.some(step => step.element.isConnected) || [...fields].some(field => !field.value);
  }

  /** takesGestures reports whether a reader may fill an element by drawing, dropping or pressing keys, which a run does not do. */
  takesGestures(element: Element): boolean {
    const takes = (target: EventTarget) => this.dragged.has(target) || Controls.gestures.some(type => Reflect.get(target, `on${type}`));
    return element.matches('canvas, svg') && [element, document, window].some(takes);
  }

  private isControl(element: Element): boolean {
    if (element.matches(Controls.native) || element.hasAttribute('onclick')) return true;
    if (this.listening.has(element) || (element as HTMLElement).onclick) return true;
    // A handler further up may serve all that looks clickable.
    return element.matches('[role=tab], [role=button]') || (this.isDelegated(element) && startsPointer(element));
  }

  private isDelegated(element: Element): boolean {
    for (let above = element.parentNode; above; above = above.parentNode) {
      if (this.listening.has(above)) return true;
    }
    return false;
  }
}

function startsPointer(element: Element): boolean {
  return getComputedStyle(element).cursor === 'pointer' &&
    getComputedStyle(element.parentElement ?? element).cursor !== 'pointer';
}

function isUsable(element: Element): boolean {
  if (element.matches(':disabled, [inert], [inert] *')) return false;
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : []; // a switch hides its checkbox
  return [element, ...labels].some(e => isShown(e) && getComputedStyle(e).pointerEvents !== 'none');
}

function kindOf({ element, action }: Step): string {
  const handler = element.getAttribute('onclick')?.replace(/\(.*/s, '');
  return [action.replace(/".*"/s, ''), element.localName, element.classList.item(0), handler].join(' ');
}

function stepsFor(element: Element): Step[] {
  const change = (action: string, set: () => void): Step => ({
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

function click(element: Element): void {
  const box = element.getBoundingClientRect();
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true, cancelable: true, view: window };
  // A reader's click lands on what a container holds, and its handler may count on that.
  const hit = element.matches('button, input, summary') ? null : document.elementFromPoint(at.clientX, at.clientY);
  (hit && element.contains(hit) ? hit : element).dispatchEvent(new MouseEvent('click', at));
}

function labelOf(element: Element): string {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
  const text = isField ? element.labels?.[0]?.textContent : element.textContent;
  return (element.getAttribute('aria-label') || text?.trim() || element.id || `<${element.localName}>`).slice(0, 200);
}
