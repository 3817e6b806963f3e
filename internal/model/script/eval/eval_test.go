package eval

import (
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

const page = `<p id="o" class="a"><b>Rye</b></p><canvas id="c"></canvas><i onclick="f(this)">Oat</i><script>`

func states(code string, exact bool) []State {
	doc, err := markup.Parse(span.Plain(page+code+"</script>"), nil)
	if err != nil {
		return nil
	}
	scripts, err := script.Read(doc)
	if err != nil {
		return nil
	}
	styles, _ := style.Read(doc, scripts, span.Text{}, style.NewHost(spec.AnyHost()).Env())
	if !exact {
		return States(doc, scripts, styles).States
	}
	var all []State
	for _, c := range Contents(doc, scripts, styles) {
		all = append(all, State{Element: c.Element, Markup: c.Markup})
	}
	return all
}

func TestContent(t *testing.T) {
	for code, want := range map[string][]string{
		"o.innerHTML=[{a:1},{a:2}].map(({a},i)=>`<u>${a+i}</u>`).join('')":               {"<u>1</u><u>3</u>"},
		"let h='';for(let i=0;i<3;i++){if(i==1)continue;h+='<u>'+i+'</u>'}o.innerHTML=h": {"<u>0</u><u>2</u>"},
		"o.innerHTML=x>5?(x>2?'<u>a</u>':'<u>never</u>'):'<s>b</s>'":                     {"<u>a</u>", "<s>b</s>"},
		"const n=+x;o.innerHTML=n>5?(n<2?'<u>never</u>':'<u>a</u>'):'<s>b</s>'":          {"<u>a</u>", "<s>b</s>"},
		"const k=x();o.innerHTML={p:'<u>',q:'<s>'}[k]+(k=='p'?'p':'q')":                  {"<u>p", "<s>q"},
		"o.textContent='<u>'+x()":                                   {"&lt;u>_"},
		"while(true){}o.innerHTML='<u>a</u>';(function g(){g()})()": {"<u>a</u>"},
	} {
		var got []string
		for _, s := range states(code, false) {
			_, content, _ := strings.Cut(strings.TrimSuffix(s.Markup.Value, "</p>"), ">")
			got = append(got, strings.ReplaceAll(content, script.Hole, "_"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
}

func TestExactContent(t *testing.T) {
	for code, want := range map[string]string{
		"let n=0;for(let i=0;i<100;i++)n+=2**2;o.textContent=n":           "400",
		"o.textContent=[1,2,3,4].slice(1,-1).join('')+[5,6].at(-1)":       "236",
		"o.innerHTML=[3,1,2].sort().map(n=>`<u>${n}</u>`).join('')":       "<u>_</u>",
		"let n=1;if(x())n=1000;o.innerHTML=`<u>${n}</u>`":                 "<u>_</u>",
		"const a=[1];if(x())a.push(2);o.innerHTML=`<u>${a.join('')}</u>`": "<u>1</u>",
		"if(x())o.innerHTML='<u>a</u>'":                                   "",
		"while(x())o.append(document.createElement('u'))":                 "",
		"o.textContent=x()": "",
	} {
		got := ""
		for _, s := range states(code, true) {
			_, content, _ := strings.Cut(strings.TrimSuffix(s.Markup.Value, "</p>"), ">")
			got += strings.ReplaceAll(content, script.Hole, "_")
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
}

func TestWithCommas(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 100: "100", -123456: "-123,456", 1234567.5: "1,234,567.5", .12345: "0.123"} {
		if got := withCommas(x); got != want {
			t.Errorf("%v gives %q, want %q", x, got, want)
		}
	}
}

func FuzzStates(f *testing.F) {
	f.Add("function f(e){e.classList.add('b');o.style.color=[1,'red'][e.value];o.append(document.createElement('u'))}")
	f.Add("const g=c.getContext('2d');g.save();g.rotate(1);g.arc(1,2,3);g.fill();g.fillText('a');" +
		"new Chart(c,{options:{scales:{x:{}}}})")
	f.Add("d3.select('p').selectAll('u').data([1]).join('u').call(d3.axisTop()).text(d3.scaleOrdinal().range(['a'])).on('a',d=>d)")
	f.Add("for(const [k,v=1,...r] of Object.entries({a:1,...b}))switch(k){case 'a':o.innerHTML+=`<a b='${v}'>`;default:k++}")
	f.Fuzz(func(t *testing.T, code string) {
		for _, s := range slices.Concat(states(code, false), states(code, true)) {
			if at := s.Markup.Whole(); at.Len() < 0 || at.End > len(page+code+"</script>") {
				t.Fatalf("%q at %v", s.Markup.Value, at)
			}
		}
	})
}
