// The page as a whole: its records, filters, keys and the chosen finding.

// Frames exist only this near the window, so a long report costs no more than a short one.
const FRAME_REACH = '100% 0px';

function records(kind) {
  return Array.from(document.querySelectorAll(`script[data-record="${kind}"]`), block => JSON.parse(block.textContent));
}

class Report {
  hosts = records('host');
  reasons = new Map(records('rule').map(rule => [rule.id, rule.reason]));
  cards = records('card').map(record => new Card(record, this));
  entries = this.cards.flatMap(card => card.entries);
  chosen;

  showCards() {
    const byElement = new Map(this.cards.map(card => [card.element, card]));
    const nearWindow = new IntersectionObserver(changes => {
      for (const { target, isIntersecting } of changes) {
        for (const pane of byElement.get(target).panes) isIntersecting ? pane.open() : pane.close();
      }
    }, { rootMargin: FRAME_REACH });
    for (const card of this.cards) {
      byId('cards').append(card.element);
      nearWindow.observe(card.element);
    }
  }

  showSummary([summary]) {
    if (!summary) {
      byId('summary').textContent = 'The run was cut short, so this report is incomplete.';
      return;
    }
    byId('summary').append(`${count(summary.widgets, 'widget')} in ${count(summary.files, 'file')}`);
    if (summary.failures > 0) byId('summary').append(', ', html('b', {}, `${summary.failures} not linted`));
    byId('error-count').textContent = summary.errors;
    byId('warning-count').textContent = summary.warnings;
    byId('clean-count').textContent = this.cards.filter(card => card.clean).length;
    byId('version').textContent = `widgetlint ${summary.version}`;
  }

  offerRules() {
    const totals = new Map();
    for (const { rule, occurrences } of this.entries) totals.set(rule, (totals.get(rule) ?? 0) + occurrences.length);
    for (const rule of [...totals.keys()].sort()) byId('filters').elements.rule.append(new Option(`${rule} (${totals.get(rule)})`, rule));
  }

  filter() {
    const { severity, rule } = byId('filters').elements;
    rule.disabled = severity.value === 'clean';
    for (const card of this.cards) card.filter({ severity: severity.value, rule: rule.disabled ? '' : rule.value });
    if (!this.chosen?.shown) this.choose(undefined);
    byId('nothing').textContent = this.cards.some(card => !card.element.hidden) ? '' : 'Nothing to show.';
  }

  choose(entry) {
    this.chosen?.close();
    this.chosen = entry;
    entry?.open();
  }

  // move chooses the next or previous finding: after the chosen one, or else the first on the screen.
  move(by) {
    const shown = this.entries.filter(entry => entry.shown);
    const top = byId('bar').offsetHeight;
    const entry = this.chosen
      ? shown[shown.indexOf(this.chosen) + by]
      : shown.find(entry => entry.card.element.getBoundingClientRect().bottom > top);
    if (!entry) return;
    if (entry.card !== this.chosen?.card) entry.card.element.scrollIntoView();
    this.choose(entry);
    entry.button.focus({ preventScroll: true });
    entry.element.scrollIntoView({ block: 'nearest' });
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches('select')) return;
    switch (event.key) {
      case 'j': return this.move(1);
      case 'k': return this.move(-1);
      case 'n': return this.chosen?.step(1);
      case 'p': return this.chosen?.step(-1);
      case 'Escape': return this.choose(undefined);
    }
  }
}

function main() {
  const report = new Report();
  report.showSummary(records('summary'));
  report.offerRules();
  report.filter();
  report.showCards();
  byId('filters').addEventListener('change', ({ target }) => {
    document.body.classList.toggle('unmarked', !byId('show-marks').checked);
    document.body.classList.toggle('full-size', byId('full-size').checked);
    if (target.name) {
      report.filter();
      scrollTo(0, 0);
    }
  });
  document.addEventListener('keydown', event => report.onKey(event));
  const bar = byId('bar');
  new ResizeObserver(() => document.documentElement.style.setProperty('--bar-height', `${bar.offsetHeight}px`)).observe(bar);
}
