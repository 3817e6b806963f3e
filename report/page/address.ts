// The state of the page in its address, after the "#", so that a link or a reload comes back to it.
// What is read from there is only compared with the report's own values, or put into the search field.

const SAVE_DELAY = 150; // ms; browsers limit how often a page may change its address

/** Returns a function that tells repeats of a name apart by a count: "a", "a~2". */
function uniqueNames(): (name: string) => string {
  const seen = new Map<string, number>();
  return name => {
    const n = (seen.get(name) ?? 0) + 1;
    seen.set(name, n);
    return n > 1 ? `${name}~${n}` : name;
  };
}

/** Leaves out empty values, and keeps paths and positions readable. */
function encodeAddress(values: Record<string, string | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => value ? [[name, value]] : []);
  return new URLSearchParams(given).toString().replace(/%(2F|3A|7E)/g, decodeURIComponent);
}

/** Names each of a card's findings by its rule and place, which hold in a later report on the same file. */
function findingIds(card: Card): { id: string; entry: Entry; index: number }[] {
  const idOf = uniqueNames();
  return card.entries.flatMap(entry =>
    entry.occurrences.map(({ line, column }, index) => ({ id: idOf(`${entry.rule}:${line}:${column}`), entry, index })));
}

/** Returns what leads to the list as it is filtered, to its active section in the shown version, and to the chosen finding. */
function linkTo({ filter, view, active }: Listing): Record<string, string | undefined> {
  const finding = active && findingIds(active.card)
    .find(({ entry, index }) => entry.chosen && entry.occurrences[index] === entry.occurrence);
  return {
    ...filter, view: view === 'written' ? '' : view,
    widget: active?.id, after: active?.version === active?.commonVersion ? '' : active?.version, finding: finding?.id,
  };
}

/** Names what Back undoes in one step. Scrolling, typing on in the search and going through a widget's findings are no steps. */
function stepOf(listing: Listing): string {
  return encodeAddress({ ...linkTo(listing), search: listing.filter.search && 'any', finding: '' });
}

function copyLinkButton(entry: Entry): HTMLElement {
  const copy = async () => {
    const link = new URL(`#${encodeAddress(linkTo(entry.card.report.listing))}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      control.textContent = 'Copied';
    } catch { // there is no clipboard on a page that is served without TLS
      const field = html('input', { class: 'copy-link', readonly: '', value: link, 'aria-label': 'Link to this finding' });
      control.replaceWith(field);
      field.select();
    }
  };
  const control = button({ class: 'link copy-link' }, () => void copy(), 'Copy link');
  return control;
}

class Address {
  private timer = 0;
  /** The address as it was last read or written. */
  private known = '';
  private step = '';

  constructor(private readonly listing: Listing) {}

  start(): void {
    history.scrollRestoration = 'manual'; // heights are unknown until the widgets are drawn, so the browser's would miss
    this.load();
    addEventListener('hashchange', () => this.load());
    addEventListener('scroll', () => this.save());
    document.addEventListener('click', event => this.onClick(event));
    byId('toggles').addEventListener('change', () => this.save());
  }

  save(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), SAVE_DELAY);
  }

  /** Brings the address up to date at once. Otherwise Back might miss the step, and a link might equal the address and do nothing. */
  private onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target instanceof Element && event.target.closest('a');
    const { listing } = this, section = link && listing.shown.find(({ element }) => element.contains(link));
    if (section) { // its title: the filters stay
      event.preventDefault();
      listing.report.choose(undefined);
      listing.active = section;
      section.scrollTo();
    }
    this.write();
  }

  private write(): void {
    clearTimeout(this.timer);
    if (location.hash !== this.known) return; // the reader has followed a link, whose event is yet to come
    const { listing } = this, step = stepOf(listing);
    const address = encodeAddress({
      ...linkTo(listing), ...this.place(),
      marks: toggle('show-marks').checked ? '' : 'off', size: toggle('full-size').checked ? 'full' : '',
    });
    if (address !== location.hash.slice(1)) history[step === this.step ? 'replaceState' : 'pushState'](null, '', `#${address}`);
    this.known = location.hash;
    this.step = step;
  }

  /** Returns where the reader has scrolled to, unless the active section says that. */
  private place(): { at?: string; y?: string } {
    const { listing } = this;
    if (listing.active && listing.anchor.holding) return {};
    const section = listing.topSection();
    const top = section ? Math.round(section.element.getBoundingClientRect().top - barHeight()) : 0;
    const inOverview = !section || section === listing.shown[0] && top > SCROLL_GAP;
    if (!inOverview) return { at: section.id, y: String(-top) };
    return scrollY > 0 || listing.active ? { y: String(Math.round(scrollY)) } : {};
  }

  private load(): void {
    this.known = location.hash;
    const { listing } = this, address = new URLSearchParams(location.hash.slice(1));
    const sectionOf = (name: string) => listing.shown.find(section => section.id === address.get(name));
    listing.report.choose(undefined);
    listing.anchor.release();
    listing.active = undefined;
    toggle('show-marks').checked = address.get('marks') !== 'off';
    toggle('full-size').checked = address.get('size') === 'full';
    byId('toggles').dispatchEvent(new Event('change'));
    for (const name of FILTER_NAMES) setFilter(name, address.get(name) ?? '');
    listing.applyFilter();
    listing.setView(VERSIONS.find(view => view === address.get('view')) ?? 'written');

    const section = sectionOf('widget'), found = section && this.open(section, address);
    const lost = address.has('widget') && !found;
    byId('lost').textContent = lost ? `This report does not have the ${section ? 'finding' : 'widget'} that the link names.` : '';
    this.step = stepOf(listing);
    if (section && !address.has('y')) return;

    const y = Number.parseInt(address.get('y') ?? '') || 0, at = sectionOf('at');
    section?.card.skipReveal();
    listing.anchor.release();
    if (at) at.scrollTo(-y);
    else scrollTo(0, address.has('at') ? 0 : y);
  }

  /** Goes to a section's version and finding, and reports whether it has that finding. */
  private open(section: Section, address: URLSearchParams): boolean {
    const version = address.get('after') ?? '';
    if (section.has(version)) section.show(version);
    section.report.choose(undefined);
    this.listing.active = section;
    section.scrollTo();
    const finding = findingIds(section.card).find(({ id, entry }) => id === address.get('finding') && entry.shown);
    if (finding) {
      section.report.choose(finding.entry);
      finding.entry.step(finding.index);
    }
    return Boolean(finding) || !address.has('finding');
  }
}

function toggle(id: string): HTMLInputElement {
  return byId(id) as HTMLInputElement;
}
