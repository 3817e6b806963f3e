package engine

import (
	"widgetlint/rules"
)

// Option is an option that a rule declares for itself.
type Option[T rules.Value] struct {
	Key, Meaning string
	Least, Most  rules.Number // the bounds, which every Number needs
}

// Describe returns the option as a rule lists it.
func (o Option[T]) Describe() rules.Option {
	var value T
	return rules.Option{Key: o.Key, Type: value.Type(), Meaning: o.Meaning, Least: o.Least, Most: o.Most}
}

// Or returns the value that is configured, or else unset.
func (o Option[T]) Or(s Setup, unset T) T {
	if value, ok := o.Describe().Convert(s.Options[o.Key]).(T); ok {
		return value
	}
	return unset
}
