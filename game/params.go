package game

import "fmt"

// Params holds the values of a bot's parameters, by name: those in the [params] of its bout.toml, with any
// that the command line or the tuner has changed. Each is a float64, a bool or a string. It is shared, and
// not to be changed.
//
// Each method returns fallback if there is no such parameter, as for a house bot, and panics if it has
// another type. A bot that reads its constants this way can be both built in and tuned.
type Params map[string]any

// Int returns a whole number.
func (p Params) Int(name string, fallback int) int { return int(p.Float(name, float64(fallback))) }

// Float returns a number.
func (p Params) Float(name string, fallback float64) float64 { return paramOr(p, name, fallback) }

// Bool returns true or false.
func (p Params) Bool(name string, fallback bool) bool { return paramOr(p, name, fallback) }

// Text returns a string, such as one of several choices.
func (p Params) Text(name, fallback string) string { return paramOr(p, name, fallback) }

func paramOr[T any](p Params, name string, fallback T) T {
	given, found := p[name]
	if !found {
		return fallback
	}
	value, ok := given.(T)
	if !ok {
		panic(fmt.Sprintf("the parameter %s is %#v, but is read as a %T", name, given, fallback))
	}
	return value
}
