package rules

// Threshold is the lowest kind of finding that fails a check. The zero value is [FailOnError].
type Threshold string

// The thresholds, from the most lenient to the strictest.
const (
	FailOnBroken  Threshold = "broken" // only errors whose impact is Broken
	FailOnError   Threshold = "error"
	FailOnWarning Threshold = "warning"
)

// Thresholds lists the thresholds by name.
func Thresholds() []string {
	return []string{string(FailOnBroken), string(FailOnError), string(FailOnWarning)}
}

// Fails reports whether any of the findings reaches the threshold.
func (t Threshold) Fails(findings []Finding) bool {
	for i := range findings {
		f := &findings[i]
		if t == FailOnWarning || f.Severity == Error && (t != FailOnBroken || f.Impact == Broken) {
			return true
		}
	}
	return false
}
