package style_test

import "testing"

func TestRelativeWeights(t *testing.T) {
	for parent, want := range map[string]struct{ bolder, lighter float64 }{
		"50": {400, 50}, "300": {400, 100}, "400": {700, 100}, "500": {700, 100},
		"600": {900, 400}, "800": {900, 700}, "950": {950, 700},
	} {
		bolder := styled(t, "font-weight:"+parent, "font-weight:bolder").FontWeight
		lighter := styled(t, "font-weight:"+parent, "font-weight:lighter").FontWeight
		if bolder != want.bolder || lighter != want.lighter {
			t.Errorf("under %s, bolder is %g and lighter is %g, want %v", parent, bolder, lighter, want)
		}
	}
}

func TestCalculatedWeights(t *testing.T) {
	for value, want := range map[string]float64{"calc(200 * 3)": 600, "calc(400 * 3)": 1000, "calc(1em)": 300} {
		if got := styled(t, "font-weight:300", "font-weight:"+value).FontWeight; got != want {
			t.Errorf("%s is %g, want %g", value, got, want)
		}
	}
}
