package eval

import "testing"

// semantics holds programs on which Go's ways, or a shortcut, give another value than JavaScript's.
// Where known is false, the evaluator may also say that it does not know.
var semantics = []struct {
	body, want string
	known      bool
}{
	{"return 1==='1'", "boolean false", true},
	{"return '1.0'==1", "boolean true", true},
	{"return true==1", "boolean true", true},
	{"return 1e21==2e21", "boolean false", true},
	{"return null===undefined", "boolean false", true},
	{"return null==undefined", "boolean true", true},
	{"return [1]==1", "boolean true", false},
	{"return '10' < '9'", "boolean true", true},
	{`return '😀' < '\uff21'`, "boolean true", true},
	{"return NaN?1:2", "number 2", false},
	{"switch('1'){case 1:return 1;default:return 2}", "number 2", true},

	{"return ''+0*-1", "string 0", true},
	{"return -0", "number -0", true},
	{"return 010", "number 8", false},
	{"return +'inf' > 1", "boolean false", false},
	{"return parseFloat(true)==1", "boolean false", false},
	{"return parseInt('1e3')", "number 1", false},
	{"return parseFloat(-0)", "number 0", true},
	{"let n='5';n++;return n", "number 6", true},
	{"return Math.round(0.49999999999999994)", "number 0", true},
	{"return Math.round(-2.5)", "number -2", true},
	{"return Math.round(-0.5)", "number -0", true},
	{"return Math.min(0,-0)", "number -0", true},
	{"return Math.pow(2)==1", "boolean false", false},
	{"return (2.5).toFixed()+(0.125).toFixed(2)+(1.005).toFixed(2)", "string 30.131.00", true},
	{"return (0.1).toFixed(10)", "string 0.1000000000", true},
	{"return (-0).toFixed(1)+(-9.5).toFixed(0)", "string 0.0-10", true},
	{"return (1e21).toFixed(1)", "string 1e+21", false},
	{"return (1.0005).toLocaleString('en-US')", "string 1.001", true},
	{"return (999.9995).toLocaleString('en-US')", "string 1,000", true},

	{"return '😀'.length", "number 2", true},
	{`return '\ufeff1\u0085'.trim()`, "string 1\u0085", true},
	{"return 'ß'.toUpperCase()", "string SS", false},
	{"return 'ΑΣ'.toLowerCase()", "string ας", false},
	{"return 'ab'.includes('a',1)", "boolean false", false},
	{`return JSON.stringify('\x07')`, `string "\u0007"`, false},
	{"return 'aab'.replace(/a*/g,'-')", "string --b-", false},
	{`return 'a\u00a0b'.replace(/\s/g,'-')`, "string a-b", false},

	{"return [1,2][0.5]", "nothing", false},
	{"return [1,2][true]", "nothing", false},
	{"return [1,2].at(-3)", "nothing", false},
	{"return [1,2,3].slice(-1.5).join()", "string 3", true},
	{"return [1].concat([2],3).join()", "string 1,2,3", true},
	{"return [1].includes('1')", "boolean false", true},
	{"return [1,1].indexOf(1,1)", "number 1", false},
	{"return [0x1,1].indexOf(1)", "number 0", false},
	{"return [3,1,2].reduce((x,y)=>x>y?x:y)", "number 3", true},
	{"const l=[1];l[-1]=2;return l.join()", "string 1", true},
	{"const l=[1];l[2]=3;return l.join()", "string 1,,3", false},
	{"return Object.keys({b:1,2024:1,2023:1}).join()", "string 2023,2024,b", true},
	{"const r={p:1,q:2};delete r.p;return Object.keys(r).join()", "string q", true},
	{"return ((x=1)=>x)(null)", "nothing", true},
	{"const {['p']:x}={p:1};return x", "number 1", true},

	{"const l=[];l.push(()=>1);return l.length", "number 1", true},
	{"return Date.now()&&1>2||0x1f||1>0", "number 31", false},
	{"if(Date.now()&&1>2)return 1;return 2", "number 2", true},
	{"var v=1;var v;return v", "number 1", true},
	{"let n=0,t=0;t&&=n++;return n", "number 0", true},
	{"const fs=[];for(let i=0;i<3;i++)fs.push(()=>i);return ''+fs[0]()+fs[2]()", "string 02", true},
	{"const fs=[];for(var i=0;i<3;i++)fs.push(()=>i);return fs[0]()", "number 3", true},
	{"let n=0;rows:for(const i of [1,2])for(const j of [1,2]){n++;break rows}return n", "number 1", true},
	{"let n=0;rows:for(let i=0;i<2;i++){for(;;)continue rows;n++}return n", "number 0", true},
	{"let n=0;part:{n++;break part}return n", "number 1", true},
	{"try{return 1}finally{(()=>{return 2})()}", "number 1", true},
	{"try{throw 1}catch{}return 2", "number 2", false},
	{"let n=0;Date.now()?n++:n--;return n", "number 1", false},
	{"let n=0;switch(typeof Date){case 'function':n++}return n", "number 1", false},
	{"if(Date.now()){if(Date.now())return 1}return 2", "number 1", false},
	{"while(Date.now())return 1;return 2", "number 1", false},
	{"return 'ab'.includes('a',1)??1>0", "boolean false", false},
}

func TestJavaScriptSemantics(t *testing.T) {
	for _, c := range semantics {
		if got := resultOf(t, c.body, true); got != c.want && (c.known || got != unknown) {
			t.Errorf("%s gives %q, want %q", c.body, got, c.want)
		}
	}
}

func TestNodeAgreesWithTheSemantics(t *testing.T) {
	var bodies []string
	for _, c := range semantics {
		bodies = append(bodies, c.body)
	}
	for i, got := range resultsInNode(t, bodies) {
		if c := semantics[i]; got != c.want {
			t.Errorf("%s gives %q in Node, not %q", c.body, got, c.want)
		}
	}
}
