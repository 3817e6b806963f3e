package guide

import "fmt"

// Class names here avoid those that design systems have, such as card and badge.

const panel = "padding:12px 16px;background:{surface};border:0.5px solid {line};border-radius:{radius}"

func metricCards(k kit) string {
	style := "<style>\n.kpi{" + panel + "}\n" +
		".kpi-note{font-size:13px;color:{quiet}}\n" +
		".kpi-value{font-size:24px;font-weight:{medium};font-variant-numeric:tabular-nums}\n</style>\n"
	card, value, note := "kpi", "kpi-value", "kpi-note"
	if k.styles(".card", ".metric", ".muted") {
		style, card, value, note = "", "card", "metric", "muted"
	}
	metric := func(name, amount, paint, change string) string {
		return fmt.Sprintf(`<div class="%[1]s"><div class="%[3]s">%[4]s</div><div class="%[2]s">%[5]s</div>`+
			`<div class="%[3]s"><span style="color:%[6]s">%[7]s</span> since May</div></div>`+"\n",
			card, value, note, name, amount, paint, change)
	}
	return style + k.summary("Revenue and refunds both rose in June.") +
		`<div style="display:grid;grid-template-columns:repeat(auto-fit,minmax(140px,1fr));gap:12px">` + "\n" +
		metric("Revenue", "$48.2k", "{good}", "↑ 6.0%") + metric("Refunds", "$1.9k", "{bad}", "↑ 2.4%") + "</div>"
}

func record(k kit) string {
	return `<style>
.fact{display:flex;justify-content:space-between;gap:12px;padding:8px 0;font-size:14px;border-top:0.5px solid {line}}
.fact span:first-child{color:{quiet}}
</style>
` + k.summary("Invoice 2041 is paid.") + `<div style="max-width:360px;` + panel + `">
<div style="display:flex;justify-content:space-between;align-items:baseline;padding-bottom:8px">` +
		`<span style="font-weight:{medium}">Invoice 2041</span><span style="font-size:13px;color:{good}">✓ Paid</span></div>
<div class="fact"><span>Customer</span><span>Okafor Tiles</span></div>
<div class="fact"><span>Total</span><span>$1,250.00</span></div>
</div>`
}

func ranking(k kit) string {
	const context = "{quiet};opacity:.5"
	bar := func(name string, percent int, paint, amount string) string {
		return fmt.Sprintf(`<span>%s</span><div style="width:%d%%;background:%s"></div><span class="amount">%s</span>`+"\n",
			name, percent, paint, amount)
	}
	return `<style>
.ranking{display:grid;grid-template-columns:auto 1fr auto;gap:8px 12px;align-items:center;font-size:14px}
.ranking div{height:12px;border-radius:2px}
.amount{text-align:right;font-variant-numeric:tabular-nums}
</style>
` + k.summary("Search brings the most visits.") + `<div class="ranking">` + "\n" +
		bar("Search", 100, "{accent}", "12,400 visits") + bar("Email", 50, context, "6,200 visits") +
		bar("Ads", 25, context, "3,100 visits") + "</div>"
}

// lineChart reads its colours from elements. A variable's own text may be light-dark() or bare channels, which a canvas rejects.
// It also waits for the library, since some hosts run an inline script before that has loaded.
func lineChart(k kit) string {
	if k.chartLibrary == "" {
		return drawnLineChart(k)
	}
	onThemeChange := "  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => chart.update());\n"
	if len(k.host.Themes) == 1 {
		onThemeChange = ""
	} else if len(k.host.Root.Dark) > 0 {
		onThemeChange = "  new MutationObserver(() => chart.update()).observe(document.documentElement, {attributes: true});\n"
	}
	return k.summary("Orders passed the plan in April.") + `<div style="display:flex;gap:16px;font-size:13px;margin-bottom:8px">
<span><i id="key" style="display:inline-block;width:16px;vertical-align:middle;border-top:2px solid {accent}"></i> Orders</span>
<span><i style="display:inline-block;width:16px;vertical-align:middle;border-top:2px dashed {quiet}"></i> Plan</span>
</div>
<div id="plot" style="position:relative;height:240px;color:{quiet};border-color:{line}">` +
		`<canvas id="orders" role="img" aria-label="Orders passed the plan in April"></canvas></div>
<script src="` + k.chartLibrary + `"></script>
<script>
function draw() {
  const from = (id, property) => () => getComputedStyle(document.getElementById(id))[property];
  const quiet = from('plot', 'color'), short = new Intl.NumberFormat('en', {notation: 'compact'});
  const chart = new Chart('orders', {
    type: 'line',
    data: {labels: ['Jan', 'Feb', 'Mar', 'Apr'], datasets: [
      {label: 'Orders', data: [8200, 10900, 12400, 17100], borderColor: from('key', 'borderTopColor')},
      {label: 'Plan', data: [10000, 11500, 13000, 14500], borderColor: quiet, borderDash: [4, 4]}]},
    options: {maintainAspectRatio: false, pointStyle: false, borderWidth: 2, interaction: {mode: 'index', intersect: false},
      plugins: {legend: {display: false}},
      scales: {x: {ticks: {color: quiet}, grid: {display: false}},
        y: {ticks: {color: quiet, maxTicksLimit: 5, callback: n => short.format(n)},
          grid: {color: from('plot', 'borderTopColor')}}}}
  });
` + onThemeChange + `}
if (window.Chart) draw(); else document.addEventListener('load', draw, {capture: true, once: true});
</script>`
}

// buttonRule gives buttons a look, unless the host does. The selector has an id, to outweigh a design system's rules.
func (k kit) buttonRule(selector string) string {
	if k.styles("button") && k.host.NativeControls == "" {
		return ""
	}
	return selector + "{width:auto;padding:4px 12px;font:inherit;color:inherit;background:none;" +
		"border:1px solid {line};border-radius:{radius}}\n"
}

func slider(k kit) string {
	var style, button, handler string
	if send := k.host.Sandbox.SendCall("`Is saving for ${byId('years').value} years enough?`"); send != "" {
		style = k.buttonRule("#ask")
		button = `<button id="ask" type="button" style="margin-top:12px">Ask about this plan</button>` + "\n"
		handler = "byId('ask').addEventListener('click', () => " + send + ");\n"
	}
	return "<style>\noutput{font-variant-numeric:tabular-nums}\n" + style + "</style>\n" +
		k.summary("Savings grow with the years.") + `<div style="display:flex;align-items:center;gap:12px;font-size:14px">
<label for="years" style="color:{quiet}">Years</label>
<input id="years" type="range" min="1" max="40" value="10" style="flex:1;min-width:0;accent-color:{accent}">
<output id="shown" style="min-width:2ch;text-align:right">10</output>
</div>
<div style="margin-top:12px;font-size:13px;color:{quiet}">$1,000 at 5% a year becomes</div>
<output id="total" style="display:block;font-size:24px;font-weight:{medium}">$1,629</output>
` + button + `<script>
const byId = id => document.getElementById(id);
function update() {
  const years = byId('years').valueAsNumber, total = 1000 * 1.05 ** years;
  byId('shown').textContent = years;
  byId('total').textContent = total.toLocaleString('en', {style: 'currency', currency: 'USD', maximumFractionDigits: 0});
}
byId('years').addEventListener('input', update);
` + handler + "</script>"
}

func choice(k kit) string {
	return "<style>\n" + k.buttonRule("#means button") +
		`#means [aria-pressed=true]{color:{accent};border-color:{accent};background:{surface}}
</style>
` + k.summary("The time that a trip takes by each means.") + `<div id="means" style="display:flex;flex-wrap:wrap;gap:8px">
<button type="button" aria-pressed="true" value="5">Walk</button>
<button type="button" aria-pressed="false" value="16">Cycle</button>
<button type="button" aria-pressed="false" value="30">Drive</button>
</div>
<p style="margin:12px 0 0">A trip of 4 km takes <output id="minutes">48</output> minutes.</p>
<script>
const buttons = document.querySelectorAll('#means button');
buttons.forEach(chosen => chosen.addEventListener('click', () => {
  buttons.forEach(button => button.setAttribute('aria-pressed', button === chosen));
  document.getElementById('minutes').textContent = Math.round(4 / chosen.value * 60);
}));
</script>`
}
