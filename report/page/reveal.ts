// Scrolling so that a finding's hint and its highlight are in view together.

/** Where the list is below the drawings and not beside them. page.css has the same query. */
const NARROW = matchMedia('(max-width: 1000px)');
const SCROLL_GAP = 12;

interface Extent {
  top: number;
  bottom: number;
}

function stickyHeight(element: HTMLElement): number {
  return getComputedStyle(element).position === 'sticky' ? element.offsetHeight : 0;
}

function barHeight(): number {
  return stickyHeight(byId('bar'));
}

function isOnScreen(element: Element, top = barHeight()): boolean {
  const box = element.getBoundingClientRect();
  return box.bottom > top && box.top < innerHeight;
}

/** Returns the least distance to scroll so that a box lies in a window. Of one too high for it, the top is shown. */
function distanceInto(box: Extent, window: Extent): number {
  return Math.min(box.top - window.top, Math.max(0, box.bottom - window.bottom));
}

function scrollWithin(list: HTMLElement, item: HTMLElement): void {
  list.scrollTop += distanceInto(item.getBoundingClientRect(), list.getBoundingClientRect());
}

/** Scrolls the page to a box in a section, clear of the headers above and of a height that is covered below. */
function revealBox(section: Section, box: Extent, covered = 0): void {
  const distance = distanceInto(box, { top: barHeight() + section.stickyHeight, bottom: innerHeight - covered });
  section.report.listing.anchor.hold(section.element, section.element.getBoundingClientRect().top - distance);
}

/** Puts the source under the drawings where the list is beside them, and otherwise under the entry's hint. */
function placeSource({ card, element }: Entry): void {
  const details = partOf(element, '.details'), hint = details.querySelector('.hint');
  if (card.panes.length > 0 && !NARROW.matches) partOf(card.element, '.stage').append(card.source);
  else if (hint) hint.after(card.source);
  else details.prepend(card.source);
}

/** The pane whose number is being clicked. The reader is looking at that one, whichever theme the finding is about. */
let clickedPane: Pane | undefined;

function chooseOnDrawing(entry: Entry, pane: Pane): void {
  clickedPane = pane;
  if (entry.chosen) entry.step(0);
  else entry.card.report.choose(entry);
  clickedPane = undefined;
}

/** Returns the extent of an entry's highlight and number: in the theme that it is about, or else the one nearest the window. */
function highlightOf(entry: Entry): Extent | undefined {
  const marked = entry.card.panes.flatMap(pane => {
    const shape = pane.marks.querySelector('.chosen')?.getBoundingClientRect();
    const number = pane.marks.querySelector('.number:not(.dim)')?.getBoundingClientRect();
    if (!shape || !number) return [];
    const top = Math.min(shape.top, number.top) - SCROLL_GAP, bottom = Math.max(shape.bottom, number.bottom) + SCROLL_GAP;
    return [{ pane, top, bottom }];
  });
  const offScreen = (box: Extent) => Math.abs(distanceInto(box, { top: barHeight(), bottom: innerHeight }));
  return marked.find(({ pane }) => pane === clickedPane) ?? marked.find(({ pane }) => pane.theme.name === entry.theme) ??
    marked.sort((a, b) => offScreen(a) - offScreen(b))[0];
}

/** The list and the source are sticky, so once the highlight is clear of them all three are in view. */
function reveal(entry: Entry): void {
  const { card } = entry, { section } = card;
  const list = partOf(card.element, '.findings'), pictured = card.panes.length > 0;
  if (!pictured) return revealBox(section, entry.element.getBoundingClientRect());

  const highlight = highlightOf(entry), marked = list.querySelector('mark');
  scrollWithin(list, entry.element);
  if (!highlight && marked) scrollWithin(list, marked); // the source is all that shows it
  revealBox(section, list.getBoundingClientRect());
  if (highlight) revealBox(section, highlight, (NARROW.matches ? list : card.source).offsetHeight);
}

/** Keeps an element at one height in the window while widgets above it are drawn, until the reader scrolls. */
class ScrollAnchor {
  private held: { element: Element; top: number; scroll: number } | undefined;

  constructor() {
    new ResizeObserver(() => this.restore()).observe(document.body);
    addEventListener('wheel', () => this.release(), { passive: true });
    addEventListener('touchmove', () => this.release(), { passive: true });
    addEventListener('scroll', () => this.releaseIfScrolled());
  }

  get holding(): boolean {
    return Boolean(this.held);
  }

  hold(element: Element, top: number): void {
    // With the browser's own anchoring off, any scrolling that is not done here is the reader's.
    document.body.style.overflowAnchor = 'none';
    scrollBy(0, element.getBoundingClientRect().top - top);
    this.held = { element, top, scroll: scrollY };
  }

  release(): void {
    this.held = undefined;
    document.body.style.overflowAnchor = '';
  }

  private releaseIfScrolled(): void {
    if (!this.held) return;
    const end = document.documentElement.scrollHeight - innerHeight; // a page that shrinks takes the window along
    if (Math.abs(scrollY - Math.min(this.held.scroll, Math.max(end, 0))) > 1) this.release();
  }

  private restore(): void {
    this.releaseIfScrolled();
    if (this.held?.element.isConnected) this.hold(this.held.element, this.held.top);
  }
}
