package legacy

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

// confidence is how sure it is that a line was meant as the answer.
type confidence int

const (
	debug confidence = iota
	doubtful
	certain
)

// reply is a line of a bot's output, understood.
type reply struct {
	confidence confidence
	// action is valid JSON, or nil to pass.
	action []byte
	// fault says why the line is not a good action.
	fault string
}

const (
	notJSON    = "the action is not valid JSON, so it passes; print it with a JSON library, on one line, and without NaN or Infinity"
	noKnownKey = `the action has none of the keys "moves", "spawn", "error" and "state", so it passes`
	tooDeep    = "the action is nested more than 64 levels deep, so it passes"

	maxDepth = 64
)

var (
	actionKeys = []string{"moves", "spawn", "error", "state"}
	// Printed alone, these are some language's idea of no action, or the end of one on several lines.
	nearMisses = []string{"None", "undefined", "nil", "[]", "}"}

	decodeAction = dungeon.Def().Decode
)

// classify judges one line.
func classify(line []byte) reply {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	switch {
	case string(line) == "null":
		return reply{confidence: certain}
	case slices.Contains(nearMisses, string(line)):
		return reply{confidence: doubtful, fault: notJSON}
	}
	if whole := inspect(line); whole.valid && line[0] == '{' {
		switch {
		case whole.echo:
			return reply{}
		case whole.keys > 0 && !whole.known:
			return reply{confidence: doubtful, fault: noKnownKey}
		case whole.depth > maxDepth:
			return reply{confidence: certain, fault: tooDeep}
		}
		return reply{confidence: certain, action: line}
	}
	return classifyBroken(line)
}

// classifyBroken judges a line that is not a JSON object.
func classifyBroken(line []byte) reply {
	mentions := func(word string) bool { return bytes.Contains(line, []byte(word)) }
	if mentions("gameState") {
		return reply{}
	}
	brace := bytes.IndexByte(line, '{')
	if brace == 0 && slices.ContainsFunc(actionKeys, func(key string) bool { return mentions(`"` + key + `"`) }) {
		return reply{confidence: certain, fault: notJSON}
	}
	// Text before an action is either a label on a debug print, or a debug print without its newline.
	if brace > 0 {
		if rest := inspect(line[brace:]); rest.valid && (rest.known || rest.keys == 0) && rest.depth <= maxDepth {
			return reply{confidence: doubtful, action: line[brace:]}
		}
	}
	if brace >= 0 && (mentions("moves") || mentions("spawn'") || mentions("adventurerId")) {
		if line[0] == '[' && inspect(line).valid {
			return reply{confidence: doubtful, action: line}
		}
		return reply{confidence: doubtful, fault: notJSON}
	}
	return reply{}
}

// jsonSummary is what inspect finds.
type jsonSummary struct {
	valid bool
	// keys counts those of the outermost object. known means that one is an action's, and echo a view's.
	keys        int
	known, echo bool
	depth       int
}

func inspect(text []byte) (o jsonSummary) {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		token, err := tokens.ReadToken()
		if err != nil {
			return o
		}
		depth := tokens.StackDepth()
		if depth == 0 {
			o.valid = int(tokens.InputOffset()) == len(text)
			return o
		}
		o.depth = max(o.depth, depth)
		if container, length := tokens.StackIndex(1); depth == 1 && container == '{' && length%2 == 1 {
			key := token.String()
			o.keys++
			o.known = o.known || slices.Contains(actionKeys, key)
			o.echo = o.echo || key == "gameState"
		}
	}
}

// clone returns a copy that outlives the line.
func (r reply) clone() reply {
	r.action = bytes.Clone(r.action)
	return r
}

func (r reply) apply(turn *game.Turn, into *dungeon.Action) {
	reject := func(field string, index int, reason string) {
		turn.Rejections = append(turn.Rejections, game.Rejection{Field: field, Index: index, Reason: reason})
	}
	if r.fault != "" {
		reject("", game.Whole, r.fault)
	}
	if r.action != nil {
		decodeAction(r.action, into, reject)
	}
}
