package style_test

import "testing"

func TestMinAndMaxTakeAnyNumberOfArguments(t *testing.T) {
	for value, want := range map[string]float64{
		"min(18px)": 18, "min(14px, 1em, 9px)": 9, "max(1px, 2px, 2em, 4px)": 32, "max()": 16,
	} {
		if got := styled(t, "", "font-size:"+value).FontSize; got != want {
			t.Errorf("%s is %g px, want %g", value, got, want)
		}
	}
}
