package param

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/fileio"
)

const byteOrderMark = "\ufeff"

// CheckWritable reports whether Write could change a manifest.
func CheckWritable(file string) error {
	if _, err := openManifest(file); err != nil {
		return err
	}
	return fileio.CheckWritable(file)
}

// Write changes the values of parameters in a manifest, and no other byte of it. The file is read again, so
// whatever its user has edited meanwhile is kept.
func Write(file string, values game.Params) error {
	m, err := openManifest(file)
	if err != nil {
		return err
	}
	var changed []Spec
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i, err := m.Params.find(name)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		s := m.Params[i]
		if problem := s.problem(values[name]); problem != "" {
			return fmt.Errorf("%s: %s %s", file, name, problem)
		}
		if s.Value != values[name] {
			s.Value = values[name]
			changed = append(changed, s)
		}
	}
	// From the end, so that no change moves a place that is still to be changed.
	slices.SortFunc(changed, func(a, b Spec) int { return int(m.places[b.Name].Offset) - int(m.places[a.Name].Offset) })
	text := m.text
	for _, s := range changed {
		at := m.places[s.Name]
		text = slices.Replace(text, int(at.Offset), int(at.Offset+at.Length), []byte(s.literal())...)
	}
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	err = fileio.WriteAtomic(file, func(w io.Writer) error { _, err := w.Write(text); return err })
	if err != nil {
		return err
	}
	return os.Chmod(file, info.Mode().Perm())
}

// literal spells the value in TOML. A float keeps its point, which is what makes it one.
func (s *Spec) literal() string {
	if _, isText := s.Value.(string); isText {
		quoted, _ := json.Marshal(s.Value) // A string in JSON is one in TOML, except for a raw DEL.
		return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
	}
	text := Format(s.Value)
	if s.Kind == Float && !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// manifest is a file's own bytes, with where in them each parameter's value is.
type manifest struct {
	Params Specs `json:"params"`
	text   []byte
	places map[string]unstable.Range
}

func openManifest(file string) (m *manifest, err error) {
	m = &manifest{places: map[string]unstable.Range{}}
	if err := config.Read(file, func(data []byte) error { return codec.Decode(data, m, codec.Options{}) }); err != nil {
		return nil, err
	}
	if m.text, err = os.ReadFile(file); err != nil {
		return nil, fileio.Unreadable(file, err)
	}
	toml := m.text
	if rest, marked := bytes.CutPrefix(toml, []byte(byteOrderMark)); marked {
		toml = append(bytes.Repeat([]byte(" "), len(byteOrderMark)), rest...)
	}
	var parser unstable.Parser
	var table []string
	for parser.Reset(toml); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = appendKey(nil, node)
		case unstable.KeyValue:
			m.locate(table, node)
		}
	}
	if parser.Error() != nil {
		return nil, fmt.Errorf("%s can be read but not changed, since it is not TOML in UTF-8 with LF or CRLF line ends; save it as that", file)
	}
	return m, nil
}

func appendKey(path []string, node *unstable.Node) []string {
	path = slices.Clone(path)
	for part := node.Key(); part.Next(); {
		path = append(path, string(part.Node().Data))
	}
	return path
}

// locate notes the places of the values in a key-value pair, which lies in the table at path.
func (m *manifest) locate(path []string, pair *unstable.Node) {
	path = appendKey(path, pair)
	switch value := pair.Value(); {
	case path[0] != "params":
	case value.Kind == unstable.InlineTable:
		for child := value.Children(); child.Next(); {
			m.locate(path, child.Node())
		}
	case len(path) == 2, len(path) == 3 && path[2] == "value":
		m.places[path[1]] = value.Raw
	}
}
