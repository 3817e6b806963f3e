package eval

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar describes the bodies of functions that return a constant. <name> stands for one of that name's forms,
// and the first of them, which the generator takes once it is deep enough, ends the recursion.
//
// It leaves out what the evaluator approximates on purpose: joining a list of which only a part is known,
// the ends of a long text that is trimmed, and powers whose last digit is the engine's choice.
var grammar = map[string][]string{
	"program": {"let n=<number>,s=<string>;a=[<number>,<number>,<number>];o={p:<number>,q:<string>};<statement>;<statement>;return <result>"},
	"result":  {"<any>", "<any>", "<any>", "<any>", "n", "s", "n+s", "a.join()", "a.length", "o.p", "Object.keys(o).join()"},

	"number": strings.Fields(`0 1 2 3 5 7 10 12 100 255 (-1) (-2) (-0) 0.5 1.5 2.5 (-0.5) (-2.5) 0.1 0.125 1.005 1.0005 (-0.0001) 1234.5625
		999.9995 1234567.891 1e21 2e21 1e-7 123456789012345680000 0.49999999999999994 4503599627370497 0x1f 010 1_000 NaN Infinity`),
	"string": {
		`''`, `'a'`, `'b'`, `'Rye'`, `'aab'`, `'a b'`, `' 7 '`, `'0'`, `'1'`, `'1.0'`, `'10'`, `'9'`, `'-0'`, `'1e3'`, `'12px'`, `'0x10'`, `'inf'`,
		`'nan'`, `'true'`, `'length'`, `'é'`, `'ß'`, `'İ'`, `'ΑΣ'`, `'😀'`, `'\uff21'`, `'a\u00a0b'`, `'\ufeff1'`, `'\u0085'`, `'a\r\n'`, `'\x07"<'`,
	},
	"small":   {"0", "1", "2", "3", "4"},
	"offset":  {"0", "1", "2", "-1", "-2", "5", "-5", "1.5", "-1.5", "undefined"},
	"place":   {"1", "<offset>", "<offset>", "<offset>", "'1'", "true", "null"},
	"key":     {"p", "q", "z", "2", "10", "1", "'01'", "'-1'"},
	"pattern": {"<string>", "/a/", "/a/g", "/a*/g", `/\s+/g`, "/./g", "/[^a]/", `/\d/g`, "/^a|b$/g", `/\b/g`, `/\W/g`},

	"any": {"<number>", "<string>", "<num>", "<num>", "<str>", "<str>", "<bool>", "<bool>", "<other>"},
	"other": {
		"null", "undefined", "(<any><logical><any>)", "(<any>?<any>:<any>)", "(<any>+<any>)", "(<any>,<any>)", "<list>[<place>]", "<list>.at(<place>)",
		"<record>.p", "<record>[<any>]", "<record>?.z", "((x=<any>)=>x)(<other>)", "(({p,z=<any>})=>z)(<record>)", "(([x,y])=>y)(<list>)",
		"(({[<string>]:x})=>x)({a:1,b:2})", "<list>.find((x,i)=>i==<small>)", "(x=>y=>x+y)(<any>)(<any>)", "({v:<any>,f(){return this.v}}).f()",
		"[<any>,<any>].<reorder>[0]", "[<num>,<num>,<num>].reduce((x,y)=>x>y?x:y)",
	},
	"reorder":    {"reverse()", "sort()", "sort((x,y)=>y-x)"},
	"cut":        {"slice", "substring", "substr"},
	"logical":    {"&&", "||", "??"},
	"arithmetic": {"+", "-", "*", "/", "%"},
	"compare":    {"==", "===", "!=", "!==", " < ", " <= ", " > ", " >= "},
	"num": {
		"<number>", "<number>", "n", "o.p", "a[1]", "(<num><arithmetic><num>)", "(<num><arithmetic><num>)", "(<any>-<any>)", "(<any>*<any>)",
		"(<small>**<small>)", "Math.pow(<small>,<small>)", "Math.pow(<small>)", "(-<any>)", "(+<any>)", "(<num>|<num>)", "Math.PI",
		"Math.round(<num>)", "Math.floor(<num>)", "Math.ceil(<num>)", "Math.abs(<num>)", "Math.min(<num>,<num>)", "Math.max(<num>,...a)",
		"Number(<any>)", "parseFloat(<any>)", "parseInt(<any>)", "<str>.length", "<list>.length", "<list>.indexOf(<any>)", "a.indexOf(a[0],<small>)",
		"parseInt(<any>,16)", "parseInt('1e3A8a'.<cut>(<small>,<small>),16)", "(<any>&<num>)", "(<num> >> <num>)",
		"<list>.reduce((x,y)=>x-y,<num>)", "(function f(k){return k?k*f(k-1):1})(<small>)", "a.slice(<place>,<place>).length",
	},
	"str": {
		"<string>", "<string>", "s", "(<str>+<any>)", "(<any>+<str>)", "`a${<any>} ${<any>}`", "String(<any>)", "(typeof <any>)",
		"(<num>).toFixed(<small>)", "(<num>).toFixed()", "(<number>).toFixed(10)", "(<number>).toFixed(<num>)", "(<num>).toLocaleString('en-US')",
		"<string>.trim()", "<str>.toUpperCase()", "<str>.toLowerCase()", "<str>.replace(<pattern>,<string>)", "<str>.replaceAll(<string>,'-')",
		"<str>.<cut>(<place>)", "<str>.<cut>(<place>,<place>)",
		"JSON.stringify(<str>)", "<list>.join(<string>)", "<list>.join()", "Object.keys(<record>).join()", "Object.values(<record>).join('')",
	},
	"bool": {
		"true", "false", "(<any><compare><any>)", "(<num><compare><num>)", "(<str><compare><str>)", "(<other><compare><other>)", "(!<any>)",
		"([<small>]==<small>)", "(a===a)", "<str>.includes(<string>)", "<str>.startsWith(<string>)", "'aab'.includes('a',<small>)",
		"'aab'.startsWith('b',<small>)", "<list>.includes(<any>)", "[1,'0',true,null].includes(<any>)",
	},
	"list": {
		"a", "[<any>,<any>]", "[<num>,<num>,<num>]", "[]", "[...<list>,<any>]", "<list>.map((x,i)=>x+i)", "<list>.filter((x,i)=>i!=<small>)",
		"<list>.slice(<offset>)", "<list>.slice(<offset>,<offset>)", "<list>.concat(<list>,<small>)", "Array.from(<list>,x=>x*2)",
		"Object.entries(<record>).map(([k,v])=>k+v)",
	},
	"record": {"o", "({<key>:<any>,<key>:<any>,<key>:<any>})", "({...<record>,<key>:<any>})", "Object.assign({},<record>,<record>)"},

	"statement": {
		"", "", "n=<num>", "n<arithmetic>=<num>", "s+=<any>", "n++", "--n", "{let t=<any>;t++;n=t}", "{let t=<other>;t<logical>=n++;s+=t}",
		"a[1]=<any>", "a[<place>]=<number>", "o.p=<any>", "o[<string>]=<any>", "delete o.p", "a.push(<any>)", "[n,s]=[s.length,''+n]",
		"{const b=a;b[0]=<any>}", "{let n=<any>;s+=n}", "{var v=<any>;var v;s+=v}", "<any>?n++:n--", "<any>&&n++",
		"if(<any>){<statement>}else{<statement>}", "if(<bool>)return <any>",
		"switch(<any>){case 1:n++;case 'a':s+='x';break;default:n=7;case '0':n--}",
		"for(let i=0;i < <small>;i++){<round>;<round>}", "for(const i of [1,2,3]){<round>;<round>}", "for(const k in {<key>:1,<key>:2})s+=k",
		"{let i=<small>;while(i-- > 0){<round>}}", "{let i=0;do{<round>}while(++i < <small>)}", "[4,5].forEach((x,i)=>{n+=x*i})",
		"{const fs=[];for(<declare> j=0;j < 3;j++)fs.push(()=>j);n=fs[0]()+fs[2]()}",
		"{const next=(c=>()=>++c)(<num>);next();n=next()}", "{n=h(<num>);function h(x){return x+1}}",
		"rows:for(let i=0;i < 3;i++){for(const j of [0,1]){if(j==<small>)<jump> rows;n++}s+=i}",
		"n=(()=>{try{return <num>}finally{(()=>{return 9})()}})()", "try{if(<bool>)throw 1;n++}catch(e){n--}",
	},
	"declare": {"let", "var"},
	"jump":    {"break", "continue"},
	"round":   {"n+=i", "s+=i", "a.push(i)", "if(i==<small>)<jump>", "if(<bool>)<jump>", "n=<num>"},
}

var (
	nonterminal = regexp.MustCompile(`<[a-z]+>`)
	// approximated matches what only an exact run follows: any other keeps all of a list's items, in their first order.
	approximated = regexp.MustCompile(`\.(slice|concat|sort|reverse)\(`)
)

func generate(random *rand.Rand, name string, depth int) string {
	forms := grammar[name]
	if forms == nil {
		panic(fmt.Sprint("the grammar lacks ", name))
	}
	form := forms[random.IntN(len(forms))]
	if depth <= 0 && nonterminal.MatchString(form) {
		form = forms[0]
	}
	return nonterminal.ReplaceAllStringFunc(form, func(part string) string { return generate(random, strings.Trim(part, "<>"), depth-1) })
}
