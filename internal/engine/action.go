package engine

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// orderList is a key of an action that holds a list.
type orderList struct {
	name  string
	index []int
}

func orderListsOf(action reflect.Type) []orderList {
	var lists []orderList
	for _, f := range codec.ShapeOf(action).Fields {
		if f.Type.Kind() == reflect.Slice && f.Type.Elem().Kind() != reflect.Uint8 {
			lists = append(lists, orderList{name: f.Name, index: f.Index})
		}
	}
	return lists
}

func holdsInterface(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return holdsInterface(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if holdsInterface(f.Type, seen) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Interface
}

func isPass(action any) bool { return reflect.ValueOf(action).Elem().IsZero() }

func (p *parts[R, V, A]) decode(data []byte, into *A, reject func(field string, index int, reason string)) {
	var pass A
	*into = pass
	if data = bytes.TrimSpace(data); len(data) == 0 || string(data) == "null" {
		return
	}
	if p.def.Decode != nil {
		p.def.Decode(data, into, reject)
	} else if err := codec.Decode(data, into, codec.Options{Root: "action"}); err != nil {
		*into = pass
		reject("", game.Whole, "the whole action was ignored: "+err.Error())
	}
	p.limitOrders(into, reject)
}

var tooManyOrders = fmt.Sprintf("all after the first %d were ignored", game.MaxOrders)

func (p *parts[R, V, A]) limitOrders(action *A, reject func(field string, index int, reason string)) {
	for _, list := range p.orderLists {
		if orders := reflect.ValueOf(action).Elem().FieldByIndex(list.index); orders.Len() > game.MaxOrders {
			orders.SetLen(game.MaxOrders)
			reject(list.name, game.Whole, tooManyOrders)
		}
	}
}
