package conformance

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// edgeValues are what bots send by mistake, and the edges of the number types.
var edgeValues = []string{
	`null`, `true`, `false`, `0`, `1`, `-1`, `2`, `7`, `100`, `255`, `256`, `-129`, `32768`, `65536`, `1000000`,
	`2147483647`, `2147483648`, `-2147483648`, `9007199254740992`, `9223372036854775807`, `-9223372036854775808`,
	`0.5`, `-0.0`, `15.0`, `1e308`, `-1e308`, `5e-324`, `1e999`,
	`""`, `"x"`, `"0"`, `"\u0000<é>\n"`, `[]`, `{}`, `[null]`, `[[]]`, `[{}]`, `{"":{}}`,
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func randomEdgeValue(rng *rand.Rand) any { return json.RawMessage(pick(rng, edgeValues)) }

// mutate damages valid JSON in one or two places, leaving it valid JSON.
func mutate(rng *rand.Rand, data []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		panic(err)
	}
	for range 1 + rng.IntN(2) {
		tree = mutateNode(rng, tree)
	}
	return Encode(tree)
}

func mutateNode(rng *rand.Rand, node any) any {
	choice := rng.IntN(12)
	switch node := node.(type) {
	case map[string]any:
		if len(node) == 0 || choice == 0 {
			break
		}
		key := pick(rng, slices.Sorted(maps.Keys(node)))
		if choice == 1 {
			delete(node, key)
		} else {
			node[key] = mutateNode(rng, node[key])
		}
		return node
	case []any:
		if len(node) == 0 || choice == 0 {
			break
		}
		switch i := rng.IntN(len(node)); choice {
		case 1:
			return slices.Delete(node, i, i+1)
		case 2:
			return append(node, json.RawMessage(Encode(node[i])))
		default:
			node[i] = mutateNode(rng, node[i])
			return node
		}
	}
	return randomEdgeValue(rng)
}

func (t *testMatch) randomAction(rng *rand.Rand) []byte {
	model, err := t.game.Schema()
	if err != nil {
		panic(err)
	}
	return Encode(randomValue(rng, &model.Action, 0))
}

// randomValue makes up a value with roughly the shape of t, favouring the small numbers that name things.
func randomValue(rng *rand.Rand, t *schema.Type, depth int) any {
	switch {
	case depth > 6 || rng.IntN(25) == 0:
	case t.Kind == schema.Enum:
		return pick(rng, t.Def.Choices)
	case t.Kind == schema.Bool:
		return rng.IntN(2) == 0
	case t.Kind == schema.Int, t.Kind == schema.Float:
		return rng.IntN(pick(rng, []int{4, 16, 64})) - rng.IntN(2)
	case t.Kind == schema.String:
		return pick(rng, []string{"", "x", "0", "\x00<é>\n"})
	case t.Kind == schema.Object:
		object := map[string]any{}
		for _, f := range t.Def.Fields {
			// An action's own keys tend to exclude each other, while an order needs most of its keys.
			if f.Required || depth == 0 && rng.IntN(len(t.Def.Fields)) == 0 || depth > 0 && rng.IntN(4) > 0 {
				object[f.Key] = randomValue(rng, &f.Type, depth+1)
			}
		}
		return object
	case t.Kind == schema.Map:
		object := map[string]any{}
		for range rng.IntN(4) {
			key := strconv.Itoa(rng.IntN(16) - 1)
			if t.KeyChoices != nil {
				key = pick(rng, t.KeyChoices)
			}
			object[key] = randomValue(rng, t.Elem, depth+1)
		}
		return object
	case t.Kind == schema.List:
		list := make([]any, rng.IntN(6))
		if t.Len != nil && t.Len.Min == t.Len.Max {
			list = make([]any, int(t.Len.Min))
		}
		for i := range list {
			list[i] = randomValue(rng, t.Elem, depth+1)
		}
		return list
	}
	return randomEdgeValue(rng)
}
