package gametest

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/bout-arena/bout/game"
)

func (g *subject) checkEventTypes() error {
	rulebook, err := g.Rulebook()
	if err != nil {
		return err
	}
	declared := map[string]bool{}
	for _, e := range g.events {
		switch {
		case e.Type == "" || declared[e.Type]:
			return fmt.Errorf("event %q needs a Type of its own in Def.Events", e.Type)
		case e.Doc == "":
			return fmt.Errorf("event %q has no Doc in Def.Events", e.Type)
		case !bytes.Contains(rulebook, []byte("`"+e.Type+"`")):
			return fmt.Errorf("the rulebook does not list the event `%s`; name it there, in backquotes", e.Type)
		}
		declared[e.Type] = true
	}
	_, err = g.Schema()
	return err
}

// CheckEvents checks the events of one step.
func (g *subject) CheckEvents(events []game.Event) error {
	if g.events == nil {
		return nil
	}
	for _, e := range events {
		i := slices.IndexFunc(g.events, func(declared game.EventType) bool { return declared.Type == e.Type })
		if i < 0 {
			return fmt.Errorf("an event has the type %q, which Def.Events does not declare", e.Type)
		}
		if got, want := dataType(e.Data), dataType(g.events[i].Data); got != want {
			return fmt.Errorf("an event of type %q has Data of type %v, but Def.Events declares %v", e.Type, got, want)
		}
		if path := findNullList(reflect.ValueOf(e.Data)); path != nil {
			return fmt.Errorf("in an event of type %q, data%s is null, which its schema forbids; make it an empty list", e.Type, *path)
		}
	}
	return nil
}

// dataType treats a value and a pointer to it alike, as JSON does.
func dataType(data any) reflect.Type {
	t := reflect.TypeOf(data)
	if t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
