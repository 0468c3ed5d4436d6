// Package config reads the TOML and JSON files that users write.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/pelletier/go-toml/v2"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/fileio"
)

// Read hands the file's content to use, as JSON. If use returns a codec error, Read adds the file
// and the line.
func Read(path string, use func(data []byte) error) error {
	text, err := fileio.ReadText(path)
	if err != nil {
		return err
	}
	return Parse(path, text, use)
}

// Parse is Read for a file's text, as [fileio.ReadText] gives it.
func Parse(path string, text []byte, use func(data []byte) error) (err error) {
	data := text
	if !isJSON(path, text) {
		data, err = fromTOML(text)
	}
	if err == nil {
		err = use(data)
	}
	if err == nil {
		return nil
	}
	if line := lineOf(err, text); line > 0 {
		return fmt.Errorf("%s:%d: %w%s", path, line, err, syntaxHint(err, bytes.Split(text, []byte("\n"))[line-1]))
	}
	return fmt.Errorf("%s: %w", path, err)
}

// syntaxHint recognises the usual reasons for which a line that looks right does not parse.
func syntaxHint(err error, line []byte) string {
	if _, parsed := errors.AsType[*codec.Error](err); parsed {
		return ""
	}
	switch {
	case bytes.ContainsAny(line, "“”‘’"):
		return "; use straight quotes, not a word processor's curly ones"
	case bytes.Contains(line, []byte(`\`)):
		return "; write a path with /, not \\"
	case bytes.ContainsRune(line, '\u00a0'):
		return "; the line has a no-break space, so type it again"
	}
	return ""
}

// Decode reads a file into a struct, refusing keys that it does not have.
func Decode(path string, into any) error {
	return Read(path, func(data []byte) error { return codec.Decode(data, into, codec.Options{Closed: true}) })
}

// isJSON goes by the content first: no TOML document starts with a brace.
func isJSON(path string, text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) || strings.EqualFold(filepath.Ext(path), ".json")
}

func fromTOML(text []byte) ([]byte, error) {
	tree := map[string]any{}
	if err := toml.Unmarshal(text, &tree); err != nil {
		return nil, err
	}
	if path, found := nonFinite(tree); found {
		return nil, &codec.Error{Path: strings.TrimPrefix(path, "."), Problem: "must be a finite number"}
	}
	return json.Marshal(keepPoints(tree))
}

// keepPoints spells TOML's 1.0 as that, and not as 1, for a reader that tells floats from integers.
func keepPoints(node any) any {
	switch node := node.(type) {
	case float64:
		if node == math.Trunc(node) && math.Abs(node) < 1e21 {
			return json.Number(strconv.FormatFloat(node, 'f', 1, 64))
		}
	case []any:
		for i, item := range node {
			node[i] = keepPoints(item)
		}
	case map[string]any:
		for key, item := range node {
			node[key] = keepPoints(item)
		}
	}
	return node
}

// nonFinite finds TOML's nan and inf, which JSON cannot hold.
func nonFinite(node any) (path string, found bool) {
	switch node := node.(type) {
	case float64:
		return "", math.IsNaN(node) || math.IsInf(node, 0)
	case []any:
		for i, item := range node {
			if path, found := nonFinite(item); found {
				return fmt.Sprintf("[%d]%s", i, path), true
			}
		}
	case map[string]any:
		for key, item := range node {
			if path, found := nonFinite(item); found {
				return "." + key + path, true
			}
		}
	}
	return "", false
}

// lineOf returns the line of text that err is about, or 0.
func lineOf(err error, text []byte) int {
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := e.Position()
		return line
	}
	if e, ok := errors.AsType[*codec.SyntaxError](err); ok {
		return lineAt(e.Offset, text)
	}
	switch e, ok := errors.AsType[*codec.Error](err); {
	case ok && e.Offset > 0:
		return lineAt(e.Offset, text)
	case ok && e.Path != "":
		return lineOfPath(e.Path, text)
	}
	return 0
}

func lineAt(offset int, text []byte) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

// lineOfPath looks for each key of the path in turn, outside comments. Parsed values carry no
// positions, and this serves TOML and JSON alike.
func lineOfPath(path string, text []byte) int {
	at := 0
	for key := range strings.SplitSeq(path, ".") {
		key, index, _ := strings.Cut(key, "[")
		pattern, err := regexp.Compile(`(?m)^(?:[^#\n]*?[ \t{,.\[])?["']?(` + regexp.QuoteMeta(key) + `)["']?[ \t]*[=:.\]]`)
		if err != nil {
			return 0
		}
		found := pattern.FindSubmatchIndex(text[at:])
		if found == nil {
			return 0
		}
		if n, _ := strconv.Atoi(strings.TrimSuffix(index, "]")); n > 0 {
			tables := regexp.MustCompile(`(?m)^[ \t]*\[\[[^\]\n]*`+regexp.QuoteMeta(key)+`["' \t]*\]\]`).FindAllIndex(text[at:], n+1)
			// Within a list that is written inline, the list's own line is the nearest that is sure.
			if len(tables) <= n {
				at += found[3]
				break
			}
			found[3] = tables[n][1]
		}
		at += found[3]
	}
	return lineAt(at, text)
}

// Assignment turns KEY=VALUE into a JSON object. Dots in KEY lead into nested objects. VALUE is JSON
// or TOML, or failing that a string.
func Assignment(text string) ([]byte, error) {
	key, value, ok := strings.Cut(text, "=")
	if key, value = strings.TrimSpace(key), strings.TrimSpace(value); !ok || key == "" || value == "" {
		return nil, fmt.Errorf("%q is not KEY=VALUE", text)
	}
	var node any = value
	var parsed struct{ Value json.RawMessage }
	switch asTOML, err := fromTOML([]byte("value = " + value)); {
	case strings.EqualFold(value, "true"), strings.EqualFold(value, "false"):
		node = strings.EqualFold(value, "true")
	case json.Valid([]byte(value)):
		node = json.RawMessage(value)
	case err == nil && json.Unmarshal(asTOML, &parsed) == nil:
		node = parsed.Value
	}
	keys := strings.Split(key, ".")
	for _, key := range slices.Backward(keys) {
		node = map[string]any{key: node}
	}
	return json.Marshal(node)
}
