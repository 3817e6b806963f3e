// The list of sections: filtered, sorted, and built only near the window.

class Listing {
  readonly sections: Section[];
  readonly address: Address;
  readonly anchor = new ScrollAnchor();
  filter = readFilter();
  /** The sections that pass the filter, in the order of the page. */
  shown: Section[] = [];
  /** The section that the reader last worked in. */
  active: Section | undefined;
  /** The finding that Esc closed, from which j and k go on. */
  closed: Entry | undefined;
  /** The version that the switch for all widgets shows. */
  view: Version = 'written';

  private readonly overview = new Overview(this);
  private readonly previews = document.querySelectorAll('script[data-record="preview"]');
  private readonly counted = new Map<FilterName | undefined, Statistics>();
  private readonly byElement = new Map<Element, Section>();
  private readonly nearWindow = new IntersectionObserver(changes => {
    for (const { target, isIntersecting } of changes) this.byElement.get(target)?.setNear(isIntersecting);
  }, { rootMargin: FRAME_REACH });

  constructor(readonly report: ReportPage) {
    const idOf = uniqueNames();
    this.sections = records('card').map(record => new Section(record, idOf(placeOf(record)), report));
    for (const section of this.sections) this.byElement.set(section.element, section);
    this.address = new Address(this);
  }

  start(): void {
    offerFilters(this.sections);
    byId('views').hidden = this.sections.every(section => !section.has('unsafe'));
    byId('views').append(...VERSIONS.map(view =>
      button({ 'data-view': view, title: 'For all widgets' }, () => this.onView(view), VERSION_NAMES[view])));
    const form = byId('filters');
    form.addEventListener('input', () => this.onFilter());
    form.addEventListener('submit', event => event.preventDefault());
    byId('search').addEventListener('keydown', event => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      this.report.choose(undefined);
      this.closed = undefined;
      this.report.move(1);
    });
    NARROW.addEventListener('change', () => this.report.chosen?.step(0));
    this.address.start();
  }

  preview(number: number): PreviewRecord {
    return JSON.parse(this.previews[number - 1]?.textContent ?? '{}') as PreviewRecord;
  }

  /** Counts what passes the filters, or all of them but one. */
  statistics(without?: FilterName): Statistics {
    const key = without && this.filter[without] ? without : undefined;
    let statistics = this.counted.get(key);
    if (!statistics) {
      statistics = new Statistics(matching(this.sections, key ? { ...this.filter, [key]: '' } : this.filter));
      this.counted.set(key, statistics);
    }
    return statistics;
  }

  /** Follows a change of the form. A reader who is down in the list is taken to its new start. */
  onFilter(): void {
    const inList = byId('cards').getBoundingClientRect().top < barHeight();
    this.anchor.release();
    byId('lost').textContent = '';
    this.applyFilter();
    if (inList) this.shown[0]?.scrollTo();
    this.address.save();
  }

  /** Switches all widgets, and keeps the one that the reader looks at in its place. */
  private onView(view: Version): void {
    const inList = byId('cards').getBoundingClientRect().top < barHeight(), section = inList ? this.inFocus() : undefined;
    const top = section?.element.getBoundingClientRect().top ?? 0;
    this.report.choose(undefined);
    this.setView(view);
    if (section) this.anchor.hold(section.element, top);
  }

  setView(view: Version): void {
    this.view = view;
    for (const control of byId('views').querySelectorAll('button')) control.ariaPressed = String(control.dataset.view === view);
    for (const section of this.sections) section.showCommonVersion();
  }

  /** Closes the chosen finding, and leaves the focus and the keys at it. */
  close(): void {
    const { chosen } = this.report;
    if (!chosen) return;
    const { element } = chosen.card.section, { top } = element.getBoundingClientRect();
    this.report.choose(undefined);
    this.closed = chosen;
    chosen.button.focus({ preventScroll: true });
    this.anchor.hold(element, top);
    // Its hint and source may have been all of the card that was in view.
    if (!isOnScreen(element)) revealBox(chosen.card.section, chosen.element.getBoundingClientRect());
  }

  applyFilter(): void {
    this.closed = undefined;
    this.filter = readFilter();
    const matches = matching(this.sections, this.filter), statistics = new Statistics(matches);
    this.counted.clear();
    this.counted.set(undefined, statistics);
    this.arrange(this.filter.sort === 'file' ? matches : worstFirst(matches));
    if (this.active && !this.shown.includes(this.active)) this.active = undefined;
    if (this.report.chosen && !(this.active && this.report.chosen.shown)) this.report.choose(undefined);

    const all = this.sections.filter(section => section.record.status).length, { widgets } = statistics.total;
    byId('shown').textContent = (widgets < all ? `${formatNumber(widgets)} of ` : '') + count(all, 'widget');
    byId('nothing').hidden = matches.length > 0;
    showCounts(name => this.statistics(name));
    this.overview.show();
  }

  private arrange(matches: Match[]): void {
    const list = byId('cards'), passing = new Set(matches.map(match => match.section));
    const remove = (section: Section) => {
      section.setNear(false); // a frame that is moved comes back empty
      this.nearWindow.unobserve(section.element);
      section.element.remove();
    };
    for (const section of this.shown) if (!passing.has(section)) remove(section);
    let next = list.firstElementChild;
    for (const { section, entries } of matches) {
      if (section.element === next) {
        next = next.nextElementSibling;
      } else {
        remove(section);
        list.insertBefore(section.element, next);
        this.nearWindow.observe(section.element);
      }
      section.showEntries(entries);
    }
    this.shown = [...passing];
  }

  /** Returns the first section that reaches below the bar. */
  topSection(): Section | undefined {
    const top = barHeight();
    return this.shown.find(section => section.element.getBoundingClientRect().bottom > top + SCROLL_GAP);
  }

  /** Returns the section that a key acts on: the active one while it is on the screen, or else the top one. */
  inFocus(): Section | undefined {
    return this.active && isOnScreen(this.active.element) ? this.active : this.topSection();
  }

  /** Returns the finding after or before the chosen or just closed one; or else the first on the screen. */
  neighbor(by: 1 | -1): Entry | undefined {
    const chosen = this.report.chosen ?? (this.closed?.card === this.inFocus()?.card ? this.closed : undefined);
    const from = chosen?.card.section ?? this.inFocus(), step = chosen ? by : 1;
    for (let i = from ? this.shown.indexOf(from) : -1, section; (section = this.shown[i]); i += step) {
      if (!section.mayHaveEntries) continue;
      const entries = section.card.entries.filter(entry => entry.shown);
      const entry = chosen && section === from ? entries[entries.indexOf(chosen) + step] : entries.at(step > 0 ? 0 : -1);
      if (entry) return entry;
    }
    return undefined;
  }
}
