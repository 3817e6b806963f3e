package script

import (
	"testing"
)

// everyday has the constructs that widgets use most.
var everyday = []string{
	"const a = 1 , [ b , ... c ] = d , { e , f : g = 2 , ... h } = i ; let j \n var k ; var k",
	"function f ( a , b = 1 , ... c ) { if ( a ) return ; else if ( b ) { return - a } else throw b \n let d = a }",
	"for ( let i = 0 ; i < n ; i ++ ) { continue } for ( const [ k , v ] of m ) f ( k ) ; for ( k in m ) ; for ( ; ; ) break",
	"while ( ! a ) { let b ; { let b ; var c } } switch ( a ) { case 1 : case 2 : b ( ) ; break ; default : let d }",
	"try { a ( ) } catch ( e ) { let f } finally { } try { } catch { }",
	"a = b ? c : d => d * 2 ; e ( ( f , { g } ) => { } , ( ) => ( { } ) , function h ( ) { } , ... i )",
	"a . b [ c ] += new D . E ( 1 ) . f ?. g ?. ( ) ?. [ 0 ] ; [ a [ 0 ] , b ] = [ b , a ] ; -- a . b ; new F",
	"a = { b , 'c' : 1 , [ d ] : 2 , class : 3 , 4 : 5 , e ( f ) { } , ... g , } ; h = `i${ j }k${ l , m }n` + /o/ . p / 2",
	"a = ( b ?? c ) || d && ( - e ) ** - 2 ; f = typeof g === 'h' && i in j , k instanceof L ; this . m = null",
}

func TestEverydayCodeParses(t *testing.T) {
	for _, code := range everyday {
		if s := mustRead(t, code).All[0]; s.Syntax().Error != nil || s.Opaque || s.Tree.To != len(s.Tokens) {
			t.Errorf("%q is not read in full: %v", code, s.Syntax().Error)
		}
	}
}
